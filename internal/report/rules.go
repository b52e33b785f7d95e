package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"handoff-ls/diagnostics"
)

// RuleList writes one line for each rule.
func RuleList(w io.Writer, rules []diagnostics.Rule) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, r := range rules {
		fmt.Fprintf(table, "%s\t%s\t%s\n", r.Name, r.Severity, r.Summary)
	}
	return table.Flush()
}

// RulePage explains a rule in Markdown, for the terminal and the reference alike.
func RulePage(r diagnostics.Rule) string {
	indent := func(script string) string { return "    " + strings.ReplaceAll(script, "\n", "\n    ") }
	return fmt.Sprintf("## %s\n\n%s Default: %s.\n\n%s\n\nRaised by:\n\n%s\n\nNot by:\n\n%s\n",
		r.Name, r.Summary, r.Severity, wrap(r.Doc), indent(r.Fails), indent(r.Clean))
}

func wrap(text string) string {
	const width = 100
	var b strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		switch {
		case column == 0:
		case column+1+len(word) > width:
			b.WriteByte('\n')
			column = 0
		default:
			b.WriteByte(' ')
			column++
		}
		b.WriteString(word)
		column += len(word)
	}
	return b.String()
}
