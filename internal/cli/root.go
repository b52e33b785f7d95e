// Package cli is the command line: it parses arguments, calls the engine and
// prints. It knows nothing of git or of the rules' logic.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"handoff-ls/internal/agent"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
)

// Exit codes.
const (
	exitFindings  = 1
	exitFailure   = 2
	exitRunFailed = 125 // as env and timeout have it, apart from the command's own
)

// An exitCode ends the program with nothing more to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// An app is one invocation of the program.
type app struct {
	version        string
	stdin          io.Reader
	stdout, stderr io.Writer
	place          engine.Place
	usualGC        int // percent; for the server, which runs all day
}

// Main runs the program and returns its exit code.
func Main(version string, args []string) int {
	a := &app{version: version, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	// Most commands end before memory matters, and what they allocate stays in use.
	a.usualGC = debug.SetGCPercent(400)
	root := a.rootCommand()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(context.Background())
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	a.warn("%s", strings.ReplaceAll(err.Error(), "\n", "; "))
	if cmd.Name() == "run" {
		return exitRunFailed
	}
	// An unknown flag before "hook" keeps cobra from finding it, and 2 blocks an agent.
	if cmd == root && slices.Contains(args, "hook") {
		return 0
	}
	return exitFailure
}

func (a *app) rootCommand() *cobra.Command {
	var stdio bool
	root := &cobra.Command{
		Use:   "handoff-ls",
		Short: "Tell which claims of a handoff note still hold",
		Long: `handoff-ls compares a handoff note with the checkout, and says on the exact line
which of its claims still hold. It is a language server and a command-line tool.`,
		Example: `  handoff-ls demo                    see it work on a sample repository
  handoff-ls new                     start HANDOFF.md
  handoff-ls run -- go test ./...    run a check and record it as evidence
  handoff-ls check                   see what has drifted
  handoff-ls resume                  brief whoever continues`,
		Version:       a.version,
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          unknownCommand,
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			a.place.Dir, err = os.Getwd()
			return err
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if stdio || !isTerminal(a.stdin) {
				return a.serve(cmd.Context())
			}
			return cmd.Help()
		},
	}
	root.SetVersionTemplate("handoff-ls {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.Flags().BoolVar(&stdio, "stdio", false, "serve LSP, as the lsp command does")
	root.PersistentFlags().StringVar(&a.place.Repo, "repo", "", "the checkout at `DIR`, not the current one")
	_ = root.MarkPersistentFlagDirname("repo") // the flag exists

	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.demoCommand(), a.newCommand(), a.checkCommand(), a.snapshotCommand(), a.runCommand(), a.recordCommand(),
		a.resumeCommand(), a.adoptCommand(), a.closeCommand(), a.rulesCommand(),
		a.setupCommand(), a.hookCommand(), a.receiptsCommand(), a.lspCommand(),
	)
	return root
}

func unknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if like := cmd.SuggestionsFor(args[0]); len(like) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], like[0])
	}
	return fmt.Errorf("unknown command %q; see `handoff-ls --help`", args[0])
}

// noteFlag adds --note to a command that works on one note.
func (a *app) noteFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.place.Note, "note", "", "the note at `PATH`, if there are several")
	_ = cmd.MarkFlagFilename("note", "md", "markdown") // the flag exists
}

// A choice is a flag with a fixed set of values.
type choice struct {
	value   *string
	options []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.options, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.options, value) {
		return fmt.Errorf("want one of %s", strings.Join(c.options, ", "))
	}
	*c.value = value
	return nil
}

// choiceFlag adds a flag whose default is the present *value.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, options ...string) {
	cmd.Flags().Var(choice{value, options}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// say prints a line of the command's result.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.stdout, report.Safe(fmt.Sprintf(format, args...)))
}

// warn prints a line that is not the command's result.
func (a *app) warn(format string, args ...any) {
	fmt.Fprintln(a.stderr, "handoff-ls:", report.Safe(fmt.Sprintf(format, args...)))
}

func (a *app) style(w io.Writer) report.Style {
	return report.Style{Color: isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb", Path: a.shown}
}

// shown spells a path from the working folder, unless that is far away.
func (a *app) shown(path string) string {
	dir, err := filepath.EvalSymlinks(a.place.Dir)
	if err != nil || strings.HasPrefix(path, a.place.Dir+string(filepath.Separator)) {
		dir = a.place.Dir
	}
	if rel, err := filepath.Rel(dir, path); err == nil && (filepath.IsLocal(rel) || len(rel) < len(path)) {
		return rel
	}
	return path
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// wrote ties a note to the agent session that has just written it, if any.
func (a *app) wrote(root, name string) {
	if err := agent.Tie(root, name); err != nil {
		a.warn("the note is written, but not tied to this agent session: %v", err)
	}
}
