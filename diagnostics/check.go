// Package diagnostics judges a note against an observation of its checkout.
// Its rules are pure functions: they know nothing of the disk, the clock, git
// or LSP.
package diagnostics

import (
	"cmp"
	"fmt"
	"slices"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/phrase"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// Config adjusts what [Check] reports. It has no say in a verdict or a freshness.
type Config struct {
	Required   []parser.Part       // nil means the six main parts
	Severities map[string]Severity // by rule
}

// Check judges a note.
func Check(doc *parser.Document, obs *Observation, config Config) Report {
	p := newPass(doc, obs, config)
	for _, rule := range registry {
		if p.applies(rule) {
			p.rule = rule
			rule.check(p)
		}
	}
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	report := Report{Findings: p.findings, Evidence: p.evidence, Retired: p.retired != "", SameContent: p.unchanged()}
	report.Verdict, report.Reason = p.verdict()
	report.Reason = p.safe(report.Reason)
	for i := range report.Evidence {
		report.Evidence[i].Reason = p.safe(report.Evidence[i].Reason)
	}
	return report
}

// A pass is one run of the rules over one note.
type pass struct {
	doc    *parser.Document
	src    *parser.Snapshot
	obs    *Observation
	config Config

	// What several rules need to know.
	secrets  []secret.Match
	retired  string // why the note no longer describes the checkout, if so
	equal    bool   // the recorded Content is the present one
	same     bool   // that, or the note has none and its HEAD and hashes show as much
	away     bool   // the task lives on a branch that HEAD does not contain
	evidence []Status
	work     map[string]bool          // see listedWork
	changed  map[changeKey][]string   // see changedSince
	silenced map[string][]parser.Span // by rule

	rule     *Rule
	findings []Finding
	drift    []string // the rules that make the note stale
	doubts   []string // what keeps it from being current
}

func newPass(doc *parser.Document, obs *Observation, config Config) *pass {
	p := &pass{doc: doc, src: &doc.Source, obs: obs, config: config, retired: retirement(doc, obs)}
	if doc.Refused != nil {
		return p
	}
	p.changed, p.silenced = map[changeKey][]string{}, map[string][]parser.Span{}
	for _, ignore := range doc.Ignores {
		p.silenced[ignore.Rule.Text] = append(p.silenced[ignore.Rule.Text], ignore.Span)
	}
	p.secrets = secret.Find(doc.Text)
	p.equal = edit.Abbreviates(p.src.Content.Text, obs.Content)
	p.same = p.equal || p.src.Content.Text == "" && p.accountedFor()
	p.away = p.branchDiffers() && (obs.BranchFact.Local || obs.BranchFact.Remote) && !obs.BranchFact.Contained && !p.branchIsMoot()
	for i := range doc.Evidence {
		p.evidence = append(p.evidence, p.freshness(i))
	}
	return p
}

func (p *pass) applies(rule *Rule) bool {
	switch {
	case p.obs.Instructions:
		return rule == stateInInstructions
	case p.doc.Refused != nil:
		return rule == invalidValue || rule == cannotVerify
	case p.retired != "":
		return rule == invalidValue || rule == secretRule
	}
	return rule != stateInInstructions && (!rule.onBranch || !p.away)
}

// retirement says why a note is no longer active, or returns "".
func retirement(doc *parser.Document, obs *Observation) string {
	switch status := doc.Front.Status.Text; {
	case obs.SupersededBy != "":
		return "superseded by " + obs.SupersededBy
	case Closed(doc):
		return status
	case obs.Archived:
		return "archived"
	}
	return ""
}

// Closed reports whether a note's own status retires it. In a plain note
// "done" does not: authors write it over lists of open steps.
func Closed(doc *parser.Document) bool {
	status := doc.Front.Status.Text
	return status == "superseded" || status == "abandoned" || status == "done" && doc.Managed
}

// verdict goes by what the rules found, not by what was shown.
func (p *pass) verdict() (Freshness, string) {
	switch {
	case p.doc.Refused != nil:
		return Unknown, p.doc.Refused.Message
	case p.obs.Instructions:
		return Unknown, "it is no handoff note"
	case p.retired != "":
		return Unknown, "it is " + p.retired + ", so it is not compared with the checkout"
	case len(p.drift) > 0:
		return Stale, phrase.And(p.drift)
	case p.src.Head.Text == "" && p.src.Content.Text == "":
		return Unknown, "it records no revision"
	case len(p.doubts) > 0:
		return Unknown, p.doubts[0]
	case !p.same:
		return Unknown, "its files are covered by neither Content nor hashes"
	}
	for i, status := range p.evidence {
		if e := &p.doc.Evidence[i]; e.Outcome == parser.Passed && status.Freshness != Current {
			return Unknown, fmt.Sprintf("the pass of %s cannot be relied on: %s", checkName(e), status.Reason)
		}
	}
	return Current, "it agrees with the checkout"
}

// doubt keeps the note from being current.
func (p *pass) doubt(format string, args ...any) {
	p.doubts = append(p.doubts, fmt.Sprintf(format, args...))
}

// report records a finding of the running rule. A zero Severity stands for
// the rule's own.
func (p *pass) report(f Finding, format string, args ...any) {
	f.Severity = cmp.Or(f.Severity, p.rule.Severity)
	if p.rule.drift && f.Severity >= Warning && !slices.Contains(p.drift, p.rule.Name) {
		p.drift = append(p.drift, p.rule.Name)
	}
	if configured, ok := p.config.Severities[p.rule.Name]; ok {
		f.Severity = configured
	}
	p.show(f, format, args...)
}

// inform records a harmless case of the running rule, which configuration
// can hide but not raise.
func (p *pass) inform(f Finding, format string, args ...any) {
	f.Severity = Info
	if configured, ok := p.config.Severities[p.rule.Name]; ok {
		f.Severity = min(Info, configured)
	}
	p.show(f, format, args...)
}

// reporter returns inform for a harmless case, and report otherwise.
func (p *pass) reporter(harmless bool) func(Finding, string, ...any) {
	if harmless {
		return p.inform
	}
	return p.report
}

func (p *pass) show(f Finding, format string, args ...any) {
	silenced := slices.ContainsFunc(p.silenced[p.rule.Name], func(s parser.Span) bool { return s.Contains(f.Span.Start) })
	if f.Severity == Off || silenced {
		return
	}
	f.Rule, f.Message = p.rule.Name, p.safe(fmt.Sprintf(format, args...))
	f.Paths = f.Paths[:min(len(f.Paths), maxPaths)]
	f.Refresh = f.Refresh && !p.doc.Record
	if p.doc.Record {
		f.Fixes = nil
	}
	p.findings = append(p.findings, f)
}

// maxPaths bounds Finding.Paths; the message gives the whole count.
const maxPaths = 1000

// gently returns the severity for a plain note, or zero for a managed one.
func (p *pass) gently(s Severity) Severity {
	if p.doc.Managed {
		return 0
	}
	return s
}

// top returns the place for a finding about the whole note.
func (p *pass) top() parser.Span {
	return cmp.Or(p.doc.Title.Span, firstLine(p.doc.Text))
}

// atSource returns the place for a finding about the whole snapshot.
func (p *pass) atSource() parser.Span {
	return cmp.Or(p.src.Content.Span, p.src.Uncommitted.Span, p.src.Head.Span, p.src.Branch.Span, p.top())
}
