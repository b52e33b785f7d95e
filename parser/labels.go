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

	fieldName // what the label means as a field, if anything
}

const (
	maxLabel = 80 // bytes
	maxEmoji = 8  // bytes before a label
	maxPairs = 16 // on one line
)

// splitPairs returns the labelled values of a line that begins with a label.
func (r *reader) splitPairs(f frag) []pair {
	first, ok := splitLabel(f)
	if !ok {
		return nil
	}
	pairs := []pair{first}
	for rest := first.value; rest.s != "" && rest.at-f.at < maxProse && len(pairs) < maxPairs; {
		if c, ok := rest.leadingCode(); ok {
			rest = rest.after(c.outer)
			continue
		}
		if n := separator(rest.s); n > 0 {
			if next, ok := splitLabel(rest.from(n).trimLeft(" ")); ok && (next.bold || r.isLabel(next) && (next.kind != noField || !strings.Contains(next.label.s, "`"))) {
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

// bareTitle reads the line above a list as a label, if it is just the name of a part.
func (r *reader) bareTitle(f frag) []pair {
	if len(f.s) > maxLabel || strings.HasSuffix(f.s, ".") {
		return nil
	}
	p, _ := newPair(f, f.from(len(f.s)), false)
	if t, _ := r.topicNamed(p.words); t.part == "" || p.kind != noField {
		return nil
	}
	return []pair{p}
}

// separator returns the length of the mark between two fields that s begins with.
func separator(s string) int {
	if c := s[0]; c < utf8.RuneSelf && strings.IndexByte(" ;,.<", c) < 0 {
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
	return topic || p.kind != noField || inertLabels.has(p.words)
}

// splitLabel reads the label that f begins with. The value is the rest of f.
func splitLabel(f frag) (pair, bool) {
	colon := findColon(f.to(min(len(f.s), maxLabel)))
	if p, ok := splitBoldLabel(f, colon); ok {
		return p, true
	}
	if colon.s == "" || colon.at == f.at {
		return pair{}, false
	}
	value := f.after(colon)
	if strings.HasPrefix(f.s, "*") || strings.HasPrefix(f.s, "_") {
		value = value.trimLeft(f.s[:1])
	}
	return newPair(f.before(colon), value, false)
}

// splitBoldLabel reads a label in emphasis, with the colon inside, outside or left out.
func splitBoldLabel(f, colon frag) (pair, bool) {
	inner, ok := leadingBold(f.to(min(len(f.s), maxLabel)))
	if !ok {
		return pair{}, false
	}
	rest := f.after(inner).from(len("**"))
	switch {
	case colon.s == "" || colon.at < inner.at:
	case colon.at < inner.end() && inner.after(colon).trim(" ").s == "":
		return newPair(inner.before(colon), rest, true)
	case colon.at < inner.end():
		return newPair(inner.before(colon), f.after(colon), true)
	default:
		if between := rest.before(colon).trim(" ").s; between == "" || between[0] == '(' {
			return newPair(f.from(inner.at-f.at).before(colon), f.after(colon), true)
		}
	}
	// Without a colon, only a dash, a code span or nothing may follow.
	if value := rest.trimLeft(" —–-=→"); value.s == "" || value.at > rest.at+1 || value.s[0] == '`' || strings.HasSuffix(inner.s, ".") {
		return newPair(inner, value, true)
	}
	return pair{}, false
}

// leadingBold returns the text in the emphasis that f begins with, perhaps after an emoji.
func leadingBold(f frag) (frag, bool) {
	for _, mark := range [...]string{"**", "__"} {
		if open := strings.Index(f.s, mark); open >= 0 && open <= maxEmoji && words(f.s[:open]) == "" {
			inner := f.from(open + len(mark))
			n := strings.Index(inner.s, mark)
			return inner.to(max(n, 0)), n > 0
		}
	}
	return frag{}, false
}

func newPair(label, value frag, bold bool) (pair, bool) {
	prose := label.prose()
	if c, ok := label.trim("* ").leadingCode(); ok && words(prose) == "" && codeLabels.has(words(c.s)) {
		prose = c.s
	}
	p := pair{label: label, words: titleWords(prose), value: value.trim(space), bold: bold}
	if p.fieldName = nameField(prose, p.words); p.kind != noField && isAboutName(p) {
		p.fieldName = fieldName{}
	}
	return p, p.words != ""
}

// isAboutName reports whether a name in a label makes it one for something
// else, as in "Branch `wip`: ready" and "`origin/main` HEAD".
func isAboutName(p pair) bool {
	for c := range p.label.token("(=").codes() {
		if isCommit(c.s) || strings.HasPrefix(c.s, "origin/") || p.kind == branchField && c.at > p.label.at+len("**`") && looksLikeBranch(c.s, true) {
			return true
		}
	}
	return false
}

// findColon finds the colon that ends a label, which those in code spans,
// times, URLs and "file:12" do not. It is empty if there is none.
func findColon(f frag) frag {
	for i := 0; i < len(f.s); i++ {
		switch s := f.s[i:]; {
		case s[0] == '\\':
			i++
		case s[0] == '`':
			c, ok := f.from(i).leadingCode()
			if !ok {
				return frag{}
			}
			i += len(c.outer.s) - 1
		case strings.HasPrefix(s, "(stale:"): // a mark that we wrote
			return frag{}
		case strings.HasPrefix(s, "："):
			return f.slice(i, i+len("："))
		case s[0] == ':' && (len(s) == 1 || strings.IndexByte(" \t*_`", s[1]) >= 0 || i > 0 && f.s[i-1] >= utf8.RuneSelf || f.s[:i] == "HEAD"):
			return f.slice(i, i+1)
		}
	}
	return frag{}
}

// pairCells finds the labelled values of a table: a label and a value in
// each row, or labels in the header over a single row.
func (r *reader) pairCells(t *table) {
	rows := r.lines[t.first:t.end]
	if len(rows) == 2 {
		var pairs []pair
		for i, label := range rows[0].cells {
			if len(label.s) > maxLabel || len(pairs) == maxPairs {
				break
			}
			if p, ok := newPair(label, rows[1].cell(i), false); ok && p.kind != noField {
				pairs = append(pairs, p)
			}
		}
		if len(pairs) >= 2 {
			rows[1].pairs = pairs
			return
		}
	}
	if len(t.header) > 3 || len(t.header) > 1 && namesEarlier.says(t.header[1]) {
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

// isLeadIn reports whether a line ends with a colon that announces a list.
func isLeadIn(f frag) bool {
	s := strings.TrimRight(f.s, "*")
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}
