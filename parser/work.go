package parser

import "strings"

// readWork collects the entries of running work and external effects.
func (r *reader) readWork() {
	for i := 0; i < len(r.lines) && !r.isFull(); i++ {
		l := &r.lines[i]
		s := l.scope
		if l.taken || s.old || s.part != RunningWork && s.part != ExternalEffects {
			continue
		}
		var e Entry
		switch {
		case s.first == i && s.value.s != "":
			e = r.workTold(s.value, s.words == "active writer")
		case l.kind == rowLine && l.table.first != i:
			e = r.newEntry(l.cell(0), l.frag)
			e.Outcome, _ = stateNames.exact(words(l.cell(l.table.column(resultColumns)).s))
			r.setField(&e, jobKey, l.cell(l.table.column(jobColumns)))
		case r.heads(i) && l.kind == textLine:
			e = r.workItem(i)
		}
		if e.Outcome != "" {
			r.addWork(e, s.part)
			l.taken = true
		}
	}
}

func (r *reader) addWork(e Entry, part Part) {
	if part == RunningWork {
		r.doc.Work = append(r.doc.Work, e)
	} else {
		r.doc.Effects = append(r.doc.Effects, e)
	}
}

func (r *reader) workItem(i int) Entry {
	text := r.joined(i, r.paragraphEnd(i))
	e := r.workTold(text, false)
	details := r.details(i)
	for _, d := range details {
		if d.key == outcomeKey {
			e.Outcome, _ = stateNames.exact(words(d.value.s))
		}
		r.setField(&e, d.key, d.value)
	}
	if _, state, ok := splitOutcome(text); ok && e.Outcome == "" && r.doc.Managed && (e.Job.Text != "" || e.Key.Text != "") {
		r.report(r.invalid(state, "the state", "pending, running, unknown, done or failed"))
		e.Outcome = Unknown
	}
	if e.Outcome != "" {
		r.take(i, r.lines[i].item.end)
	}
	return e
}

// workTold reads "name: state", "name (state)" or "name — state". To name an
// active writer at all is to say that it runs.
func (r *reader) workTold(text frag, isWriter bool) Entry {
	if isAbsent(text.s) {
		return Entry{}
	}
	for _, sep := range [...]string{":", "(", "—", " - ", " is "} {
		if i := strings.LastIndex(text.s, sep); i > 0 {
			if state, ok := stateNames.exact(titleWords(text.s[i+len(sep):])); ok {
				e := r.newEntry(text.to(i).trimRight(space), text)
				e.Outcome = state
				return e
			}
		}
	}
	e := r.newEntry(text, text)
	if isWriter {
		var named bool
		if e.Outcome, named = stateNames.exact(words(text.s)); !named {
			e.Outcome = Running
		}
	}
	return e
}
