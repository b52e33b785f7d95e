package parser

import (
	"strings"
	"unicode/utf8"
)

// A pair is a labelled value, such as "**Branch:** main".
type pair struct {
	label frag
	words string // the label's, by titleWords
	value frag
	bold  bool
}

const maxLabel = 80 // bytes

// splitPairs returns the labelled values of a line that begins with a label.
func (r *reader) splitPairs(f frag) []pair {
	first, ok := splitLabel(f)
	if !ok {
		return nil
	}
	pairs := []pair{first}
	for rest := first.value; rest.s != ""; {
		if c, ok := rest.leadingCode(); ok {
			rest = rest.after(c.outer)
			continue
		}
		if n := separator(rest.s); n > 0 {
			if next, ok := splitLabel(rest.from(n).trimLeft(" ")); ok && (next.bold || r.isLabel(next)) {
				last := &pairs[len(pairs)-1]
				last.value = last.value.before(rest).trimRight(" ")
				if strings.HasPrefix(rest.s, " (") {
					next.value = next.value.token(")")
				}
				pairs, rest = append(pairs, next), next.value
				continue
			}
		}
		rest = rest.from(max(1, ticks(rest.s)))
	}
	return pairs
}

// separator returns the length of the mark between two fields that s begins with.
func separator(s string) int {
	if c := s[0]; c < utf8.RuneSelf && !strings.Contains(" ;,.<", s[:1]) {
		return 0
	}
	for _, sep := range [...]string{" · ", " | ", " • ", " — ", " – ", " - ", " / ", " (", "; ", ", ", ". ", "，", "；", "｜", "<br>"} {
		if strings.HasPrefix(s, sep) {
			return len(sep)
		}
	}
	if strings.HasPrefix(s, " **") || strings.HasPrefix(s, "  ") && !strings.HasPrefix(s, "   ") {
		return 1
	}
	return 0
}

// isLabel reports whether a label is one that we read.
func (r *reader) isLabel(p pair) bool {
	_, topic := r.topicNamed(p.words)
	_, inert := inertLabels.exact(p.words)
	return topic || inert || fieldOf(p).kind != noField
}

// splitLabel reads the label that f begins with. The value is the rest of f.
func splitLabel(f frag) (pair, bool) {
	head := f.to(min(len(f.s), maxLabel))
	colon, size := findColon(head)

	// An emoji may stand before the emphasis.
	for _, mark := range [...]string{"**", "__"} {
		open := strings.Index(head.s, mark)
		if open < 0 || open > 8 || words(head.s[:open]) != "" {
			continue
		}
		inner := head.from(open + 2)
		n := strings.Index(inner.s, mark)
		if n <= 0 {
			break
		}
		inner = inner.to(n)
		rest := f.after(inner).from(2)
		if colon >= 0 && f.at+colon < inner.end() {
			value := f.from(colon + size)
			if inner.from(value.at-inner.at).trim(" ").s == "" {
				value = rest
			}
			return newPair(inner.to(f.at+colon-inner.at), value, true)
		}
		if between := rest.to(max(0, f.at+colon-rest.at)).trim(" ").s; colon >= 0 && (between == "" || between[0] == '(') {
			return newPair(f.slice(open+2, colon), f.from(colon+size), true)
		}
		// Without a colon, only a dash, a code span or nothing may follow.
		value := rest.trimLeft(" —–-=→")
		if value.s == "" || value.at > rest.at+1 || value.s[0] == '`' || strings.HasSuffix(inner.s, ".") {
			return newPair(inner, value, true)
		}
	}
	if colon <= 0 {
		return pair{}, false
	}
	value := f.from(colon + size)
	if strings.HasPrefix(f.s, "*") || strings.HasPrefix(f.s, "_") {
		value = value.trimLeft(f.s[:1])
	}
	return newPair(f.to(colon), value, false)
}

func newPair(label, value frag, bold bool) (pair, bool) {
	p := pair{label: label, words: titleWords(label.prose()), value: value.trim(space), bold: bold}
	return p, p.words != ""
}

// findColon finds the colon that ends a label, which those in code spans,
// times, URLs and "file:12" do not. It returns -1 if there is none.
func findColon(f frag) (at, size int) {
	for i := 0; i < len(f.s); i++ {
		switch s := f.s[i:]; {
		case s[0] == '\\':
			i++
		case s[0] == '`':
			c, ok := f.from(i).leadingCode()
			if !ok {
				return -1, 0
			}
			i += len(c.outer.s) - 1
		case strings.HasPrefix(s, "："):
			return i, len("：")
		case s[0] == ':' && (len(s) == 1 || strings.IndexByte(" \t*_`", s[1]) >= 0 || i > 0 && f.s[i-1] >= utf8.RuneSelf || f.s[:i] == "HEAD"):
			return i, 1
		}
	}
	return -1, 0
}

// pairCells finds the labelled values of a table: a label and a value in
// each row, or labels in the header over a single row.
func (r *reader) pairCells(t *table) {
	rows := r.lines[t.first:t.end]
	if len(rows) == 2 {
		var pairs []pair
		for i, label := range rows[0].cells {
			if p, ok := newPair(label, rows[1].cell(i), false); ok && fieldOf(p).kind != noField {
				pairs = append(pairs, p)
			}
		}
		if len(pairs) >= 2 {
			rows[1].pairs = pairs
			return
		}
	}
	if len(t.header) > 3 {
		return
	}
	for i := range rows {
		row := &rows[i]
		if i == 0 && !strings.Contains(row.cell(1).s, "`") || len(row.cell(0).s) > maxLabel {
			continue
		}
		if p, ok := newPair(row.cell(0), row.cell(1), false); ok {
			row.pairs = []pair{p}
		}
	}
}
