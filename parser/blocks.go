package parser

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	markdown "github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A line is one line of content, with what the blocks around it tell.
type line struct {
	frag            // without markers or indentation
	start, stop int // the whole line, with its line break
	blockEnd    int // of the top-level block that holds it
	kind        lineKind
	level       int  // of a heading
	opens       bool // it is the first of its paragraph
	cover       cover

	item  *item // the innermost
	fence *fence
	table *table
	cells []frag

	pairs []pair // its labelled values
	scope *scope
	taken bool // an entry or a record has read it
}

type lineKind int

const (
	textLine lineKind = iota
	headingLine
	codeLine
	rowLine
	tagLine
)

// An item is a list item. Its lines, nested ones too, are lines[first:end].
type item struct {
	parent     *item
	depth      int // from 1
	first, end int
}

func (it *item) within(outer *item) bool {
	for it != nil && it != outer {
		it = it.parent
	}
	return it == outer
}

// A fence is a code block.
type fence struct {
	info       string
	first, end int   // lines
	example    *bool // nil until asked
}

// readBlocks fills r.lines. Goldmark parses blocks only: its inline parsers
// take quadratic time on some text, and give no end offsets.
func (r *reader) readBlocks() {
	if r.refuseBulk(); r.doc.Refused != nil {
		return
	}
	w := &walker{r: r, buf: []byte(r.text)}
	root := markdown.NewParser(markdown.WithBlockParsers(
		util.Prioritized(markdown.NewSetextHeadingParser(), 100),
		util.Prioritized(markdown.NewThematicBreakParser(), 200),
		util.Prioritized(markdown.NewListParser(), 300),
		util.Prioritized(markdown.NewListItemParser(), 400),
		util.Prioritized(markdown.NewCodeBlockParser(), 500),
		util.Prioritized(markdown.NewATXHeadingParser(), 600),
		util.Prioritized(markdown.NewFencedCodeBlockParser(), 700),
		util.Prioritized(markdown.NewBlockquoteParser(), 800),
		util.Prioritized(commentParser{markdown.NewHTMLBlockParser()}, 900),
		util.Prioritized(markdown.NewParagraphParser(), 1000),
	)).Parse(text.NewReader(w.buf))

	w.raw = make([]line, 0, strings.Count(r.text, "\n")+1)
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		end := len(r.text)
		if next := n.NextSibling(); next != nil && next.Pos() >= 0 {
			end = lineStart(r.text, min(next.Pos(), end))
		}
		w.blockEnd = lineStop(r.text, len(strings.TrimRight(r.text[:end], space)))
		w.walk(n, nil, 0)
	}
	r.text = string(w.buf)
	r.refine(w.raw)
}

func (r *reader) refuseDepth(at int) {
	r.refuse(r.span(at, at), "the note is nested deeper than the limit of %d levels", maxDepth)
}

// refuseBulk refuses what goldmark should not see: it is quadratic in the
// containers that one line opens, and slow to make a million blocks.
func (r *reader) refuseBulk() {
	at, lines := 0, 0
	for l := range strings.Lines(r.text) {
		depth := containersOpened(l)
		if depth > maxDepth {
			r.refuseDepth(at)
			return
		}
		if len(l) > 1 {
			lines += max(1, depth)
		}
		if lines > maxLines {
			r.refuse(r.span(at, at), "the note has more than the limit of %d lines, quotes and list items", maxLines)
			return
		}
		at += len(l)
	}
}

// containersOpened counts the marks of quotes and list items that a line begins with.
func containersOpened(l string) (depth int) {
	for i := 0; i < len(l); i++ {
		switch c := l[i]; {
		case c == '>':
			depth++
		case c == '-' || c == '+' || c == '*' || c == '.' || c == ')':
			if i+1 < len(l) && (l[i+1] == ' ' || l[i+1] == '\t') {
				depth++
			}
		case c != ' ' && c != '\t' && (c < '0' || c > '9'):
			return depth
		}
	}
	return depth
}

// commentParser takes comments only. Other HTML would swallow the Markdown
// that follows a tag such as <next_action>.
type commentParser struct{ markdown.BlockParser }

func (p commentParser) Open(parent ast.Node, in text.Reader, pc markdown.Context) (ast.Node, markdown.State) {
	if l, _ := in.PeekLine(); !bytes.HasPrefix(bytes.TrimLeft(l, " "), []byte("<!--")) {
		return nil, markdown.NoChildren
	}
	return p.BlockParser.Open(parent, in, pc)
}

// A walker flattens goldmark's tree, and blanks the comments in buf.
type walker struct {
	r        *reader
	buf      []byte
	raw      []line
	blockEnd int
}

func (w *walker) walk(n ast.Node, in *item, depth int) {
	if depth > maxDepth {
		w.r.refuseDepth(max(n.Pos(), 0))
		return
	}
	segments := n.Lines().Sliced(0, n.Lines().Len())
	l := line{item: in, blockEnd: w.blockEnd}
	switch n := n.(type) {
	case *ast.ListItem:
		in = &item{parent: in, depth: 1, first: -1}
		if in.parent != nil {
			in.depth += in.parent.depth
		}
		depth++
	case *ast.Blockquote:
		depth++
	case *ast.Heading:
		l.kind, l.level = headingLine, n.Level
	case *ast.HTMLBlock:
		if n.HasClosure() {
			segments = append(segments, n.ClosureLine)
		}
	case *ast.CodeBlock:
		l.kind, l.fence = codeLine, &fence{first: -1}
	case *ast.FencedCodeBlock:
		l.kind, l.fence = codeLine, &fence{info: strings.ToLower(string(n.Language(w.buf))), first: -1}
	}
	if len(segments) > 0 && l.kind != codeLine {
		w.blankComments(segments[0].Start, segments[len(segments)-1].Stop, n.Kind() == ast.KindHTMLBlock)
	}
	for i, seg := range segments {
		l.frag, l.opens = frag{w.r.text[seg.Start:seg.Stop], seg.Start}, i == 0
		l.start = lineStart(w.r.text, seg.Start)
		l.stop = lineStop(w.r.text, max(seg.Start, seg.Stop-1))
		w.raw = append(w.raw, l)
		if l.kind == headingLine && !strings.Contains(w.r.text[l.start:l.at], "#") {
			w.underlined(len(segments) == 1)
		}
	}
	for child := n.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		w.walk(child, in, depth)
	}
}

// underlined settles the last line, which stands over "---" or "===". Fields
// with a rule right below them were not meant as a heading.
func (w *walker) underlined(alone bool) {
	l := &w.raw[len(w.raw)-1]
	if p, ok := splitLabel(l.frag); !alone || ok && p.value.s != "" && l.level == 2 {
		l.kind, l.level = textLine, 0
		return
	}
	l.stop = lineStop(w.r.text, l.stop)
}

// blankComments blanks the comments between two offsets and records them.
// A comment that begins a block needs no end.
func (w *walker) blankComments(start, stop int, block bool) {
	rest := frag{w.r.text[start:stop], start}
	if !strings.Contains(rest.s, "<!--") {
		return
	}
	for rest.s != "" {
		size := 1
		if c, ok := rest.leadingCode(); ok {
			size = len(c.outer.s)
		} else if rest.s[0] == '\\' {
			size = min(2, len(rest.s))
		} else if strings.HasPrefix(rest.s, "<!--") {
			size = strings.Index(rest.s, "-->") + len("-->")
			if size < len("-->") {
				if !block {
					return
				}
				size = len(rest.s)
			}
			w.r.comments = append(w.r.comments, rest.to(size))
			blank(w.buf[rest.at : rest.at+size])
		}
		rest = rest.from(max(size, ticks(rest.s)))
	}
}

// blank overwrites text with spaces, keeping its line breaks.
func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// lineStop returns the offset after the first line break at or past offset.
func lineStop(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}
