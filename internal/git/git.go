// Package git reads a repository: HEAD, history, trees, and what the working
// tree would be if it were committed. It writes nothing and takes no lock.
//
// IDs are lower-case hex strings. Paths are slash-separated and relative to
// the top of the working tree. An error other than the ones declared here means
// "cannot tell", and its text names the cause.
package git

import (
	"errors"
	"sync"

	"handoff-ls/internal/git/odb"
)

// Errors that are answers, for use with [errors.Is].
var (
	ErrNoRepository = errors.New("not in a git repository")
	ErrNotFound     = errors.New("not found in this repository")
	ErrAmbiguous    = errors.New("matches more than one commit")
	ErrTooLarge     = odb.ErrTooLarge
)

// Options are fixed for the life of a Repo.
type Options struct {
	NoProgram bool                   // never start the git program
	LeftOut   func(path string) bool // files left out of Content; cheap, pure, and may be nil
	// Mark, if set, picks the files of Scan.Marked. It must be pure. It runs in
	// parallel, and in a Rescan only for the folders that are visited.
	Mark func(path string) bool
	// ListIgnored, if set, picks by base name the files worth listing in
	// Scan.Ignored. It must be cheap and pure, and not keep the name.
	ListIgnored func(name string) bool

	onlyProgram bool // use the git program wherever possible, to test that back end
}

// A Repo is one working tree and its repository. It is safe for concurrent use.
// Between calls it holds no open file and no process, so gc, fetch and rebase
// cannot pull anything from under it.
type Repo struct {
	Root      string // the top of the working tree
	GitDir    string // where its HEAD and index are
	CommonDir string // where objects and refs are; differs from GitDir in a linked worktree

	opts    Options
	broken  error // why GitDir cannot be found
	packed  packedRefs
	objects objectCache
	hashes  hashCache

	mu       sync.Mutex
	settings *settings // the last that were loaded
}

// Open returns the repository whose working tree holds dir. It succeeds even if
// that repository cannot be read: then its methods return the cause.
func Open(dir string, opts Options) (*Repo, error) {
	root, err := Root(dir)
	if err != nil {
		return nil, err
	}
	return openAt(root, opts), nil
}

func openAt(root string, opts Options) *Repo {
	if opts.LeftOut == nil {
		opts.LeftOut = func(string) bool { return false }
	}
	r := &Repo{Root: root, opts: opts}
	r.GitDir, r.CommonDir, r.broken = gitDirs(root)
	return r
}

// Close drops the repository's caches.
func (r *Repo) Close() error {
	r.objects.clear()
	r.hashes.clear()
	return nil
}

// A Mode is git's type and permission of a file. Zero means absent.
type Mode uint32

// The modes of an Entry.
const (
	Regular    Mode = 0o100644
	Executable Mode = 0o100755
	Symlink    Mode = 0o120000
	Gitlink    Mode = 0o160000 // a submodule or nested repository; the ID is its commit

	treeMode Mode = 0o040000
)

// canonical reduces the permissions that old versions of git stored to the two it knows now.
func canonical(mode uint32) Mode {
	const typeBits = 0o170000
	switch {
	case mode&typeBits != uint32(Regular)&typeBits:
		return Mode(mode & typeBits)
	case mode&0o100 != 0:
		return Executable
	}
	return Regular
}

// An Entry is a file as git stores it. The zero Entry is an absent file.
type Entry struct {
	Mode Mode
	ID   string
}

// A Change is a path whose entry differs between two trees.
type Change struct {
	Path     string
	From, To Entry
}
