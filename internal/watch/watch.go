// Package watch tells when a checkout may have changed. It uses the system's
// file events where they can be had, and polls where they cannot.
package watch

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// One git command or one save is a burst of events. It is over after this
	// much silence.
	quiet = 8 * time.Millisecond

	// A burst that goes on is delivered after minPatience. That doubles up to
	// maxPatience while events keep coming, so that a busy log costs little.
	minPatience = 40 * time.Millisecond
	maxPatience = 320 * time.Millisecond

	// Past this many paths, one scan is cheaper than visiting each.
	maxPaths = 2000
)

// A Change says what to look at again.
type Change struct {
	Paths []string // absolute; a folder stands for everything below it
	All   bool     // anything may have changed, and Paths is empty
	Poll  bool     // All is set only because it is time to look
}

// A Watcher follows a [Set] of folders. Its methods are safe for concurrent use.
type Watcher struct {
	handle  func(Change)
	folders *folders
	stop    context.CancelFunc
	done    chan struct{}
	wake    chan struct{}      // there is news
	flush   chan chan struct{} // closed once the news is handled

	mu      sync.Mutex
	paths   map[string]bool
	all     bool
	pending bool
	last    time.Time // of the latest news
}

// New returns a Watcher that watches nothing yet. It makes one call of handle
// at a time, and explains through logf if it has to poll.
func New(handle func(Change), logf func(format string, args ...any)) *Watcher {
	return newWatcher(handle, logf, systemLimits())
}

func newWatcher(handle func(Change), logf func(string, ...any), limits limits) *Watcher {
	ctx, stop := context.WithCancel(context.Background())
	w := &Watcher{
		handle: handle,
		stop:   stop,
		done:   make(chan struct{}),
		wake:   make(chan struct{}, 1),
		flush:  make(chan chan struct{}),
	}
	w.folders = &folders{report: w.Report, logf: logf, limits: limits}
	go w.run(ctx)
	return w
}

// Watch replaces the set of folders. Those that are new to it are reported as
// changed, since they may have been between the caller's scan and this call.
func (w *Watcher) Watch(set Set) {
	w.folders.watch(set)
	w.nudge() // polling may have to start
}

// Report adds a change that the caller has heard of. Even an empty one leads
// to a call of the handler.
func (w *Watcher) Report(c Change) {
	w.mu.Lock()
	w.pending, w.last = true, time.Now()
	w.all = w.all || c.All || len(w.paths)+len(c.Paths) > maxPaths
	if w.all {
		w.paths = nil
	} else {
		if w.paths == nil {
			w.paths = map[string]bool{}
		}
		for _, path := range c.Paths {
			w.paths[path] = true
		}
	}
	w.mu.Unlock()
	w.nudge()
}

// Flush returns once every change reported so far has been handled.
func (w *Watcher) Flush(ctx context.Context) {
	handled := make(chan struct{})
	select {
	case w.flush <- handled:
		select {
		case <-handled:
		case <-ctx.Done():
		}
	case <-w.done:
	case <-ctx.Done():
	}
}

// Polling reports whether some changes raise no event.
func (w *Watcher) Polling() bool { return w.folders.polling.Load() }

// Close releases the watches and waits for the handler to return.
func (w *Watcher) Close() {
	w.stop()
	<-w.done
	w.folders.close()
}

func (w *Watcher) nudge() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

// run calls the handler. While nothing happens and nothing needs polling, it
// has no timer running.
func (w *Watcher) run(ctx context.Context) {
	defer close(w.done)
	var poll poller
	defer poll.enable(false)
	patience, handledAt := minPatience, time.Time{}
	for {
		var flushed chan struct{}
		poll.enable(w.Polling())
		select {
		case <-ctx.Done():
			return
		case <-poll.alarm:
			if poll.due() {
				poll.measure(func() { w.handle(Change{All: true, Poll: true}) })
			}
			continue
		case flushed = <-w.flush:
		case <-w.wake:
			if time.Since(handledAt) > maxPatience/2 {
				patience = minPatience
			}
			var busy bool
			if flushed, busy = w.awaitQuiet(patience); busy {
				patience = min(2*patience, maxPatience)
			}
		}
		if change, ok := w.take(); ok {
			w.handle(change)
			handledAt = time.Now()
		}
		if flushed != nil {
			close(flushed)
		}
	}
}

// awaitQuiet waits for the end of a burst, for a call of Flush, whose channel
// it returns, or until its patience is spent, which it reports as busy.
func (w *Watcher) awaitQuiet(patience time.Duration) (flushed chan struct{}, busy bool) {
	deadline := time.Now().Add(patience)
	for time.Now().Before(deadline) {
		w.mu.Lock()
		// The longer events have kept coming, the longer a silence must be.
		wait := time.Until(w.last.Add(quiet * (patience / minPatience)))
		w.mu.Unlock()
		if wait <= 0 {
			return nil, false
		}
		select {
		case flushed = <-w.flush:
			return flushed, false
		case <-time.After(wait):
		}
	}
	return nil, true
}

func (w *Watcher) take() (Change, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change, ok := Change{All: w.all, Paths: slices.Sorted(maps.Keys(w.paths))}, w.pending
	w.all, w.paths, w.pending = false, nil, false
	return change, ok
}
