// Package edit makes surgical changes to the text of a note: every byte
// outside the changed fields survives. It knows nothing of the disk or git.
package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"handoff-ls/parser"
)

// An Edit replaces a span of a note.
type Edit struct {
	Span parser.Span
	New  string
}

// Apply returns text with the edits made. They are ordered and disjoint.
func Apply(text string, edits []Edit) string {
	var b strings.Builder
	at := 0
	for _, e := range edits {
		b.WriteString(text[at:e.Span.Start])
		b.WriteString(e.New)
		at = e.Span.End
	}
	b.WriteString(text[at:])
	return b.String()
}

// A Change gathers the edits to one document. Its methods write LF, and
// [Change.Edits] turns that into the note's own line ending.
type Change struct {
	doc      *parser.Document
	replaced []Edit
	inserted map[int]*insertion // by offset, which is the start of a line
	newFront string             // the keys of front matter that is yet to be made
}

// An insertion is what goes between two lines: more lines of the block above,
// then blocks of its own.
type insertion struct {
	lines  string
	blocks []string
}

// New starts a change to doc.
func New(doc *parser.Document) *Change {
	return &Change{doc: doc, inserted: map[int]*insertion{}}
}

// Edits returns the change as ordered, disjoint edits.
func (c *Change) Edits() []Edit {
	text := c.doc.Text
	var edits []Edit
	if c.newFront != "" {
		at := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
		edits = append(edits, Edit{point(at), "---\n" + c.newFront + "---\n\n"})
	}
	edits = append(edits, c.replaced...)
	for _, at := range slices.Sorted(maps.Keys(c.inserted)) {
		edits = append(edits, Edit{point(at), c.inserted[at].render(text, at)})
	}
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})

	// Editors disagree on the order of edits that touch, so join them.
	var joined []Edit
	for _, e := range edits {
		e.New = strings.ReplaceAll(e.New, "\n", lineEnding(text, e.Span.Start))
		switch last := len(joined) - 1; {
		case last < 0 || joined[last].Span.End < e.Span.Start:
			joined = append(joined, e)
		case joined[last].Span.End == e.Span.Start:
			joined[last].Span.End = e.Span.End
			joined[last].New += e.New
		}
	}
	return slices.DeleteFunc(joined, func(e Edit) bool { return text[e.Span.Start:e.Span.End] == e.New })
}

func (in *insertion) render(text string, at int) string {
	s := in.lines
	for _, block := range in.blocks {
		if s != "" || !blankLine(lastLine(text[:at])) {
			s += "\n"
		}
		s += block
	}
	if len(in.blocks) > 0 && !blankLine(firstLine(text[at:])) {
		s += "\n"
	}
	if !endsLine(text[:at]) { // the note has no final newline, and gets none
		s = "\n" + strings.TrimSuffix(s, "\n")
	}
	return s
}

func (c *Change) replace(span parser.Span, text string) {
	c.replaced = append(c.replaced, Edit{span, text})
}

// replaceLines replaces whole lines, of which the last may lack its ending.
func (c *Change) replaceLines(span parser.Span, text string) {
	if !endsLine(c.doc.Text[:span.End]) {
		text = strings.TrimSuffix(text, "\n")
	}
	c.replace(span, text)
}

func (c *Change) insertionAt(at int) *insertion {
	if c.inserted[at] == nil {
		c.inserted[at] = &insertion{}
	}
	return c.inserted[at]
}

func (c *Change) addLines(at int, lines string) { c.insertionAt(at).lines += lines }

func (c *Change) addBlock(at int, block string) {
	in := c.insertionAt(at)
	in.blocks = append(in.blocks, block)
}

// end returns the offset after the note's last line that is not blank.
func (c *Change) end() int {
	at := len(strings.TrimRight(c.doc.Text, " \t\r\n"))
	return at + len(firstLine(c.doc.Text[at:]))
}

func (c *Change) text(span parser.Span) string { return c.doc.Text[span.Start:span.End] }

// lineAt returns the line that holds an offset, with its ending.
func (c *Change) lineAt(offset int) parser.Span {
	text := c.doc.Text
	return parser.Span{Start: strings.LastIndexAny(text[:offset], "\r\n") + 1, End: offset + len(firstLine(text[offset:]))}
}

func point(at int) parser.Span { return parser.Span{Start: at, End: at} }

// lineEnding returns the line ending in use at an offset.
func lineEnding(text string, at int) string {
	if i := strings.LastIndexAny(text[:at], "\r\n"); i >= 0 {
		text = text[:i+1]
	} else {
		text = firstLine(text)
	}
	switch {
	case strings.HasSuffix(text, "\r\n"):
		return "\r\n"
	case strings.HasSuffix(text, "\r"):
		return "\r"
	}
	return "\n"
}

// firstLine and lastLine return a line with its ending.
func firstLine(text string) string {
	i := strings.IndexAny(text, "\r\n")
	switch {
	case i < 0:
		return text
	case strings.HasPrefix(text[i:], "\r\n"):
		return text[:i+2]
	}
	return text[:i+1]
}

func lastLine(text string) string {
	content := strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	return text[strings.LastIndexAny(content, "\r\n")+1:]
}

func blankLine(line string) bool { return strings.Trim(line, " \t\r\n\ufeff") == "" }

func endsLine(text string) bool {
	return text == "" || text == "\ufeff" || strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
}
