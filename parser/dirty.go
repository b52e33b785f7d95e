package parser

import "strings"

// readListLabels reads labels such as "Changed files:" and "Working tree:",
// and reports whether that was all of line i.
func (r *reader) readListLabels(i int) bool {
	l := &r.lines[i]
	for _, p := range l.pairs {
		t, _ := r.topicNamed(p.words)
		t = qualified(t, p.label.s)
		if t.list == noList && p.words != "worktree" {
			continue
		}
		if (t.list == noList || t.list == dirtyList) && r.readUncommitted(site{line: i, pair: p, alone: len(l.pairs) == 1}) {
			continue
		}
		if t.part == "" {
			r.addPaths(p.value, t.list, p.words)
		}
		if t.list != noList && len(l.pairs) == 1 {
			return true
		}
	}
	return false
}

// readUncommitted reads "clean", "none" or a count, and reports whether the
// value was one of those.
func (r *reader) readUncommitted(at site) bool {
	value, src := at.pair.value, &r.doc.Source
	w := words(value.s[:min(len(value.s), maxLabel)])
	first, rest, _ := strings.Cut(w, " ")
	count := isNumber(first) && (rest == "uncommitted file" || rest == "uncommitted files" || strings.HasSuffix(rest, " listed"))
	if !count && (value.s == "" || first != "clean" && first != "false" && first != "干净" && !isAbsent(value.s)) {
		return false
	}
	// "Clean at the start" says nothing of now.
	src.Listed = src.Listed || !count && !strings.HasPrefix(at.pair.words, "untracked") && !namesEarlier.says(w) && !namesEarlier.says(at.pair.label.s) && !hasExceptions(value)
	src.Truncated = src.Truncated || strings.HasSuffix(rest, " listed")
	if (count || rest == "") && !src.Uncommitted.Found() && at.node == nil && !phrases("dirty|untracked|untracked files").has(at.pair.words) {
		src.Uncommitted = r.fieldAt(at, value)
	}
	return true
}

// claimsClean reports whether a line says that nothing is uncommitted now.
func (r *reader) claimsClean(l *line) bool {
	if l.scope.part == Evidence || l.scope.list != dirtyList && !strings.Contains(l.s, "lean") && !strings.Contains(l.s, "ncommitted") && !strings.Contains(l.s, "干净") {
		return false
	}
	for rest := l.to(min(len(l.s), maxResult)); rest.s != ""; rest = rest.from(sentenceEnd(rest.s)).trimLeft(". 。") {
		sentence := rest.to(sentenceEnd(rest.s))
		w := words(sentence.prose())
		if (cleanClaims.in(w) || l.scope.list == dirtyList && w == "clean") && !otherTimes.in(w) && !hasExceptions(sentence) {
			return true
		}
	}
	return false
}

// hasExceptions reports whether a claim of a clean tree excepts files that it
// does not name. Named ones are accounted for by being named.
func hasExceptions(claim frag) bool {
	w := words(claim.to(min(len(claim.s), maxContext)).prose())
	return exceptWords.in(w) && len(mentionedPaths(claim)) == 0 && !noteItself.in(w)
}

// saysCommitted reports whether the value of a label such as "Git status"
// tells of committed work, so that the files in it need not be dirty.
func saysCommitted(value frag) bool {
	w := words(value.to(min(len(value.s), maxContext)).prose())
	return committedWords.in(w) && !dirtyWords.in(w)
}
