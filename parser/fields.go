package parser

import (
	"slices"
	"strings"
)

// readFields gathers the candidates for each field of the snapshot.
func (r *reader) readFields() {
	r.ranOn = map[Span]bool{}
	for i := range r.doc.Evidence {
		r.ranOn[r.doc.Evidence[i].Commit.Span] = true
	}
	for i := 0; i < len(r.lines) && len(r.candidates) < maxCandidates; i++ {
		if l := &r.lines[i]; r.isFact(l) && !r.readLabelled(i) && (!r.doc.Managed || !l.taken) {
			r.readPasted(i)
		}
	}
	r.readMentions()
}

// isTested reports whether a result was run on the commit written here. A
// refresh that rewrote it would renew the result.
func (r *reader) isTested(commit frag) bool { return r.ranOn[r.spanOf(commit)] }

// isFact reports whether a line may hold a field of the snapshot.
func (r *reader) isFact(l *line) bool {
	if l.scope.old || l.scope.aside || r.isCriteria(l) || l.kind == tagLine || len(l.s) > maxProse && !r.doc.Managed {
		return false
	}
	return l.kind != codeLine || r.isFactual(l.fence)
}

// readLabelled reads the labelled fields of line i, and reports whether one of them is HEAD.
func (r *reader) readLabelled(i int) (isHead bool) {
	l := &r.lines[i]
	if l.taken || l.kind == codeLine && isShell(l.fence) {
		return false
	}
	pairs := l.pairs
	if l.kind == headingLine && len(pairs) == 0 && len(l.s) <= maxLabel && (l.scope.part == Source || fieldNouns.in(l.scope.words)) {
		if p, ok := newPair(l.frag, frag{at: l.end()}, false); ok && p.slot == 0 {
			pairs = []pair{p}
		}
	}
	if l.kind == textLine && !r.doc.Managed && !l.hasField() {
		pairs = laterPairs(l.frag)
	}
	for n, p := range pairs {
		if p.kind == noField || !l.scope.admits(p.fieldName, r.doc.Managed) {
			continue
		}
		if n > 0 && p.kind == headField && p.rank == fair && (pairs[n-1].kind == noField || pairs[n-1].kind == testedField) {
			continue // the head of something else, named in passing
		}
		at := site{line: i, pair: p, alone: len(pairs) == 1 && p.label.at-l.at < maxEmoji+len("**")}
		if n == len(pairs)-1 {
			at = r.wrapped(at)
		}
		if at.pair.value.s != "" || l.kind != headingLine {
			r.consider(p.fieldName, at)
		}
		isHead = isHead || p.kind == headField
	}
	return isHead
}

// hasField reports whether one of the line's labels names a field.
func (l *line) hasField() bool {
	return slices.ContainsFunc(l.pairs, func(p pair) bool { return p.kind != noField })
}

// laterPairs returns a field for HEAD or the branch that begins a later
// sentence of a line, as in "All is pushed. HEAD at handoff: abc1234".
func laterPairs(f frag) []pair {
	for range maxPairs {
		i := strings.Index(f.s, ". ")
		if i < 0 {
			break
		}
		f = f.from(i + len(". "))
		if p, ok := splitLabel(f); ok && (p.kind == headField && p.rank >= likely || p.kind == branchField && p.rank >= fair) && !strings.Contains(p.label.s, ". ") {
			return []pair{p}
		}
	}
	return nil
}

// admits reports whether a field in the scope can describe the checkout.
func (s *scope) admits(name fieldName, managed bool) bool {
	if s.part == Evidence {
		// A commit here is what was tested. Taking it for HEAD would let a
		// refresh rewrite it.
		return name.kind == branchField && !managed
	}
	return !s.commits || name.rank >= likely
}

// isFactual reports whether a code block may hold facts, as pasted output does.
func (r *reader) isFactual(f *fence) bool {
	return (f.info == "" || plainFences.has(f.info) || isShell(f)) && !r.isExample(f)
}

func isShell(f *fence) bool { return shellFences.has(f.info) }

func (r *reader) isExample(f *fence) bool {
	if f.example == nil {
		above := ""
		if f.first > 0 {
			above = r.lines[f.first-1].s
		}
		f.example = new(exampleWords.in(words(above[max(0, len(above)-maxLabel):])))
	}
	return *f.example
}

// wrapped finds the value of a label that has it on the next line.
func (r *reader) wrapped(at site) site {
	l := &r.lines[at.line]
	if at.pair.value.s != "" || at.line+1 == len(r.lines) {
		return at
	}
	next := &r.lines[at.line+1]
	if next.kind != textLine && next.kind != codeLine || len(next.pairs) > 0 && r.isLabel(next.pairs[0]) && next.pairs[0].rank != possible || !next.item.within(l.item) ||
		strings.HasPrefix(next.s, "git ") || strings.HasPrefix(next.s, "$ ") || len(next.s) > maxProse {
		return at
	}
	if next.item != nil && next.item != l.item && r.listsCommits(at.line+1) { // which end of the list is the newest is not told
		return at
	}
	at.pair.value, at.line, at.alone = next.frag, at.line+1, false
	return at
}

// listsCommits reports whether the item on line i and the one after it both begin with a commit.
func (r *reader) listsCommits(i int) bool {
	it := r.lines[i].item
	if it.end == len(r.lines) {
		return false
	}
	next := &r.lines[it.end]
	return next.item != nil && next.item.parent == it.parent && opensWithCommit.says(r.lines[i].s) && opensWithCommit.says(next.s)
}

var opensWithCommit = newPattern(`^ ID`)

// opensLog reports whether line i and the next are commits as "git log --oneline" prints them.
func (r *reader) opensLog(i int) bool {
	f := r.lines[i].fence
	return f != nil && i+1 < f.end && opensWithCommit.says(r.lines[i].s) && opensWithCommit.says(r.lines[i+1].s)
}
