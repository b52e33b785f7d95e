package cli

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"handoff-ls/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve the Language Server Protocol on stdio",
		Long: `Serve the Language Server Protocol on standard input and output. So does
handoff-ls with --stdio, or with no arguments when its input is not a terminal.`,
		Example: `  handoff-ls lsp`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context()) },
	}
	cmd.Flags().Bool("stdio", true, "accepted for clients that always pass it")
	return cmd
}

func (a *app) serve(ctx context.Context) error {
	debug.SetGCPercent(a.usualGC)
	if a.place.Repo != "" {
		if err := os.Chdir(a.place.Repo); err != nil {
			return err
		}
	}
	if err := lsp.Serve(ctx, a.stdin, a.stdout, a.stderr, a.version); err != nil {
		a.warn("%v", err)
		return exitCode(1) // as the protocol has it
	}
	return nil
}
