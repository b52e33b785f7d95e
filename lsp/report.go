package lsp

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/lazyregexp"
)

// maxRelated bounds the related locations of one diagnostic.
const maxRelated = 20

// A report is what the client is told of a note without asking. The zero
// report is that of ordinary Markdown.
type report struct {
	diagnostics []protocol.Diagnostic // nil if there are none
	isNote      bool
	retired     bool
	verdict     diagnostics.Freshness
	reason      string
}

// failure is the report on a note that could not be checked at all.
func failure(err error) report {
	reason := oneLine(err.Error())
	return report{isNote: true, reason: reason, diagnostics: []protocol.Diagnostic{
		newDiagnostic(protocol.Range{}, diagnostics.Warning, "cannot-verify", "this note cannot be checked: "+reason),
	}}
}

func (a *analysis) verdictReport() report {
	return report{isNote: a.Note.IsNote, retired: a.Retired, verdict: a.Verdict, reason: oneLine(a.Reason)}
}

// report is for an open note.
func (a *analysis) report() report {
	r := a.verdictReport()
	for _, f := range a.Findings {
		r.diagnostics = append(r.diagnostics, a.diagnostic(f))
	}
	return r
}

// summary is for a closed note: its most severe finding stands for them all.
func (a *analysis) summary() report {
	r := a.verdictReport()
	if len(a.Findings) == 0 {
		return r
	}
	findings := slices.Clone(a.Findings)
	slices.SortStableFunc(findings, func(a, b diagnostics.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	worst := findings[0]
	if others := findings[1:]; len(others) > 0 {
		worst.Message += fmt.Sprintf(" (%d more in this note: %s)", len(others), countByRule(others))
	}
	r.diagnostics = []protocol.Diagnostic{a.diagnostic(worst)}
	return r
}

// countByRule returns the like of "2 file-changed, head-moved".
func countByRule(findings []diagnostics.Finding) string {
	var rules []string
	counts := map[string]int{}
	for _, f := range findings {
		if counts[f.Rule]++; counts[f.Rule] == 1 {
			rules = append(rules, f.Rule)
		}
	}
	for i, rule := range rules {
		if n := counts[rule]; n > 1 {
			rules[i] = fmt.Sprint(n, " ", rule)
		}
	}
	return strings.Join(rules, ", ")
}

func (a *analysis) diagnostic(f diagnostics.Finding) protocol.Diagnostic {
	d := newDiagnostic(a.text.rangeOf(f.Span), f.Severity, f.Rule, f.Message)
	if f.Rule == "evidence-stale" || f.Rule == "criteria-changed" {
		d.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagDeprecated)
	}
	for _, name := range f.Paths[:min(len(f.Paths), maxRelated)] {
		// A path may come from the note, so it must be one of the checkout's.
		path := a.View.Path(name)
		if f.Rule == "path-outside" || !within(a.View.Root, path) || !isFile(path) {
			continue
		}
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: a.uriOf(path)},
			Message:  oneLine(name) + " causes this finding",
		})
	}
	return d
}

func isFile(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && !info.IsDir()
}

func newDiagnostic(r protocol.Range, severity diagnostics.Severity, code, message string) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range:    r,
		Severity: protocol.DiagnosticSeverityInformation,
		Code:     protocol.String(code),
		Source:   protocol.NewOptional(serverName),
		Message:  protocol.String(message),
	}
	switch severity {
	case diagnostics.Error:
		d.Severity = protocol.DiagnosticSeverityError
	case diagnostics.Warning:
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	return d
}

var configLine = lazyregexp.New(`(?:\bline |\.yaml:)(\d+)`)

// configDiagnostic puts an error on the line that it names, else on the first.
func configDiagnostic(err error) protocol.Diagnostic {
	var r protocol.Range
	if match := configLine().FindStringSubmatch(err.Error()); match != nil {
		if line, err := strconv.ParseUint(match[1], 10, 31); err == nil && line > 0 {
			r.Start.Line = uint32(line - 1)
		}
	}
	r.End.Line = r.Start.Line + 1
	return newDiagnostic(r, diagnostics.Error, "invalid-config", oneLine(err.Error()))
}
