package workspace

import (
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"handoff-ls/internal/git"
)

// A View is one look at a checkout. It serves every note of that checkout and
// remembers its answers, so a note can be checked again at each keystroke. It
// is safe for concurrent use.
type View struct {
	Root      string
	Config    Config
	ConfigErr error // then Config is the default

	repo *git.Repo
	scan *git.Scan // nil if err is set
	err  error

	answers sync.Map // a question's key to its sync.OnceValue
	touched sync.Map // the names read outside the scan, to true
}

// key names a question put to a View.
type key struct{ kind, a, b string }

// remember answers a question once for the life of the view.
func remember[T any](v *View, k key, answer func() T) T {
	once, ok := v.answers.Load(k)
	if !ok {
		once, _ = v.answers.LoadOrStore(k, sync.OnceValue(answer))
	}
	return once.(func() T)()
}

// rememberOrFail is remember for a question that may have no answer.
func rememberOrFail[T any](v *View, k key, answer func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	r := remember(v, k, func() result {
		value, err := answer()
		return result{value, err}
	})
	return r.value, r.err
}

// Err says why the repository cannot be read, or that there is none.
func (v *View) Err() error { return v.err }

// HasRepository reports whether there is a repository, readable or not.
func (v *View) HasRepository() bool { return v.repo != nil }

// Branch returns the branch that is checked out, or "".
func (v *View) Branch() string {
	if v.scan == nil {
		return ""
	}
	return v.scan.Head.Branch
}

// DefaultBranch returns the branch that work is usually merged into, or "".
func (v *View) DefaultBranch() string {
	if v.scan == nil {
		return ""
	}
	return remember(v, key{kind: "default branch"}, v.repo.DefaultBranch)
}

// Path returns the absolute form of a name.
func (v *View) Path(name string) string { return filepath.Join(v.Root, filepath.FromSlash(name)) }

// Name returns the name of a path inside the checkout. Links are followed on
// the way to the checkout, but not within it.
func (v *View) Name(path string) (name string, ok bool) {
	if name, ok := nameIn(v.Root, path); ok {
		return name, true
	}
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if above, ok := nameIn(v.Root, resolved(filepath.Dir(dir))); ok {
			rest, _ := nameIn(filepath.Dir(dir), path)
			return nameIn(v.Root, filepath.Join(v.Root, above, rest))
		}
	}
	return ".", resolved(path) == v.Root
}

// Names yields the files at or under a name that are not ignored.
func (v *View) Names(prefix string) iter.Seq[string] {
	if v.scan == nil {
		return func(func(string) bool) {}
	}
	return v.scan.Paths(prefixOf(prefix))
}

// suspects yields the files that are not ignored and may be notes. Unless the
// configuration names some, the scan has picked them out already.
func (v *View) suspects() iter.Seq[string] {
	if len(v.Config.Notes) > 0 {
		return v.scan.Paths("")
	}
	return slices.Values(v.scan.Marked)
}

// prefixOf spells a name as the git package takes it: the root is "".
func prefixOf(name string) string {
	if name == "." {
		return ""
	}
	return name
}

// under reports whether a name is dir or lies below it.
func under(name, dir string) bool {
	return dir == "." || strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}

// touch notes that an answer depends on a file that the scan may not cover.
func (v *View) touch(name string) { v.touched.Store(name, true) }

// Dirs returns the folders in which a change can affect the answers given so
// far, some more than once. The server asks after every keystroke.
func (v *View) Dirs() []string {
	var dirs []string
	if v.scan != nil {
		for _, file := range v.scan.Outside() {
			if _, inside := nameIn(v.Root, file); inside || strings.HasPrefix(file, v.repo.CommonDir) {
				dirs = appendFolder(dirs, filepath.Dir(file))
			}
		}
	}
	seen := map[string]bool{".": true}
	v.touched.Range(func(name, _ any) bool {
		for dir := path.Dir(name.(string)); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			dirs = appendFolder(dirs, v.Path(dir))
		}
		return true
	})
	slices.Sort(dirs)
	return slices.Concat(remember(v, key{kind: "folders"}, v.scannedDirs), slices.Compact(dirs))
}

func (v *View) scannedDirs() []string {
	dirs := []string{v.Root}
	if v.scan != nil {
		for _, name := range v.scan.Dirs() {
			dirs = append(dirs, v.Path(name))
		}
	}
	return dirs
}

func appendFolder(dirs []string, dir string) []string {
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		return append(dirs, dir)
	}
	return dirs
}

// matters reports whether a change to a name, after which the checkout looks
// like next, can affect a note. Ignored files and swap files cannot.
func (v *View) matters(name string, next *View) bool {
	if _, touched := v.touched.Load(name); touched || v.scan == nil || next.scan == nil || v.scan.Head != next.scan.Head {
		return true
	}
	if info, err := os.Lstat(v.Path(name)); err == nil && info.IsDir() || isMarkdown(name) || isRecord(name) {
		return true
	}
	if strings.HasPrefix(path.Base(name), ".git") || strings.Contains(name, "/.git/") || under(name, notesDir) ||
		!slices.Equal(v.scan.DirtyNested, next.scan.DirtyNested) || !slices.Equal(v.scan.Unreadable, next.scan.Unreadable) {
		return true
	}
	below := false
	v.touched.Range(func(other, _ any) bool {
		below = under(other.(string), name) || strings.HasSuffix(other.(string), "/*") && under(name, path.Dir(other.(string)))
		return !below
	})
	if below || leftOut(name) {
		return below
	}
	for range v.scan.Paths(name) {
		return true
	}
	for range next.scan.Paths(name) {
		return true
	}
	return false
}
