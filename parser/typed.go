package parser

import (
	"slices"
	"strings"
)

// A paragraph is lines[first:end], which may tell of results as people type them.
type paragraph struct {
	first, end int
	whole      frag
	text       frag // without its stale mark
	mark       frag
	marked     bool
	inEvidence bool
}

// maxCommands bounds the entries of one paragraph.
const maxCommands = 20

// readTyped reads the results in the paragraph of lines[i:end].
func (r *reader) readTyped(i, end int) {
	l := &r.lines[i]
	p := paragraph{first: i, end: end, whole: r.joined(i, end), inEvidence: l.scope.part == Evidence}
	p.inEvidence = p.inEvidence || l.scope.summarizesEvidence() && namesRevision(p.whole)
	if !p.inEvidence && !strings.Contains(p.whole.s, "`") || len(p.whole.s) > maxProse || strings.HasPrefix(l.s, "[ ]") || strings.HasPrefix(l.s, "~~") {
		return
	}
	if isCommit(l.bare().token(" ").s) {
		return // a commit and its subject
	}
	p.text, p.mark, p.marked = cutStale(p.whole)
	if l.hasField() {
		r.readBesideHead(p)
		return
	}
	var commands []code
	for c := range p.text.codes() {
		if len(commands) < maxCommands && (isCommand(c.s, p.inEvidence) || p.inEvidence && isUsedAsCommand(p.text, c)) {
			commands = append(commands, c)
		}
	}
	if len(commands) > 0 {
		r.readCommands(p, commands)
	} else if p.inEvidence && !l.scope.planned {
		r.readClaim(p)
	}
}

// isUsedAsCommand reports whether a word that we know as no program stands
// where a command does: first or after a label, and right before its outcome.
func isUsedAsCommand(text frag, c code) bool {
	if c.s == "" || c.s[0] < 'a' || strings.Trim(c.s, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || isCommit(c.s) || trunks.has(c.s) {
		return false
	}
	lead := withoutTick(text).before(c.outer).trimRight("* ")
	_, told := outcomeNames.exact(words(text.after(c.outer).trimLeft(punctuation + "-").token(punctuation).s))
	return told && (isLeadIn(lead) || words(lead.s) == "" && !strings.Contains(lead.s, "`"))
}

// readBesideHead reads a result in the remark after a plain note's branch or
// HEAD. It is not tied to that commit, which a refresh rewrites.
func (r *reader) readBesideHead(p paragraph) {
	l := &r.lines[p.first]
	n := slices.IndexFunc(l.pairs, func(f pair) bool { return f.kind == headField || f.kind == branchField || f.kind == branchHeadField })
	if n < 0 || r.doc.Managed || p.inEvidence || l.scope.planned {
		return
	}
	var commands []code
	for c := range p.text.codes() {
		if c.outer.at <= l.pairs[n].value.at || !isCommand(c.s, false) || len(commands) == maxCommands {
			continue
		}
		// Words that run on from the hash, on its line, are the commit's subject.
		lead := p.text.before(c.outer).trimRight("* \n").s
		if len(commands) > 0 || c.outer.at > l.end() || strings.TrimRight(lead, "(（,;.:—–-·|") != lead {
			commands = append(commands, c)
		}
	}
	first := len(r.doc.Evidence)
	if len(commands) > 0 {
		p.text = p.text.from(commands[0].outer.at - p.text.at)
		r.readCommands(p, commands)
	}
	for i := first; i < len(r.doc.Evidence); i++ {
		if e := &r.doc.Evidence[i]; e.Commit.Span.Start < e.Check.Span.Start || e.Commit == r.value(r.tested) {
			e.Commit = Value{}
		}
	}
	for i := p.first; i < p.end; i++ {
		r.lines[i].taken = false // its fields are still to be read
	}
}

// readClaim reads a result that names no command, such as "All 41 tests pass".
func (r *reader) readClaim(p paragraph) {
	l := &r.lines[p.first]
	if isLeadIn(p.text) || r.heads(p.first) && l.item.end > p.end && len(r.details(p.first)) == 0 || isAbsent(p.text.s) {
		return
	}
	outcome := outcomeIn(p.text)
	if first := p.text.to(sentenceEnd(p.text.s)); outcome == "" && isObserved(first) && namesRevision(first) && !isOrder(first) &&
		!setbackWords.in(words(p.text.after(first).s)) {
		outcome = outcomeIn(first) // the rest is a plan
	}
	if outcome == "" || !isAboutChecks(p.text) || cleanClaims.in(words(p.text.s)) {
		return
	}
	e := r.newEntry(p.text, p.whole)
	e.Outcome = outcome
	r.addTyped(e, p, p.text, revisionIn(p.text))
	r.take(p.first, p.end)
}

// addTyped completes an entry from the words that tell its result.
func (r *reader) addTyped(e Entry, p paragraph, told, commit frag) {
	e.Commit, e.NoTests, e.Mark = r.value(commit), countsNoTests(words(told.s)), r.markSlot(p.first, p.end)
	for _, d := range r.details(p.first) {
		r.setField(&e, d.key, d.value)
		r.lines[d.line].taken = d.key != checkKey
	}
	if p.marked {
		r.setField(&e, staleKey, p.mark)
	}
	r.addEvidence(e, r.lines[p.first].scope)
}
