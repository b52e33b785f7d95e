package parser

import (
	"slices"
	"strings"
)

// readEvidence collects the checks that the note gives a result for.
func (r *reader) readEvidence() {
	r.readTested()
	for i := 0; i < len(r.lines); i++ {
		l := &r.lines[i]
		if l.taken || l.scope.old || l.kind == headingLine || l.kind == tagLine || r.readWritten(i) {
			continue
		}
		switch l.scope.part {
		case "", Source, Progress, Evidence:
		default:
			continue
		}
		if l.scope.aside || l.scope.planned && l.scope.part != Evidence || l.scope.list != noList {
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
	r.dropOutdone()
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
	check, word, ok := splitOutcome(text)
	if !ok {
		return false
	}
	details := r.details(i)
	recorded := slices.ContainsFunc(details, func(d detail) bool {
		return d.key == contentKey && isDigest(d.value.bare().s, "tree:", "inputs:")
	})
	inEvidence := l.scope.part == Evidence && !l.scope.aside
	if !inEvidence && (!recorded || word.s == "") {
		return false
	}
	e := r.newEntry(check, text)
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
	if e.Commit.Text == "" && e.Content.Text == "" && (e.Outcome == Passed || e.Outcome == Failed) {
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
		if s.old || s.aside || l.kind == codeLine || l.item != nil && l.item.depth > 1 {
			continue
		}
		var commit frag
		for _, p := range l.pairs {
			if kind := fieldOf(p).kind; kind == testedField || kind == headField && s.part == Evidence {
				commit, _ = findCommit(p.value)
			}
		}
		if leadIn := l.item == nil && strings.HasSuffix(l.s, ":"); commit.s == "" && s.part == Evidence && (s.first == i && s.value.s == "" || leadIn) {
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

// readTyped reads results as people type them, from the paragraph in lines[i:end].
func (r *reader) readTyped(i, end int) {
	l := &r.lines[i]
	inEvidence := l.scope.part == Evidence
	whole := r.joined(i, end)
	if !inEvidence && !strings.Contains(whole.s, "`") || len(whole.s) > 4096 || strings.HasPrefix(l.s, "[ ]") || strings.HasPrefix(l.s, "~~") {
		return
	}
	if isCommit(l.bare().token(" ").s) || slices.ContainsFunc(l.pairs, func(p pair) bool { return fieldOf(p).kind != noField }) {
		return // a commit and its subject, or a field
	}
	text, mark, marked := cutStale(whole)
	details := r.details(i)
	var commands []code
	for c := range text.codes() {
		if isCommand(c.s, inEvidence) {
			commands = append(commands, c)
		}
	}

	add := func(e Entry, told frag) {
		e.Commit, e.NoTests, e.Mark = r.value(revisionIn(text)), countsNoTests(words(told.s)), r.markSlot(i, end)
		for _, d := range details {
			r.setField(&e, d.key, d.value)
		}
		if marked {
			r.setField(&e, staleKey, mark)
		}
		r.addEvidence(e, l.scope)
	}
	if len(commands) == 0 {
		leadIn := strings.HasSuffix(strings.TrimRight(text.s, "*"), ":") || r.heads(i) && l.item.end > end && len(details) == 0
		outcome := outcomeIn(text)
		if inEvidence && !leadIn && !l.scope.planned && outcome != "" && !isAbsent(text.s) {
			e := r.newEntry(text, whole)
			e.Outcome = outcome
			add(e, text)
			r.take(i, end)
		}
		return
	}

	// In "`a` and `b` pass", a command takes the next result that is told.
	outcomes, told := make([]Outcome, len(commands)), make([]frag, len(commands))
	next, last := r.resultAround(i, end, text.before(commands[0].outer))
	nextText, rest := frag{}, text
	for n := len(commands) - 1; n >= 0; n-- {
		if segment := rest.after(commands[n].outer); isHoped(segment) {
			next = ""
		} else if outcome := outcomeIn(segment); outcome != "" {
			next, nextText, last = outcome, segment, end
		}
		outcomes[n], told[n], rest = next, nextText, rest.before(commands[n].outer)
	}
	if isHoped(rest) || l.scope.planned && strings.HasPrefix(words(rest.s), "run") {
		return
	}
	for n, c := range commands {
		if outcomes[n] != "" {
			e := r.newEntry(c.outer, whole)
			e.Outcome = outcomes[n]
			if inEvidence && len(commands) == 1 && r.heads(i) && c.outer.at == l.at {
				r.setLines(&e, i, details)
			}
			add(e, told[n])
			r.take(i, last)
		}
	}
}

// resultAround looks for the result of a command outside the words after it:
// below it, before it, or in the lead-in of its list. It also returns the end
// of the lines that it has used.
func (r *reader) resultAround(i, end int, before frag) (Outcome, int) {
	l := &r.lines[i]
	if end < len(r.lines) {
		below := &r.lines[end]
		key, labelled := checkKey, false
		if len(below.pairs) > 0 {
			key, labelled = entryFields.exact(below.pairs[0].words)
		}
		nested := l.item != nil && end < l.item.end && !slices.ContainsFunc(slices.Collect(below.codes()), func(c code) bool { return isCommand(c.s, false) })
		if below.kind == textLine && (nested && key != staleKey || labelled && (key == resultKey || key == outcomeKey)) {
			if outcome := outcomeIn(below.frag); outcome != "" {
				return outcome, end + 1
			}
		}
	}
	if outcome := outcomeIn(before); outcome != "" {
		return outcome, end
	}
	if strings.HasPrefix(strings.ToLower(l.s), "[x]") && l.scope.part == Evidence {
		return Passed, end
	}
	if l.item != nil {
		first := i
		for first > 0 && i-first < 50 && r.lines[first-1].item != nil && r.lines[first-1].item.depth >= l.item.depth {
			first--
		}
		if first > 0 && strings.HasSuffix(strings.TrimRight(r.lines[first-1].s, "*"), ":") {
			return outcomeIn(r.lines[first-1].frag), end
		}
	}
	return "", end
}

// readRow reads a row of a table of results.
func (r *reader) readRow(i int) {
	l := &r.lines[i]
	t := l.table
	if t.first == i || len(l.pairs) > 0 && fieldOf(l.pairs[0]).kind != noField {
		return
	}
	inEvidence := l.scope.part == Evidence
	checks, results := t.column(checkColumns), t.column(resultColumns)
	if checks < 0 {
		checks = slices.IndexFunc(l.cells, func(cell frag) bool { return strings.HasPrefix(cell.s, "`") && isCommand(cell.bare().s, inEvidence) })
	}
	if checks < 0 && !inEvidence || results < 0 && (l.scope.planned || isHoped(r.lines[t.first].frag)) {
		return
	}
	if checks = max(checks, 0); results < 0 {
		results = checks + 1
	}
	result, _, _ := cutStale(l.cell(results))
	check, _, _ := cutStale(l.cell(checks))
	if c, ok := check.leadingCode(); ok {
		check = c.outer
	}
	e := r.newEntry(check, l.frag)
	e.Check.Text = strings.ReplaceAll(e.Check.Text, `\|`, "|")
	var named bool
	if e.Outcome, named = outcomeNames.exact(words(result.s)); !named {
		e.Outcome = outcomeIn(result)
	}
	if e.Outcome == "" || check.s == "" {
		return
	}
	row, mark, marked := cutStale(l.frag)
	commit, ok := findCommit(l.cell(t.column(commitColumns)))
	if !ok {
		commit = revisionIn(row)
	}
	e.Commit, e.NoTests, e.Mark = r.value(commit), countsNoTests(words(result.s)), r.markSlot(i, i+1)
	if marked {
		r.setField(&e, staleKey, mark)
	}
	r.addEvidence(e, l.scope)
	l.taken = true
}

// readCommented reads "npm test  # 41 pass" in a code block.
func (r *reader) readCommented(i int) {
	l := &r.lines[i]
	hash := strings.Index(l.s, " #")
	if hash < 0 || l.scope.part != Evidence || l.scope.planned {
		return
	}
	command := l.to(hash).trimLeft("$ ").trimRight(space)
	result, mark, marked := cutStale(l.from(hash))
	e := Entry{Check: r.value(command), Command: true, Outcome: outcomeIn(result), Span: r.spanOf(l.frag), Mark: r.markSlot(i, i+1)}
	if e.Outcome == "" || !isCommand(command.s, true) {
		return
	}
	e.Commit = r.value(revisionIn(result))
	if marked {
		r.setField(&e, staleKey, mark)
	}
	r.addEvidence(e, l.scope)
	l.taken = true
}
