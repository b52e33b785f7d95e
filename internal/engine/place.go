package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/internal/workspace"
)

// A Place says where a command was given. Relative paths start from Dir.
type Place struct {
	Dir  string // the working folder; absolute
	Repo string // the checkout, if the user named one
	Note string // the note, if the user named one
}

// ErrNoNote is the cause when an operation needs a note and there is none.
var ErrNoNote = errors.New("no active handoff note")

// Look observes the checkout of the place.
func (p Place) Look(ctx context.Context) (*workspace.View, error) {
	root, err := p.Root()
	if err != nil {
		return nil, err
	}
	return look(ctx, root)
}

// Root returns the top of the place's checkout, without observing it.
func (p Place) Root() (string, error) {
	start, err := p.start()
	if err != nil {
		return "", err
	}
	return workspace.RootOf(start), nil
}

func look(ctx context.Context, root string) (*workspace.View, error) {
	v := workspace.Open(root, workspace.Options{}).Look(ctx)
	return v, v.ConfigErr
}

// start returns the folder from which the checkout is found.
func (p Place) start() (string, error) {
	if p.Repo == "" {
		return p.Dir, nil
	}
	dir := join(p.Dir, p.Repo)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("--repo %s: no such folder", p.Repo)
	}
	return dir, nil
}

// InRepository reports whether the place has a repository.
func (p Place) InRepository() bool {
	start, _ := p.start() // "" is in none
	_, ok := workspace.Holder(filepath.Join(start, defaultNote))
	return ok
}

// Open observes the checkout and reads the one note that a command is about:
// the named one, else the only active one, else the only one for this branch.
func (p Place) Open(ctx context.Context) (*workspace.View, *workspace.Note, error) {
	if p.Note != "" {
		return p.openNamed(ctx, p.Note, map[string]*workspace.View{})
	}
	v, err := p.Look(ctx)
	if err != nil {
		return nil, nil, err
	}
	n, err := Select(v)
	return v, n, err
}

// Select returns the only active note, else the only one for this branch.
func Select(v *workspace.View) (*workspace.Note, error) {
	notes := v.Notes(false)
	if len(notes) == 0 {
		return nil, fmt.Errorf("%w in %s; make one with `handoff-ls new`, or name one with --note", ErrNoNote, v.Root)
	}
	here := slices.DeleteFunc(slices.Clone(notes), func(n *workspace.Note) bool {
		return len(notes) > 1 && (v.Branch() == "" || n.Doc.Source.Branch.Text != v.Branch())
	})
	if len(here) == 1 {
		return here[0], nil
	}
	var names []string
	for _, n := range notes {
		names = append(names, n.Name)
	}
	return nil, fmt.Errorf("%d notes are active; choose one with --note: %s", len(notes), strings.Join(names, ", "))
}

// openNamed reads a note that the user named. Notes of one checkout share a view.
func (p Place) openNamed(ctx context.Context, name string, views map[string]*workspace.View) (*workspace.View, *workspace.Note, error) {
	path, info, err := p.find(name)
	if err != nil {
		return nil, nil, err
	}
	if info.IsDir() {
		return nil, nil, fmt.Errorf("%s is a folder, not a note", name)
	}
	root, err := p.rootFor(path)
	if err != nil {
		return nil, nil, err
	}
	v, err := viewOf(ctx, root, views)
	if err != nil {
		return nil, nil, err
	}
	n, err := v.Read(path)
	return v, n, err
}

// rootFor returns the root that the note at path is checked against.
func (p Place) rootFor(path string) (string, error) {
	start, _ := p.start() // find has checked it
	holder, held := workspace.Holder(path)
	switch {
	case p.Repo == "" && held:
		return holder, nil
	case p.Repo == "":
		text, _ := workspace.ReadNote(path) // reading it in its view reports the error
		return workspace.Locate(path, text, start), nil
	case !held:
		return workspace.RootOf(start), nil
	}
	return holder, p.admit(path, holder)
}

// admit refuses a path whose root is not the one that --repo names: a verdict
// on it would be taken for one on the checkout that was asked for.
func (p Place) admit(path, root string) error {
	if p.Repo == "" {
		return nil
	}
	asked, err := p.Root()
	if err != nil || root == asked {
		return err
	}
	if rel, err := filepath.Rel(asked, root); err == nil && filepath.IsLocal(rel) && !p.InRepository() {
		return nil // a folder of checkouts
	}
	if !(Place{Dir: root}).InRepository() {
		return fmt.Errorf("%s is a folder outside --repo %s; name the notes in it to check them against that checkout", path, p.Repo)
	}
	return fmt.Errorf("%s belongs to %s, not to --repo %s; drop --repo, or name a note that is there or in no checkout", path, root, p.Repo)
}

func viewOf(ctx context.Context, root string, views map[string]*workspace.View) (v *workspace.View, err error) {
	if views[root] == nil {
		views[root], err = look(ctx, root)
	}
	return views[root], err
}

// find looks for a named file in the working folder, then under --repo.
func (p Place) find(name string) (string, fs.FileInfo, error) {
	start, err := p.start()
	if err != nil {
		return "", nil, err
	}
	for _, dir := range [...]string{p.Dir, start} {
		path := join(dir, name)
		info, err := os.Stat(path)
		if err == nil {
			return path, info, nil
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
			return "", nil, fmt.Errorf("%s: %w", name, pathErr.Err)
		}
	}
	return "", nil, fmt.Errorf("%s: no such file", name)
}

// workDir returns the name of the folder that a command works in: the
// working folder if that is inside the checkout, else --repo or the root.
func (p Place) workDir(v *workspace.View) string {
	start, _ := p.start() // Look has checked it
	for _, dir := range [...]string{p.Dir, start} {
		if name, ok := v.Name(dir); ok {
			return name
		}
	}
	return "."
}

// names turns paths on a command line into names in the checkout.
func (p Place) names(v *workspace.View, paths []string) ([]string, error) {
	var names []string
	for _, path := range paths {
		name, ok := v.Name(join(v.Path(p.workDir(v)), path))
		if !ok {
			return nil, fmt.Errorf("%s is outside the checkout %s", path, v.Root)
		}
		names = append(names, name)
	}
	return names, nil
}

func join(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// relative spells path from dir so that it cannot be taken for a flag.
func relative(dir, path string) string {
	rel, err := filepath.Rel(dir, path)
	if err != nil || strings.HasPrefix(rel, "-") {
		return path
	}
	return filepath.ToSlash(rel)
}
