package diagnostics

import (
	"cmp"

	"handoff-ls/parser"
)

var evidenceStale = &Rule{
	Name:     "evidence-stale",
	Severity: Error,
	Summary:  "The files that a passed check ran on have changed.",
	Doc: "Only a rerun renews the result; a refresh does not. Undoing the change makes it current again, unless it has been marked. " +
		"The safe fix marks it stale, which keeps the outcome and lowers the finding to info. A stale failure is info too.",
	Fails:    "echo '// more' >> upload/client.go\nhandoff-ls snapshot",
	Clean:    "echo '// more' >> upload/client.go\nhandoff-ls run -- sh test.sh",
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		p.eachResult(func(i int, e *parser.Entry) {
			f := Finding{Span: e.Span}
			switch {
			case e.Marked():
				p.inform(f, "%s %s, but is marked stale (%s); only a rerun renews it", checkName(e), outcome(e), clip(e.Stale.Text))
			case p.outrun(i):
				f.Paths, f.Fixes = p.changedSince(i), p.markFix(i)
				p.reporter(e.Outcome != parser.Passed)(f, "%s %s before %s changed; rerun it or mark it stale", checkName(e), outcome(e), changes(f.Paths, nil))
			}
		})
	},
}

// eachResult calls f for the entries that passed or failed.
func (p *pass) eachResult(f func(int, *parser.Entry)) {
	for i := range p.doc.Evidence {
		if e := &p.doc.Evidence[i]; e.HasResult() {
			f(i, e)
		}
	}
}

func outcome(e *parser.Entry) string {
	if e.Attested {
		return string(e.Outcome) + " (attested)"
	}
	return string(e.Outcome)
}

var evidenceUnanchored = &Rule{
	Name:     "evidence-unanchored",
	Severity: Warning,
	Summary:  "A result names no revision.",
	Doc: "Nobody can tell what it was run on, so it is never current, and a refresh over changed files marks it stale. " +
		"Record it with `handoff-ls run`, or with `handoff-ls record` if it is no command. In a plain note this is info.",
	Fails: "printf '\\n## Evidence\\n\\n- `make lint`: passed\\n' >> HANDOFF.md",
	Clean: `handoff-ls record 'Upload a large file' --outcome passed`,
	check: func(p *pass) {
		p.eachResult(func(_ int, e *parser.Entry) {
			if e.Content.Text == "" && e.Commit.Text == "" && !e.Marked() && !e.Malformed {
				p.report(Finding{Span: e.Span, Severity: p.gently(Info)},
					"%s names no revision, so nobody can tell whether it covers the files on disk; rerun it with `handoff-ls run -- COMMAND`", checkName(e))
			}
		})
	},
}

var evidenceIncomplete = &Rule{
	Name:     "evidence-incomplete",
	Severity: Warning,
	Summary:  "A check passed with zero tests, is blocked with no reason, or is running with no job ID.",
	Doc:      "A run that selected no test proves nothing. The other two leave the next reader nothing to go on.",
	Fails:    `printf '\n## Evidence\n\n- Integration suite: blocked\n' >> HANDOFF.md`,
	Clean:    `handoff-ls record 'Integration suite' --outcome blocked --reason 'the proxy is down'`,
	check: func(p *pass) {
		for i, e := range p.doc.Evidence {
			f := Finding{Span: e.Span}
			told := !p.doc.Managed && e.Span.End-e.Check.Span.End > len("`: blocked") // typed, with its reason on the line
			switch {
			case e.Outcome == parser.Passed && e.NoTests:
				p.report(f, "%s passed with zero tests, which proves nothing; check what it selects, then rerun it", checkName(&e))
			case e.Outcome == parser.Blocked && e.Reason.Text == "" && !told && (e.Command || e.Lines != nil):
				p.report(f, "%s is blocked with no reason; add `- Reason:` with what would unblock it", checkName(&e))
			case e.Outcome == parser.Running && e.Job.Text == "" && !p.obs.Evidence[i].LogLocal:
				p.report(f, "%s is running with no job ID; add `- Job:` so that its result can be looked up", checkName(&e))
			}
		}
	},
}

var logMissing = &Rule{
	Name:     "log-missing",
	Severity: Warning,
	Summary:  "The log of a check is gone.",
	Doc:      "The result can no longer be inspected; rerun it. Info if the log was under `.handoff/local/` and the manifest of its run is not here either, as in a clone.",
	Fails:    `rm .handoff/local/*.log`,
	Clean:    `handoff-ls run -- sh test.sh`,
	check: func(p *pass) {
		for i, e := range p.doc.Evidence {
			f := Finding{Span: e.Log.Span, Paths: []string{e.Log.Text}}
			switch fact := &p.obs.Evidence[i]; {
			case !fact.LogMissing:
			case fact.LogLocal && !fact.Manifest:
				p.inform(f, "the log of %s stayed in the checkout where it was run", checkName(&e))
			default:
				p.report(f, "the log of %s, %s, is gone; rerun it", checkName(&e), e.Log.Text)
				p.doubt("the log of %s is gone", checkName(&e))
			}
		}
	},
}

var criteriaChanged = &Rule{
	Name:     "criteria-changed",
	Severity: Warning,
	Summary:  "The objective or acceptance text changed after a pass.",
	Doc:      "The check answered another question. Rerun it, or mark it stale. White space, comments and ticked boxes do not count.",
	Fails:    `sed -i.bak 's/30 seconds/10 seconds/' HANDOFF.md`,
	Clean:    `sed -i.bak 's/30 seconds/30   seconds/' HANDOFF.md`,
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		p.eachResult(func(i int, e *parser.Entry) {
			if e.Outcome == parser.Passed && !e.Marked() && p.criteriaChanged(e) {
				p.report(Finding{Span: cmp.Or(e.Criteria.Span, e.Span), Fixes: p.markFix(i)},
					"%s %s before the objective or acceptance text changed; rerun it or mark it stale", checkName(e), outcome(e))
			}
		})
	},
}
