package lsp

import (
	"context"
	"path/filepath"
	"sync"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/workspace"
	"handoff-ls/parser"
)

// An analysis is one text checked against one view. It does not change, and
// every feature is a method of it.
type analysis struct {
	*engine.Result
	doc     *parser.Document
	text    text
	uri     uri.URI
	rev     *revision // nil if the text is from disk
	client  client
	uriOf   func(path string) uri.URI
	refresh func() (diagnostics.Fix, error) // made once: every move of the cursor asks for it
}

// analyse checks a revision, or returns its last analysis if that still holds.
// It returns nil for what is surely no note. The caller must call release,
// even after an error, and may read the checkout until then.
func (s *server) analyse(ctx context.Context, rev *revision, age viewAge) (a *analysis, release func(), err error) {
	var c *checkout
	release = func() { s.releaseLocking(c) }
	err = s.inTurn(ctx, rev, func() error {
		c = s.holdFor(rev, s.rootFor(rev))
		return nil
	})
	if c == nil {
		return nil, release, err
	}
	if rev.lost != nil {
		return nil, release, rev.lost
	}
	if _, err := c.observe(ctx, age); err != nil {
		return nil, release, err
	}
	err = s.inTurn(ctx, rev, func() error {
		view, err := c.observe(ctx, lastView)
		if err != nil {
			return err
		}
		a = s.analysisOf(rev, c, view)
		return nil
	})
	return a, release, err
}

// analysisOf runs in turn.
func (s *server) analysisOf(rev *revision, c *checkout, view *workspace.View) *analysis {
	s.mu.Lock()
	old := rev.analysis
	s.mu.Unlock()
	if old != nil && old.rev == rev && old.View == view {
		return old
	}
	a := s.check(c, view, view.Parse(rev.path, rev.text.content), rev.uri, rev)
	s.mu.Lock()
	rev.analysis = a
	s.mu.Unlock()
	// The client asks for lenses and hints by itself only after an edit.
	if old != nil && old.View != view && !a.looksLike(old) {
		s.refreshing.start()
	}
	return a
}

// inTurn runs work that may parse rev, one piece at a time for each document.
func (s *server) inTurn(ctx context.Context, rev *revision, work func() error) error {
	queued := time.Now()
	select {
	case rev.turn <- struct{}{}:
		defer func() { <-rev.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// Typing in a slow note must not build a backlog.
	if time.Since(queued) > 200*time.Millisecond && s.latest(rev.uri) != rev {
		return protocol.ErrContentModified
	}
	return s.catch(work)
}

// rootFor returns the root to check rev against, or "" if it is surely no
// note: ordinary Markdown does not wait for a repository. It runs in turn.
func (s *server) rootFor(rev *revision) string {
	if rev.path == "" {
		return ""
	}
	if rev.classified != rev {
		rev.mayBeNote = workspace.MayBeNote(rev.path, rev.text.content)
		rev.classified = rev
	}
	if rev.mayBeNote {
		return s.locate(rev.path, rev.text.content)
	}
	// Only a configuration file can still make it one.
	root := workspace.RootOf(filepath.Dir(rev.path))
	if !isFile(configPath(root)) {
		return ""
	}
	return root
}

// holdFor returns a hold on the checkout at root, or nil for "", and has it
// keep the document up to date.
func (s *server) holdFor(rev *revision, root string) (c *checkout) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if root != "" {
		c = s.acquire(root)
	}
	if !s.isLatest(rev) {
		return c
	}
	// A note that stops being one for a keystroke keeps its checkout open.
	if old := rev.checkout; c != old && (c != nil || s.checkouts[old.root] != old) {
		s.bindDocument(rev.document, c)
	}
	if c == nil {
		rev.analysis = nil
	}
	return c
}

func configPath(root string) string { return filepath.Join(root, ".handoff", "config.yaml") }

// check judges a note. rev is nil if it was read from disk.
func (s *server) check(c *checkout, view *workspace.View, note *workspace.Note, u uri.URI, rev *revision) *analysis {
	defer s.progress("Checking " + filepath.Base(note.Path))()
	a := &analysis{Result: engine.Check(view, note), doc: note.Doc, uri: u, rev: rev, client: s.client}
	a.refresh = sync.OnceValues(a.Refresh)
	if rev != nil {
		a.text = rev.text
	} else {
		a.text = fileText(note.Doc.Text)
	}
	s.mu.Lock()
	a.uriOf = s.speller()
	s.mu.Unlock()
	c.follow(a)
	return a
}

// statusOf returns the freshness of the i-th evidence entry.
func (a *analysis) statusOf(i int) diagnostics.Status {
	if i >= len(a.Evidence) {
		return diagnostics.Status{}
	}
	return a.Evidence[i]
}

// workspaceEdit converts a fix. Where it can be versioned, the client refuses
// it if the buffer has moved on.
func (a *analysis) workspaceEdit(fix diagnostics.Fix) *protocol.WorkspaceEdit {
	edits := a.text.textEdits(fix.Edits)
	if !a.client.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{a.uri: edits}}
	}
	change := &protocol.TextDocumentEdit{}
	change.TextDocument.URI = a.uri
	if a.rev != nil {
		change.TextDocument.Version = &a.rev.version
	}
	for i := range edits {
		change.Edits = append(change.Edits, &edits[i])
	}
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{change}}
}
