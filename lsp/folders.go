package lsp

import (
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/internal/workspace"
)

// A folder is a workspace folder. Its checkout's notes are checked whether or
// not they are open.
type folder struct {
	path     string    // as the client spells it
	real     string    // with links resolved
	checkout *checkout // guarded by server.mu; nil if nobody wants its closed notes
}

func (s *server) addFolder(u uri.URI) {
	if !u.IsFile() {
		return
	}
	path := filepath.Clean(u.FsPath())
	added := &folder{path: path, real: realDir(path)}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.ContainsFunc(s.folders, func(f *folder) bool { return f.path == path }) {
		s.folders = append(s.folders, added)
	}
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, added := range params.Event.Added {
		s.addFolder(added.URI)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, removed := range params.Event.Removed {
		path := filepath.Clean(removed.URI.FsPath())
		if i := slices.IndexFunc(s.folders, func(f *folder) bool { return f.path == path }); i >= 0 {
			gone := s.folders[i]
			s.folders = slices.Delete(s.folders, i, i+1)
			s.bindFolder(gone, nil)
		}
	}
	s.relocate()
	return nil
}

// relocate has every folder and document find its checkout again. s.mu is held.
func (s *server) relocate() {
	s.locating.start()
	for _, d := range s.documents {
		d.checking.start()
	}
}

func (s *server) locateFolders() {
	s.mu.Lock()
	folders := slices.Clone(s.folders)
	s.mu.Unlock()
	for _, f := range folders {
		root := workspace.RootOf(f.path)
		s.mu.Lock()
		var c *checkout
		if slices.Contains(s.folders, f) && (s.settings.closedNotes || s.client.extensions) {
			c = s.acquire(root)
		}
		s.bindFolder(f, c)
		s.mu.Unlock()
	}
}

// bindFolder takes over a hold on c, which may be nil. s.mu is held.
func (s *server) bindFolder(f *folder, c *checkout) {
	old := f.checkout
	f.checkout = c
	if c != old {
		if old != nil && !s.inWorkspace(old) {
			s.setClosedNotes(old, nil, nil)
		}
		if c != nil {
			c.listing.start()
		}
	}
	s.release(old)
}

// inWorkspace reports whether c is the checkout of a folder. s.mu is held.
func (s *server) inWorkspace(c *checkout) bool {
	return slices.ContainsFunc(s.folders, func(f *folder) bool { return f.checkout == c })
}

// locate returns the root that a note is checked against. If it lies in no
// checkout, the folder that holds it may decide, or else the first.
func (s *server) locate(path, text string) string {
	fallback := ""
	s.mu.Lock()
	if len(s.folders) > 0 {
		i := slices.IndexFunc(s.folders, func(f *folder) bool { return within(f.real, path) })
		fallback = s.folders[max(i, 0)].real
	}
	s.mu.Unlock()
	return workspace.Locate(path, text, fallback)
}

// speller returns a function that names a real path as the client would,
// through the links that lead to its folders. s.mu is held.
func (s *server) speller() func(path string) uri.URI {
	folders := slices.Clone(s.folders)
	return func(path string) uri.URI {
		for _, f := range folders {
			if f.path != f.real && within(f.real, path) {
				return uri.File(filepath.Join(f.path, path[len(f.real):]))
			}
		}
		return uri.File(path)
	}
}

// realPath resolves the links above a file, as a checkout's root has them resolved.
func realPath(u uri.URI) string {
	path := filepath.Clean(u.FsPath())
	return filepath.Join(realDir(filepath.Dir(path)), filepath.Base(path))
}

// realDir resolves the links in as much of dir as exists.
func realDir(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	if parent := filepath.Dir(dir); parent != dir {
		return filepath.Join(realDir(parent), filepath.Base(dir))
	}
	return dir
}

// within reports whether path is dir or lies below it. Both are clean.
func within(dir, path string) bool {
	const separator = string(filepath.Separator)
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, separator)+separator)
}
