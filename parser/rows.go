package parser

import (
	"slices"
	"strings"
)

// readRow reads a row of a table of results.
func (r *reader) readRow(i int) {
	l := &r.lines[i]
	t := l.table
	if t.first == i || len(l.s) > maxProse || len(l.pairs) > 0 && l.pairs[0].kind != noField {
		return
	}
	inEvidence := l.scope.part == Evidence
	checks := t.column(checkColumns)
	if checks < 0 {
		checks = slices.IndexFunc(l.cells, func(cell frag) bool { return strings.HasPrefix(cell.s, "`") && isCommand(cell.bare().s, inEvidence) })
	}
	if checks < 0 && !inEvidence {
		return
	}
	checks = max(checks, 0)
	check, _, _ := cutStale(l.cell(checks))
	if c, ok := check.leadingCode(); ok {
		check = c.outer
	}
	e := r.newEntry(check, l.frag)
	e.Check.Text = strings.ReplaceAll(e.Check.Text, `\|`, "|")
	var result frag
	if e.Outcome, result = rowOutcome(l, checks); e.Outcome == "" || check.s == "" || !inEvidence && !isCommand(e.Check.Text, false) {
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

// rowOutcome returns the outcome of the check in a column, and the cell that tells it.
func rowOutcome(l *line, checks int) (Outcome, frag) {
	results := l.table.column(resultColumns)
	if exit, _, _ := cutStale(l.cell(l.table.column(exitColumns))); isNumber(exit.bare().s) {
		if exit.bare().s == "0" {
			return Passed, l.cell(results)
		}
		return Failed, l.cell(results)
	}
	if results < 0 {
		if results = checks + 1; l.scope.planned || results < len(l.table.header) && hopedColumns.in(l.table.header[results]) {
			return "", frag{}
		}
	}
	result, _, _ := cutStale(l.cell(results))
	if outcome, named := outcomeNames.exact(words(result.s)); named {
		return outcome, result
	}
	return outcomeIn(result), result
}

// readCommented reads "npm test  # 41 pass" or "make -> PASS" in a code block.
func (r *reader) readCommented(i int) {
	l := &r.lines[i]
	if l.scope.part != Evidence || l.scope.planned || len(l.s) > maxProse || r.isExample(l.fence) {
		return
	}
	at := max(strings.Index(l.s, " #"), strings.Index(l.s, " -> "), strings.Index(l.s, " → "))
	if at < 0 {
		return
	}
	command := l.to(at).trimLeft("$ ").trimRight(space)
	result, mark, marked := cutStale(l.from(at))
	e := Entry{Check: r.value(command), Command: true, Outcome: outcomeIn(result), Span: r.spanOf(l.frag), Mark: r.markSlot(i, i+1)}
	if e.Outcome == "" || !isCommand(command.s, false) {
		return
	}
	e.Commit = r.value(revisionIn(result))
	if marked {
		r.setField(&e, staleKey, mark)
	}
	r.addEvidence(e, l.scope)
	l.taken = true
}
