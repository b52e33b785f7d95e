package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// A Set names folders by their absolute paths. Only the direct entries of Key
// and Tree are watched.
type Set struct {
	Git  []string // git directories: their HEAD, index, references and settings
	Key  []string // watched even if Tree has to be polled
	Tree []string
}

// limits describes what watches cost on this system.
type limits struct {
	budget  int
	cost    func(dir string) int
	keyOnly bool                  // never watch Set.Tree
	remote  func(dir string) bool // may be nil
}

var errCostly = errors.New("there are too many to watch")

// folders keeps the system's watches in step with a Set.
type folders struct {
	report  func(Change)
	logf    func(format string, args ...any)
	limits  limits
	polling atomic.Bool
	lost    losses

	mu      sync.Mutex
	events  *fsnotify.Watcher // nil until the first Set
	watched map[string]int    // to its cost
	wanted  []string          // includes all that are watched
	spent   int
	keyOnly bool // Set.Tree did not fit, and is not tried again
	closed  bool
}

func (f *folders) watch(set Set) {
	key := slices.Concat(gitFolders(set.Git), set.Key)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || !f.open(set) {
		return
	}
	f.forgetLost()
	if !f.keyOnly {
		err := errCostly
		if !f.limits.keyOnly {
			err = f.keep(slices.Concat(key, set.Tree))
		}
		if err == nil {
			return
		}
		// Half a tree of watches saves no scan, and other programs need them.
		f.keyOnly = true
		f.poll(fmt.Sprintf("cannot watch %d folders: %v", len(set.Tree), err))
	}
	_ = f.keep(key) // polling covers what does not fit
}

// open starts the stream of events if need be, and reports whether there is one.
func (f *folders) open(set Set) bool {
	if f.events != nil {
		return true
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		f.poll(err.Error())
		return false
	}
	f.events, f.watched = events, map[string]int{}
	if f.limits.remote != nil && slices.ContainsFunc(set.Key, f.limits.remote) {
		f.poll("a network file system does not announce every change")
	}
	go f.listen(events)
	go f.listenForErrors(events)
	return true
}

func (f *folders) poll(reason string) {
	if !f.polling.Swap(true) {
		f.logf("polling for changes, within 3%% of a core: %s", reason)
	}
}

// keep makes dirs the watched folders, in their order, until one does not fit.
func (f *folders) keep(dirs []string) error {
	f.removeOthers(dirs)
	var added []string
	defer func() {
		if len(added) > 0 {
			f.report(Change{Paths: added})
		}
	}()
	for _, dir := range dirs {
		if _, ok := f.watched[dir]; ok {
			continue
		}
		switch err := f.add(dir); {
		case err == nil:
			added = append(added, dir)
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ENOTDIR):
			// The folder above will tell when that changes.
		case errors.Is(err, syscall.ENOSPC):
			return errors.New("the system is out of watches; raise fs.inotify.max_user_watches")
		default:
			return err
		}
	}
	return nil
}

// removeOthers stops watching all but dirs, which while someone types are the same each time.
func (f *folders) removeOthers(dirs []string) {
	if slices.Equal(dirs, f.wanted) {
		return
	}
	f.wanted = dirs
	wanted := make(map[string]bool, len(dirs))
	for _, dir := range dirs {
		wanted[dir] = true
	}
	for dir := range f.watched {
		if !wanted[dir] {
			f.remove(dir)
		}
	}
}

func (f *folders) add(dir string) error {
	// Opening a named pipe, as kqueue would, blocks.
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fs.ErrNotExist
	}
	cost := f.limits.cost(dir)
	if f.spent+cost > f.limits.budget {
		return errCostly
	}
	if err := f.events.Add(dir); err != nil {
		return err
	}
	f.watched[dir] = cost
	f.spent += cost
	return nil
}

func (f *folders) remove(dir string) {
	_ = f.events.Remove(dir) // the system drops the watch of a deleted folder by itself
	f.spent -= f.watched[dir]
	delete(f.watched, dir)
}

// forgetLost removes the watches that may be void, to be added afresh.
func (f *folders) forgetLost() {
	lost := f.lost.take()
	if lost == nil {
		return
	}
	for dir := range f.watched {
		if lost(dir) {
			f.remove(dir)
		}
	}
}

func (f *folders) listen(events *fsnotify.Watcher) {
	// Adding a watch can wait for an event to be received, so receiving one
	// must not wait for f.mu.
	for event := range events.Events {
		if isGitNoise(event.Name) {
			continue
		}
		if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
			f.lost.add(event.Name)
		}
		f.report(Change{Paths: []string{event.Name}})
	}
}

// listenForErrors handles events that were lost, as when the queue overflows.
func (f *folders) listenForErrors(events *fsnotify.Watcher) {
	for err := range events.Errors {
		if errors.Is(err, fsnotify.ErrEventOverflow) {
			f.logf("missed some file events; scanning again")
		}
		f.lost.addAll()
		f.report(Change{All: true})
	}
}

func (f *folders) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	if f.events != nil {
		_ = f.events.Close() // nothing was written
	}
}
