package lsp

import (
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

type phase int

const (
	starting phase = iota
	serving
	stopping
)

// initialize reads no repository: some clients give up within a blink.
func (s *server) initialize(raw []byte) (*protocol.InitializeResult, error) {
	params, err := decode[protocol.InitializeParams](raw)
	if err != nil {
		return nil, err
	}
	s.client = clientOf(&params.Capabilities)
	if s.settings, err = initialSettings(params.InitializationOptions); err != nil {
		s.log.Printf("initializationOptions: %v", err)
	}
	for _, root := range rootsOf(params) {
		s.addFolder(root)
	}
	if params.ProcessID != nil {
		s.followProcess(int(*params.ProcessID))
	}
	s.phase = serving
	return &protocol.InitializeResult{
		ServerInfo:   protocol.ServerInfo{Name: serverName, Version: protocol.NewOptional(s.version)},
		Capabilities: capabilities(),
	}, nil
}

func rootsOf(params *protocol.InitializeParams) (roots []uri.URI) {
	folders, _ := params.WorkspaceFolders.Get()
	for _, folder := range folders {
		roots = append(roots, folder.URI)
	}
	rootURI, rootPath := params.RootURI, params.RootPath //nolint:staticcheck // all that some clients send
	if len(roots) == 0 && rootURI != nil {
		roots = append(roots, *rootURI)
	}
	if path, _ := rootPath.Get(); len(roots) == 0 && path != "" {
		roots = append(roots, uri.File(path))
	}
	return roots
}

func capabilities() protocol.ServerCapabilities {
	yes := protocol.Boolean(true)
	return protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKindUTF16,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      yes,
		},
		CodeActionProvider: &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{kindQuickFix, kindRefresh, kindMarkStale, kindAdopt, kindPin},
		},
		CodeLensProvider:       &protocol.CodeLensOptions{},
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{"#", "`", "/", ":"}},
		DefinitionProvider:     yes,
		DocumentLinkProvider:   &protocol.DocumentLinkOptions{},
		DocumentSymbolProvider: &protocol.DocumentSymbolOptions{Label: new("Handoff")},
		HoverProvider:          yes,
		InlayHintProvider:      yes,
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{
			Commands: []string{commandRefresh, commandMarkStale, commandNew, commandChanges, commandRecorded},
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
}

func (s *server) shutdown() {
	s.phase = stopping
	s.requests.drain()
}

func (s *server) inputEnded(cause error) {
	s.requests.drain()
	s.end(cause)
}

func (s *server) exit() {
	if s.phase == stopping {
		s.end(io.EOF)
	} else {
		s.end(errNoShutdown)
	}
}

// followProcess ends the server with the client's process. The end of input
// usually tells sooner, but not if another process has inherited the pipe.
func (s *server) followProcess(pid int) {
	if pid <= 0 {
		return
	}
	process, err := os.FindProcess(pid)
	gone := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if err != nil || runtime.GOOS != "windows" && gone() {
		return // the client is in another container or on another machine
	}
	go func() {
		defer func() { _ = process.Release() }()
		if runtime.GOOS == "windows" { // where one can wait for any process
			if _, err := process.Wait(); err == nil {
				s.end(io.EOF)
			}
			return
		}
		for sleep(s.ctx, 2*time.Second) {
			if gone() {
				s.end(io.EOF)
			}
		}
	}()
}

// A client is what we need to know of the client's capabilities.
type client struct {
	extensions     bool // it knows handoff/status and handoff.runAgain
	versionedEdits bool
	plainHover     bool
	nestedOutline  bool
	progress       bool
	refreshLenses  bool
	refreshHints   bool
	keepsHints     bool // it says that it cannot be told to redraw them
}

func clientOf(caps *protocol.ClientCapabilities) client {
	var c client
	isSet := func(flag *bool) bool { return flag != nil && *flag }
	var experimental struct {
		Handoff bool `json:"handoff"`
	}
	c.extensions = len(caps.Experimental) > 0 && protocol.Unmarshal(caps.Experimental, &experimental) == nil && experimental.Handoff
	c.progress = caps.Window != nil && isSet(caps.Window.WorkDoneProgress)
	if w := caps.Workspace; w != nil {
		// Resource operations travel in documentChanges, which Neovim takes without saying so.
		c.versionedEdits = w.WorkspaceEdit != nil &&
			(isSet(w.WorkspaceEdit.DocumentChanges) || len(w.WorkspaceEdit.ResourceOperations) > 0)
		c.refreshLenses = w.CodeLens != nil && isSet(w.CodeLens.RefreshSupport)
		c.refreshHints = w.InlayHint != nil && isSet(w.InlayHint.RefreshSupport)
		c.keepsHints = w.InlayHint != nil && !c.refreshHints
	}
	if d := caps.TextDocument; d != nil {
		c.plainHover = d.Hover != nil && len(d.Hover.ContentFormat) > 0 &&
			!slices.Contains(d.Hover.ContentFormat, protocol.MarkupKindMarkdown)
		c.nestedOutline = d.DocumentSymbol != nil && isSet(d.DocumentSymbol.HierarchicalDocumentSymbolSupport)
	}
	return c
}
