package lsp

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"handoff-ls/diagnostics"
	"handoff-ls/parser"
)

const byteOrderMark = "\uFEFF"

// A text converts between byte offsets and protocol positions, whose columns
// count UTF-16 code units. What is out of range is moved to the nearest place.
type text struct {
	content string
	starts  func() []int  // of the lines
	marks   func() []mark // one in each stride, so that a long line is not counted again and again
}

const stride = 1024 // bytes

// A mark is the start of a character and the code units before it.
type mark struct{ offset, units int }

// bufferText is for a client's buffer, in which every character counts.
func bufferText(content string) text { return newText(content, 0) }

// fileText is for a file, whose byte order mark an editor will not show.
func fileText(content string) text {
	return newText(content, len(content)-len(strings.TrimPrefix(content, byteOrderMark)))
}

func newText(content string, first int) text {
	return text{content, sync.OnceValue(func() []int {
		starts := append(make([]int, 0, strings.Count(content, "\n")+1), first)
		for i := first; i < len(content); i++ {
			if c := content[i]; c == '\n' || c == '\r' && !strings.HasPrefix(content[i+1:], "\n") {
				starts = append(starts, i+1)
			}
		}
		return starts
	}), sync.OnceValue(func() (marks []mark) {
		units := 0
		for i, r := range content {
			if i >= len(marks)*stride {
				marks = append(marks, mark{i, units})
			}
			units += utf16.RuneLen(r)
		}
		return marks
	})}
}

// units counts the code units between two offsets.
func (t text) units(start, end int) (n int) {
	if end-start > 4*stride {
		first, last := t.marks()[start/stride+1], t.marks()[end/stride-1]
		return t.units(start, first.offset) + last.units - first.units + t.units(last.offset, end)
	}
	for _, r := range t.content[start:end] {
		n += utf16.RuneLen(r)
	}
	return n
}

// lineOf returns the number of the line that holds offset, from 0.
func (t text) lineOf(offset int) int {
	n, found := slices.BinarySearch(t.starts(), offset)
	if !found {
		n--
	}
	return max(n, 0)
}

// line returns the span of a line without its ending.
func (t text) line(n int) parser.Span {
	starts := t.starts()
	if n+1 >= len(starts) {
		return parser.Span{Start: starts[len(starts)-1], End: len(t.content)}
	}
	return parser.Span{Start: starts[n], End: starts[n] + len(strings.TrimRight(t.content[starts[n]:starts[n+1]], "\r\n"))}
}

func (t text) position(offset int) protocol.Position {
	n := t.lineOf(offset)
	line := t.line(n)
	column := t.units(line.Start, min(max(offset, line.Start), line.End))
	return protocol.Position{Line: uint32(n), Character: uint32(column)}
}

func (t text) offset(p protocol.Position) int {
	if int(p.Line) >= len(t.starts()) {
		return len(t.content)
	}
	line := t.line(int(p.Line))
	column := 0
	for i, r := range t.content[line.Start:line.End] {
		if column += utf16.RuneLen(r); column > int(p.Character) {
			return line.Start + i
		}
	}
	return line.End
}

func (t text) rangeOf(span parser.Span) protocol.Range {
	return protocol.Range{Start: t.position(span.Start), End: t.position(span.End)}
}

// onLines reports whether the span shares a line with r.
func (t text) onLines(span parser.Span, r protocol.Range) bool {
	return t.lineOf(span.Start) <= int(r.End.Line) && int(r.Start.Line) <= t.lineOf(max(span.Start, span.End-1))
}

// replace returns the buffer after an incremental change.
func (t text) replace(r protocol.Range, with string) text {
	start, end := t.offset(r.Start), t.offset(r.End)
	return bufferText(t.content[:min(start, end)] + with + t.content[max(start, end):])
}

// textEdits converts a fix's edits. No position lies between CR and LF or
// before a file's byte order mark, so an edit that reaches there is adjusted.
func (t text) textEdits(edits []diagnostics.Edit) []protocol.TextEdit {
	splitsEnding := func(offset int) bool { return offset > 0 && strings.HasPrefix(t.content[offset-1:], "\r\n") }
	converted := make([]protocol.TextEdit, len(edits))
	for i, e := range edits {
		if splitsEnding(e.Span.Start) {
			e.Span.Start, e.New = e.Span.Start-1, "\r"+e.New
		}
		if splitsEnding(e.Span.End) {
			e.Span.End, e.New = e.Span.End+1, e.New+"\n"
		}
		if e.Span.Start < t.starts()[0] {
			e.New = strings.TrimPrefix(e.New, byteOrderMark)
		}
		converted[i] = protocol.TextEdit{Range: t.rangeOf(e.Span), NewText: e.New}
	}
	return converted
}
