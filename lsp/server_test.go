package lsp

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/internal/gittest"
)

// These tests reach into the server to make it slow or faulty. Those that need
// only the protocol drive the built program, in cmd/handoff-ls.

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

type harness struct {
	*server
	t     *testing.T
	repo  *gittest.Repo
	peer  jsonrpc2.Conn
	heard chan string // each message's method and parameters
}

func start(t *testing.T) *harness {
	h := &harness{t: t, repo: gittest.New(t), heard: make(chan string, 1000)}
	h.repo.Commit("Start")
	h.server = newServer(t.Context(), log.New(io.Discard, "", 0), "test")
	near, far := net.Pipe()
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = h.serve(far, far)
	}()
	t.Cleanup(func() {
		_ = near.Close()
		<-ended
	})
	h.peer = jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	h.peer.Go(t.Context(), func(_ context.Context, req *jsonrpc2.Request) (any, error) {
		h.heard <- req.Method() + " " + string(req.Params())
		return nil, nil
	})
	params := protocol.LSPAny(`{"capabilities": {"window": {"workDoneProgress": true}}}`)
	if _, err := h.peer.Call(t.Context(), protocol.MethodInitialize, params, nil); err != nil {
		t.Fatal(err)
	}
	return h
}

// hear waits for a message that holds all these texts.
func (h *harness) hear(texts ...string) {
	h.t.Helper()
	for timeout := time.After(30 * time.Second); ; {
		select {
		case message := <-h.heard:
			if containsAll(message, texts) {
				return
			}
		case <-timeout:
			h.t.Fatalf("never heard %q", texts)
		}
	}
}

func containsAll(message string, texts []string) bool {
	for _, text := range texts {
		if !strings.Contains(message, text) {
			return false
		}
	}
	return true
}

func (h *harness) openNote(task string) *document {
	h.t.Helper()
	u := uri.File(h.repo.Path(".handoff/" + task + ".md"))
	item := protocol.TextDocumentItem{URI: u, Version: 1, Text: "---\nhandoff: 1\n---\n## Objective\n\nWork.\n"}
	_ = h.peer.Notify(h.t.Context(), protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{TextDocument: item})
	h.hear(task+".md", "missing-section")
	return h.latest(u).document
}

func (h *harness) hover(d *document) error {
	params := &protocol.HoverParams{}
	params.TextDocument.URI = d.uri
	_, err := h.peer.Call(h.t.Context(), protocol.MethodTextDocumentHover, params, nil)
	return err
}

func TestSlowNoteDelaysNothingElse(t *testing.T) {
	h := start(t)
	slow := h.openNote("slow")
	slow.turn <- struct{}{} // as if its parse never ended
	slow.checking.start()
	waiting := make(chan error)
	go func() { waiting <- h.hover(slow) }()

	if err := h.hover(h.openNote("quick")); err != nil {
		t.Fatal(err)
	}
	for {
		for id := range 2 { // whichever of the two hovers was sent first
			_ = h.peer.Notify(t.Context(), protocol.MethodCancelRequest, map[string]int{"id": 2 + id})
		}
		select {
		case err := <-waiting:
			if !errors.Is(err, protocol.ErrRequestCancelled) {
				t.Errorf("got %v, want the request cancelled", err)
			}
			return
		case <-time.After(time.Millisecond):
		}
	}
}

func TestSlowClosedNotesLoseTheirSlots(t *testing.T) {
	s := newSlots()
	var releases []func()
	for range 2 * cap(s) {
		releases = append(releases, s.take()) // would block for good if slots were kept
	}
	for _, release := range releases {
		release()
	}
	if len(s) != 0 {
		t.Errorf("%d slots are still taken", len(s))
	}
}

func TestPanicIsAnErrorAndNoVerdict(t *testing.T) {
	h := start(t)
	d := h.openNote("faulty")
	rev := *h.latest(d.uri)
	rev.text.starts = func() []int { panic("a bug") }
	h.revise(&rev)

	h.hear("cannot-verify", "internal error: a bug")
	if err := h.hover(d); !errors.Is(err, jsonrpc2.ErrInternal) {
		t.Errorf("got %v, want an internal error", err)
	}
	if err := h.hover(h.openNote("sound")); err != nil {
		t.Error(err)
	}
}

func TestProgress(t *testing.T) {
	h := start(t)
	h.openNote("any")
	h.progress("quick")()
	done := h.progress("slow")
	h.hear(protocol.MethodWindowWorkDoneProgressCreate, "handoff-ls-1")
	h.hear(protocol.MethodProgress, "handoff-ls-1", `"begin"`, "slow")
	done()
	h.hear(protocol.MethodProgress, "handoff-ls-1", `"end"`)
}

func TestSettings(t *testing.T) {
	for _, test := range []struct {
		env, initial, later     string
		closedNotes, gitProgram bool
	}{
		{"", ``, `null`, true, true},
		{"", `[]`, `{"handoff": null, "other": 1}`, true, true},
		{"", `{"closedNotes": false}`, `{"handoff": {"gitProgram": false}}`, false, false},
		{"", `{"closedNotes": false}`, `{"closedNotes": null}`, false, true},
		{"", `{"handoff": {"gitProgram": false}}`, `{"gitProgram": true}`, true, false},
		{"", `{"closedNotes": "no", "gitProgram": false}`, `{}`, true, false},
		{"1", `{"gitProgram": true}`, `{"gitProgram": true}`, true, false},
	} {
		t.Setenv("HANDOFF_NO_GIT_PROGRAM", test.env)
		s, err := initialSettings([]byte(test.initial))
		if bad := strings.Contains(test.initial, `"no"`); (err != nil) != bad {
			t.Errorf("%+v: error %v", test, err)
		}
		if err := s.update([]byte(test.later)); err != nil || s.closedNotes != test.closedNotes || s.gitProgram != test.gitProgram {
			t.Errorf("%+v: got %+v, %v", test, s, err)
		}
	}
}
