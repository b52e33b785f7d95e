package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
)

func (a *app) checkCommand() *cobra.Command {
	format, failOn := "text", "warning"
	var fix, all bool
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Compare notes with the checkout",
		Long: `Compare notes with the checkout. With no path, check its active notes.
Without --fix, nothing is written.

The exit code is 1 if there is a finding at --fail-on or above, and 2 if the
check could not be made.`,
		Example: `  handoff-ls check
  handoff-ls check docs/handoffs/search.md --format json
  handoff-ls check --fix`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if a.place.Note != "" {
				paths = append(paths, a.place.Note)
			}
			results, err := engine.CheckPaths(cmd.Context(), a.place, paths, all)
			if err != nil {
				return err
			}
			if fix {
				err = a.fix(cmd.Context(), results)
			}
			if err := errors.Join(err, a.printResults(results, format)); err != nil {
				return err
			}
			threshold, _ := diagnostics.ParseSeverity(failOn) // the flag takes nothing else
			for _, r := range results {
				if slices.ContainsFunc(r.Findings, func(f diagnostics.Finding) bool { return f.Severity >= threshold }) {
					return exitCode(exitFindings)
				}
			}
			return nil
		},
	}
	choiceFlag(cmd, &format, "format", "the form of the output", "text", "json", "github")
	choiceFlag(cmd, &failOn, "fail-on", "the least severity that exits 1", "info", "warning", "error")
	cmd.Flags().BoolVar(&fix, "fix", false, "apply the safe fixes: mark stale evidence, redact secrets")
	cmd.Flags().BoolVar(&all, "all", false, "check old, closed and archived notes too")
	a.noteFlag(cmd)
	return cmd
}

// fix replaces each result by the one after its fixes.
func (a *app) fix(ctx context.Context, results []*engine.Result) error {
	var errs []error
	for i := range results {
		r, titles, err := engine.Fix(ctx, results[i])
		results[i], errs = r, append(errs, err)
		for _, title := range titles {
			a.warn("%s: %s", a.shown(r.Note.Path), title)
		}
		if len(titles) > 0 {
			a.wrote(r.View.Root, r.Note.Name)
		}
	}
	return errors.Join(errs...)
}

func (a *app) printResults(results []*engine.Result, format string) error {
	switch {
	case format == "json":
		return report.JSON(a.stdout, results)
	case len(results) == 0:
		if !a.place.InRepository() {
			a.say("No handoff note found, and this is not a git repository. `handoff-ls new` starts a note.")
		} else {
			a.say("No handoff note found. `handoff-ls new` starts one.")
		}
		return nil
	case format == "github":
		return report.GitHub(a.stdout, results)
	}
	return report.Text(a.stdout, results, a.style(a.stdout))
}
