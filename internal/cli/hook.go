package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"handoff-ls/internal/agent"
)

// hookCommand never fails, because exit code 2 would block the agent.
func (a *app) hookCommand() *cobra.Command {
	var opts agent.HookOptions
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer one lifecycle event of a coding agent",
		Long: `Answer one lifecycle event of Claude Code or Codex, given as JSON on stdin.
SessionStart gets the brief; PreCompact and PostCompact leave a receipt.
` + "`handoff-ls setup`" + ` installs it. It always exits 0.`,
		Example:           `  echo '{"hook_event_name":"SessionStart","session_id":"trial"}' | handoff-ls hook`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		// The settings may have been written by a later version.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		PersistentPreRun: func(*cobra.Command, []string) {
			a.place.Dir, _ = os.Getwd() // the event names a folder too
		},
		Run: func(cmd *cobra.Command, _ []string) {
			defer func() {
				if cause := recover(); cause != nil {
					a.warn("hook: internal error: %v", cause)
				}
			}()
			if isTerminal(a.stdin) {
				_ = cmd.Help() // it only prints
				return
			}
			signal.Ignore(syscall.SIGPIPE) // the client may have stopped listening
			opts.Place = a.place
			if err := agent.Hook(cmd.Context(), a.stdin, a.stdout, opts); err != nil {
				a.warn("hook: %v", err)
			}
		},
	}
	cmd.Flags().BoolVar(&opts.Remind, "remind", false, "answer Stop even where setup --remind was not run")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		a.warn("hook: %v", err)
		return nil
	})
	return cmd
}

// moved has the agent sessions of a note follow it to its new name.
func (a *app) moved(root, from, to string) {
	if err := agent.Retie(root, from, to); err != nil {
		a.warn("agent sessions are still tied to %s: %v", from, err)
	}
}
