package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/secret"
	"handoff-ls/internal/workspace"
)

const (
	defaultNote = "HANDOFF.md"
	archiveDir  = ".handoff/archive"
)

// NewOptions describe a note to make.
type NewOptions struct {
	Task            string // "" makes HANDOFF.md
	Objective, Next string
	Short           bool
	Supersedes      *workspace.Note
}

// Created says what New has written.
type Created struct {
	Path, Name string
	Archived   string // the new path of the superseded note
}

// New makes a managed note with its Source filled in. It never overwrites.
func New(v *workspace.View, opts NewOptions) (*Created, error) {
	if opts.Task != "" {
		opts.Task = strings.Join(strings.Fields(strings.TrimSuffix(opts.Task, ".md")), "-")
		if opts.Task != slug(opts.Task) || opts.Task == "" || secret.Mask(opts.Task) != opts.Task {
			return nil, fmt.Errorf("%q cannot name a task: use letters, digits, '-', '_' and '.'", opts.Task)
		}
	}
	old := opts.Supersedes
	home, name := placeOfNew(v, opts)
	n := v.Blank(filepath.Join(home, name))
	inPlace := old != nil && old.Name == n.Name
	draft := edit.Draft{Task: opts.Task, Objective: secret.Mask(opts.Objective), Next: secret.Mask(opts.Next), Short: opts.Short}
	exists := fmt.Errorf("%s already exists; name another task, or replace it with --supersedes %s", n.Name, n.Name)
	if _, err := disk.Lstat(home, name); err == nil && !inPlace {
		return nil, exists
	}
	if old != nil && old.Doc.Managed {
		draft.Task = cmp.Or(draft.Task, old.Doc.Front.Task.Text)
	}
	draft.Task = cmp.Or(draft.Task, taskOf(v, n))
	now, err := v.Snapshot(n, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot take a snapshot: %w", err)
	}

	created := &Created{Path: n.Path, Name: n.Name}
	if old == nil {
		if err := disk.Create(home, name, []byte(edit.Template(draft, now))); errors.Is(err, fs.ErrExist) {
			return nil, exists
		} else if err != nil {
			return nil, err
		}
		return created, nil
	}
	created.Archived, err = archive(context.Background(), v, old, "superseded", func(old *workspace.Note, archived string) error {
		draft.Supersedes, draft.Predecessor = archived, old.Doc
		text := []byte(secret.Mask(edit.Template(draft, now)))
		if inPlace {
			// The file keeps its encoding, which Windows tools know by this mark.
			if strings.HasPrefix(old.Doc.Text, "\ufeff") {
				return old.Write("\ufeff" + string(text))
			}
			return old.Write(string(text))
		}
		if err := disk.Create(home, name, text); err != nil {
			return err
		}
		copyMode(old.Path, n.Path)
		if err := old.Remove(); err != nil {
			return errors.Join(err, disk.Remove(home, name))
		}
		return nil
	})
	return created, err
}

// placeOfNew returns a new note's name, and the folder that the name is in.
func placeOfNew(v *workspace.View, opts NewOptions) (home, name string) {
	home = v.Root
	if opts.Supersedes != nil {
		home = homeOf(v, opts.Supersedes)
	}
	switch outside := home != v.Root; {
	case outside && opts.Task == "":
		return home, filepath.Base(opts.Supersedes.Path)
	case outside:
		return home, opts.Task + ".md"
	case opts.Task == "":
		return home, defaultNote
	}
	return home, ".handoff/" + opts.Task + ".md"
}

// homeOf returns the folder that holds a note's archive and its successor. A
// note that is kept out of the checkout stays out of it.
func homeOf(v *workspace.View, n *workspace.Note) string {
	if _, inside := v.Name(n.Path); inside {
		return v.Root
	}
	return filepath.Dir(n.Path)
}

// Template returns the text of a new note for a path.
func Template(v *workspace.View, path string) (string, error) {
	n := v.Blank(path)
	now, err := v.Snapshot(n, nil)
	if err != nil {
		return "", err
	}
	return edit.Template(edit.Draft{Task: taskOf(v, n)}, now), nil
}

// taskOf names a note's task after its file, or else the branch or the checkout.
func taskOf(v *workspace.View, n *workspace.Note) string {
	stem := strings.TrimSuffix(path.Base(n.Name), path.Ext(n.Name))
	switch {
	case path.Dir(n.Name) != "." && !strings.EqualFold(stem, "handoff"):
	case v.Branch() != "" && v.Branch() != v.DefaultBranch():
		stem = path.Base(v.Branch())
	default:
		stem = filepath.Base(v.Root)
	}
	return cmp.Or(slug(stem), "task")
}

// slug reduces text to what is safe in a file name.
func slug(s string) string {
	const maxBytes = 100
	words := strings.FieldsFunc(s, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("._-", c)
	})
	s = strings.Join(words, "-")
	return strings.Trim(strings.ToValidUTF8(s[:min(len(s), maxBytes)], ""), ".-")
}

// Close gives a note its final status and moves it to the archive. It returns
// the note as it was judged last, and its new path.
func Close(ctx context.Context, p Place, status string) (*Result, string, error) {
	v, n, err := p.Open(ctx)
	if err != nil {
		return nil, "", err
	}
	r := Check(v, n)
	archived, err := archive(ctx, v, n, status, func(n *workspace.Note, _ string) error { return n.Remove() })
	return r, archived, err
}

// archive copies a note to the archive with a new status, then calls retire to
// take the original away. If that fails, so does the copy. The note is whole in
// one place or both at every moment. It returns the path of the copy.
func archive(ctx context.Context, v *workspace.View, n *workspace.Note, status string, retire func(n *workspace.Note, archived string) error) (string, error) {
	if err := n.Editable(); err != nil {
		return "", err
	}
	if strings.Contains("/"+n.Name, "/"+archiveDir+"/") {
		return "", fmt.Errorf("%s is already archived", n.Name)
	}
	home := homeOf(v, n)
	if target, err := os.Readlink(n.Path); err == nil && home != v.Root {
		return "", fmt.Errorf("%s is a link, which would be left pointing at nothing; name %s instead", n.Name, target)
	}
	unlock, err := lockNotes(ctx, v)
	if err != nil {
		return "", err
	}
	defer unlock()
	if n, err = v.Read(n.Path); err != nil {
		return "", err
	}
	if i := slices.IndexFunc(v.Observe(n).Evidence, func(f diagnostics.EvidenceFact) bool { return f.Alive }); i >= 0 {
		return "", fmt.Errorf("%s is waiting for `%s`, which is still running", n.Name, n.Doc.Evidence[i].Check.Text)
	}

	now := time.Now()
	change := edit.New(n.Doc)
	change.SetStatus(status)
	change.Touch(now)
	data, err := n.Bytes(edit.Apply(n.Doc.Text, change.Edits()))
	if err != nil {
		return "", err
	}
	stem := now.UTC().Format(time.DateOnly) + "-" + cmp.Or(slug(n.Doc.Front.Task.Text), taskOf(v, n))
	name, err := firstFree(path.Join(archiveDir, stem), ".md", func(name string) error { return disk.Create(home, name, data) })
	if err != nil {
		return "", err
	}
	copyMode(n.Path, filepath.Join(home, name))
	if err := retire(n, name); err != nil {
		return "", errors.Join(err, disk.Remove(home, name))
	}
	return filepath.Join(home, name), nil
}

// copyMode keeps what is taken from a private note private.
func copyMode(from, to string) {
	if info, err := os.Stat(from); err == nil {
		_ = os.Chmod(to, info.Mode().Perm()) // not every file system has modes
	}
}

// firstFree calls create with stem+ext, stem-2+ext and so on, until a name is not taken.
func firstFree(stem, ext string, create func(name string) error) (string, error) {
	for name, i := stem+ext, 2; ; name, i = fmt.Sprintf("%s-%d%s", stem, i, ext), i+1 {
		if err := create(name); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}
