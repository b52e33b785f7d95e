package convert

import (
	"encoding/binary"
	"errors"
	"unicode/utf16"
	"unicode/utf8"
)

var errEncoding = errors.New("it is not in the encoding that its working-tree-encoding attribute names")

// decodeUTF16 converts to UTF-8. Git insists on a byte order mark where the
// encoding's name leaves the order open, and forbids one where it does not.
func decodeUTF16(data []byte, encoding string) ([]byte, error) {
	if len(data)%2 != 0 {
		return nil, errEncoding
	}
	var order binary.ByteOrder = binary.LittleEndian
	mark := string(data[:2])
	marked := mark == "\xff\xfe" || mark == "\xfe\xff"
	if marked != (encoding == "UTF16" || encoding == "UTF16LE-BOM") {
		return nil, errEncoding
	}
	if encoding == "UTF16BE" || mark == "\xfe\xff" {
		order = binary.BigEndian
	}
	if marked {
		data = data[2:]
	}
	var out []byte
	for ; len(data) > 0; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if data = data[2:]; len(data) == 0 {
				return nil, errEncoding
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return nil, errEncoding
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return out, nil
}
