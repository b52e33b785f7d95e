package parser

import (
	"regexp"
	"strings"
	"sync"
)

type fieldKind int

const (
	noField fieldKind = iota
	headField
	branchField
	branchHeadField // both, as in "Branch / HEAD"
	baseField
	contentField
	capturedField
	worktreeField
	testedField
	supersedesField
)

// A fieldName is the meaning of a label, and how sure we are of it.
type fieldName struct {
	kind fieldKind
	rank int
}

// The ranks of labels. They lie far enough apart that the place of a value,
// which is added, decides only between equals.
const (
	inProse  = 10
	possible = 20 // counts only among the fields that head a note
	likely   = 30
	certain  = 40
)

// fieldOf returns the meaning of a label.
func fieldOf(p pair) fieldName {
	name, known := fieldNames.exact(p.words)
	all := strings.Fields(p.words)
	if !known && len(all) > 0 && len(all) <= 6 && (all[0] == "head" || all[len(all)-1] == "head") {
		name = fieldName{headField, likely} // "HEAD at handoff", "main HEAD"
	}
	if name.kind != headField {
		return name
	}
	w := words(p.label.prose())
	switch {
	case strings.Contains(w, "before this") || strings.Contains(w, "before the handoff") || strings.Contains(w, "before handoff"):
	case strings.Contains(w, "tested") || strings.Contains(w, "validated"):
		return fieldName{testedField, likely}
	case otherRoles.in(w) || strings.Contains(p.label.s, "origin/"):
		return fieldName{}
	}
	return name
}

// readFields gathers the candidates for each field of the snapshot.
func (r *reader) readFields() {
	for i := range r.lines {
		l := &r.lines[i]
		if l.taken || l.scope.old || l.kind == codeLine && !r.isFactual(l.fence) {
			continue
		}
		// A commit among the evidence is what was tested. Taking it for HEAD
		// would let a refresh rewrite it.
		if l.scope.part == Evidence {
			continue
		}
		pairs := l.pairs
		if l.kind == headingLine && len(pairs) == 0 {
			pairs = []pair{{label: l.frag, words: l.scope.words, value: frag{at: l.end()}}}
		}
		labelled := false
		for n, p := range pairs {
			if name := fieldOf(p); name.kind != noField && !l.scope.aside {
				at := site{line: i, pair: p, alone: len(pairs) == 1}
				if n == len(pairs)-1 {
					at = r.wrapped(at)
				}
				r.consider(name, at)
				labelled = labelled || name.kind == headField
			}
		}
		if !labelled {
			r.readShapes(i)
		}
	}
}

// isFactual reports whether a code block may hold fields, as pasted output does.
func (r *reader) isFactual(f *fence) bool {
	if f.info != "" && !phrases("text|txt|plain|plaintext|console").has(f.info) {
		return false
	}
	return !r.isExample(f)
}

func (r *reader) isExample(f *fence) bool {
	if f.first == 0 {
		return false
	}
	above := r.lines[f.first-1].s
	return exampleWords.in(words(above[max(0, len(above)-maxLabel):]))
}

// wrapped finds the value of a label that has it on the next line.
func (r *reader) wrapped(at site) site {
	l := &r.lines[at.line]
	if at.pair.value.s != "" || at.line+1 == len(r.lines) {
		return at
	}
	next := &r.lines[at.line+1]
	if next.kind != textLine && next.kind != codeLine || len(next.pairs) > 0 && r.isLabel(next.pairs[0]) || !next.item.within(l.item) {
		return at
	}
	at.pair.value, at.line, at.alone = next.frag, at.line+1, false
	return at
}

// The fixed shapes in which prose gives HEAD and the branch.
var shapes = sync.OnceValue(func() []*regexp.Regexp {
	const (
		mark   = "[`*]*"
		commit = mark + `(?P<commit>[0-9a-f]{7,64})\b`
		branch = "(?:\\*\\*)?`(?P<branch>[^` ]+)`(?:\\*\\*)?"
	)
	return []*regexp.Regexp{
		regexp.MustCompile(`^` + commit + mark + ` \(HEAD(?: -> (?P<branch>[^ ,)]+))?[,)]`),
		regexp.MustCompile(`(?:^|[^/\w])HEAD` + mark + `(?: is| now| currently| still| at| commit| ?=| ?@|:)* ?\(?` + commit),
		regexp.MustCompile(`(?:[Bb]ranch |^)` + branch + ` is (?:now |currently )?at (?:commit )?` + commit),
		regexp.MustCompile(`\b[Oo]n (?:branch )?` + branch + `,? at (?:commit )?` + commit),
		regexp.MustCompile(`(?:^|[Ww]orking |[Ww]ork is |[Cc]urrently |[Ww]e are )[Oo]n (?:the )?branch ` + mark + "(?P<branch>[\\w./-]*\\w)"),
	}
})

func (r *reader) readShapes(i int) {
	l := &r.lines[i]
	if l.scope.planned || !strings.Contains(l.s, "HEAD") && !strings.Contains(l.s, "ranch ") && !strings.Contains(l.s, " at ") {
		return
	}
	text := l.to(min(len(l.s), 500))
	if _, ok := findCommit(text); !ok && !strings.Contains(text.s, "n branch ") && !strings.Contains(text.s, "n the branch ") {
		return
	}
	for n, shape := range shapes() {
		m := shape.FindStringSubmatchIndex(text.s)
		if m == nil || l.scope.aside && n > 0 {
			continue
		}
		sentence := text.s[:m[0]]
		sentence = sentence[strings.LastIndex(sentence, ". ")+1:]
		if otherRoles.in(words(sentence)) || strings.Contains(text.s[m[0]:m[1]], "origin/") {
			continue
		}
		for group, name := range shape.SubexpNames() {
			if name == "" || m[2*group] < 0 {
				continue
			}
			c := r.candidateAt(site{line: i}, text.slice(m[2*group], m[2*group+1]))
			c.kind, c.rank = headField, c.rank+inProse
			if name == "branch" {
				c.kind = branchField
			}
			r.candidates = append(r.candidates, c)
		}
	}
}
