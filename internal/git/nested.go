package git

import (
	"os"
	"slices"
	"strings"

	"handoff-ls/internal/git/index"
)

// nested is a folder that has, or ought to have, a repository of its own.
type nested struct {
	path     string
	repo     *Repo // nil if the folder has no .git
	scan     *Scan // nil if it was not, or could not be, read
	head     string
	dirty    bool
	worktree bool // it belongs to the outer repository
}

// submodule adds a folder that the index has as a commit.
func (v *visitor) submodule(e *index.Entry) {
	n := nested{path: strings.Clone(e.Path)}
	if hasRepository(v.repo.abs(n.path)) {
		v.inspect(&n)
	} else {
		n.dirty = v.holdsStrayFiles(n.path)
	}
	v.job.folder.nested = append(v.job.folder.nested, n)
	if n.head != "" {
		v.add(n.path, Gitlink, n.head)
	} else if !n.worktree {
		v.standIn(e)
	}
}

// nestedRepository adds an untracked folder if it is a repository, and reports whether it is.
func (v *visitor) nestedRepository(path string) bool {
	if !exists(v.repo.abs(path + "/.git")) {
		return false
	}
	n := nested{path: path}
	v.inspect(&n)
	// Git adds the files beside a .git that leads nowhere. The folder stays on
	// the list all the same, as it may be a clone that has only just begun.
	isRepository := n.worktree || n.repo.broken == nil && hasRepository(n.repo.Root)
	n.dirty = n.dirty && isRepository
	v.job.folder.nested = append(v.job.folder.nested, n)
	if n.head != "" {
		v.add(path, Gitlink, n.head)
	}
	return isRepository
}

// inspect opens and scans a nested repository.
func (v *visitor) inspect(n *nested) {
	opts, prefix, leftOut := v.repo.opts, n.path+"/", v.repo.opts.LeftOut
	opts.LeftOut, opts.Mark = func(path string) bool { return leftOut(prefix + path) }, nil
	n.repo = openAt(v.repo.abs(n.path), opts)
	if n.worktree = v.repo.ownsWorktree(n.repo, n.path); n.worktree {
		return
	}
	var prev *Scan
	var paths []string
	if old := v.previousScan(n); old != nil {
		n.repo, prev = old.repo, old
		depth := strings.Count(prefix, "/")
		for _, path := range v.paths {
			if strings.HasPrefix(v.key(path), v.key(prefix)) {
				paths = append(paths, strings.SplitN(path, "/", depth+1)[depth])
			}
		}
	}
	scan, err := n.repo.Rescan(v.ctx, prev, paths)
	if err != nil {
		head, _ := n.repo.Head() // it may be only the index that is damaged
		n.head, n.dirty = toRaw(head.Commit), true
		return
	}
	n.scan, n.head = scan, toRaw(scan.Head.Commit)
	n.dirty = len(scan.DirtyNested) > 0 ||
		slices.ContainsFunc(scan.Dirty, func(d Dirty) bool { return !opts.LeftOut(d.Path) }) ||
		slices.ContainsFunc(scan.Unreadable, func(g Gap) bool { return !opts.LeftOut(g.Path) })
}

// previousScan returns the last scan of the same repository, if a Rescan may build on it.
func (v *visitor) previousScan(n *nested) *Scan {
	if v.job.prev == nil || v.changed[v.key(n.path)] == everything || n.repo.broken != nil {
		return nil
	}
	for _, old := range v.job.prev.nested {
		if old.path == n.path && old.scan != nil && old.repo.GitDir == n.repo.GitDir && old.repo.CommonDir == n.repo.CommonDir {
			return old.scan
		}
	}
	return nil
}

// holdsStrayFiles reports whether a submodule that is not checked out has
// something in it. Git never looks there, so Content cannot vouch for it.
func (v *visitor) holdsStrayFiles(path string) bool {
	files, err := os.ReadDir(v.repo.abs(path))
	rules := folderRules{walk: v.walk, parent: &v.job.rules, dir: path + "/"}
	return err != nil || slices.ContainsFunc(files, func(file os.DirEntry) bool {
		ignored, _ := rules.ignores(rules.dir+file.Name(), file.IsDir())
		return !ignored && !v.repo.opts.LeftOut(rules.dir+file.Name())
	})
}
