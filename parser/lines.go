package parser

import (
	"slices"
	"strings"
)

// A table is a Markdown table. Its rows are lines[first:end], the header
// first and the row of dashes left out.
type table struct {
	header     []string // the words of each cell
	first, end int
	columns    map[phrases]int // those asked for
}

// refine turns goldmark's lines into what the author meant by them. It finds
// tables, tags and labels, which CommonMark runs together into paragraphs.
func (r *reader) refine(raw []line) {
	r.lines = make([]line, 0, len(raw))
	var (
		tab      *table
		detached bool // the paragraph has left its list item
	)
	for i := 0; i < len(raw); i++ {
		l := raw[i]
		l.frag = frag{r.text[l.at:l.end()], l.at}.trim(space)
		if l.opens {
			tab, detached = nil, false
		}
		if l.s == "" {
			continue
		}
		if l.kind != textLine {
			l.pairs = r.splitPairs(l.frag)
			r.add(l)
			continue
		}

		piped := strings.Contains(l.s, "|")
		if !piped {
			tab = nil
		} else if tab == nil && i+1 < len(raw) && !raw[i+1].opens && isTableRule(raw[i+1].s) {
			tab = &table{first: len(r.lines), columns: map[phrases]int{}}
			for _, cell := range splitCells(l.frag) {
				tab.header = append(tab.header, titleWords(cell.s))
			}
			i++
			l.stop = raw[i].stop
		}
		_, tagged := leadingTag(l.frag)
		if tab == nil && !tagged {
			l.pairs = r.splitPairs(l.frag)
			if l.pairs == nil && l.opens && l.item == nil && i+1 < len(raw) && raw[i+1].item != nil {
				l.pairs = r.bareTitle(l.frag)
			}
		}
		// A label or tag at the margin ends a list, though CommonMark says not.
		if l.item != nil && l.at == l.start && (tagged || tab != nil || len(l.pairs) > 0) {
			detached, l.opens = true, true
		}
		if detached {
			l.item = nil
		}
		switch {
		case tab != nil:
			l.kind, l.table, l.cells = rowLine, tab, splitCells(l.frag)
			r.add(l)
			tab.end = len(r.lines)
		case tagged:
			r.addTagged(l)
		default:
			r.add(l)
		}
	}
	for i := range r.lines {
		if t := r.lines[i].table; t != nil && t.first == i {
			r.pairCells(t)
		}
	}
}

func (r *reader) add(l line) {
	n := len(r.lines)
	for it := l.item; it != nil; it = it.parent {
		if it.first < 0 {
			it.first = n
		}
		it.end = n + 1
	}
	if f := l.fence; f != nil {
		if f.first < 0 {
			f.first = n
		}
		f.end = n + 1
	}
	r.lines = append(r.lines, l)
}

// addTagged adds a line that begins with a tag, as in "<goal>Ship.</goal>".
func (r *reader) addTagged(l line) {
	tag, _ := leadingTag(l.frag)
	rest := l.after(tag).trim(space)
	if strings.HasPrefix(tag.s, "</") {
		rest = frag{}
	}
	closing := "</" + tag.s[1:]
	inner, closed := strings.CutSuffix(rest.s, closing)

	l.kind, l.frag = tagLine, tag
	r.add(l)
	if inner = strings.TrimSpace(inner); inner != "" {
		l.kind, l.frag = textLine, rest.to(len(inner))
		l.pairs = r.splitPairs(l.frag)
		r.add(l)
	}
	if closed {
		l.kind, l.frag, l.pairs = tagLine, rest.from(len(rest.s)-len(closing)), nil
		r.add(l)
	}
}

// leadingTag returns the "<name>" or "</name>" that f begins with.
func leadingTag(f frag) (frag, bool) {
	if !strings.HasPrefix(f.s, "<") {
		return frag{}, false
	}
	name := f.from(1).trimLeft("/")
	rest := name.trimLeft("abcdefghijklmnopqrstuvwxyz_-")
	if rest.at == name.at || !strings.HasPrefix(rest.s, ">") {
		return frag{}, false
	}
	return f.to(rest.at - f.at + 1), true
}

func isTableRule(s string) bool {
	return strings.Contains(s, "|") && strings.Contains(s, "-") && strings.Trim(s, "|-: \t\n") == ""
}

// splitCells splits a table row at the pipes that are not escaped.
func splitCells(row frag) []frag {
	var cells []frag
	start := 0
	for i := 0; i < len(row.s); i++ {
		if row.s[i] == '|' && (i == 0 || row.s[i-1] != '\\') {
			if i > 0 {
				cells = append(cells, row.slice(start, i).trim(space))
			}
			start = i + 1
		}
	}
	if start < len(row.s) {
		cells = append(cells, row.from(start).trim(space))
	}
	return cells
}

// column returns the first column whose header is one of names, or -1.
func (t *table) column(names phrases) int {
	i, ok := t.columns[names]
	if !ok {
		i = slices.IndexFunc(t.header, names.has)
		t.columns[names] = i
	}
	return i
}

// cell returns a row's cell, which is empty if the row is too short.
func (l *line) cell(column int) frag {
	if column < 0 || column >= len(l.cells) {
		return frag{at: l.end()}
	}
	return l.cells[column]
}

// heads reports whether line i is the first line of a list item.
func (r *reader) heads(i int) bool { return r.lines[i].item != nil && r.lines[i].item.first == i }

// paragraphEnd returns the index after the lines that continue line i.
func (r *reader) paragraphEnd(i int) int {
	first := &r.lines[i]
	for i++; i < len(r.lines); i++ {
		if l := &r.lines[i]; l.opens || l.kind != textLine || first.kind != textLine || l.item != first.item || len(l.pairs) > 0 {
			break
		}
	}
	return i
}

// joined returns the text of lines[i:end], with the line breaks between them.
func (r *reader) joined(i, end int) frag {
	return frag{r.text[r.lines[i].at:r.lines[end-1].end()], r.lines[i].at}
}
