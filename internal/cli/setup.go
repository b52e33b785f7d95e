package cli

import (
	"errors"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"handoff-ls/internal/agent"
)

func (a *app) setupCommand() *cobra.Command {
	var (
		opts   agent.SetupOptions
		dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "setup claude|codex",
		Short: "Install the hooks and the skill for a coding agent",
		Long: `Add the hooks to this project's settings for Claude Code or Codex, and install the
skill. All that is in the settings stays, and a second run changes nothing.`,
		Example: `  handoff-ls setup claude
  handoff-ls setup codex --remind --dry-run
  handoff-ls setup claude --remove`,
		ValidArgs: []string{"claude", "codex"},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("setup needs one agent: claude or codex")
			}
			client, err := agent.ClientNamed(args[0])
			if err != nil {
				return err
			}
			root, err := a.place.Root()
			if err != nil {
				return err
			}
			return a.setup(root, client, opts, dryRun)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would change, and write nothing")
	cmd.Flags().BoolVar(&opts.Remove, "remove", false, "take the hooks and the skill out again")
	cmd.Flags().BoolVar(&opts.Remind, "remind", false, "when the agent stops with a stale note, ask it once to update it")
	return cmd
}

func (a *app) setup(root string, client agent.Client, opts agent.SetupOptions, dryRun bool) error {
	steps, err := agent.Plan(root, client, opts)
	if err != nil {
		return err
	}
	for _, step := range steps {
		if !dryRun {
			if err := step.Apply(root); err != nil {
				return err
			}
		}
		a.say("%-6s  %s: %s", step.Action, a.shown(filepath.Join(root, step.Path)), step.Detail)
	}
	if dryRun {
		a.say("This was a dry run: nothing was written.")
	}
	if dryRun || opts.Remove {
		return nil
	}
	a.say("")
	a.say("Left for you:")
	if _, err := exec.LookPath("handoff-ls"); err != nil {
		a.say("- Put handoff-ls on PATH. The hooks call it by that name, and do nothing without it.")
	}
	a.say("- %s", client.Approval)
	if client.LacksPointer(root) {
		a.say("- If you like, add this line to %s:", client.Instructions)
		a.say("    %s", agent.Pointer)
	}
	return nil
}
