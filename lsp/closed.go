package lsp

import (
	"go.lsp.dev/uri"

	"handoff-ls/internal/workspace"
)

// A closedNote is an active note in a workspace folder's checkout. It is
// checked from disk whenever no buffer stands in for it.
type closedNote struct {
	uri      uri.URI
	path     string
	checkout *checkout
	checking task

	// Guarded by server.mu.
	view     *workspace.View
	note     *workspace.Note
	analysis *analysis
	report   *report // nil until it is checked, and while it is open
}

func (c *checkout) listNotes() {
	s := c.s
	s.mu.Lock()
	view, failed, wanted := c.view, c.failure, s.inWorkspace(c)
	s.mu.Unlock()
	if !wanted || view == nil && failed == nil {
		return
	}
	var notes []*workspace.Note
	if failed == nil {
		failed = s.catch(func() error { notes = view.Notes(false); return nil })
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !s.inWorkspace(c):
	case failed == nil:
		s.setClosedNotes(c, view, notes)
	default:
		for _, n := range s.closed {
			if n.checkout == c {
				n.report = new(failure(failed))
				s.touch(n.uri)
			}
		}
	}
}

// setClosedNotes replaces the closed notes of c, and checks them. s.mu is held.
func (s *server) setClosedNotes(c *checkout, view *workspace.View, notes []*workspace.Note) {
	uriOf := s.speller()
	listed := make(map[*closedNote]bool, len(notes))
	for _, note := range notes {
		n := s.closed[note.Path]
		if n == nil || n.checkout != c {
			n = &closedNote{uri: uriOf(note.Path), path: note.Path, checkout: c}
			n.checking.run = s.guarded(func() { s.checkClosed(n) })
			s.closed[n.path] = n
		}
		listed[n] = true
		n.view, n.note = view, note
		n.checking.start()
	}
	for path, n := range s.closed {
		if n.checkout == c && !listed[n] {
			delete(s.closed, path)
			s.touch(n.uri)
		}
	}
	s.announcing.start()
}

func (s *server) checkClosed(n *closedNote) {
	defer s.slots.take()()
	s.mu.Lock()
	view, note := n.view, n.note
	if s.closed[n.path] != n || s.isOpen(n.path) {
		n.analysis, n.report = nil, nil
		s.mu.Unlock()
		return
	}
	s.mu.Unlock()

	var a *analysis
	var r report
	if err := s.catch(func() error {
		a = s.check(n.checkout, view, note, n.uri, nil)
		r = a.summary()
		return nil
	}); err != nil {
		r = failure(err)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	n.analysis, n.report = a, &r
	s.touch(n.uri)
}

// isOpen reports whether a buffer shows the file at path. s.mu is held.
func (s *server) isOpen(path string) bool {
	for _, d := range s.documents {
		if d.path == path {
			return true
		}
	}
	return false
}
