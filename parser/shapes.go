package parser

import (
	"slices"
	"strings"
)

const (
	maxProse   = 4 << 10 // longer lines are data, and are not searched for sentences
	maxContext = 160     // bytes read before a commit or a branch
)

// readShapes reads HEAD and the branch from the few fixed shapes in which
// prose and git's own output give them. The line's paragraph begins at an offset.
func (r *reader) readShapes(i, paragraph int) {
	l := &r.lines[i]
	if len(l.s) > maxProse || r.leads > maxCandidates {
		return
	}
	text := frag{r.text[paragraph:l.end()], paragraph}
	if l.kind == codeLine {
		r.readGitOutput(i)
	}
	tellsState := l.scope.tellsState() && (l.kind != codeLine || !isShell(l.fence))
	for commit := range l.commits() {
		r.leads++
		switch {
		case l.scope.part == Evidence || r.testedAt[commit.at]:
		case isMarkedHead(l.frag, commit):
			r.addShape(i, headField, commit)
			if name, ok := branchBeside(l.frag, commit); ok {
				r.addShape(i, branchField, name)
			}
		case tellsState:
			r.readHeadSentence(i, text, commit)
		}
	}
	// Under "Git state", a line may begin with the branch and no label.
	if c, ok := l.trimLeft("*").leadingCode(); ok && l.kind == textLine && l.scope.part == Source && l.scope.first == i-1 && isGitTitle(l.scope.words) &&
		!l.scope.commits && l.scope.list == noList && (trunks.has(c.s) || hasBranchPrefix(c.s)) {
		r.addShape(i, branchField, c.frag).rank--
	}
	mentions := func(s string) bool { return strings.Contains(l.s, s) }
	if tellsState && !l.scope.planned && slices.ContainsFunc([]string{"ranch ", "Rama ", "rama ", "ałąź ", "n `", "n **`", "分支"}, mentions) {
		r.readBranchSentences(i, text)
	}
}

// tellsState reports whether a sentence in the scope may describe the checkout.
func (s *scope) tellsState() bool {
	return !s.commits && slices.Contains([]Part{"", Source, Progress, Objective, Next, Preconditions}, s.part)
}

// addShape adds a candidate whose token lies on line i or just before it.
func (r *reader) addShape(i int, kind fieldKind, token frag) *candidate {
	for i > 0 && token.at < r.lines[i].at {
		i--
	}
	return r.addCandidate(fieldName{kind: kind, rank: inProse}, site{line: i}, token)
}

// readGitOutput reads a pasted line of "git status" or "git rev-parse".
func (r *reader) readGitOutput(i int) {
	l := &r.lines[i]
	asked := ""
	if i > l.fence.first {
		asked = strings.TrimLeft(r.lines[i-1].s, "$ ")
	}
	name, status := l.frag, false
	for _, lead := range [...]string{"On branch ", "## "} {
		if strings.HasPrefix(l.s, lead) {
			name, status = withoutUpstream(l.from(len(lead)).token(" ")), true
		}
	}
	commit, ok := findCommit(l.frag)
	switch {
	case l.scope.part == Evidence:
	case status && looksLikeBranch(name.s, l.s[0] == 'O' || strings.Contains(l.s, "...")),
		asked == "git branch --show-current" && looksLikeBranch(name.s, true):
		r.addShape(i, branchField, name)
	case ok && commit.at == l.at && headQueries.has(words(asked)):
		r.addShape(i, headField, commit)
	}
}

// isMarkedHead reports whether a commit begins a line that marks it as HEAD,
// as "git log" does.
func isMarkedHead(l, commit frag) bool {
	if commit.at-l.at > len("**commit** `") {
		return false
	}
	if lead := words(l.before(commit).s); lead != "" && lead != "commit" {
		return false
	}
	rest := l.after(commit).trimLeft("`* ").s
	if strings.HasPrefix(rest, "(HEAD -> ") || strings.HasPrefix(rest, "(HEAD,") || strings.HasPrefix(rest, "(HEAD)") {
		return true
	}
	i := max(strings.LastIndex(rest, "("), strings.LastIndex(rest, "←"), strings.LastIndex(rest, "<-"))
	return i >= 0 && strings.Contains(rest[i:], "HEAD") && headMarks.has(spaced(words(rest[i:])))
}

// readHeadSentence reads "HEAD is abc1234" and "`main` is at abc1234".
func (r *reader) readHeadSentence(i int, text, commit frag) {
	l := r.leadTo(text, commit)
	if name, ok := l.levelBranch(); ok {
		c := r.addShape(i, headField, commit)
		c.of, c.needsBranch = name, !strings.Contains(l.s, "HEAD")
		c.rank--
		return
	}
	if r.placeOf(site{line: i}) == inPreamble && l.datesNote(r.lines[i].before(commit).s) {
		r.addShape(i, headField, commit).rank -= 2
		return
	}
	if l.namesHead() || l.word(0) == "git" && l.word(1) == "" && strings.ContainsAny(l.s, ":：") {
		r.addShape(i, headField, commit)
		if name, ok := branchBeside(text.from(commit.at-text.at), commit); ok {
			r.addShape(i, branchField, name).rank--
		}
		return
	}
	n := 0
	for linkWords.has(l.word(n)) || l.isEqualRemote(n) {
		n++
	}
	if l.word(n) == "" || !l.isPresent(n) {
		return
	}
	subject, link := l.token(n), l.after(l.token(n)).s
	located := strings.ContainsAny(link, "@=") || slices.Contains(strings.Fields(words(link)), "at")
	noun, before := spaced(strings.TrimRight(l.word(n), "为是在")), l.word(n+1)
	isBranch := looksLikeBranch(subject.s, isQuoted(text, subject))
	switch {
	case isBranch && branchNouns.has(before) && (words(link) == "commit" || strings.Trim(link, "`* ") == "("):
		r.addLocated(i, text, l, n, commit)
	case isBranch && before == "of" && headNouns.has(l.word(n+2)) && words(link) == "is":
		c := r.addShape(i, headField, commit)
		c.of, c.needsBranch = subject.s, true
	case strings.ContainsAny(link, ",)") && !located, strings.Contains(link, "|"):
	case subject.s == "HEAD" || headMarks.has(noun) && (l.opens(n) || neutralWords.has(before) || recentWords.has(before)):
		if !l.opens(n) && looksLikeBranch(l.token(n+1).s, isQuoted(text, l.token(n+1))) {
			r.addLocated(i, text, l, n+1, commit)
		} else if l.opens(n) || neutralWords.has(before) || recentWords.has(before) || headLeads.has(before) {
			r.addShape(i, headField, commit)
		}
	case recentWords.has(noun) && strings.Contains(link, "commit") && (l.opens(n) || before == "the" || before == "with"),
		(treeNouns.has(noun) || treeNouns.has(before) && phrases("state|status").has(noun)) && located && strings.Contains(link, "clean"):
		r.addShape(i, headField, commit)
	case isBranch && (located || strings.ContainsAny(link, ":：")):
		r.addLocated(i, text, l, n, commit)
	}
}

// addLocated adds a commit that is said to head the branch named by the nth
// word from the end of a lead.
func (r *reader) addLocated(i int, text frag, l lead, n int, commit frag) {
	name, before := l.token(n), l.word(n+1)
	introduced := !l.opens(n) && (before == "on" || branchNouns.has(before))
	if !l.opens(n) && !introduced && !neutralWords.has(before) && !recentWords.has(before) && before != "canonical" {
		return // "the library's main is at"
	}
	c := r.addShape(i, headField, commit)
	c.of, c.needsBranch = name.s, true
	isTrunk := trunks.has(strings.ToLower(name.s))
	if isTrunk {
		c.of = strings.ToLower(name.s)
	}
	// Any other may be one branch of many, or another repository.
	sure := isTrunk || introduced || c.place != elsewhere && (isQuoted(text, name) || hasBranchPrefix(name.s)) && !strings.ContainsAny(l.after(name).s, ":：")
	of := c.of
	b := r.addShape(i, branchField, name)
	b.field.Text, b.needsContent = of, !sure
	if !introduced {
		b.rank--
	}
	if !sure {
		b.rank--
	}
}

// readBranchSentences reads "Work is on branch `x`" and "Branch `x`, clean".
func (r *reader) readBranchSentences(i int, text frag) {
	for name := range r.lines[i].tokens(punctuation) {
		name = name.trimRight(".")
		if !looksLikeBranch(name.s, isQuoted(text, name)) && !strings.HasSuffix(text.before(name).s, "n branch ") {
			continue
		}
		l := r.leadTo(text, name)
		n, called := 0, strings.HasPrefix(text.after(name).trimLeft("`* ").s, "branch")
		if branchNouns.has(l.word(n)) || strings.HasSuffix(l.word(n), "分支") {
			n, called = n+1, true
		}
		if l.word(n) == "the" {
			n++
		}
		switch {
		case l.word(0) == "" || !looksLikeBranch(name.s, isQuoted(text, name) || strings.ContainsAny(name.s, "-_")) || strings.ContainsAny(l.after(l.token(0)).s, ",:("):
		case l.word(n) == "on":
			if (called || looksLikeBranch(name.s, false)) && (l.opens(n) || onLeads.has(l.word(n+1))) && l.isPresent(n) {
				r.addShape(i, branchField, name)
			}
		case n == 1 && called && (l.opens(0) || neutralWords.has(l.word(1)) || recentWords.has(l.word(1))) && l.isPresent(0):
			r.addShape(i, branchField, name)
		}
	}
}
