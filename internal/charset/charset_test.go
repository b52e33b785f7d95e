package charset_test

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"handoff-ls/internal/charset"
)

func inUTF16(order binary.AppendByteOrder, text string) (data []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	const text = "# Café 🚀\r\n交接\r\n"
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"empty":                   {nil, ""},
		"UTF-8":                   {[]byte(text), text},
		"UTF-8 with a mark":       {[]byte("\ufeff" + text), "\ufeff" + text},
		"UTF-8 with a stray byte": {[]byte(text + "\xff"), text + "\xff"},
		"UTF-16 LE":               {inUTF16(binary.LittleEndian, "\ufeff"+text), "\ufeff" + text},
		"UTF-16 BE":               {inUTF16(binary.BigEndian, "\ufeff"+text), "\ufeff" + text},
		"UTF-16 LE with no mark":  {inUTF16(binary.LittleEndian, text), text},
		"UTF-16 BE with no mark":  {inUTF16(binary.BigEndian, text), text},
		"Latin-1":                 {[]byte("Caf\xe9\xa0cr\xe8me"), "Café\u00a0crème"},
		"Windows-1252":            {[]byte("\x93a\x94 \x97 \x80"), "“a” — €"},
	} {
		t.Run(name, func(t *testing.T) {
			got, encoding := charset.Decode(c.data)
			if got != c.want {
				t.Errorf("Decode = %q, want %q", got, c.want)
			}
			if back, err := encoding.Encode(got); err != nil || !bytes.Equal(back, c.data) {
				t.Errorf("Encode = %q, %v; want %q", back, err, c.data)
			}
		})
	}
}

func TestEncodeLosesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		data  []byte
		added string
	}{
		"Latin-1": {[]byte("Caf\xe9"), "→"},
		"UTF-16":  {append(inUTF16(binary.LittleEndian, "\ufeffa"), 0x00, 0xd8), ""}, // half a pair
	} {
		text, encoding := charset.Decode(c.data)
		if _, err := encoding.Encode(text + c.added); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("Encode as %s: %v; want an error that names it", name, err)
		}
	}
}
