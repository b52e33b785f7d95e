package diagnostics

import (
	"slices"

	"handoff-ls/internal/edit"
	"handoff-ls/parser"
)

var missingSection = &Rule{
	Name:     "missing-section",
	Severity: Error,
	Summary:  "A required part is absent.",
	Doc: "A note needs an objective, a scope, a source, progress, evidence and a next step, unless `required` says otherwise. " +
		"A part may be a heading, a `Label:` field, a front-matter key or a tag. " +
		"In a plain note this is a warning for objective, source and next, and info for the rest. A quick fix adds the part.",
	Fails: `sed -i.bak '/^## Scope/d' HANDOFF.md`,
	Clean: `sed -i.bak 's/^## Scope/## Constraints/' HANDOFF.md`,
	check: func(p *pass) {
		for _, g := range p.required() {
			if p.doc.Has(g.Part) {
				continue
			}
			f := Finding{Span: p.top(), Severity: p.gently(Info)}
			if g.Part == parser.Objective || g.Part == parser.Source || g.Part == parser.Next {
				f.Severity = p.gently(Warning)
			}
			change := edit.New(p.doc)
			change.AddSection(g.Part)
			f.Fixes = []Fix{{Title: "Add the " + g.Heading + " section", Edits: change.Edits()}}
			f.Refresh = g.Part == parser.Source && p.obs.Content != ""
			p.report(f, "the note has no %s section; add one. %s", g.Heading, g.Hint)
		}
	},
}

// required returns the parts that this note must have.
func (p *pass) required() []edit.Guide { return edit.Required(p.doc, p.config.Required) }

var emptySection = &Rule{
	Name:     "empty-section",
	Severity: Warning,
	Summary:  "A required part holds nothing, or only the template's hint.",
	Doc:      "A reader cannot tell an empty part from a forgotten one. Write what belongs there; \"None yet\" is enough.",
	Fails:    `sed -i.bak '/^1\. Run/d' HANDOFF.md`,
	Clean:    `sed -i.bak 's/^1\. Run.*/None yet./' HANDOFF.md`,
	check: func(p *pass) {
		for _, g := range p.required() {
			first := slices.IndexFunc(p.doc.Sections, func(s parser.Section) bool { return s.Part == g.Part })
			filled := slices.ContainsFunc(p.doc.Sections, func(s parser.Section) bool { return s.Part == g.Part && !s.Empty })
			if first < 0 || filled || g.Part == parser.Source && (p.src.Head.Found() || p.src.Content.Found()) {
				continue
			}
			f := Finding{Span: p.doc.Sections[first].Title.Span, Refresh: g.Part == parser.Source && p.obs.Content != ""}
			p.report(f, "the %s section is empty; fill it in or write \"None yet\". %s", g.Heading, g.Hint)
		}
	},
}

var placeholder = &Rule{
	Name:     "placeholder",
	Severity: Warning,
	Summary:  "A value was never filled in.",
	Doc:      "The whole value is something like `<commit sha>`, `[one line]`, `REPLACE_ME` or `TODO`. Write the real value, or refresh the snapshot.",
	Fails:    `sed -i.bak 's/^- HEAD: .*/- HEAD: <commit sha>/' HANDOFF.md`,
	Clean:    `echo '2. Remove the TODO in the client.' >> HANDOFF.md`,
	check:    func(p *pass) { p.reportProblems(true, 0) },
}

var invalidValue = &Rule{
	Name:     "invalid-value",
	Severity: Error,
	Summary:  "A commit, hash, time, outcome, format number or piece of YAML is malformed.",
	Doc: "A malformed value is never guessed at, so what it stands for goes unchecked. In a plain note this is a warning. " +
		"A note in a newer format gets this one finding and is never edited.",
	Fails: `sed -i.bak 's/: passed$/: passd/' HANDOFF.md`,
	Clean: `sed -i.bak 's/: passed$/: not_recorded/' HANDOFF.md`,
	check: func(p *pass) {
		if refused := p.doc.Refused; refused != nil && p.isNewerFormat() {
			p.report(Finding{Span: refused.Span}, "%s", refused.Message)
		}
		p.reportProblems(false, p.gently(Warning))
		for _, ignore := range p.doc.Ignores {
			if !isRule(ignore.Rule.Text) {
				p.report(Finding{Span: ignore.Rule.Span}, "there is no rule named %s to ignore; `handoff-ls rules` lists them", clip(ignore.Rule.Text))
			}
		}
	},
}

func (p *pass) isNewerFormat() bool { return p.doc.Managed && p.doc.Front.Format.Text != "1" }

func (p *pass) reportProblems(placeholders bool, severity Severity) {
	for _, problem := range p.doc.Problems {
		if problem.Placeholder != placeholders {
			continue
		}
		p.report(Finding{Span: problem.Span, Severity: severity, Refresh: problem.InSource}, "%s", problem.Message)
		if problem.InSource && problem.Span != p.doc.Front.Updated.Outer && problem.Span != p.src.Captured.Span {
			p.doubt("a value of its source cannot be read")
		}
		if slices.ContainsFunc(p.doc.Evidence, func(e parser.Entry) bool { return e.Span.Contains(problem.Span.Start) }) {
			p.doubt("the outcome of a check cannot be read")
		}
	}
}
