package git

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/internal/git/disk"
)

// A refStore is one of the ways to read refs. Names are full and valid.
type refStore interface {
	// resolve follows symbolic refs. It returns the last name, and the hex ID
	// that this holds, which is "" if there is no such ref.
	resolve(name string) (last, id string, err error)
	// target returns what a symbolic ref points to, or "" for any other name.
	target(name string) (string, error)
	// list returns the hex IDs of the refs in a folder, by the rest of their names.
	list(prefix string) (map[string]string, error)
}

// Head says what is checked out.
type Head struct {
	Branch string // short name; "" if detached
	Commit string // "" if unborn
}

// Head reads HEAD.
func (r *Repo) Head() (Head, error) {
	s, err := r.current()
	if err != nil {
		return Head{}, err
	}
	return s.head()
}

func (s *settings) head() (Head, error) {
	last, id, err := s.refs.resolve("HEAD")
	switch {
	case err != nil:
		return Head{}, err
	case last == "HEAD" && id == "":
		return Head{}, errors.New("the repository is damaged: HEAD is missing")
	case id != "" && len(id) != 2*s.hash.Size():
		return Head{}, fmt.Errorf("the repository is damaged: %s holds an ID of the wrong length", last)
	}
	return Head{Branch: shortBranch(last), Commit: id}, nil
}

func shortBranch(ref string) string {
	if ref == "HEAD" {
		return ""
	}
	return strings.TrimPrefix(ref, "refs/heads/")
}

// Operation returns what is under way: "merge", "rebase", "cherry-pick",
// "revert", "am", "bisect", or "".
func (r *Repo) Operation() string {
	for _, sign := range [...]struct{ file, operation string }{
		{"rebase-apply/applying", "am"}, {"rebase-apply", "rebase"}, {"rebase-merge", "rebase"}, {"MERGE_HEAD", "merge"},
	} {
		if _, err := disk.Lstat(filepath.Join(r.GitDir, sign.file)); err == nil {
			return sign.operation
		}
	}
	// Between the commits of a series, only the list of those to come remains.
	todo, _, _ := disk.Read(filepath.Join(r.GitDir, "sequencer", "todo"), maxRefFile)
	switch {
	case strings.HasPrefix(todo, "pick ") || r.hasRef("CHERRY_PICK_HEAD"):
		return "cherry-pick"
	case strings.HasPrefix(todo, "revert ") || r.hasRef("REVERT_HEAD"):
		return "revert"
	}
	if _, err := disk.Lstat(filepath.Join(r.GitDir, "BISECT_LOG")); err == nil {
		return "bisect"
	}
	return ""
}

func (r *Repo) hasRef(name string) bool {
	s, err := r.current()
	if err != nil {
		return false
	}
	_, id, _ := s.refs.resolve(name)
	return id != ""
}

// Ref returns the commit of a full name such as refs/heads/main. A name that
// git would not accept is ErrNotFound.
func (r *Repo) Ref(name string) (string, error) {
	return within(r, func(s *session) (string, error) {
		id := ""
		if validRef(name) {
			var err error
			if _, id, err = s.refs.resolve(name); err != nil {
				return "", err
			}
		}
		if id == "" {
			return "", fmt.Errorf("ref %q: %w", name, ErrNotFound)
		}
		if strings.HasPrefix(name, "refs/heads/") || strings.HasPrefix(name, "refs/remotes/") {
			return id, nil
		}
		return s.peel(id)
	})
}

// validRef applies the rules of git check-ref-format to a name under refs/.
func validRef(name string) bool {
	const maxName, maxPart = 1024, 255
	forbidden := func(c rune) bool { return c <= ' ' || c == 0x7f || strings.ContainsRune(`~^:?*[\`, c) }
	if !strings.HasPrefix(name, "refs/") || len(name) > maxName || strings.HasSuffix(name, ".") ||
		strings.Contains(name, "..") || strings.Contains(name, "@{") || strings.ContainsFunc(name, forbidden) {
		return false
	}
	for part := range strings.SplitSeq(name, "/") {
		if part == "" || len(part) > maxPart || part[0] == '.' || strings.HasSuffix(part, ".lock") {
			return false
		}
	}
	return true
}

// DefaultBranch returns the branch that origin/HEAD names, else the first of
// main, master and trunk that exists here or on origin, else "".
func (r *Repo) DefaultBranch() string {
	const origin = "refs/remotes/origin/"
	s, err := r.current()
	if err != nil {
		return ""
	}
	if target, _ := s.refs.target(origin + "HEAD"); strings.HasPrefix(target, origin) {
		return target[len(origin):]
	}
	for _, prefix := range [...]string{"refs/heads/", origin} {
		for _, name := range [...]string{"main", "master", "trunk"} {
			if r.hasRef(prefix + name) {
				return name
			}
		}
	}
	return ""
}

// Remotes returns the names of the remotes: origin first, the rest sorted.
func (r *Repo) Remotes() []string {
	s, err := r.current()
	if err != nil {
		return nil
	}
	names := s.config.Subsections("remote", "url")
	slices.Sort(names)
	if i := slices.Index(names, "origin"); i > 0 {
		names = slices.Insert(slices.Delete(names, i, i+1), 0, "origin")
	}
	return names
}
