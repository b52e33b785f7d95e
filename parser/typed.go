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
	if outcome == "" || !isAboutChecks(p.text) || cleanClaims.in(words(p.text.s)) {
		return
	}
	e := r.newEntry(p.text, p.whole)
	e.Outcome = outcome
	r.addTyped(e, p, p.text, p.text)
	r.take(p.first, p.end)
}

// readCommands gives each command the next result that its sentence tells, as
// in "`a` and `b` pass", or else the one that stands around the paragraph.
func (r *reader) readCommands(p paragraph, commands []code) {
	l := &r.lines[p.first]
	lead := p.text.before(commands[0].outer)
	if lead = lead.from(sentenceStart(lead.s)); isHoped(lead) || isOrder(lead) {
		return
	}
	around, used := r.resultAround(p, lead)
	outcomes, told := make([]Outcome, len(commands)), make([]frag, len(commands))
	next, nextText, rest := around, frag{}, p.text
	for n, c := range slices.Backward(commands) {
		segment := rest.after(c.outer)
		result := resultAfter(segment)
		switch outcome := outcomeIn(result); {
		case isHoped(result):
			next = ""
		case outcome != "":
			next, nextText, used = outcome, result, p.end
		case len(result.s) < len(segment.s):
			next, nextText = around, frag{}
		}
		outcomes[n], told[n], rest = next, nextText, rest.before(c.outer)
	}
	for n, c := range commands {
		if outcomes[n] == "" || l.scope.planned && (!isObserved(told[n]) || isCondition(lead, told[n])) {
			continue
		}
		e := r.newEntry(c.outer, p.whole)
		e.Outcome = outcomes[n]
		if p.inEvidence && len(commands) == 1 && r.heads(p.first) && c.outer.at == withoutTick(l.frag).at {
			r.setLines(&e, p.first, r.details(p.first))
		}
		context := p.text
		if !p.inEvidence { // another sentence may be about another commit
			context = context.to(max(c.outer.end(), told[n].end()) - context.at).from(sentenceStart(context.before(c.outer).s))
		}
		r.addTyped(e, p, told[n], context)
		r.take(p.first, used)
	}
}

// addTyped completes an entry from the words that tell its result, and from
// the context that may name its commit.
func (r *reader) addTyped(e Entry, p paragraph, told, context frag) {
	e.Commit, e.NoTests, e.Mark = r.value(revisionIn(context)), countsNoTests(words(told.s)), r.markSlot(p.first, p.end)
	for _, d := range r.details(p.first) {
		r.setField(&e, d.key, d.value)
		r.lines[d.line].taken = d.key != checkKey
	}
	if p.marked {
		r.setField(&e, staleKey, p.mark)
	}
	r.addEvidence(e, r.lines[p.first].scope)
}

// resultAround looks for the result of a command outside the words after it:
// below it, before it, or in the lead-in of its list. It also returns the end
// of the lines that it has used.
func (r *reader) resultAround(p paragraph, before frag) (Outcome, int) {
	l := &r.lines[p.first]
	if l.hasField() {
		return "", p.end
	}
	if outcome, below := r.resultBelow(p); outcome != "" {
		return outcome, below + 1
	}
	if outcome := outcomeIn(before); outcome != "" {
		return outcome, p.end
	}
	if strings.HasPrefix(strings.ToLower(l.to(min(len(l.s), 3)).s), "[x]") && p.inEvidence {
		return Passed, p.end
	}
	if l.item == nil {
		return "", p.end
	}
	const maxSiblings = 50
	first := p.first
	for first > 0 && p.first-first < maxSiblings && r.lines[first-1].item != nil && r.lines[first-1].item.depth >= l.item.depth {
		first--
	}
	if first > 0 && isLeadIn(r.lines[first-1].frag) {
		return outcomeIn(r.lines[first-1].frag), p.end
	}
	return "", p.end
}

// resultBelow reads a nested item, or the "Result:" that follows a "Command:",
// and returns its line.
func (r *reader) resultBelow(p paragraph) (Outcome, int) {
	l := &r.lines[p.first]
	for i := p.end; i < len(r.lines) && i < p.end+2 && r.lines[i].kind == textLine && len(r.lines[i].s) <= maxProse; i++ {
		below, key := &r.lines[i], checkKey
		if len(below.pairs) > 0 {
			key, _ = entryFields.exact(below.pairs[0].words)
		}
		if key == staleKey {
			continue
		}
		nested := l.item != nil && i < l.item.end && !slices.ContainsFunc(slices.Collect(below.codes()), func(c code) bool { return isCommand(c.s, false) })
		if nested || key == resultKey || key == outcomeKey {
			return outcomeIn(below.frag), i
		}
		break
	}
	return "", 0
}
