package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
)

func (a *app) snapshotCommand() *cobra.Command {
	var printOnly bool
	cmd := &cobra.Command{
		Use:   "snapshot [FILE...]",
		Short: "Refresh a note's Source, and pin files in it",
		Long: `Make the note's Source say what is here now, adding it if it is absent. Each FILE
is pinned: its hash is kept and compared even if it is clean or ignored.

A refresh renews no evidence. Only a rerun does.`,
		Example: `  handoff-ls snapshot
  handoff-ls snapshot fixtures/big.bin
  handoff-ls snapshot --print`,
		RunE: func(cmd *cobra.Command, pins []string) error {
			if printOnly {
				v, state, err := engine.State(cmd.Context(), a.place, pins)
				if err != nil {
					return err
				}
				return report.Snapshot(a.stdout, v.Root, state)
			}
			r, err := engine.Snapshot(cmd.Context(), a.place, pins)
			if err == nil {
				a.printRewrite(r, "Refreshed the snapshot in %s:", "The snapshot in %s is up to date.")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the state as JSON instead; needs no note and writes nothing")
	a.noteFlag(cmd)
	return cmd
}

func (a *app) adoptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "adopt",
		Short: "Put a plain note into the managed format",
		Long: `Add the front matter and any missing part to a plain note, keeping every word.
From then on the note is held to the whole format.`,
		Example: `  handoff-ls adopt --note docs/handoffs/search.md`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, err := engine.Adopt(cmd.Context(), a.place)
			if err == nil {
				a.printRewrite(r, "%s is now a managed note:", "%s is a managed note already.")
			}
			return err
		},
	}
	a.noteFlag(cmd)
	return cmd
}

func (a *app) printRewrite(r *engine.Rewrite, changed, unchanged string) {
	a.wrote(r.View.Root, r.Note.Name)
	if len(r.Steps) == 0 {
		changed = unchanged
	}
	a.say(changed, a.shown(r.Note.Path))
	for _, step := range r.Steps {
		a.say("  %s", step.Text)
	}
	fmt.Fprintln(a.stdout, report.Verdict(r.Result, a.style(a.stdout)))
}
