package parser

import "strings"

// readPasted reads HEAD and the branch from a line of git's own output.
func (r *reader) readPasted(i int) {
	l := &r.lines[i]
	if len(l.s) > maxProse || l.scope.part == Evidence {
		return
	}
	if l.kind == codeLine {
		r.readGitOutput(i)
	}
	if !strings.Contains(l.s, "HEAD") {
		return
	}
	if commit, ok := findCommit(l.frag); ok && !r.isTested(commit) && isMarkedHead(l.frag, commit) {
		r.addPasted(i, headField, commit)
		if name, ok := branchBeside(l.frag, commit); ok {
			r.addPasted(i, branchField, name)
		}
	}
}

func (r *reader) addPasted(i int, kind fieldKind, token frag) {
	r.addInSentence(fieldName{kind: kind, rank: outright}, i, token, wording{sentence: r.lines[i].end(), claims: true})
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
	case status && looksLikeBranch(name.s, l.s[0] == 'O' || strings.Contains(l.s, "...")),
		asked == "git branch --show-current" && looksLikeBranch(name.s, true):
		r.addPasted(i, branchField, name)
	case ok && commit.at == l.at && headQueries.has(words(asked)):
		r.addPasted(i, headField, commit)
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
	return i >= 0 && headMark.says(rest[i:])
}

var headMark = newPattern(`^break? (now|latest|bar|comma)* HEAD close? stop? $`)
