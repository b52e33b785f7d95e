package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/printable"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// A briefWriter words the sections of one brief.
type briefWriter struct {
	*engine.Result
	secrets *strings.Replacer // the note's, which a quotation may part from their context
}

func newBriefWriter(r *engine.Result) briefWriter {
	var pairs []string
	for _, m := range secret.Find(r.Note.Doc.Text) {
		if m.End-m.Start >= 4 { // a shorter one would match inside ordinary words
			pairs = append(pairs, r.Note.Doc.Text[m.Start:m.End], secret.Redacted)
		}
	}
	return briefWriter{r, strings.NewReplacer(pairs...)}
}

// urgent returns what must be known before the first edit.
func (w briefWriter) urgent() []briefSection {
	absent := func(part parser.Part) []string {
		if len(w.quote(part, nil)) == 0 {
			return []string{"The note gives none."}
		}
		return nil
	}
	return []briefSection{
		w.section("changes", "What changed", w.changes(), nil),
		w.section("objective", "Objective", absent(parser.Objective), w.quote(parser.Objective, nil)),
		w.section("next", "Next", absent(parser.Next), w.quote(parser.Next, nil)),
		w.section("preconditions", "Preconditions and blockers", nil, slices.Concat(w.quote(parser.Preconditions, nil), w.quote(parser.Blockers, nil))),
		w.section("unresolved", "Running, unresolved or done: do not start again", w.unresolved(),
			slices.Concat(w.quote(parser.RunningWork, w.Note.Doc.Work), w.quote(parser.ExternalEffects, w.Note.Doc.Effects))),
	}
}

func (w briefWriter) background() []briefSection {
	quoted := func(part parser.Part, title string) briefSection {
		return w.section(string(part), title, nil, w.quote(part, nil))
	}
	holds, doubtful := w.evidence()
	return []briefSection{
		quoted(parser.Decisions, "Decisions"),
		quoted(parser.Scope, "Scope"),
		quoted(parser.Acceptance, "Acceptance"),
		quoted(parser.StopConditions, "Stop conditions"),
		w.section("evidence", "Evidence that holds", holds, nil),
		w.section("unverified", "Stale, failed, blocked, attested or unverified", doubtful, w.quote(parser.Evidence, w.Note.Doc.Evidence)),
		quoted(parser.Progress, "Progress, as the note claims it"),
		quoted(parser.DeadEnds, "Dead ends"),
		quoted(parser.OpenQuestions, "Open questions"),
		w.section("faults", "Faults in the note", w.messages(diagnostics.Warning, "placeholder", "invalid-value", "secret", "duplicate-note"), nil),
	}
}

func (w briefWriter) section(name, title string, facts, quoted []string) briefSection {
	s := briefSection{Name: name, title: title, Facts: []string{}, Quoted: append([]string{}, quoted...)}
	for _, fact := range facts {
		s.Facts = append(s.Facts, w.safe(fact))
	}
	return s
}

func (w briefWriter) mask(text string) string { return secret.Mask(w.secrets.Replace(text)) }
func (w briefWriter) safe(text string) string { return printable.Line(w.mask(text)) }

// quote returns the lines of a part. It passes over those of the entries,
// which are reported as facts.
func (w briefWriter) quote(part parser.Part, entries []parser.Entry) []string {
	var lines []string
	var outer parser.Section // its Text is what follows the last section found in it
	for _, s := range w.Note.Doc.Sections {
		if s.Part != part || s.Old || s.Text == "" || saysNone(s.Text) {
			continue
		}
		if _, after, nested := strings.Cut(outer.Text, s.Text); nested && s.Span.Start < outer.Span.End {
			outer.Text = after
			continue
		}
		outer = s
		if s.Text = w.without(entries, s); s.Text == "" {
			continue
		}
		// "Out of scope" turns the meaning of what follows.
		if title := s.Title.Text; part == parser.Blockers || !strings.EqualFold(strings.ReplaceAll(title, " ", "-"), string(part)) {
			lines = append(lines, w.safe(strings.TrimSuffix(title, ":"))+":")
		}
		for line := range strings.Lines(w.mask(s.Text)) {
			if line = strings.TrimRight(line, " \t\r\n"); line != "" {
				lines = append(lines, printable.Line(strings.ReplaceAll(line, "\t", "  ")))
			}
		}
	}
	return lines
}

// without returns a section's text less the lines of its entries.
func (w briefWriter) without(entries []parser.Entry, s parser.Section) string {
	text := w.Note.Doc.Text
	told := map[string]bool{}
	tell := func(span parser.Span) {
		if span != (parser.Span{}) && s.Span.Contains(span.Start) {
			start := strings.LastIndexAny(text[:span.Start], "\r\n") + 1
			end := len(text)
			if i := strings.IndexAny(text[span.End:], "\r\n"); i >= 0 {
				end = span.End + i
			}
			for line := range strings.FieldsFuncSeq(text[start:end], func(c rune) bool { return c == '\r' || c == '\n' }) {
				told[strings.TrimSpace(line)] = true
			}
			told[text[span.Start:span.End]] = true // the value of a label
		}
	}
	for _, e := range entries {
		tell(e.Span)
		tell(e.Job.Span)
		tell(e.Key.Span)
	}
	if len(told) == 0 {
		return s.Text
	}
	if s.Part == parser.Evidence { // the rest is the entries' own bookkeeping
		return ""
	}
	var rest strings.Builder
	for line := range strings.Lines(s.Text) {
		if trimmed := strings.TrimSpace(line); !told[trimmed] && !strings.HasPrefix(trimmed, "|") {
			rest.WriteString(line)
		}
	}
	return strings.TrimSpace(rest.String())
}

func saysNone(text string) bool {
	text = strings.Trim(text, "-*. \r\n")
	return strings.EqualFold(text, "none") || strings.EqualFold(text, "none yet")
}

// messages returns the findings of some rules, rule by rule.
func (w briefWriter) messages(least diagnostics.Severity, rules ...string) []string {
	var messages []string
	for _, rule := range rules {
		for _, f := range w.Findings {
			if f.Rule == rule && f.Severity >= least {
				messages = append(messages, f.Message)
			}
		}
	}
	return messages
}

func (w briefWriter) changes() []string {
	facts := slices.Concat(
		w.messages(diagnostics.Info, "operation-in-progress", "wrong-checkout", "branch-changed", "head-moved", "commit-not-found"),
		w.messages(diagnostics.Warning, "file-missing", "file-changed", "worktree-changed", "path-outside", "cannot-verify", "criteria-changed"))
	if len(facts) == 0 {
		facts = w.messages(diagnostics.Warning, "evidence-stale") // after a refresh, the only sign of the change
	}
	// head-moved names the newest commit only.
	if h := &w.Obs.History; len(h.Commits) > 1 && len(w.messages(diagnostics.Warning, "head-moved")) > 0 {
		for _, c := range h.Commits[:min(len(h.Commits), 5)] {
			facts = append(facts, fmt.Sprintf("new commit %.7s “%s”", c.ID, shorten(w.safe(c.Subject), 100)))
		}
	}
	return append(facts, w.messages(diagnostics.Info, "base-moved")...)
}

// unresolved goes by the entries, not the findings: silencing a rule must not
// get a job started twice.
func (w briefWriter) unresolved() []string {
	var open, done []string
	for i, e := range w.Note.Doc.Evidence {
		if w.Obs.Evidence[i].Alive && e.Outcome == parser.Running {
			open = append(open, fmt.Sprintf("%s is still running; its log is %s", w.name(e), e.Log.Text))
		} else if w.underWay(i) {
			open = append(open, w.name(e)+" is recorded as running"+w.id(e))
		}
	}
	for _, e := range slices.Concat(w.Note.Doc.Work, w.Note.Doc.Effects) {
		fact := fmt.Sprintf("%s is recorded as %s%s", w.name(e), cmp.Or(e.Outcome, parser.Unknown), w.id(e))
		switch e.Outcome {
		case parser.Done, parser.Failed:
			done = append(done, fact)
		case parser.Running:
			open = append(open, fact)
		default:
			open = append(open, fact+"; it may have happened, so it needs a query before any retry")
		}
	}
	return append(open, done...)
}

// underWay tells a running check from one whose run was interrupted.
func (w briefWriter) underWay(i int) bool {
	e, fact := w.Note.Doc.Evidence[i], w.Obs.Evidence[i]
	return e.Outcome == parser.Running && (fact.Alive || !fact.LogLocal || e.Job.Text != "")
}

// evidence sorts the checks. One holds only if it was seen to pass, on these
// files, and tested something.
func (w briefWriter) evidence() (holds, doubtful []string) {
	for i, e := range w.Note.Doc.Evidence {
		status, fact := w.Evidence[i], w.name(e)+" "+string(e.Outcome)
		files := " on the present files"
		if len(e.Inputs) > 0 {
			files = " on its present inputs"
		}
		if e.Attested {
			fact += " (attested, not observed)"
		}
		switch {
		case w.underWay(i):
			continue
		case e.Outcome == parser.Running:
			fact = w.name(e) + " was interrupted, so its result is unknown"
		case e.Outcome != parser.Passed && e.Outcome != parser.Failed:
			fact = fmt.Sprintf("%s is recorded as %s%s", w.name(e), cmp.Or(e.Outcome, parser.Unknown), w.aside(e.Reason.Text))
		case status.Freshness == diagnostics.Stale:
			fact += ", but that is stale: " + status.Reason
		case status.Freshness == diagnostics.Unknown:
			fact += ", but that is unverified: " + status.Reason
		case e.Outcome == parser.Failed:
			fact += files + w.aside(cmp.Or(e.Log.Text, e.Reason.Text))
		case e.NoTests:
			fact += " with zero tests, which proves nothing"
		case w.Obs.Evidence[i].LogMissing && (w.Obs.Evidence[i].Manifest || !w.Obs.Evidence[i].LogLocal):
			fact += ", but its log is gone"
		case e.Attested:
			fact += files
		default:
			holds = append(holds, fact+files+w.aside(e.Result.Text))
			continue
		}
		doubtful = append(doubtful, fact)
	}
	return holds, doubtful
}

// tally sums up what a reader of the urgent part alone would miss.
func (w briefWriter) tally() string {
	var sentences []string
	if holds, doubtful := w.evidence(); len(doubtful) > 0 {
		sentences = append(sentences, fmt.Sprintf("Checks that hold: %d of %d. Only a rerun renews one; a refresh does not.", len(holds), len(holds)+len(doubtful)))
	} else if len(holds) > 0 {
		sentences = append(sentences, fmt.Sprintf("Checks that hold: %d of %[1]d.", len(holds)))
	}
	if a := w.Note.Doc.Attempts; a.Limit > 0 && a.Used >= a.Limit {
		sentences = append(sentences, fmt.Sprintf("Attempts: %d of %d, so none is left.", a.Used, a.Limit))
	} else if a.Limit > 0 {
		sentences = append(sentences, fmt.Sprintf("Attempts: %d of %d.", a.Used, a.Limit))
	}
	return strings.Join(sentences, " ")
}

func (w briefWriter) name(e parser.Entry) string {
	name := "“" + shorten(w.safe(e.Check.Text), 160) + "”"
	if e.Command {
		name = "`" + shorten(w.safe(e.Check.Text), 160) + "`"
	}
	if e.In.Text != "" {
		name += " in " + e.In.Text
	}
	return name
}

func (w briefWriter) id(e parser.Entry) string {
	if id := cmp.Or(e.Job.Text, e.Key.Text); id != "" {
		return ", with the ID “" + shorten(w.safe(id), 160) + "”"
	}
	return ""
}

func (w briefWriter) aside(text string) string {
	if text == "" {
		return ""
	}
	return ": “" + shorten(w.safe(text), 200) + "”"
}
