package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"handoff-ls/internal/watch"
	"handoff-ls/internal/workspace"
)

// A checkout keeps the view of one working tree up to date for as long as a
// folder, a document or a request holds it.
type checkout struct {
	s       *server
	root    string
	options workspace.Options
	ctx     context.Context
	close   context.CancelFunc
	watcher *watch.Watcher
	source  *workspace.Checkout // set before seen is closed
	seen    chan struct{}       // closed after the first look

	listing, rewatching, reminding, awaitingGit task

	// Guarded by server.mu.
	holds   int
	view    *workspace.View
	failure error // set instead of view
}

// acquire returns a hold on the checkout at root. s.mu is held.
func (s *server) acquire(root string) *checkout {
	c := s.checkouts[root]
	if c == nil {
		c = s.openCheckout(root)
		s.checkouts[root] = c
	}
	c.holds++
	return c
}

// release gives up a hold on c, which may be nil. s.mu is held.
func (s *server) release(c *checkout) {
	if c == nil {
		return
	}
	if c.holds--; c.holds == 0 {
		if s.checkouts[c.root] == c {
			delete(s.checkouts, c.root)
		}
		s.setConfigError(c, nil)
		c.close()
	}
}

func (s *server) acquireLocking(root string) *checkout {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.acquire(root)
}

func (s *server) releaseLocking(c *checkout) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release(c)
}

func (s *server) openCheckout(root string) *checkout {
	c := &checkout{s: s, root: root, seen: make(chan struct{})}
	c.options.NoGitProgram = !s.settings.gitProgram
	c.ctx, c.close = context.WithCancel(s.ctx)
	c.listing.run = s.guarded(c.listNotes)
	c.rewatching.run = s.guarded(c.rewatch)
	c.reminding.run = s.guarded(c.remind)
	c.awaitingGit.run = s.guarded(c.awaitGit)
	c.watcher = watch.New(c.update, func(format string, args ...any) {
		s.log.Printf("%q: "+format, append([]any{root}, args...)...)
	})
	c.watcher.Report(watch.Change{All: true})
	go c.watcher.Flush(c.ctx) // there is no burst to wait out

	closed := make(chan struct{})
	s.closing = append(slices.DeleteFunc(s.closing, isClosed), closed)
	context.AfterFunc(c.ctx, func() {
		defer close(closed)
		c.watcher.Close()
		if c.source != nil {
			_ = c.source.Close() // it only read
		}
	})
	return c
}

func isClosed(ch chan struct{}) bool {
	select {
	case <-ch:
		return true
	default:
		return false
	}
}

// awaitCheckouts gives the checkouts a moment to close once the server has ended.
func (s *server) awaitCheckouts() {
	s.mu.Lock()
	closing := slices.Clone(s.closing)
	s.mu.Unlock()
	patience := time.After(500 * time.Millisecond)
	for _, closed := range closing {
		select {
		case <-closed:
		case <-patience:
			return
		}
	}
}

// A viewAge says how recent a view must be.
type viewAge int

const (
	lastView     viewAge = iota // whichever is there
	settledView                 // one that takes in every event so far
	completeView                // settled, or new if some changes raise no event
	newView                     // one from a scan that starts now
)

func (c *checkout) observe(ctx context.Context, age viewAge) (*workspace.View, error) {
	if age != lastView && isClosed(c.seen) {
		if age == newView || age == completeView && c.watcher.Polling() {
			c.watcher.Report(watch.Change{All: true})
		}
		c.watcher.Flush(ctx)
	}
	select {
	case <-c.seen:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c.s.mu.Lock()
	defer c.s.mu.Unlock()
	return c.view, c.failure
}

// update makes a new view and has every note checked against it. The watcher
// calls it, one change at a time.
func (c *checkout) update(change watch.Change) {
	s := c.s
	if !change.Poll {
		defer s.progress("Reading " + filepath.Base(c.root))()
	}
	s.mu.Lock()
	old := c.view
	s.mu.Unlock()

	var view *workspace.View
	failure := s.catch(func() error {
		if c.source == nil {
			c.source = workspace.Open(c.root, c.options)
		}
		if old == nil || change.All {
			view = c.source.Look(c.ctx)
		} else {
			view = c.source.Update(c.ctx, old, change.Paths)
		}
		return nil
	})

	s.mu.Lock()
	defer s.mu.Unlock()
	if c.ctx.Err() != nil {
		return // the view may be cut short
	}
	c.view, c.failure = view, failure
	c.rewatching.start()
	if !isClosed(c.seen) {
		close(c.seen)
	}
	if view == old && failure == nil {
		return
	}
	if view != nil {
		s.setConfigError(c, view.ConfigErr)
	}
	for _, d := range s.documents {
		if d.checkout == c || within(c.root, d.path) {
			d.checking.start()
		}
	}
	c.listing.start()
	s.locating.start() // a repository may have come or gone
}
