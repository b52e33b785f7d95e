// Package lsp is the language server for handoff notes.
//
// The text of a note and the state of its checkout are separate inputs. Typing
// checks the new text against the checkout's last view; a file event makes a
// new view and checks every note against it. Each note is checked on a
// goroutine of its own, and nothing slow runs on the one that reads messages.
package lsp

import (
	"context"
	"errors"
	"io"
	"log"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

const serverName = "handoff-ls"

var errNoShutdown = errors.New("the client sent exit without shutdown")

// Serve answers one client, which writes to in and reads from out, and writes
// what it has to say otherwise to logs. It returns nil when the client exits
// after a shutdown or goes away, and an error if the client exits without one,
// if reading fails or if ctx ends. A read of in may still be pending then.
func Serve(ctx context.Context, in io.Reader, out, logs io.Writer, version string) error {
	return newServer(ctx, log.New(logs, serverName+": ", 0), version).serve(in, out)
}

func (s *server) serve(in io.Reader, out io.Writer) error {
	stream := newStream(in, out)
	stream.inputEnded, stream.outputEnded, stream.skipped = s.inputEnded, s.end, s.skipped
	s.conn = jsonrpc2.NewConn(stream, jsonrpc2.WithCodec(codec{}))
	s.conn.Go(s.ctx, s.handle)

	<-s.ctx.Done()
	s.awaitCheckouts()
	if err := context.Cause(s.ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

type server struct {
	ctx     context.Context
	end     context.CancelCauseFunc // io.EOF for an orderly end
	conn    jsonrpc2.Conn
	log     *log.Logger
	version string

	// These belong to the goroutine that reads messages. The client is fixed
	// before any other goroutine starts.
	phase  phase
	client client

	requests *requests
	slots    slots        // for checking closed notes
	tokens   atomic.Int64 // for progress

	locating, publishing, announcing, refreshing task

	// mu guards what follows, and the fields so marked in document, checkout
	// and closedNote. It is never held while reading files or writing messages.
	mu        sync.Mutex
	settings  settings
	folders   []*folder
	checkouts map[string]*checkout // by root
	closing   []chan struct{}      // one for each checkout, closed after it
	documents map[uri.URI]*document
	closed    map[string]*closedNote // by path
	board     board
}

func newServer(ctx context.Context, logger *log.Logger, version string) *server {
	s := &server{
		log:       logger,
		version:   version,
		slots:     newSlots(),
		checkouts: map[string]*checkout{},
		documents: map[uri.URI]*document{},
		closed:    map[string]*closedNote{},
		board:     newBoard(),
	}
	s.ctx, s.end = context.WithCancelCause(ctx)
	s.requests = newRequests(s.ctx)
	s.locating.run = s.guarded(s.locateFolders)
	s.publishing.run = s.guarded(s.publish)
	s.announcing.run = s.guarded(s.announce)
	s.refreshing.run = s.guarded(s.refreshDecorations)
	return s
}
