package lsp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/workspace"
)

const (
	commandRefresh   = "handoff.refresh"
	commandMarkStale = "handoff.markStale"
	commandNew       = "handoff.new"
	commandChanges   = "handoff.changes"
	commandRecorded  = "handoff.recorded"
)

type editResult struct {
	Applied bool   `json:"applied"`
	Message string `json:"message"`
}

type changedFile struct {
	URI    uri.URI `json:"uri"`
	Path   string  `json:"path"`
	Exists bool    `json:"exists"`
}

type recordedFile struct {
	Text  string `json:"text"`
	Exact bool   `json:"exact"`
}

func (s *server) executeCommand(raw []byte) (any, error) {
	params, err := decode[protocol.ExecuteCommandParams](raw)
	if err != nil {
		return nil, err
	}
	var args [2]string
	for i, argument := range params.Arguments[:min(len(args), len(params.Arguments))] {
		if protocol.Unmarshal(argument, &args[i]) != nil {
			return nil, invalidParams("the arguments of %s must be strings", params.Command)
		}
	}

	var run func(context.Context, *analysis) (any, error)
	switch params.Command {
	case commandNew: // it has no note yet
	case commandRefresh:
		run = func(ctx context.Context, a *analysis) (any, error) {
			fix, err := a.refresh()
			if err != nil {
				return nil, err
			}
			return s.apply(ctx, a, fix, "The snapshot is up to date.")
		}
	case commandMarkStale:
		run = func(ctx context.Context, a *analysis) (any, error) {
			return s.apply(ctx, a, a.MarkAllStale(), "There is no stale evidence to mark.")
		}
	case commandChanges:
		run = func(_ context.Context, a *analysis) (any, error) { return a.changes() }
	case commandRecorded:
		if args[1] == "" {
			return nil, invalidParams("%s needs a path as its second argument", params.Command)
		}
		run = func(_ context.Context, a *analysis) (any, error) {
			text, exact, err := a.View.Recorded(a.Note, args[1])
			return recordedFile{text, exact}, err
		}
	default:
		return nil, invalidParams("unknown command %q", params.Command)
	}

	target, err := uri.Parse(args[0])
	if err != nil || !strings.HasPrefix(args[0], "file:") {
		return nil, invalidParams("%s needs a file URI as its first argument", params.Command)
	}
	if params.Command == commandNew {
		return job(func(ctx context.Context) (any, error) { return s.newNote(ctx, target, args[1]) }), nil
	}
	rev := s.latest(target)
	return job(func(ctx context.Context) (any, error) {
		a, release, err := s.analyseAfresh(ctx, target, rev)
		defer release()
		if err != nil {
			return nil, err
		}
		if a == nil || !a.Note.IsNote {
			return nil, fmt.Errorf("%s is not a handoff note", filepath.Base(target.FsPath()))
		}
		return run(ctx, a)
	}), nil
}

// analyseAfresh is like analyse with a new view. If rev is nil it reads the note from disk.
func (s *server) analyseAfresh(ctx context.Context, u uri.URI, rev *revision) (a *analysis, release func(), err error) {
	if rev != nil {
		return s.analyse(ctx, rev, newView)
	}
	path := realPath(u)
	content, err := workspace.ReadNote(path)
	if err != nil {
		return nil, func() {}, err
	}
	c := s.acquireLocking(s.locate(path, content))
	release = func() { s.releaseLocking(c) }
	view, err := c.observe(ctx, newView)
	if err != nil {
		return nil, release, err
	}
	return s.check(c, view, view.Parse(path, content), u, nil), release, nil
}

// apply has the client make a fix. idle is what to say if it changes nothing.
func (s *server) apply(ctx context.Context, a *analysis, fix diagnostics.Fix, idle string) (editResult, error) {
	if err := a.Note.Editable(); err != nil {
		return editResult{}, err
	}
	if len(fix.Edits) == 0 {
		return editResult{Message: idle}, nil
	}
	// Not every client checks versions, and a closed note has none.
	if !s.stillShows(a) {
		return editResult{Message: "The note changed meanwhile; try again."}, nil
	}
	ctx, cancel := s.requests.whileReading(ctx)
	defer cancel()
	if ctx.Err() != nil {
		return editResult{}, context.Cause(ctx)
	}
	title := oneLine(fix.Title)
	var answer protocol.ApplyWorkspaceEditResult
	params := &protocol.ApplyWorkspaceEditParams{Label: &title, Edit: *a.workspaceEdit(fix)}
	if _, err := s.conn.Call(ctx, protocol.MethodWorkspaceApplyEdit, params, &answer); err != nil {
		if ctx.Err() != nil {
			return editResult{}, context.Cause(ctx)
		}
		answer.FailureReason = new(err.Error())
	}
	switch {
	case answer.Applied:
		return editResult{true, title}, nil
	case answer.FailureReason != nil:
		return editResult{Message: "The editor did not apply the edit: " + oneLine(*answer.FailureReason)}, nil
	}
	return editResult{Message: "The editor did not apply the edit."}, nil
}

// stillShows reports whether an edit of the note would meet the text that was analysed.
func (s *server) stillShows(a *analysis) bool {
	if latest := s.latest(a.uri); latest != nil || a.rev != nil {
		return latest == a.rev
	}
	content, err := workspace.ReadNote(a.Note.Path)
	return err == nil && content == a.text.content
}

func (a *analysis) changes() (any, error) {
	names, err := a.Changed()
	files := []changedFile{}
	for _, name := range names {
		// A name may come from the note.
		if path := a.View.Path(name); filepath.IsLocal(name) {
			files = append(files, changedFile{a.uriOf(path), name, isFile(path)})
		}
	}
	return map[string]any{"files": files}, err
}

func (s *server) newNote(ctx context.Context, folder uri.URI, task string) (any, error) {
	dir := realDir(filepath.Clean(folder.FsPath()))
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	c := s.acquireLocking(workspace.RootOf(dir))
	defer s.releaseLocking(c)
	view, err := c.observe(ctx, newView)
	if err != nil {
		return nil, err
	}
	created, err := engine.New(view, engine.NewOptions{Task: task})
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return map[string]uri.URI{"uri": s.speller()(created.Path)}, nil
}
