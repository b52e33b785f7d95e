package lsp

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"handoff-ls/internal/secret"
)

// codeRequestFailed is for a well-formed request that could not be carried out.
const codeRequestFailed jsonrpc2.Code = -32803

// A job is the slow part of a request. It runs off the reading goroutine.
type job func(context.Context) (any, error)

// handle is called for each message in order, and the next is not read until
// it returns or detaches the request. The library recycles its context, and
// ends the connection on a panic or on an error from a notification.
func (s *server) handle(pooled context.Context, req *jsonrpc2.Request) (result any, err error) {
	method, params := req.Method(), req.Params()
	if !req.IsCall() {
		if err := s.catch(func() error { return s.notification(method, params) }); err != nil {
			s.log.Printf("%s: %v", method, err)
		}
		return nil, nil
	}
	err = s.catch(func() (err error) {
		result, err = s.request(method, params)
		return err
	})
	if slow, ok := result.(job); ok && err == nil {
		ctx, done := s.requests.detach(pooled, req.ID())
		defer done()
		result, err = s.await(ctx, slow)
	}
	return result, wireError(err)
}

// request returns a result, or a job that will.
func (s *server) request(method string, params []byte) (any, error) {
	switch {
	case s.phase == starting && method == protocol.MethodInitialize:
		return s.initialize(params)
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.phase == stopping:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	}
	switch method {
	case protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case protocol.MethodShutdown:
		s.shutdown()
		return nil, nil
	case protocol.MethodWorkspaceExecuteCommand:
		return s.executeCommand(params)
	case protocol.MethodTextDocumentCodeAction:
		return aboutNote(s, params, (*analysis).codeActions)
	case protocol.MethodTextDocumentCodeLens:
		return aboutNote(s, params, (*analysis).codeLenses)
	case protocol.MethodTextDocumentCompletion:
		return aboutNote(s, params, (*analysis).completions)
	case protocol.MethodTextDocumentDefinition:
		return aboutNote(s, params, (*analysis).definition)
	case protocol.MethodTextDocumentDocumentLink:
		return aboutNote(s, params, (*analysis).documentLinks)
	case protocol.MethodTextDocumentDocumentSymbol:
		return aboutNote(s, params, (*analysis).outline)
	case protocol.MethodTextDocumentHover:
		return aboutNote(s, params, (*analysis).hover)
	case protocol.MethodTextDocumentInlayHint:
		return aboutNote(s, params, (*analysis).inlayHints)
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %q", method)
}

func (s *server) notification(method string, params []byte) error {
	if method == protocol.MethodExit {
		s.exit()
	}
	if s.phase != serving {
		return nil
	}
	switch method {
	case protocol.MethodInitialized:
		s.locating.start()
	case protocol.MethodCancelRequest:
		return with(params, s.requests.cancel)
	case protocol.MethodTextDocumentDidOpen:
		return with(params, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return with(params, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return with(params, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return with(params, s.didClose)
	case protocol.MethodWorkspaceDidChangeConfiguration:
		return with(params, s.didChangeConfiguration)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return with(params, s.didChangeWatchedFiles)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return with(params, s.didChangeWorkspaceFolders)
	}
	return nil
}

func with[P any](raw []byte, handler func(*P) error) error {
	params, err := decode[P](raw)
	if err != nil {
		return err
	}
	return handler(params)
}

func decode[P any](raw []byte) (*P, error) {
	if len(raw) == 0 {
		return nil, invalidParams("there are none")
	}
	params := new(P)
	if err := protocol.Unmarshal(raw, params); err != nil {
		return nil, invalidParams("%v", err)
	}
	return params, nil
}

func invalidParams(format string, args ...any) error {
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, "invalid parameters: "+secret.Mask(fmt.Sprintf(format, args...)))
}

// aboutNote answers a request from the text that its document has now, whatever
// edits follow. The answer is null unless that is an open note.
func aboutNote[P, R any](s *server, raw []byte, feature func(*analysis, *P) R) (any, error) {
	params, err := decode[P](raw)
	if err != nil {
		return nil, err
	}
	target, err := decode[protocol.DocumentSymbolParams](raw) // the least that names a document
	if err != nil || target.TextDocument.URI == "" {
		return nil, invalidParams("textDocument.uri is missing")
	}
	rev := s.latest(target.TextDocument.URI)
	if rev == nil {
		return nil, nil
	}
	// An edit is worth waiting for the newest view; a decoration is refreshed when it comes.
	_, wantsEdit := any(params).(*protocol.CodeActionParams)
	age := lastView
	if wantsEdit {
		age = settledView
	}
	return job(func(ctx context.Context) (any, error) {
		a, release, err := s.analyse(ctx, rev, age)
		defer release()
		if a == nil {
			return nil, err
		}
		if !a.Note.IsNote && !a.Note.Named && !wantsEdit {
			return nil, nil
		}
		return feature(a, params), nil
	}), nil
}

// await runs a job, and returns early if it is cancelled: parsing is not.
func (s *server) await(ctx context.Context, slow job) (any, error) {
	var result any
	failure := make(chan error, 1)
	go func() {
		failure <- s.catch(func() (err error) {
			result, err = slow(ctx)
			return err
		})
	}()
	select {
	case err := <-failure:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func wireError(err error) error {
	if errors.Is(err, context.Canceled) {
		return protocol.ErrRequestCancelled
	}
	if _, coded := errors.AsType[*jsonrpc2.Error](err); coded || err == nil {
		return err
	}
	return jsonrpc2.NewError(codeRequestFailed, secret.Mask(err.Error()))
}

// catch turns a panic in f into an error.
func (s *server) catch(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.NewError(jsonrpc2.InternalError, secret.Mask(fmt.Sprint("internal error: ", cause)))
			s.log.Printf("%v\n%s", err, debug.Stack())
		}
	}()
	return f()
}

// guarded makes f fit to run in the background: it survives a panic, and does
// nothing once the server has ended.
func (s *server) guarded(f func()) func() {
	return func() {
		if s.ctx.Err() == nil {
			_ = s.catch(func() error { f(); return nil }) // catch has logged it
		}
	}
}
