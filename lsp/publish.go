package lsp

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const methodStatus = "handoff/status"

// A board tracks what the client has been told. Checks only mark a URI as
// touched; what to say of it is worked out when it is sent, so that nothing
// outdated is ever sent after something newer.
type board struct {
	touched      map[uri.URI]bool
	sent         map[uri.URI][]protocol.Diagnostic // no entry for a closed file with none
	configErrors map[*checkout]configError
	status       []noteStatus // nil until it is first sent
}

type configError struct {
	uri        uri.URI
	diagnostic protocol.Diagnostic
}

type noteStatus struct {
	URI     uri.URI `json:"uri"`
	Verdict string  `json:"verdict"`
	Reason  string  `json:"reason"`
	Active  bool    `json:"active"`
}

func newBoard() board {
	return board{
		touched:      map[uri.URI]bool{},
		sent:         map[uri.URI][]protocol.Diagnostic{},
		configErrors: map[*checkout]configError{},
	}
}

// touch schedules a look at what the client should hear of u. s.mu is held.
func (s *server) touch(u uri.URI) {
	s.board.touched[u] = true
	s.publishing.start()
	if s.client.extensions {
		s.announcing.start()
	}
}

// setConfigError records what is wrong with the configuration of c, if
// anything. s.mu is held.
func (s *server) setConfigError(c *checkout, err error) {
	if old, ok := s.board.configErrors[c]; ok {
		delete(s.board.configErrors, c)
		s.touch(old.uri)
	}
	if err != nil {
		u := s.speller()(configPath(c.root))
		s.board.configErrors[c] = configError{u, configDiagnostic(err)}
		s.touch(u)
	}
}

func (s *server) publish() {
	for _, params := range s.news() {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, params)
	}
}

func (s *server) news() (news []*protocol.PublishDiagnosticsParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	closed := map[uri.URI]*closedNote{}
	for u := range s.board.touched {
		params := &protocol.PublishDiagnosticsParams{URI: u}
		d := s.documents[u]
		if d == nil && len(closed) == 0 {
			for _, n := range s.closed {
				closed[n.uri] = n
			}
		}
		switch n := closed[u]; {
		case d != nil && d.checked != d.latest:
			continue // its check is under way, and will touch it again
		case d != nil:
			params.Diagnostics, params.Version = d.report.diagnostics, protocol.NewOptional(d.checked.version)
		case n == nil || !s.settings.closedNotes || s.isOpen(n.path):
		case n.report == nil:
			continue // likewise
		default:
			params.Diagnostics = n.report.diagnostics
		}
		for _, e := range s.board.configErrors {
			if e.uri == u {
				params.Diagnostics = []protocol.Diagnostic{e.diagnostic}
			}
		}

		old, told := s.board.sent[u]
		if !reflect.DeepEqual(old, params.Diagnostics) || d != nil && !told {
			news = append(news, params)
		}
		s.board.sent[u] = params.Diagnostics
		if d == nil && params.Diagnostics == nil {
			delete(s.board.sent, u)
		}
	}
	clear(s.board.touched)
	return news
}

// announce sends the status of every note, if it has changed.
func (s *server) announce() {
	if !s.client.extensions {
		return
	}
	if status, changed := s.status(); changed {
		s.notify(methodStatus, map[string]any{"notes": status})
	}
	sleep(s.ctx, 20*time.Millisecond) // many notes make one message, not one each
}

func (s *server) status() (status []noteStatus, changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	status = []noteStatus{}
	reported := map[string]bool{}
	for _, d := range s.documents {
		reported[d.path] = d.checked != nil
		if r := d.report; r.isNote {
			status = append(status, noteStatus{d.uri, r.verdict.String(), r.reason, !r.retired})
		}
	}
	for _, n := range s.closed {
		switch r := n.report; {
		case reported[n.path]:
		case r == nil:
			status = append(status, noteStatus{n.uri, "unknown", "it is being checked", true})
		default:
			status = append(status, noteStatus{n.uri, r.verdict.String(), r.reason, !r.retired})
		}
	}
	slices.SortFunc(status, func(a, b noteStatus) int { return cmp.Compare(a.URI, b.URI) })
	changed = s.board.status == nil || !slices.Equal(status, s.board.status)
	s.board.status = status
	return status, changed
}

// refreshDecorations has the client ask again for lenses and hints.
func (s *server) refreshDecorations() {
	ctx, cancel := context.WithTimeout(s.ctx, time.Second) // some never answer
	defer cancel()
	if s.client.refreshHints {
		hinted := make(chan struct{})
		defer func() { <-hinted }()
		go func() {
			defer close(hinted)
			_, _ = s.conn.Call(ctx, protocol.MethodWorkspaceInlayHintRefresh, nil, nil)
		}()
	}
	if s.client.refreshLenses {
		_, _ = s.conn.Call(ctx, protocol.MethodWorkspaceCodeLensRefresh, nil, nil)
	}
}

func (s *server) notify(method string, params any) {
	if s.ctx.Err() != nil {
		return
	}
	if err := s.conn.Notify(s.ctx, method, params); err != nil && s.ctx.Err() == nil {
		s.log.Printf("%s: %v", method, err)
	}
}
