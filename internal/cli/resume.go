package cli

import (
	"io"
	"time"

	"github.com/spf13/cobra"

	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
)

func (a *app) resumeCommand() *cobra.Command {
	format := "text"
	cmd := &cobra.Command{
		Use:   "resume",
		Short: "Brief whoever continues the task",
		Long: `Print what still holds of a note, as of now: what changed, the objective, the next
step, what must not be started again, and which evidence can be relied on.

The brief is at most 6,000 bytes. Nothing is written, and a stale note exits 0.`,
		Example: `  handoff-ls resume
  handoff-ls resume --note .handoff/search-paging.md --format json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			v, n, err := a.place.Open(cmd.Context())
			if err != nil {
				return err
			}
			r := engine.Check(v, n)
			if format == "json" {
				return report.BriefJSON(a.stdout, r, time.Now())
			}
			_, err = io.WriteString(a.stdout, report.Brief(r, time.Now()))
			return err
		},
	}
	choiceFlag(cmd, &format, "format", "the form of the output", "text", "json")
	a.noteFlag(cmd)
	return cmd
}
