package parser

import (
	"slices"
	"strings"
)

// This file pairs the commands of a paragraph with their results and commits.

// readCommands gives each command the next result that its sentence tells, as
// in "`a` and `b` pass", or else the one that stands around the paragraph.
func (r *reader) readCommands(p paragraph, commands []code) {
	l := &r.lines[p.first]
	lead := p.leadOf(commands[0].outer)
	if isHoped(lead) || isOrder(lead) {
		r.readAmongOrders(p, commands)
		return
	}
	around, used := r.resultAround(p, lead)
	outcomes, told := make([]Outcome, len(commands)), make([]frag, len(commands))
	next, nextText, rest := around, frag{}, p.text
	for n, c := range slices.Backward(commands) {
		segment := rest.after(c.outer)
		result, hoped := withoutPlan(resultAfter(segment))
		switch outcome := outcomeIn(result); {
		case hoped:
			next = ""
		case outcome != "":
			next, nextText, used = outcome, result, p.end
		case len(result.s) < len(segment.s):
			next, nextText = around, frag{}
		}
		outcomes[n], told[n], rest = next, nextText, rest.before(c.outer)
	}
	for n, c := range commands {
		lead := p.leadOf(c.outer)
		if outcomes[n] == "" || asksToConfirm(lead) || l.scope.planned && (!isObserved(told[n]) || isCondition(lead, told[n])) {
			continue
		}
		e := r.newEntry(c.outer, p.whole)
		e.Outcome = outcomes[n]
		if p.inEvidence && len(commands) == 1 && r.heads(p.first) && c.outer.at == withoutTick(l.frag).at {
			r.setLines(&e, p.first, r.details(p.first))
		}
		r.addTyped(e, p, told[n], p.revisionOf(c, told[n]))
		r.take(p.first, used)
	}
}

// readAmongOrders reads a paragraph that opens with an order or a hope. Later
// sentences may go on with it, so only a past result with its commit counts.
func (r *reader) readAmongOrders(p paragraph, commands []code) {
	for _, c := range commands {
		lead := p.leadOf(c.outer)
		told, hoped := withoutPlan(resultAfter(p.text.after(c.outer)))
		head, commit := dated(told)
		if !isObserved(head) || hoped || isHoped(lead) || isOrder(lead) || asksToConfirm(lead) || isCondition(lead, told) {
			continue
		}
		e := r.newEntry(c.outer, p.whole)
		e.Outcome = outcomeIn(told)
		r.addTyped(e, p, told, commit)
		r.take(p.first, p.end)
	}
}

// leadOf returns the words before f in its sentence.
func (p paragraph) leadOf(f frag) frag {
	before := p.text.before(f)
	return before.from(sentenceStart(before.s))
}

// revisionOf returns the commit that a command ran at: the one right after its
// outcome or right before it, or else the first that its context names.
func (p paragraph) revisionOf(c code, told frag) frag {
	if _, commit := dated(told); commit.s != "" {
		return commit
	}
	lead := p.leadOf(c.outer)
	clause := lead.from(strings.LastIndexByte(lead.s, ';') + 1)
	if commit := revisionIn(clause); commit.s != "" && len(strings.Fields(words(clause.s))) == 2 {
		return commit
	}
	if p.inEvidence {
		commit := revisionIn(p.text)
		if commit.s != "" && asksForRerun(p.leadOf(commit)) {
			return frag{} // where it is yet to run
		}
		return commit
	}
	// Another sentence may be about another commit.
	return revisionIn(p.text.slice(lead.at-p.text.at, max(c.outer.end(), told.end())-p.text.at))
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
