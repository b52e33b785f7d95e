package parser

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// normalize removes the differences that a reader cannot see: line endings,
// byte-order marks, unusual spaces and decomposed accents. It also shortens
// runs of blank lines, each of which costs goldmark a pass over every open
// list.
func normalize(text string) (string, shifts) {
	var (
		out    strings.Builder
		moved  shifts
		blanks int // line breaks since the last visible character
	)
	out.Grow(len(text))
	for i := 0; i < len(text); {
		piece, size := text[i:i+1], 1
		switch c := text[i]; {
		case c == '\r' || c == '\n':
			if strings.HasPrefix(text[i:], "\r\n") {
				size = 2
			}
			piece = "\n"
			if blanks++; blanks > 3 {
				piece = ""
			}
		case c == ' ' || c == '\t':
			if blanks >= 3 {
				size = len(text[i:]) - len(strings.TrimLeft(text[i:], " \t"))
				piece = text[i : i+size]
				if i+size < len(text) && (text[i+size] == '\n' || text[i+size] == '\r') {
					piece = ""
				}
			}
		case c < utf8.RuneSelf && (i+1 == len(text) || text[i+1] < utf8.RuneSelf):
			size = plainRun(text[i:])
			piece, blanks = text[i:i+size], 0
		default:
			piece, size = fold(text[i:])
			blanks = 0
		}
		out.WriteString(piece)
		i += size
		if len(piece) != size {
			moved = append(moved, shift{at: out.Len(), by: i - out.Len()})
		}
	}
	return out.String(), moved
}

// plainRun returns how many bytes of a line stand before a character that may
// need folding. The letter before one is left, as it may take an accent.
func plainRun(s string) (size int) {
	for size = 1; size+1 < len(s) && s[size] != '\n' && s[size] != '\r' && s[size+1] < utf8.RuneSelf; {
		size++
	}
	return size
}

// fold returns the plain form of the first character of s, and its size in s.
func fold(s string) (plain string, size int) {
	c, size := utf8.DecodeRuneInString(s)
	switch {
	case c == '\ufeff', c == '\u200b', c == '\u00ad', c == '\u200e', c == '\u200f', c == '\u2060':
		return "", size
	case c >= utf8.RuneSelf && unicode.IsSpace(c):
		return " ", size
	case unicode.Is(unicode.Unified_Ideograph, c): // common, and never composed
		return s[:size], size
	}
	size = max(size, norm.NFC.NextBoundaryInString(s, true))
	return norm.NFC.String(s[:size]), size
}

// A shift says that from a normalised offset on, the note's is larger by so much.
type shift struct{ at, by int }

type shifts []shift // ascending

func (s shifts) original(offset int) int {
	i := sort.Search(len(s), func(i int) bool { return s[i].at > offset })
	if i == 0 {
		return offset
	}
	return offset + s[i-1].by
}
