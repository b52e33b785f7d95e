// Package workspace finds the notes of a checkout, observes what they record,
// and writes them back. It knows nothing of LSP or of rendering.
//
// A path is absolute. A name is slash-separated and relative to the root.
package workspace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"handoff-ls/internal/git"
	"handoff-ls/parser"
)

// Options are fixed for the life of a Checkout.
type Options struct {
	NoGitProgram bool // never start git, even for a repository that only it can read
}

// A Checkout is a working tree, or a folder with no repository. It is safe
// for concurrent use.
type Checkout struct {
	Root string
	opts Options

	mu   sync.Mutex
	repo *git.Repo // nil while there is none
}

// Open returns the checkout at root, which comes from [RootOf] or [Locate].
func Open(root string, opts Options) *Checkout {
	opts.NoGitProgram = opts.NoGitProgram || !slices.Contains([]string{"", "0"}, os.Getenv("HANDOFF_NO_GIT_PROGRAM"))
	return &Checkout{Root: root, opts: opts}
}

// repository returns the repository as it is now: one may have been made or
// removed since the last call.
func (c *Checkout) repository() (*git.Repo, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	root, err := git.Root(c.Root)
	if err == nil && root != c.Root {
		err = git.ErrNoRepository
	}
	if err != nil {
		c.repo = nil
		return nil, err
	}
	if c.repo == nil {
		c.repo, err = git.Open(c.Root, git.Options{NoProgram: c.opts.NoGitProgram, LeftOut: leftOut, Mark: suggestsNote, ListIgnored: hasNoteType})
	}
	return c.repo, err
}

// hasNoteType reports whether a file is of a type that discovery considers.
func hasNoteType(name string) bool { return isMarkdown(name) || isRecord(name) }

// suggestsNote reports whether discovery may want a file, short of any configuration.
func suggestsNote(name string) bool { return hasNoteType(name) && kindByName(name) != ordinary }

// Close drops the checkout's caches.
func (c *Checkout) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.repo == nil {
		return nil
	}
	return c.repo.Close()
}

// GitDirs returns the folders that hold HEAD, the index and the refs.
func (c *Checkout) GitDirs() []string {
	repo, err := c.repository()
	if err != nil {
		return nil
	}
	return slices.Compact([]string{repo.GitDir, repo.CommonDir})
}

// Look scans the checkout.
func (c *Checkout) Look(ctx context.Context) *View {
	return c.look(func(repo *git.Repo) (*git.Scan, error) { return repo.Scan(ctx) })
}

// Update is Look for a caller who knows that only these files and folders, or
// git's own state, have changed since prev. It returns prev if no note can
// be affected.
func (c *Checkout) Update(ctx context.Context, prev *View, paths []string) *View {
	var names []string
	for _, path := range paths {
		if name, ok := nameIn(c.Root, path); ok && name != ".git" && !strings.HasPrefix(name, ".git/") {
			names = append(names, prefixOf(name))
		}
	}
	v := c.look(func(repo *git.Repo) (*git.Scan, error) {
		if prev.scan == nil || prev.repo != repo {
			return repo.Scan(ctx)
		}
		return repo.Rescan(ctx, prev.scan, names)
	})
	if len(names) > 0 && len(names) == len(paths) && !slices.ContainsFunc(names, func(name string) bool { return prev.matters(name, v) }) {
		return prev
	}
	return v
}

func (c *Checkout) look(scan func(*git.Repo) (*git.Scan, error)) *View {
	v := &View{Root: c.Root}
	v.Config, v.ConfigErr = readConfig(c.Root)
	v.touch(configName)
	if v.repo, v.err = c.repository(); v.err == nil {
		v.scan, v.err = scan(v.repo)
	}
	if errors.Is(v.err, git.ErrNoRepository) {
		v.err = &noRepositoryError{c.Root}
	}
	return v
}

type noRepositoryError struct{ root string }

func (e *noRepositoryError) Error() string { return e.root + " is not in a git repository" }

// RootOf returns the top of the checkout that holds dir, or else dir.
func RootOf(dir string) string {
	if root, err := git.Root(dir); err == nil {
		return root
	}
	return resolved(dir)
}

// Locate returns the root that a note is checked against: the checkout that
// holds it, else the one that it names, else that of the fallback folder.
func Locate(path, text, fallback string) string {
	if root, ok := Holder(path); ok {
		return root
	}
	doc := parser.Parse(text, parser.Options{Record: isRecord(path)})
	if root, ok := checkoutAt(doc.Source.Worktree.Text); ok {
		return root
	}
	dir := resolved(filepath.Dir(path))
	if fallback != "" {
		if root, ok := checkoutAt(fallback); ok {
			return root
		}
		if _, inside := nameIn(resolved(fallback), dir); inside {
			return resolved(fallback)
		}
	}
	if filepath.Base(dir) == notesDir {
		return filepath.Dir(dir)
	}
	return dir
}

// Holder returns the checkout that a file lies in. If the way to the file
// leaves a checkout through a link, it is still that checkout's file, so that
// the link is not followed.
func Holder(path string) (root string, ok bool) {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if root, err := git.Root(dir); err == nil {
			return root, true
		}
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
}

// checkoutAt returns the checkout that holds a folder named in a note.
func checkoutAt(dir string) (root string, ok bool) {
	if rest, found := strings.CutPrefix(dir, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			dir = filepath.Join(home, rest)
		}
	}
	if !isLocalPath(dir) {
		return "", false
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", false
	}
	root, err := git.Root(dir)
	return root, err == nil
}

// isLocalPath reports whether a path from a note is absolute and on this
// machine. On Windows, to look at //host/share is to open a connection.
func isLocalPath(path string) bool {
	return filepath.IsAbs(path) && !strings.HasPrefix(filepath.ToSlash(path), "//")
}

// resolved follows the links of as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(resolved(dir), filepath.Base(path))
	}
	return path
}

// nameIn returns a path's name under root, which is "." for root itself.
func nameIn(root, path string) (name string, ok bool) {
	rel, err := filepath.Rel(root, path)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}
