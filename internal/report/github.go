package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"handoff-ls/internal/engine"
)

// GitHub writes findings as workflow commands, which GitHub Actions shows as
// annotations, then one verdict line for each note.
func GitHub(w io.Writer, results []*engine.Result) error {
	// "##[" begins the older form of command, anywhere on a line.
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "# #[")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	levels := map[string]string{"info": "notice", "warning": "warning", "error": "error"}

	out := bufio.NewWriter(w)
	for _, r := range results {
		note := noteJSON(r)
		for _, f := range note.Findings {
			fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d", levels[f.Severity], property.Replace(note.Path), f.Line, f.EndLine)
			if f.Line == f.EndLine {
				fmt.Fprintf(out, ",col=%d,endColumn=%d", f.Column, f.EndColumn)
			}
			fmt.Fprintf(out, ",title=%s::%s\n", f.Rule, data.Replace(f.Message))
		}
		if r.Note.IsNote {
			// The prefix keeps a file's name from starting a command.
			fmt.Fprintf(out, "handoff-ls: %s\n", data.Replace(Verdict(r, Style{Path: func(string) string { return note.Path }})))
		}
	}
	return out.Flush()
}
