package report

import (
	"sort"
	"strings"
	"unicode/utf8"

	"handoff-ls/parser"
)

// A lineIndex turns offsets into lines and columns, which start at 1.
// Columns count characters, and a byte-order mark is none.
type lineIndex struct {
	text   string
	starts []int
}

func newLineIndex(text string) lineIndex {
	starts := []int{len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	return lineIndex{text, starts}
}

func (x lineIndex) position(offset int) (line, column int) {
	offset = max(offset, x.starts[0])
	line = sort.SearchInts(x.starts, offset+1)
	return line, utf8.RuneCountInString(x.text[x.starts[line-1]:offset]) + 1
}

// span returns a line without its ending.
func (x lineIndex) span(line int) parser.Span {
	start, end := x.starts[line-1], len(x.text)
	if line < len(x.starts) {
		end = x.starts[line]
	}
	return parser.Span{Start: start, End: start + len(strings.TrimRight(x.text[start:end], "\r\n"))}
}
