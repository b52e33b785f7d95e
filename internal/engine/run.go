package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/inputs"
	"handoff-ls/internal/phrase"
	"handoff-ls/internal/runner"
	"handoff-ls/internal/secret"
	"handoff-ls/internal/shell"
	"handoff-ls/internal/workspace"
	"handoff-ls/parser"
)

// RunOptions describe a check to run.
type RunOptions struct {
	Args       []string
	Inputs     []string // paths, as on the command line
	Env        string
	NoSnapshot bool

	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Recorded is an entry that has been written to a note.
type Recorded struct {
	*Result
	Entry   edit.Entry
	Exit    int      // of the command
	Remarks []string // what the user should know, a sentence each
}

// Run runs a check and records it as evidence, with the Content that it ran on.
func Run(ctx context.Context, p Place, opts RunOptions) (*Recorded, error) {
	v, n, err := p.Open(ctx)
	if err != nil {
		return nil, err
	}
	r := &run{opts: opts, view: v, note: n, dir: p.workDir(v)}
	if err := r.prepare(p); err != nil {
		return nil, err
	}
	release, err := r.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer release()

	result, startErr := runner.Run(runner.Command{
		Args: opts.Args, Dir: v.Path(r.dir), Stdin: opts.Stdin, Stdout: opts.Stdout, Stderr: opts.Stderr, Log: r.log,
	})
	if r.conclude(result); startErr != nil {
		r.entry.Outcome, r.entry.Result = parser.Unknown, "did not start"
	}
	recorded, err := r.finish(ctx)
	if err != nil {
		return nil, fmt.Errorf("the command ended with exit code %d, but that was not recorded: %w", result.Exit, err)
	}
	recorded.Exit = result.Exit
	return recorded, startErr
}

// A run is one call of Run.
type run struct {
	opts RunOptions
	view *workspace.View
	note *workspace.Note
	dir  string

	entry   edit.Entry
	basis   *workspace.Manifest
	log     *os.File
	remarks []string
}

func (r *run) remark(format string, args ...any) {
	r.remarks = append(r.remarks, fmt.Sprintf(format, args...))
}

// prepare refuses what it can before anything is written.
func (r *run) prepare(p Place) error {
	if err := errors.Join(r.note.Editable(), runner.Look(r.opts.Args[0], r.view.Path(r.dir))); err != nil {
		return err
	}
	names, err := p.names(r.view, r.opts.Inputs)
	if err == nil && len(names) > 0 {
		names, err = r.view.ExpandInputs(r.note, names)
	}
	if err != nil {
		return err
	}
	if r.basis, err = r.view.Basis(r.note, names); err != nil {
		r.remark("the result is tied to no revision, because %v", err)
	}
	r.entry = edit.Entry{
		Check: secret.Mask(shell.Join(secret.MaskArgs(r.opts.Args))), Command: true, Outcome: parser.Running,
		Env: secret.Mask(r.opts.Env), Ran: time.Now(),
	}
	if r.dir != "." {
		r.entry.In = r.dir + "/"
	}
	for _, name := range names {
		if r.view.IsDir(name) {
			name += "/"
		}
		r.entry.Inputs = append(r.entry.Inputs, name)
	}
	r.basis.Check, r.basis.Dir, r.basis.Outcome = r.entry.Check, r.dir, parser.Running
	return nil
}

// begin opens the log, takes the run's lock and writes the entry as running.
func (r *run) begin(ctx context.Context) (release func(), err error) {
	root := r.view.Root
	if err := disk.EnsureLocal(root); err != nil {
		return nil, err
	}
	words := strings.Fields(r.entry.Check)
	stem := r.entry.Ran.UTC().Format("20060102-150405") + "-" + slug(path.Base(words[0])+" "+strings.Join(words[1:min(2, len(words))], ""))
	r.entry.Log, err = firstFree(path.Join(disk.LocalDir, stem), ".log", func(name string) (err error) {
		r.log, err = disk.CreateLog(root, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	lock, unlock := workspace.LockOf(r.entry.Log), func() {}
	release = func() {
		_ = r.log.Close() // the runner has reported any failed write
		_ = disk.Remove(root, lock)
		unlock()
	}
	if held, err := disk.Lock(ctx, root, lock); err == nil {
		unlock = held
	} else {
		release()
		return nil, err
	}

	err = r.view.SaveManifest(r.entry.Log, r.basis)
	if err == nil {
		_, err = modify(ctx, r.view, r.note, func(n *workspace.Note) (string, error) {
			if err := refuseAlive(r.view, n, r.entry); err != nil {
				return "", err
			}
			if n.Doc.Managed {
				r.basis.Criteria = n.Doc.Criteria
			}
			return putEntry(r.view, n, r.entry)
		})
	}
	if err != nil {
		release()
		r.view.RemoveRun(r.entry.Log)
		return nil, err
	}
	return release, nil
}

// refuseAlive fails if a run of the entry's check holds its lock.
func refuseAlive(v *workspace.View, n *workspace.Note, e edit.Entry) error {
	for _, old := range sameCheck(n.Doc, e) {
		if old.Outcome == parser.Running && old.Log.Text != "" && disk.Held(v.Root, workspace.LockOf(old.Log.Text)) {
			return fmt.Errorf("`%s` is already running, since %s; follow its log, %s", e.Check, old.Ran.Text, old.Log.Text)
		}
	}
	return nil
}

func sameCheck(doc *parser.Document, e edit.Entry) []*parser.Entry {
	var same []*parser.Entry
	for i := range doc.Evidence {
		if workspace.SameCheck(&doc.Evidence[i], e.Check, e.In) {
			same = append(same, &doc.Evidence[i])
		}
	}
	return same
}

// putEntry returns the note's text with e in it.
func putEntry(v *workspace.View, n *workspace.Note, e edit.Entry) (string, error) {
	change := edit.New(n.Doc)
	change.PutEntry(e, sameCheck(n.Doc, e))
	change.Touch(time.Now())
	text := edit.Apply(n.Doc.Text, change.Edits())
	if !slices.ContainsFunc(sameCheck(v.With(n, text).Doc, e), func(read *parser.Entry) bool { return read.Outcome == e.Outcome && read.Lines != nil }) {
		return "", errUnwritable(n, "Evidence")
	}
	return text, nil
}

// conclude turns the way that the command ended into an outcome.
func (r *run) conclude(result runner.Result) {
	e := &r.entry
	e.Outcome, e.Result = parser.Failed, fmt.Sprintf("exit %d", result.Exit)
	switch result.Signal {
	case "":
		if result.Exit == 0 {
			e.Outcome = parser.Passed
		}
	case "SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE": // a crash is a verdict
		e.Result = "crashed with " + result.Signal
	default:
		e.Outcome, e.Result = parser.Unknown, "interrupted by "+result.Signal
	}
	if result.Counted {
		e.Result += ", " + phrase.Count(result.Tests, "test")
	}
	e.Result += fmt.Sprintf(", %.1f s", result.Duration.Seconds())
	if result.LogErr != nil {
		r.remark("the log is incomplete: %v", result.LogErr)
	}
}

// finish looks at the checkout again, and writes the result.
func (r *run) finish(ctx context.Context) (*Recorded, error) {
	after := workspace.Open(r.view.Root, workspace.Options{}).Look(ctx)
	r.compare(after)
	m, e := r.basis, &r.entry
	m.Outcome, m.Stale = e.Outcome, e.Stale != ""
	if e.Criteria = m.Criteria; m.Content != "" {
		e.Commit, e.Content = m.Commit, m.Content
	}
	if err := after.SaveManifest(e.Log, m); err != nil {
		return nil, err
	}

	var remarks []string
	n, err := modify(ctx, after, r.note, func(n *workspace.Note) (string, error) {
		text, err := putEntry(after, n, *e)
		if err != nil || r.opts.NoSnapshot || after.Err() != nil {
			return text, err
		}
		var edits []edit.Edit
		edits, remarks = Check(after, after.With(n, text)).refreshInPassing()
		return edit.Apply(text, edits), nil
	})
	if err != nil {
		return nil, err
	}
	return &Recorded{Result: Check(after, n), Entry: *e, Remarks: append(r.remarks, remarks...)}, nil
}

// compare marks the entry stale if files changed while the command ran. Caches
// and reports are the exception: the entry then takes the later Content.
func (r *run) compare(after *workspace.View) {
	before := r.basis
	later, err := after.Basis(r.note, before.Inputs)
	if r.entry.Stale = unseenMark(slices.Concat(before.Unseen, later.Unseen)); r.entry.Stale != "" {
		r.remark(unseenRemark)
		return
	}
	if before.Content == "" || later.Content == before.Content {
		return
	}
	var changed []string
	if err == nil {
		changed, _ = after.ChangedSince(r.note, before) // without names, the entry is stale all the same
	}
	work := slices.DeleteFunc(slices.Clone(changed), inputs.IsByproduct)
	if len(changed) > 0 && len(work) == 0 {
		before.Content, before.Commit, before.Files, before.Extra = later.Content, later.Commit, later.Files, later.Extra
		r.remark("the command wrote %s; add such caches and reports to .gitignore, or each run will make other results stale", phrase.Names(changed))
		return
	}
	r.entry.Stale = edit.StaleText(time.Now(), secret.Mask(phrase.QuotedNames(work, edit.Name))+" changed during the run")
	r.remark("the result is stale already, because %s changed during the run; if the command generates them, add them to .gitignore", phrase.Names(work))
}

// unseenMark returns the stale mark for a result over changes that Content
// does not show. Without one, discarding them would make the result current.
func unseenMark(nested []string) string {
	if len(nested) == 0 {
		return ""
	}
	names := phrase.QuotedNames(slices.Compact(slices.Sorted(slices.Values(nested))), edit.Name)
	return edit.StaleText(time.Now(), "there were uncommitted changes inside "+secret.Mask(names))
}

const unseenRemark = "the result is marked stale, because a submodule or nested repository has uncommitted changes; commit them there, then check again"
