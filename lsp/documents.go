package lsp

import (
	"errors"
	"fmt"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/internal/watch"
)

// A document is a buffer that the client has open.
type document struct {
	uri      uri.URI
	path     string // with links resolved; "" if the buffer is not a file
	checking task

	// turn is held while a revision is parsed, so that a slow note keeps one
	// core busy at most. It guards the two fields below.
	turn       chan struct{}
	classified *revision // the one that mayBeNote is about
	mayBeNote  bool

	// Guarded by server.mu.
	latest   *revision
	checkout *checkout // nil if it needs none
	analysis *analysis // the last that was made, of any revision
	checked  *revision // the last that has a report
	report   report
}

// A revision is one version of a document. It does not change.
type revision struct {
	*document
	version int32
	text    text
	lost    error // why the text is not the client's
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if item.URI == "" {
		return invalidParams("textDocument.uri is missing")
	}
	s.open(item.URI, revision{version: item.Version, text: bufferText(item.Text)})
	return nil
}

func (s *server) open(u uri.URI, first revision) {
	d := &document{uri: u, turn: make(chan struct{}, 1), latest: &first}
	first.document = d
	if u.IsFile() {
		d.path = realPath(u)
	}
	d.checking.run = s.guarded(func() { s.checkDocument(d) })

	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.documents[u]; old != nil {
		s.bindDocument(old, nil)
	}
	s.documents[u] = d
	d.checking.start()
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	old := s.latest(params.TextDocument.URI)
	if old == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	next := *old
	next.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			next.text, next.lost = bufferText(change.Text), nil
		case *protocol.TextDocumentContentChangePartial:
			if next.lost == nil {
				next.text = next.text.replace(change.Range, change.Text)
			}
		}
	}
	s.revise(&next)
	return nil
}

// skipped is told of a notification that was too large to read. Later changes
// build on text that we do not have.
func (s *server) skipped(u uri.URI) {
	if s.phase != serving {
		return
	}
	lost := fmt.Errorf("its text was %w; shorten it, then reopen it", errTooLarge)
	if old := s.latest(u); old != nil {
		next := *old
		next.lost = lost
		s.revise(&next)
	} else {
		s.open(u, revision{text: bufferText(""), lost: lost})
	}
}

func (s *server) revise(rev *revision) {
	s.mu.Lock()
	defer s.mu.Unlock()
	rev.latest = rev
	rev.checking.start()
}

// latest returns nil unless the document is open.
func (s *server) latest(u uri.URI) *revision {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[u]; d != nil {
		return d.latest
	}
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return errors.New("the document is not open")
	}
	delete(s.documents, d.uri)
	s.bindDocument(d, nil)
	s.touch(d.uri)
	if n := s.closed[d.path]; n != nil {
		n.checking.start()
	}
	return nil
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) error {
	s.fileChanged(params.TextDocument.URI)
	return nil
}

// didChangeWatchedFiles is not asked for, but helps where we have to poll.
func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	for _, event := range params.Changes {
		s.fileChanged(event.URI)
	}
	return nil
}

func (s *server) fileChanged(u uri.URI) {
	if !u.IsFile() {
		return
	}
	path := realPath(u)
	s.mu.Lock()
	defer s.mu.Unlock()
	for root, c := range s.checkouts {
		if within(root, path) {
			c.watcher.Report(watch.Change{Paths: []string{path}})
		}
	}
}

// bindDocument gives d a hold of its own on c, which may be nil. s.mu is held.
func (s *server) bindDocument(d *document, c *checkout) {
	if c != nil {
		c.holds++
	}
	s.release(d.checkout)
	d.checkout = c
}

// isLatest reports whether rev is what the client shows. s.mu is held.
func (s *server) isLatest(rev *revision) bool {
	return s.documents[rev.uri] == rev.document && rev.latest == rev
}

// checkDocument reports on the latest revision, unless another arrives meanwhile.
func (s *server) checkDocument(d *document) {
	s.mu.Lock()
	rev, age := d.latest, lastView
	if d.checked == nil {
		age = completeView
	}
	s.mu.Unlock()

	var r report
	err := s.catch(func() error {
		a, release, err := s.analyse(s.ctx, rev, age)
		defer release()
		if a != nil {
			r = a.report()
		}
		return err
	})
	if err != nil {
		r = failure(err)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isLatest(rev) || s.ctx.Err() != nil {
		return
	}
	if d.checked != rev {
		delete(s.board.sent, d.uri) // a client may be waiting to hear of this version
		if n := s.closed[d.path]; n != nil {
			s.touch(n.uri)
		}
	}
	d.checked, d.report = rev, r
	s.touch(d.uri)
}
