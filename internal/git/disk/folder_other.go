//go:build !linux || !(amd64 || arm64)

package disk

import (
	"io/fs"
	"os"
	"path/filepath"
)

// A Folder reads one folder after another.
type Folder struct {
	path    string
	entries map[string]fs.DirEntry
}

// Open makes f read the folder at path, until Close.
func (f *Folder) Open(path string) error {
	entries, err := os.ReadDir(path)
	f.path, f.entries = path, make(map[string]fs.DirEntry, len(entries))
	for _, e := range entries {
		f.entries[e.Name()] = e
	}
	return err
}

// Close releases the folder.
func (f *Folder) Close() { f.entries = nil }

// List calls visit for each name, in no order.
func (f *Folder) List(visit func(name string, kind Kind)) error {
	for name, e := range f.entries {
		visit(name, kindOf(e.Type()))
	}
	return nil
}

// Lstat describes a file in the folder, not following a link.
func (f *Folder) Lstat(name string) (Stat, error) {
	if e, ok := f.entries[name]; ok {
		return describe(e.Info()) // on Windows, the listing already holds it
	}
	return Lstat(filepath.Join(f.path, name))
}
