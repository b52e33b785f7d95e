package git

import (
	"context"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"handoff-ls/internal/git/index"
	"handoff-ls/internal/git/pattern"
)

// A walk is one parallel pass over the working tree. Each folder is a job that
// lists it, compares it with the index and queues its subfolders. Whoever
// finishes the last job beneath a folder hashes that folder.
type walk struct {
	*session
	ctx    context.Context
	staged *staged
	outer  *outerRules

	foldCase, precompose, trustExecutable, hasSymlinks bool

	// For a Rescan; see plan.
	prev    *Scan
	paths   []string
	changed map[string]extent

	queueMu sync.Mutex
	wake    sync.Cond
	jobs    []*job
	done    bool
}

// An extent is how much of a folder a Rescan must read again.
type extent uint8

const (
	nothing extent = iota
	itsItems
	everything
)

type job struct {
	folder  *folder
	parent  *job
	prev    *folder       // the same folder in the previous scan, if its subfolders may be reused
	tracked index.Entries // all beneath the folder
	absent  bool          // it is not on disk
	unseen  bool          // it cannot be read, so the index stands in
	rules   folderRules
	pending atomic.Int32 // unsealed subfolders
}

func newWalk(ctx context.Context, s *session, scan *Scan) *walk {
	w := &walk{
		session: s, ctx: ctx, staged: scan.staged, outer: scan.outer,
		foldCase:        s.config.Bool("core.ignorecase", false),
		precompose:      runtime.GOOS == "darwin" && s.config.Bool("core.precomposeunicode", false),
		trustExecutable: runtime.GOOS != "windows" && s.config.Bool("core.filemode", true),
		hasSymlinks:     s.config.Bool("core.symlinks", true),
	}
	w.wake.L = &w.queueMu
	return w
}

// run returns the root folder. Given a previous scan, it visits only the
// folders that paths and changes to the index can have affected.
func (w *walk) run(prev *Scan, paths []string) (*folder, error) {
	root := &job{folder: &folder{}, tracked: w.staged.entries, rules: folderRules{walk: w}}
	if prev != nil {
		if w.plan(prev, paths); len(w.changed) == 0 {
			return prev.root, w.ctx.Err()
		}
	}
	if prev != nil && w.changed[""] != everything {
		root.prev = prev.root
	} else {
		w.prev = nil
		w.repo.hashes.age()
	}
	w.jobs = []*job{root}
	const maxWorkers = 16 // more only contend in the kernel
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers) - 1 {
		workers.Go(w.work)
	}
	w.work()
	workers.Wait()
	return root.folder, w.ctx.Err()
}

func (w *walk) plan(prev *Scan, paths []string) {
	w.prev, w.changed = prev, map[string]extent{}
	for _, p := range paths {
		p = strings.TrimPrefix(path.Clean("/"+p), "/")
		w.paths = append(w.paths, p)
		w.mark(p, everything)
	}
	if prev.staged != w.staged {
		for _, p := range prev.staged.differences(w.staged) {
			w.mark(p, everything)
		}
	}
	// Their HEADs and indexes change without any file of ours doing so.
	for _, n := range prev.nested {
		w.mark(n.path, itsItems)
	}
}

// mark notes a changed path, and that the folders above it must be visited.
func (w *walk) mark(p string, e extent) {
	for p = w.key(p); w.changed[p] < e; {
		w.changed[p] = e
		dir, name := path.Split(p)
		if p, e = strings.TrimSuffix(dir, "/"), itsItems; name == ".gitignore" || name == ".gitattributes" {
			e = everything
		}
	}
}

// key returns one spelling for all the names that the file system takes to be the same.
func (w *walk) key(name string) string {
	if w.precompose {
		name = precomposed(name)
	}
	if w.foldCase {
		name = pattern.Fold(name)
	}
	return name
}

func (w *walk) work() {
	v := visitor{walk: w}
	for j := w.next(nil); j != nil; j = w.next(v.subjobs) {
		v.visit(j)
		if j.pending.Store(int32(len(v.subjobs))); len(v.subjobs) > 0 {
			continue
		}
		for ready := true; ready; ready = j.pending.Add(-1) == 0 {
			v.buf = j.folder.seal(w.hash, w.repo.opts.LeftOut, v.buf)
			if j = j.parent; j == nil {
				w.finish()
				return
			}
		}
	}
}

// next queues some jobs and takes one, or returns nil when the walk is over.
func (w *walk) next(jobs []*job) *job {
	w.queueMu.Lock()
	defer w.queueMu.Unlock()
	// Last in, first out keeps the queue short and follows the index's order.
	for _, j := range slices.Backward(jobs) {
		w.jobs = append(w.jobs, j)
	}
	if len(jobs) > 1 {
		w.wake.Broadcast()
	}
	for len(w.jobs) == 0 {
		if w.done {
			return nil
		}
		w.wake.Wait()
	}
	j := w.jobs[len(w.jobs)-1]
	w.jobs = w.jobs[:len(w.jobs)-1]
	return j
}

func (w *walk) finish() {
	w.queueMu.Lock()
	defer w.queueMu.Unlock()
	w.done = true
	w.wake.Broadcast()
}
