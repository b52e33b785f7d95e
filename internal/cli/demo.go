package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"handoff-ls/internal/demo"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
	"handoff-ls/internal/shell"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Make a small repository with a drifted note, and check it",
		Long:  `Make a small repository with a drifted note in DIR, or in a temporary folder, and check it.`,
		Example: `  handoff-ls demo
  handoff-ls demo ~/handoff-demo`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var dir string
			if len(args) > 0 {
				dir, err = filepath.Abs(args[0])
			} else {
				dir, err = os.MkdirTemp("", "handoff-demo-")
			}
			if err == nil {
				err = demo.Make(cmd.Context(), dir)
			}
			if err != nil {
				return err
			}
			a.place = engine.Place{Dir: dir}
			results, err := engine.CheckPaths(cmd.Context(), a.place, nil, false)
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, "%s\n\n$ handoff-ls check\n", demo.Story)
			if err := report.Text(a.stdout, results, a.style(a.stdout)); err != nil {
				return err
			}
			fmt.Fprintf(a.stdout, `
The repository is in %s
Open its HANDOFF.md in your editor, or go on from here:

  cd %s
  handoff-ls snapshot    # Source agrees again, but the pass stays stale
  handoff-ls run -- %s    # only a rerun renews it
`, report.Safe(dir), shell.Join([]string{dir}), results[0].Note.Doc.Evidence[0].Check.Text)
			return nil
		},
	}
}
