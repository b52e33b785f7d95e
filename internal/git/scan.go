package git

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
)

// A Scan is the working tree at one moment, as git add -A would store it.
// It is immutable and safe for concurrent use. All its lists are sorted.
type Scan struct {
	Head Head
	// Dirty holds every path whose entry on disk differs from HEAD's, whatever
	// is staged or assumed unchanged. Options.LeftOut does not apply.
	Dirty []Dirty
	// Unreadable holds the paths whose stored form cannot be told; a folder's
	// ends in a slash. What the index says of them stands in. If any is not
	// left out, Content is not to be trusted.
	Unreadable []Gap
	// DirtyNested holds the submodules and nested repositories that cannot be
	// read, or have uncommitted changes to files that are not left out.
	DirtyNested []string
	// Ignored holds the top-most ignored files and folders; a folder's path ends
	// in a slash. See Options.ListIgnored.
	Ignored []string
	// Marked holds those of [Scan.Paths] that Options.Mark picks.
	Marked []string

	repo     *Repo
	settings *settings
	outer    *outerRules
	staged   *staged
	root     *folder
	headTree string
	nested   []nested
}

// Dirty is a difference between HEAD (From) and the disk (To).
type Dirty struct {
	Change
	State string // "modified", "added" (in the index, not in HEAD), "deleted" or "untracked"
}

// A Gap is a path that could not be read, and why.
type Gap struct{ Path, Reason string }

// Scan reads the working tree.
func (r *Repo) Scan(ctx context.Context) (*Scan, error) { return r.Rescan(ctx, nil, nil) }

// Rescan is Scan for a caller who knows that, in the working tree, only some
// files or folders have changed since prev. It notices by itself a change to
// HEAD, the index, the configuration or any other of [Scan.Outside].
func (r *Repo) Rescan(ctx context.Context, prev *Scan, paths []string) (*Scan, error) {
	if prev != nil && prev.repo != r {
		prev = nil
	}
	return within(r, func(s *session) (*Scan, error) {
		scan, err := s.beginScan(prev)
		if err != nil {
			return nil, err
		}
		if prev != nil && (!slices.Equal(prev.settings.config, s.config) || prev.outer.texts != scan.outer.texts) {
			prev = nil
		}
		if scan.root, err = newWalk(ctx, s, scan).run(prev, paths); err != nil {
			return nil, err
		}
		scan.gather(scan.root)
		slices.Sort(scan.Marked)
		slices.Sort(scan.DirtyNested)
		slices.SortFunc(scan.Unreadable, func(a, b Gap) int { return cmp.Compare(a.Path, b.Path) })
		if err := scan.findDirty(s, prev); err != nil {
			return nil, err
		}
		return scan, nil
	})
}

// beginScan reads all that a scan depends on outside the tree, or takes it from prev.
func (s *session) beginScan(prev *Scan) (scan *Scan, err error) {
	if s.noTree != nil {
		return nil, s.noTree
	}
	scan = &Scan{repo: s.repo, settings: s.settings}
	if scan.Head, err = s.head(); err != nil {
		return nil, err
	}
	if scan.Head.Commit != "" {
		c, err := s.commit(scan.Head.Commit)
		if err != nil {
			return nil, err
		}
		scan.headTree = c.tree
	}
	if prev != nil && prev.settings == s.settings && prev.outer.inputs.Unchanged() {
		scan.outer = prev.outer
	} else if scan.outer, err = s.readOuterRules(); err != nil {
		return nil, err
	}
	if prev != nil && prev.staged.inputs.Unchanged() {
		scan.staged = prev.staged
	} else if scan.staged, err = s.readIndex(); err != nil {
		return nil, err
	}
	return scan, nil
}

// gather collects what the walk noted in f and beneath it.
func (s *Scan) gather(f *folder) {
	s.Unreadable, s.nested = append(s.Unreadable, f.gaps...), append(s.nested, f.nested...)
	s.Marked = append(s.Marked, f.marked...)
	for _, n := range f.nested {
		if n.dirty {
			s.DirtyNested = append(s.DirtyNested, n.path)
		}
	}
	ignored := f.ignored
	for i := range f.items {
		if sub := f.items[i].folder; sub != nil && sub.noted > 0 {
			before, _ := slices.BinarySearch(ignored, sub.dir)
			s.Ignored, ignored = append(s.Ignored, ignored[:before]...), ignored[before:]
			s.gather(sub)
		}
	}
	s.Ignored = append(s.Ignored, ignored...)
}

func (s *Scan) findDirty(session *session, prev *Scan) error {
	d := differ{session: session}
	if prev != nil && prev.headTree == s.headTree {
		d.known = prev.changesIn
	}
	changes, err := s.diff(d, item{id: s.headTree, mode: treeMode})
	for _, c := range changes {
		state := "untracked"
		switch {
		case c.To.Mode == 0:
			state = "deleted"
		case c.From.Mode != 0:
			state = "modified"
		case s.staged.entries.Find(c.Path) != nil:
			state = "added"
		}
		s.Dirty = append(s.Dirty, Dirty{c, state})
	}
	return err
}

// changesIn returns the changes since HEAD beneath f, if f is part of this scan.
func (s *Scan) changesIn(f *folder) (changes []Change, ok bool) {
	if s.root.descend(f.dir) != f {
		return nil, false
	}
	i, _ := slices.BinarySearchFunc(s.Dirty, f.dir, func(d Dirty, dir string) int { return cmp.Compare(d.Path, dir) })
	for ; i < len(s.Dirty) && strings.HasPrefix(s.Dirty[i].Path, f.dir); i++ {
		changes = append(changes, s.Dirty[i].Change)
	}
	return changes, true
}

func (s *Scan) diff(d differ, from item) ([]Change, error) {
	if err := d.trees(from, item{id: s.root.id, mode: treeMode, folder: s.root}); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(d.changes, func(c Change) bool { return s.isWorktree(c.Path) }), nil
}

// isWorktree reports whether path is a linked worktree, which git add -A may
// well have committed as if it were a submodule.
func (s *Scan) isWorktree(path string) bool {
	return slices.ContainsFunc(s.nested, func(n nested) bool { return n.worktree && n.path == path })
}

// Since returns the changes from a commit to the working tree, sorted by path.
// A commit of "" is the empty tree. Options.LeftOut does not apply.
func (s *Scan) Since(commit string) ([]Change, error) {
	if commit == s.Head.Commit {
		changes, _ := s.changesIn(s.root)
		return changes, nil
	}
	return within(s.repo, func(session *session) ([]Change, error) {
		tree, err := session.treeOf(commit)
		if err != nil {
			return nil, err
		}
		return s.diff(differ{session: session}, tree)
	})
}

// Dirs returns every folder that the scan entered, those of nested repositories
// too: what a watcher must watch. The root is "".
func (s *Scan) Dirs() []string {
	dirs := s.root.appendDirs(nil, "")
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// Outside returns the absolute paths of the files, other than the tree's own,
// that the scan depends on. Some may not exist.
func (s *Scan) Outside() []string {
	r := s.repo
	paths := slices.Concat(s.settings.inputs.Paths, s.outer.inputs.Paths, s.staged.inputs.Paths,
		[]string{r.refPath("HEAD"), filepath.Join(r.CommonDir, "packed-refs")})
	if s.Head.Branch != "" {
		paths = append(paths, r.refPath("refs/heads/"+s.Head.Branch))
	}
	for _, n := range s.nested {
		if n.scan != nil {
			paths = append(paths, n.scan.Outside()...)
		} else if n.repo != nil && !n.worktree {
			paths = append(paths, n.repo.refPath("HEAD"))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
