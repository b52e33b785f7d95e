package parser

import (
	"slices"
	"strings"
)

// readEvidence collects the checks that the note gives a result for.
func (r *reader) readEvidence() {
	r.readTested()
	for i := 0; i < len(r.lines) && !r.isFull(); i++ {
		l := &r.lines[i]
		if l.taken || l.scope.old || l.kind == headingLine || l.kind == tagLine || r.readWritten(i) {
			continue
		}
		if !l.scope.holdsResults() && !l.citesRun() || r.isCriteria(l) && l.scope.part != Evidence {
			continue
		}
		switch l.kind {
		case rowLine:
			r.readRow(i)
		case codeLine:
			r.readCommented(i)
		default:
			end := r.paragraphEnd(i)
			r.readTyped(i, end)
			i = end - 1
		}
	}
	if !r.isFull() {
		r.dropOutdone()
	}
}

// holdsResults reports whether a result in the scope tells of a run that has happened.
func (s *scope) holdsResults() bool {
	switch s.part {
	case "", Source, Progress:
		return !s.aside && !s.commits && !s.planned && s.list == noList
	case Evidence:
		return !s.aside && s.list == noList
	}
	return false
}

// citesRun reports whether a line among the next steps names the commit of a
// run. A step may rest on that result, as in "passed at abc1234, so merge it".
func (l *line) citesRun() bool {
	return l.scope.part == Next && !l.scope.aside && l.kind == textLine && namesRevision(l.frag)
}

func namesRevision(f frag) bool { return len(f.s) <= maxProse && revisionIn(f).s != "" }

// summarizesEvidence reports whether the scope is within the evidence, under no title but one such as "Summary".
func (s *scope) summarizesEvidence() bool {
	for s.part == Progress && s.parent != nil {
		s = s.parent
	}
	return s.part == Evidence
}

// dropOutdone drops the results that a rerun could not replace where they
// stand, in a table or a sentence, once the rerun has an entry of its own.
func (r *reader) dropOutdone() {
	rerun := map[string]bool{}
	for _, e := range r.doc.Evidence {
		if e.Lines != nil && e.Content.Text != "" && e.In.Text == "" {
			rerun[e.Check.Text] = true
		}
	}
	r.doc.Evidence = slices.DeleteFunc(r.doc.Evidence, func(e Entry) bool {
		return e.Lines == nil && e.In.Text == "" && rerun[e.Check.Text]
	})
}

// readWritten reads an entry in the format's own shape: a list item that
// says "check: outcome", with its fields under it.
func (r *reader) readWritten(i int) bool {
	l := &r.lines[i]
	if !r.heads(i) || l.kind != textLine {
		return false
	}
	end := r.paragraphEnd(i)
	text := r.joined(i, end)
	check, word, ok := splitOutcome(withoutTick(text))
	if !ok {
		return false
	}
	details := r.details(i)
	recorded := slices.ContainsFunc(details, func(d detail) bool {
		return d.key == contentKey && isDigest(d.value.bare().s, "tree:", "inputs:")
	})
	inEvidence := l.scope.part == Evidence || l.scope.summarizesEvidence() && strings.HasPrefix(check.s, "`")
	inEvidence = inEvidence && !l.scope.aside && (r.doc.Managed || !l.scope.planned || strings.HasSuffix(word.s, "ed"))
	if !inEvidence && (!recorded || word.s == "") {
		return false
	}
	if _, named := outcomeNames.exact(words(word.s)); recorded && !named {
		if c, w, ok := splitRemarked(withoutTick(text)); ok {
			check, word = c, w
		}
	}
	e := r.newEntry(check, text)
	if p, ok := splitLabel(check); ok && !recorded && strings.HasPrefix(p.value.s, "`") && p.value.bare().end()+1 == check.end() {
		return false // "Unit: `make test`: passed" is about the command
	}
	if e.Outcome, ok = outcomeNames.exact(words(word.s)); !ok {
		told := outcomeIn(word)
		oneWord := !strings.Contains(word.s, " ") && word.s != "" && !strings.ContainsAny(word.s, "0123456789")
		if !recorded && (!r.doc.Managed || !e.Command || !oneWord || told != "") {
			return false
		}
		if e.Outcome = told; told == "" || r.doc.Managed {
			r.report(r.invalid(word, "the outcome", "passed, failed, blocked, not-run, running or unknown"))
			e.Outcome = Unknown
		}
	}
	if key, ok := entryFields.exact(words(e.Check.Text)); ok && (key == resultKey || key == outcomeKey) && !recorded && !r.doc.Managed {
		return false // "Result: passed" belongs to the command beside it
	}
	if !recorded && !r.doc.Managed && !e.Command && isHoped(check) {
		return false // "Expected: pass"
	}
	for _, d := range details {
		r.setField(&e, d.key, d.value)
	}
	e.Mark = r.markSlot(i, end)
	r.setLines(&e, i, details)
	if _, mark, ok := cutStale(text.after(check)); ok {
		r.setField(&e, staleKey, mark)
	}
	r.addEvidence(e, l.scope)
	r.take(i, l.item.end)
	return true
}

// addEvidence adds an entry, which inherits the commit of its section.
func (r *reader) addEvidence(e Entry, s *scope) {
	// What "record" writes for a check that was not run names no revision.
	if e.Commit.Text == "" && e.Content.Text == "" && e.HasResult() {
		e.Commit = r.value(r.tested)
		for ; s != nil; s = s.parent {
			if s.tested.s != "" {
				e.Commit = r.value(s.tested)
				break
			}
		}
	}
	r.doc.Evidence = append(r.doc.Evidence, e)
}

// readTested finds the commits that stand for a whole section of evidence.
func (r *reader) readTested() {
	for i := range r.lines {
		l := &r.lines[i]
		s := l.scope
		if s.old || s.aside || l.kind == codeLine || len(l.s) > maxProse || l.item != nil && l.item.depth > 1 {
			continue
		}
		var commit frag
		for _, p := range l.pairs {
			if p.kind == testedField || (p.kind == headField || p.kind == branchHeadField) && s.part == Evidence {
				commit, _ = findCommit(p.value)
			}
		}
		if leadIn := l.item == nil && isLeadIn(l.frag); commit.s == "" && s.part == Evidence && (s.first == i && s.value.s == "" || leadIn) {
			commit = revisionIn(l.frag)
		}
		switch {
		case commit.s == "":
		case s.part != Evidence:
			r.tested = commit
		case s.tested.s == "" || s.tested.s == commit.s:
			s.tested = commit
		default:
			// Two runs in one section: which result is whose is a guess.
			s.disputed = true
		}
	}
	for _, s := range r.scopes {
		if s.disputed {
			s.tested = frag{}
		}
	}
}
