// Package charset reads text in the encodings that Windows tools save it in,
// and writes it back the same way.
package charset

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// An Encoding is how a file was saved. The zero Encoding is UTF-8.
type Encoding struct {
	name  string
	codec encoding.Encoding
	lossy bool // the file would not come back byte for byte
}

// Decode returns a file's text as UTF-8. A byte-order mark stays in the text.
func Decode(data []byte) (string, Encoding) {
	e := detect(data)
	if e.codec == nil {
		return string(data), e
	}
	text, err := e.codec.NewDecoder().Bytes(data)
	if err != nil {
		return string(data), Encoding{}
	}
	back, err := e.codec.NewEncoder().Bytes(text)
	e.lossy = err != nil || !bytes.Equal(back, data)
	return string(text), e
}

func detect(data []byte) Encoding {
	// Without a mark, UTF-16 shows in the NULs between ASCII characters.
	unmarked := len(data) >= 4 && len(data)%2 == 0
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), unmarked && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return Encoding{name: "UTF-16", codec: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), unmarked && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return Encoding{name: "UTF-16", codec: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	case utf8.Valid(data):
		return Encoding{}
	}
	// UTF-8 with a few stray bytes is still UTF-8, and keeps them.
	valid, stray := 0, 0
	for rest := data; len(rest) > 0; {
		c, size := utf8.DecodeRune(rest)
		if size > 1 {
			valid++
		} else if c == utf8.RuneError {
			stray++
		}
		rest = rest[size:]
	}
	if valid >= stray {
		return Encoding{}
	}
	return Encoding{name: "Latin-1", codec: charmap.Windows1252}
}

// Encode is the inverse of [Decode]. It fails rather than lose a character.
func (e Encoding) Encode(text string) ([]byte, error) {
	if e.codec == nil {
		return []byte(text), nil
	}
	data, err := e.codec.NewEncoder().Bytes([]byte(text))
	if e.lossy || err != nil || e.codec == charmap.Windows1252 && strings.ContainsRune(text, utf8.RuneError) {
		return nil, fmt.Errorf("it is saved as %s, which cannot hold the new text unchanged; save it as UTF-8", e.name)
	}
	return data, nil
}
