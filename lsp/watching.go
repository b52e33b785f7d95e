package lsp

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/internal/watch"
	"handoff-ls/internal/workspace"
)

// follow sees to it that a change in what a check has read is noticed.
func (c *checkout) follow(a *analysis) {
	c.rewatching.start()
	if slices.ContainsFunc(a.Obs.Evidence, func(e diagnostics.EvidenceFact) bool { return e.Alive }) {
		c.reminding.start()
	}
}

// remind looks again at a run that is alive: its lock goes without a file
// event if it is killed.
func (c *checkout) remind() {
	if sleep(c.ctx, time.Second) {
		c.watcher.Report(watch.Change{Paths: []string{filepath.Join(c.root, disk.LocalDir)}})
	}
}

// rewatch brings the watches in line with what the checks have read.
func (c *checkout) rewatch() {
	// The pause keeps this off the path from a keystroke to its diagnostics.
	if !sleep(c.ctx, 50*time.Millisecond) {
		return
	}
	// A note not yet checked against the latest view still needs what it read
	// through the one before.
	latest, analyses := c.inUse()
	if latest == nil {
		return // the look failed; what is watched will prompt another
	}
	views, key := map[*workspace.View]bool{latest: true}, map[string]bool{c.root: true}
	for _, a := range analyses {
		views[a.View] = true
		key[filepath.Dir(a.Note.Path)] = true
		for _, fact := range a.Obs.Files {
			if len(fact.Paths) == 1 && !fact.Outside {
				key[filepath.Dir(a.View.Path(fact.Paths[0]))] = true
			}
		}
	}
	set := watch.Set{Git: c.source.GitDirs(), Key: slices.Sorted(maps.Keys(key))}
	for view := range views {
		set.Tree = append(set.Tree, view.Dirs()...)
	}
	if len(set.Git) == 0 {
		if latest.HasRepository() {
			c.watcher.Report(watch.Change{All: true}) // it may have gone before it was watched
		}
		set.Git = []string{filepath.Join(c.root, ".git")} // "git init" may be under way
		c.awaitingGit.start()
	}
	c.watcher.Watch(set)
}

// inUse returns the latest view and the last analysis of each note.
func (c *checkout) inUse() (latest *workspace.View, all []*analysis) {
	s := c.s
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.documents {
		if d.checkout == c && d.analysis != nil && d.analysis.View.Root == c.root {
			all = append(all, d.analysis)
		}
	}
	for _, n := range s.closed {
		if n.checkout == c && n.analysis != nil {
			all = append(all, n.analysis)
		}
	}
	return c.view, all
}

// awaitGit notices what no event of a folder without a repository tells: that
// one was made above it, or that the folder itself is back.
func (c *checkout) awaitGit() {
	if !sleep(c.ctx, 2*time.Second) {
		return
	}
	if workspace.RootOf(c.root) != c.root {
		c.s.mu.Lock()
		c.s.relocate()
		c.s.mu.Unlock()
	}
	c.rewatching.start()
}
