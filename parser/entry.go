package parser

import "strings"

type entryField int

const (
	checkKey entryField = iota
	outcomeKey
	resultKey
	ranKey
	commitKey
	contentKey
	criteriaKey
	logKey
	inKey
	inputsKey
	envKey
	reasonKey
	jobKey
	idempotencyKey
	byKey
	staleKey
	previouslyKey
)

// setField reads one labelled value of an entry. A malformed value is
// reported and left out, which can only weaken the entry.
func (r *reader) setField(e *Entry, key entryField, value frag) {
	token := value.bare()
	text := Value{unescape(value.s), r.spanOf(value)}
	if key == staleKey {
		if e.Stale = text; phrases("false|no").has(words(value.s)) {
			e.Stale = Value{}
		}
		return
	}
	isSentence := (key == reasonKey || key == envKey) && strings.HasPrefix(words(withoutRemarks(value.s)), "none ")
	if isAbsent(value.s) && !isSentence && !strings.HasPrefix(value.s, "`") {
		return
	}
	checked := func(ok bool, what, want string) Value {
		if !ok {
			r.report(r.invalid(value, what, want))
			return Value{}
		}
		return r.value(token)
	}
	switch key {
	case resultKey:
		e.Result, e.NoTests = text, countsNoTests(words(value.s))
	case ranKey:
		e.Ran = text
		if r.doc.Managed {
			checked(isTime(token.s), "Ran", wantTime)
		}
	case commitKey:
		if commit, ok := findCommit(value); ok {
			e.Commit = r.value(commit)
		} else if r.doc.Managed || isPlaceholder(value.s) {
			checked(false, "the commit", "a commit ID of 7 to 64 hex digits")
		}
	case contentKey:
		// Falling back on the entry's commit could make it look current.
		if e.Content = checked(isDigest(token.s, "tree:", "inputs:"), "Content", "`tree:` or `inputs:` and 8 to 64 hex digits"); e.Content.Text == "" {
			e.Malformed = true
		}
	case criteriaKey:
		if e.Criteria = checked(isDigest(token.s, "sha256:"), "Criteria", "`sha256:` and 8 to 64 hex digits"); e.Criteria.Text == "" {
			e.Malformed = true
		}
	case logKey:
		if strings.HasPrefix(value.s, "`") || looksLikePath(token.s) {
			e.Log = r.name(token, false)
		}
	case inKey:
		e.In = r.name(token, false)
	case inputsKey:
		for c := range value.codes() {
			e.Inputs = append(e.Inputs, r.name(c.frag, false))
		}
		if !strings.Contains(value.s, "`") {
			for path := range value.tokens(", ") {
				e.Inputs = append(e.Inputs, r.name(path, false))
			}
		}
	case envKey:
		e.Env = text
	case reasonKey:
		e.Reason = text
	case jobKey:
		e.Job = r.name(token, false)
	case idempotencyKey:
		e.Key = r.name(token, false)
	case byKey:
		e.Attested = strings.Contains(words(value.s), "attested")
	case previouslyKey:
		e.Previously = r.value(value)
	}
}

// details returns the labelled values nested directly under line i, if it
// heads a list item.
func (r *reader) details(i int) []detail {
	if !r.heads(i) {
		return nil
	}
	var details []detail
	it := r.lines[i].item
	for j := i + 1; j < it.end; j++ {
		l := &r.lines[j]
		if len(l.pairs) == 0 || l.kind != textLine || l.item == nil || l.item != it && l.item.parent != it {
			continue
		}
		if key, ok := entryFields.exact(l.pairs[0].words); ok {
			end := r.paragraphEnd(j)
			text := r.joined(j, end)
			value := text.from(l.pairs[0].value.at - text.at).trimLeft(space)
			details = append(details, detail{key, value, j, r.span(l.start, r.lines[end-1].stop), l.item != it && l.item.end > end})
		}
	}
	return details
}

// A detail is a labelled value of an entry.
type detail struct {
	key   entryField
	value frag
	line  int // the first
	lines Span
	nests bool // the author has written more under it
}

// setLines records the lines of the entry that line i heads.
func (r *reader) setLines(e *Entry, i int, details []detail) {
	l := &r.lines[i]
	e.Block, e.Lead = r.span(l.start, r.lines[l.item.end-1].stop), r.text[l.start:l.at]
	e.Lines = []Span{r.span(l.start, r.lines[r.paragraphEnd(i)-1].stop)}
	for _, d := range details {
		switch {
		case d.key == checkKey:
		case d.nests:
			e.Annotated = append(e.Annotated, r.spanOf(r.lines[d.line].frag))
		default:
			e.Lines = append(e.Lines, d.lines)
		}
	}
}

// splitOutcome splits "check: outcome", the shape that the format writes.
func splitOutcome(text frag) (check, outcome frag, ok bool) {
	rest := text
	if c, ok := text.leadingCode(); ok {
		rest = text.after(c.outer)
	}
	if i := strings.Index(rest.s, " (stale: "); i >= 0 {
		rest = rest.to(i)
	}
	i := strings.LastIndex(rest.s, ":")
	if i < 0 || rest.at+i == text.at {
		return frag{}, frag{}, false
	}
	return text.to(rest.at + i - text.at).trimRight(space), rest.from(i + 1).trim(space), true
}

// splitRemarked splits "check: outcome" where the author has added a remark.
func splitRemarked(text frag) (check, outcome frag, ok bool) {
	rest := text
	if c, ok := text.leadingCode(); ok {
		rest = text.after(c.outer)
	}
	for {
		i := strings.Index(rest.s, ": ")
		if i < 0 {
			return frag{}, frag{}, false
		}
		check, rest = text.before(rest.from(i)), rest.from(i+1)
		outcome = rest.trimLeft("* ").token(" \n*(,;.:—–")
		if phrases("passed|failed|blocked|not-run|running|unknown").has(outcome.s) && check.s != "" {
			return check, outcome, true
		}
	}
}

// withoutTick removes the ticked box that an item begins with.
func withoutTick(text frag) frag {
	if strings.HasPrefix(text.s, "[x] ") || strings.HasPrefix(text.s, "[X] ") {
		return text.from(len("[x] ")).trimLeft(" ")
	}
	return text
}

// newEntry makes an entry whose check is the given text, as code or as words.
func (r *reader) newEntry(check, whole frag) Entry {
	e := Entry{Span: r.spanOf(whole)}
	if c, ok := check.leadingCode(); ok && c.outer == check {
		e.Check, e.Command = r.value(c.frag), true
		return e
	}
	e.Check = r.value(check.trim("* "))
	e.Check.Text = strings.Join(strings.Fields(unescape(strings.Replace(e.Check.Text, ":** ", ": ", 1))), " ")
	return e
}

// markSlot returns the place for a stale mark on the entry in lines[i:end].
func (r *reader) markSlot(i, end int) Slot {
	l, last := &r.lines[i], &r.lines[end-1]
	switch {
	case l.kind == rowLine:
		return Slot{At: r.shifts.original(l.cell(len(l.table.header) - 1).end()), Before: " (stale: ", After: ")", Syntax: Cell}
	case !r.heads(i) || l.kind == codeLine:
		return Slot{At: r.shifts.original(last.end()), Before: " (stale: ", After: ")"}
	}
	// Copy the marker of the item's last child, or indent under its text.
	at, lead := last, strings.Map(blankMarker, r.text[l.start:l.at])+"- "
	for j := end; j < l.item.end && r.lines[j].kind == textLine; j++ {
		at = &r.lines[j]
		if r.heads(j) && at.item.parent == l.item {
			lead = r.text[at.start:at.at]
		}
	}
	return Slot{At: r.shifts.original(at.start + len(strings.TrimSuffix(r.text[at.start:at.stop], "\n"))), Before: "\n" + lead + "Stale: "}
}

func blankMarker(c rune) rune {
	if c == '>' || c == '\t' {
		return c
	}
	return ' '
}

// cutStale removes a "(stale: ...)" suffix from text and returns its content.
func cutStale(text frag) (rest, mark frag, marked bool) {
	i := strings.Index(text.s, "(stale: ")
	if i < 0 {
		i = strings.Index(text.s, "(stale 2") // in a plain YAML scalar, which cannot hold ": "
	}
	if i < 0 {
		return text, frag{}, false
	}
	return text.to(i).trimRight(space), text.from(i + len("(stale")).trimRight(")| ").trimLeft(": "), true
}

func (r *reader) take(first, end int) {
	for i := first; i < end; i++ {
		r.lines[i].taken = true
	}
}
