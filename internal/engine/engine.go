// Package engine holds the operations that the command line, the language
// server and the agent hooks all call. It does not know who is calling.
package engine

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/secret"
	"handoff-ls/internal/shell"
	"handoff-ls/internal/workspace"
	"handoff-ls/parser"
)

// A Result is the judgement of one note, with all that it was based on.
type Result struct {
	View *workspace.View
	Note *workspace.Note
	Obs  *diagnostics.Observation
	diagnostics.Report
}

// Check judges a note. Ordinary Markdown has no findings.
func Check(v *workspace.View, n *workspace.Note) *Result {
	r := &Result{View: v, Note: n, Obs: v.Observe(n)}
	if n.IsNote || r.Obs.Instructions {
		r.Report = diagnostics.Check(n.Doc, r.Obs, v.Config.Config)
	}
	return r
}

// Refresh returns the fix that refreshes the snapshot. It has no edits if
// nothing would change.
func (r *Result) Refresh() (diagnostics.Fix, error) {
	fix, _, err := r.refresh(nil)
	return fix, err
}

// Pin returns the fix that refreshes the snapshot and pins a file in it.
func (r *Result) Pin(name string) (diagnostics.Fix, error) {
	fix, _, err := r.refresh([]string{name})
	fix.Title = "Pin " + edit.Name(name) + " and refresh the snapshot"
	return fix, err
}

func (r *Result) refresh(pins []string) (diagnostics.Fix, []edit.Step, error) {
	if err := r.Note.Editable(); err != nil {
		return diagnostics.Fix{}, nil, err
	}
	doc := r.Note.Doc
	now, err := r.View.Snapshot(r.Note, pins)
	if err != nil {
		return diagnostics.Fix{}, nil, fmt.Errorf("cannot take a snapshot: %w", err)
	}
	// Without a repository, all that can be refreshed is hashes.
	past := workspace.Past(doc, r.Obs)
	if err := r.View.Err(); err != nil && (len(now.Files)+len(past.Hashes) == 0 || doc.Source.Content.Text != "") {
		return diagnostics.Fix{}, nil, fmt.Errorf("cannot take a snapshot: %w", err)
	}
	fix, steps := diagnostics.Refresh(doc, r.Obs, now, past)
	if len(fix.Edits) > 0 && now.Content != "" {
		written := r.View.With(r.Note, edit.Apply(doc.Text, fix.Edits)).Doc.Source.Content.Text
		if !edit.Abbreviates(written, now.Content) {
			return diagnostics.Fix{}, nil, errUnwritable(r.Note, "Source")
		}
	}
	return fix, steps, nil
}

// errUnwritable is for an edit that does not read back.
func errUnwritable(n *workspace.Note, section string) error {
	return fmt.Errorf("%s has no place where its %s would be read; close any open code fence or comment, or give it a heading \"## %s\"", n.Name, section, section)
}

// MarkAllStale returns the fix that marks every stale result.
func (r *Result) MarkAllStale() diagnostics.Fix { return diagnostics.MarkAllStale(r.Note.Doc, r.Obs) }

// Adopt returns the fix that puts a plain note into the managed format. It
// only adds.
func (r *Result) Adopt() (diagnostics.Fix, error) {
	fix, doc := diagnostics.Fix{Title: "Adopt the managed format"}, r.Note.Doc
	if err := r.Note.Editable(); err != nil || doc.Managed {
		return fix, err
	}
	change := edit.New(doc)
	change.Manage(taskOf(r.View, r.Note), r.Obs.Now)
	// The managed format is read more strictly, so ask it what is missing.
	managed := r.View.With(r.Note, edit.Apply(doc.Text, change.Edits())).Doc
	if !managed.Managed {
		return fix, fmt.Errorf("%s has front matter that cannot be extended; add `handoff: 1` to it", r.Note.Name)
	}
	required := edit.Required(managed, r.View.Config.Required)
	for _, g := range required {
		if !managed.Has(g.Part) {
			change.AddSection(g.Part)
		}
	}
	adopted := r.View.With(r.Note, edit.Apply(doc.Text, change.Edits())).Doc
	for _, g := range required {
		if !adopted.Has(g.Part) {
			return fix, errUnwritable(r.Note, g.Heading)
		}
	}
	fix.Edits = change.Edits()
	return fix, nil
}

// Changed names the files that are known to differ from the snapshot.
func (r *Result) Changed() ([]string, error) {
	switch src := &r.Note.Doc.Source; {
	case r.Obs.Unreadable != "":
		return nil, errors.New(r.Obs.Unreadable)
	case src.Head.Text == "" && src.Content.Text == "":
		return nil, fmt.Errorf("%s records no revision", r.Note.Name)
	case r.SameContent:
		return nil, nil
	}
	return workspace.SinceSnapshot(r.Note.Doc, r.Obs), nil
}

// RunLine returns a command line that would run an entry's check again, and
// the folder to run it in. The line is one simple command with nothing
// invisible in it, whatever the note says.
func (r *Result) RunLine(e *parser.Entry) (line, dir string, ok bool) {
	in := path.Clean(e.In.Text)
	if !e.Command || e.Attested || !r.View.IsDir(in) || strings.Contains(secret.Mask(e.Check.Text), secret.Redacted) {
		return "", "", false
	}
	dir = r.View.Path(in)
	args := []string{"handoff-ls", "run", "--note", relative(dir, r.Note.Path)}
	for _, input := range e.Inputs {
		args = append(args, "--inputs", relative(dir, r.View.Path(input.Text)))
	}
	if e.Env.Text != "" {
		args = append(args, "--env", e.Env.Text)
	}
	command, simple := shell.Split(e.Check.Text)
	if !simple {
		command = []string{"sh", "-c", e.Check.Text}
	}
	return shell.Join(append(append(args, "--"), command...)), dir, true
}
