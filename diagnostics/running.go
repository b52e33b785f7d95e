package diagnostics

import (
	"cmp"
	"slices"

	"handoff-ls/parser"
)

var stillRunning = &Rule{
	Name:     "still-running",
	Severity: Warning,
	Summary:  "A recorded run or worker is alive.",
	Doc: "Do not start it again. A `handoff-ls run` is alive while it holds its file lock. " +
		"Anything else is taken at the note's word, since handoff-ls contacts no outside service.",
	Fails: `handoff-ls record 'Nightly build' --outcome running --job build-4711`,
	Clean: `handoff-ls record 'Nightly build' --outcome passed --job build-4711`,
	check: func(p *pass) {
		running := func(e *parser.Entry) {
			p.report(Finding{Span: e.Span}, "%s is recorded as running; do not start it again, but look it up%s and record how it ended", checkName(e), byID(e))
		}
		for i, e := range p.doc.Evidence {
			switch fact := &p.obs.Evidence[i]; {
			case e.Outcome != parser.Running:
			case fact.Alive:
				p.report(Finding{Span: e.Span}, "%s is still running; do not start it again, but follow its log, %s", checkName(&e), e.Log.Text)
			case e.Job.Text != "":
				running(&e)
			}
		}
		for _, e := range slices.Concat(p.doc.Work, p.doc.Effects) {
			if e.Outcome == parser.Running {
				running(&e)
			}
		}
	},
}

func byID(e *parser.Entry) string {
	if id := cmp.Or(e.Job.Text, e.Key.Text); id != "" {
		return " by its ID " + clip(id)
	}
	return ""
}

var runInterrupted = &Rule{
	Name:     "run-interrupted",
	Severity: Warning,
	Summary:  "A check is recorded as running, and is not.",
	Doc:      "The `handoff-ls run` that started it was killed, or ran in another checkout. Its result is unknown; rerun it.",
	Fails:    `handoff-ls run -- sh -c 'kill -9 $PPID' || true`,
	Clean:    `handoff-ls run -- false || true`,
	check: func(p *pass) {
		for i, e := range p.doc.Evidence {
			if fact := &p.obs.Evidence[i]; e.Outcome == parser.Running && fact.LogLocal && !fact.Alive && e.Job.Text == "" {
				p.report(Finding{Span: e.Span}, "%s is recorded as running, but that run is not alive here, so its result is unknown; rerun it", checkName(&e))
				p.doubt("the run of %s was interrupted", checkName(&e))
			}
		}
	},
}

var externalUnresolved = &Rule{
	Name:     "external-unresolved",
	Severity: Warning,
	Summary:  "An external action is pending or unknown.",
	Doc:      "It may have happened. Query it by its ID or idempotency key before any retry, then set its state to `done` or `failed`.",
	Fails:    `printf '\n## External effects\n\n- Open a pull request: unknown\n  - Key: pr-1\n' >> HANDOFF.md`,
	Clean:    `printf '\n## External effects\n\n- Open a pull request: done\n  - Key: pr-1\n' >> HANDOFF.md`,
	check: func(p *pass) {
		for _, e := range slices.Concat(p.doc.Work, p.doc.Effects) {
			if e.Outcome == parser.Pending || e.Outcome == parser.Unknown {
				p.report(Finding{Span: e.Span}, "%s is %s and may have happened; query it%s before any retry", checkName(&e), e.Outcome, byID(&e))
			}
		}
	},
}
