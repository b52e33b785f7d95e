package cli

import (
	"github.com/spf13/cobra"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/workspace"
)

func (a *app) newCommand() *cobra.Command {
	var opts engine.NewOptions
	cmd := &cobra.Command{
		Use:   "new [TASK]",
		Short: "Start a note with its Source filled in",
		Long: `Start HANDOFF.md, or .handoff/TASK.md, with its Source filled in. It never
overwrites a note.

--supersedes archives the old note and carries over its attempts, blockers, dead
ends, stop conditions, running work and external effects. If the old note is
kept outside the checkout, so is the new one.`,
		Example: `  handoff-ls new --objective 'Abort idle uploads' --next 'Write the failing test'
  handoff-ls new search-paging --short
  handoff-ls new --supersedes HANDOFF.md`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				opts.Task = args[0]
			}
			var v *workspace.View
			if a.place.Note != "" {
				v, opts.Supersedes, err = a.place.Open(cmd.Context())
			} else {
				v, err = a.place.Look(cmd.Context())
			}
			if err != nil {
				return err
			}
			created, err := engine.New(v, opts)
			if err != nil {
				return err
			}
			a.wrote(v.Root, created.Name)
			if created.Archived != "" {
				a.moved(v.Root, opts.Supersedes.Name, created.Name)
				a.say("Archived %s as %s.", a.shown(opts.Supersedes.Path), a.shown(created.Archived))
			}
			a.say("Created %s. Fill in its sections, and record checks with `handoff-ls run -- COMMAND`.", a.shown(created.Path))
			if err := v.Err(); err != nil {
				a.warn("the note records no revision, because %v", err)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&opts.Objective, "objective", "", "the `TEXT` of the objective")
	cmd.Flags().StringVar(&opts.Next, "next", "", "the `TEXT` of the next step")
	cmd.Flags().BoolVar(&opts.Short, "short", false, "ask only for the goal, what is confirmed and what is open")
	cmd.Flags().StringVar(&a.place.Note, "supersedes", "", "archive `NOTE` and continue from it")
	return cmd
}

func (a *app) closeCommand() *cobra.Command {
	outcome := "done"
	cmd := &cobra.Command{
		Use:   "close",
		Short: "Give a note its final status and archive it",
		Long: `Set the note's final status and move it to .handoff/archive/, where it raises no drift.
The archive of a note that is kept outside the checkout lies beside it.`,
		Example: `  handoff-ls close
  handoff-ls close --outcome abandoned --note .handoff/search-paging.md`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, archived, err := engine.Close(cmd.Context(), a.place, outcome)
			if err != nil {
				return err
			}
			if name, inside := r.View.Name(archived); inside {
				a.moved(r.View.Root, r.Note.Name, name)
			}
			a.say("Closed %s as %s. It is now %s.", a.shown(r.Note.Path), outcome, a.shown(archived))
			for _, f := range r.Findings {
				if f.Severity >= diagnostics.Warning && (f.Rule == "still-running" || f.Rule == "external-unresolved") {
					a.warn("left open: %s", f.Message)
				}
			}
			return nil
		},
	}
	choiceFlag(cmd, &outcome, "outcome", "how the task ended", "done", "abandoned")
	a.noteFlag(cmd)
	return cmd
}
