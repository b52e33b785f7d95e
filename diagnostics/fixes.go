package diagnostics

import (
	"fmt"
	"slices"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// markFix returns the fix that marks one stale entry.
func (p *pass) markFix(i int) []Fix {
	change := edit.New(p.doc)
	p.mark(change, i)
	return []Fix{{Title: "Mark evidence stale: " + p.safe(clip(p.doc.Evidence[i].Check.Text)), Safe: true, Edits: change.Edits()}}
}

func (p *pass) mark(change *edit.Change, i int) {
	reason := "the objective or acceptance text changed"
	if p.outrun(i) {
		reason = changes(p.changedSince(i), edit.Name) + " changed"
	}
	change.MarkStale(&p.doc.Evidence[i], edit.StaleText(p.obs.Now, secret.Mask(reason)))
}

// MarkAllStale returns the fix that marks every stale result not yet marked.
func MarkAllStale(doc *parser.Document, obs *Observation) Fix {
	p, change := newPass(doc, obs, Config{}), edit.New(doc)
	if !p.away && p.retired == "" && !doc.Record {
		p.eachResult(func(i int, e *parser.Entry) {
			if p.evidence[i].Freshness == Stale && !e.Marked() {
				p.mark(change, i)
			}
		})
	}
	return Fix{Title: "Mark all stale evidence", Safe: true, Edits: change.Edits()}
}

// Refresh returns the fix that makes the note's snapshot say now, and a list
// of what it changes. It has no edits if there is nothing to change.
//
// A refresh renews no evidence. Where the old snapshot was all that told
// against a result, the result is marked stale.
func Refresh(doc *parser.Document, obs *Observation, now *edit.Snapshot, past edit.Past) (Fix, []edit.Step) {
	p, change := newPass(doc, obs, Config{}), edit.New(doc)
	fix := Fix{Title: "Refresh snapshot"}
	if p.branchDiffers() {
		to := "a detached HEAD"
		if obs.Branch != "" {
			to = obs.Branch
		}
		fix.Title += p.safe(fmt.Sprintf(" (branch changes from %s to %s)", doc.Source.Branch.Text, to))
	}
	steps := change.Refresh(now, past)
	if len(steps) == 0 {
		return fix, nil
	}
	unchanged := p.unchanged()
	for i := range doc.Evidence {
		e := &doc.Evidence[i]
		if !e.HasResult() || e.Marked() || e.Content.Text != "" {
			continue
		}
		if reason := p.forgets(i, now, unchanged); reason != "" {
			change.MarkStale(e, edit.StaleText(obs.Now, secret.Mask(reason)))
			steps = append(steps, edit.Step{Text: "marked " + checkName(e) + " stale", Marks: true})
		}
	}
	for i := range steps {
		steps[i].Text = p.safe(steps[i].Text)
	}
	fix.Edits = change.Edits()
	return fix, steps
}

// forgets says what a refresh would let a result without Content get away with,
// or returns "".
func (p *pass) forgets(i int, now *edit.Snapshot, unchanged bool) string {
	switch {
	case p.doc.Evidence[i].Commit.Text == "":
		if !unchanged && p.doc.Evidence[i].Outcome == parser.Passed {
			return "it names no revision, and the files may have changed since it ran"
		}
	case p.listsWork():
		// Without that list, the entry would be judged by its commit alone.
		if !unchanged || now.Uncommitted == 0 {
			return "it ran with uncommitted work that the snapshot no longer lists"
		}
	case p.outrun(i):
		// Once listed as uncommitted, these files would be excused.
		changed := p.changedSince(i)
		if now.Uncommitted > 0 && slices.ContainsFunc(p.obs.Dirty, func(f DirtyFile) bool { return slices.Contains(changed, f.Path) }) {
			return changes(changed, edit.Name) + " changed"
		}
	}
	return ""
}
