package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
	"handoff-ls/parser"
)

func (a *app) runCommand() *cobra.Command {
	opts := engine.RunOptions{Stdin: a.stdin, Stdout: a.stdout, Stderr: a.stderr}
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND...",
		Short: "Run a check and record it as evidence",
		Long: `Run a command, with no shell, and record its result in the note together with the
content that it ran on. The note's Source is refreshed too.

It exits as the command did, and with 125 if it could not run or record it.`,
		Example: `  handoff-ls run -- go test ./...
  handoff-ls run --inputs web/ -- npm test --prefix web
  handoff-ls run -- sh -c 'make build && make test'`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if opts.Args = args; len(args) == 0 {
				return errors.New("run needs a command, as in: handoff-ls run -- make test")
			}
			r, err := engine.Run(cmd.Context(), a.place, opts)
			if err != nil {
				return err
			}
			a.printRecorded(a.stderr, r) // stdout is the command's
			return exitCode(r.Exit)
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringArrayVar(&opts.Inputs, "inputs", nil, "the result depends only on `PATH` and its lockfiles; repeat for more")
	cmd.Flags().StringVar(&opts.Env, "env", "", "`TEXT` that describes the environment, such as a service's version")
	cmd.Flags().BoolVar(&opts.NoSnapshot, "no-snapshot", false, "leave the note's Source as it is")
	a.noteFlag(cmd)
	return cmd
}

func (a *app) recordCommand() *cobra.Command {
	var (
		opts    engine.RecordOptions
		outcome string
	)
	cmd := &cobra.Command{
		Use:   "record CHECK --outcome OUTCOME",
		Short: "Record a result that handoff-ls cannot observe",
		Long: `Record a manual check, a blocked one or a remote job. A pass or a failure is shown
everywhere as attested, not observed. It never replaces what run recorded.`,
		Example: `  handoff-ls record 'Upload a large file in the browser' --outcome passed
  handoff-ls record 'Integration suite' --outcome blocked --reason 'the proxy is down'
  handoff-ls record 'Nightly build' --outcome running --job build-4711`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || outcome == "" {
				return errors.New("record needs one check, in quotes, and its outcome, as in: handoff-ls record 'Manual upload' --outcome passed")
			}
			opts.Check, opts.Outcome = args[0], parser.Outcome(outcome)
			r, err := engine.Record(cmd.Context(), a.place, opts)
			if err == nil {
				a.printRecorded(a.stdout, r)
			}
			return err
		},
	}
	choiceFlag(cmd, &outcome, "outcome", "what happened", "passed", "failed", "blocked", "not-run", "running", "unknown")
	cmd.Flags().StringVar(&opts.Reason, "reason", "", "`TEXT` that says why, and what would unblock it")
	cmd.Flags().StringVar(&opts.Job, "job", "", "the `ID` by which a remote job can be looked up")
	cmd.Flags().StringVar(&opts.Log, "log", "", "the `PATH` of its log")
	a.noteFlag(cmd)
	return cmd
}

func (a *app) printRecorded(w io.Writer, r *engine.Recorded) {
	a.wrote(r.View.Root, r.Note.Name)
	how := ""
	if r.Entry.Attested {
		how = " (attested, not observed)"
	} else if r.Entry.Result != "" {
		how = " (" + r.Entry.Result + ")"
	}
	fmt.Fprintln(w, report.Safe(fmt.Sprintf("Recorded `%s`: %s%s.", r.Entry.Check, r.Entry.Outcome, how)))
	for _, remark := range r.Remarks {
		a.warn("%s", remark)
	}
	for _, f := range r.Findings {
		if f.Rule == "evidence-incomplete" {
			a.warn("%s", f.Message)
		}
	}
	fmt.Fprintln(w, report.Verdict(r.Result, a.style(w)))
}
