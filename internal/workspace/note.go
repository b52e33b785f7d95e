package workspace

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"handoff-ls/internal/charset"
	"handoff-ls/internal/disk"
	"handoff-ls/parser"
)

// maxNoteBytes is the parser's limit, doubled for UTF-16.
const maxNoteBytes = 4 << 20

// A Note is a file or a buffer that has been parsed. It may turn out to be
// ordinary Markdown.
type Note struct {
	Path string
	Name string // Path, with slashes, if the note is kept outside the checkout
	Doc  *parser.Document

	IsNote bool // by its name and content, or because the user named it
	Named  bool // its name is that of a note, even if it is empty

	outside bool
	file    *noteFile // nil for a buffer
}

// A noteFile is a note as it was read from the disk.
type noteFile struct {
	root, name string // for package disk
	data       []byte
	text       string
	encoding   charset.Encoding
}

func readNoteFile(root, name string) (*noteFile, error) {
	data, err := disk.Read(root, name, maxNoteBytes)
	if errors.Is(err, disk.ErrTooLarge) {
		return nil, tooLargeError{}
	}
	if err != nil {
		return nil, err
	}
	f := &noteFile{root: root, name: name, data: data}
	f.text, f.encoding = charset.Decode(data)
	return f, nil
}

type tooLargeError struct{}

func (tooLargeError) Error() string { return "the note is larger than the limit of 2 MiB" }

// ReadNote returns the text of the file at path.
func ReadNote(path string) (string, error) {
	path = resolved(path)
	f, err := readNoteFile(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return "", err
	}
	return f.text, nil
}

// Parse reads a buffer.
func (v *View) Parse(path, text string) *Note {
	n := v.noteAt(path)
	n.Doc = v.parse(n.Name, text)
	n.IsNote = v.recognizes(n.Name, n.Doc, true)
	return n
}

func (v *View) parse(name, text string) *parser.Document {
	return parser.Parse(text, parser.Options{Record: isRecord(name), Aliases: v.Config.Aliases})
}

func (v *View) noteAt(path string) *Note {
	name, inside := v.Name(path)
	if !inside {
		name = filepath.ToSlash(path)
	}
	return &Note{Path: path, Name: name, outside: !inside, Named: v.kindOf(name) == namedNote}
}

// Read reads a file that the user has named, as it is now. It counts as a
// note whatever it looks like, unless it holds an agent's instructions.
func (v *View) Read(path string) (*Note, error) {
	n := v.noteAt(path)
	root, name := v.Root, n.Name
	if n.outside {
		root, name = filepath.Split(resolved(path))
	}
	f, err := readNoteFile(filepath.Clean(root), name)
	if err != nil && !errors.As(err, &tooLargeError{}) {
		return nil, err
	}
	v.fill(n, f, err)
	n.IsNote = !isInstructions(n.Name) || n.Doc.Managed
	return n, nil
}

// fill parses a note's file, or records why it could not be read.
func (v *View) fill(n *Note, f *noteFile, err error) {
	if err != nil {
		n.Doc = &parser.Document{Refused: &parser.Problem{Message: err.Error()}}
		return
	}
	n.file, n.Doc = f, v.parse(n.Name, f.text)
}

// With returns the note as it would be with other text.
func (v *View) With(n *Note, text string) *Note {
	next := *n
	next.Doc = v.parse(n.Name, text)
	return &next
}

// Editable says why a note must not be changed, if so.
func (n *Note) Editable() error {
	switch {
	case n.Doc.Refused != nil:
		return fmt.Errorf("%s is not edited: %s", n.Name, n.Doc.Refused.Message)
	case n.Doc.Record:
		return fmt.Errorf("%s is a YAML or JSON file, which handoff-ls reads but does not edit; put the record in a Markdown note", n.Name)
	case !n.IsNote && isInstructions(n.Name):
		return fmt.Errorf("%s holds standing instructions, not task state; make a note with `handoff-ls new`", n.Name)
	case n.Doc.OptedOut:
		return fmt.Errorf("%s says `handoff: false`, so it is left alone", n.Name)
	case strings.ContainsRune(n.Doc.Text, 0):
		return fmt.Errorf("%s is not a text file", n.Name)
	}
	return nil
}

// LockNotes keeps other handoff-ls processes from writing the checkout's notes.
func (v *View) LockNotes(ctx context.Context) (unlock func(), err error) {
	if err := disk.EnsureLocal(v.Root); err != nil {
		return nil, err
	}
	return disk.Lock(ctx, v.Root, path.Join(disk.LocalDir, "notes.lock"))
}

// Bytes returns text in the encoding of the note's file.
func (n *Note) Bytes(text string) ([]byte, error) {
	data, err := n.file.encoding.Encode(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not edited: %w", n.Name, err)
	}
	return data, nil
}

// Write replaces the note's file with text. It fails with [disk.ErrChanged]
// if the file is no longer as it was read.
func (n *Note) Write(text string) error {
	data, err := n.Bytes(text)
	if err != nil {
		return err
	}
	return disk.Replace(n.file.root, n.file.name, n.file.data, data)
}

// Remove deletes the note's file, unless it has changed since it was read.
func (n *Note) Remove() error {
	now, err := readNoteFile(n.file.root, n.file.name)
	if err != nil {
		return err
	}
	if now.text != n.file.text {
		return fmt.Errorf("%s: %w", n.Name, disk.ErrChanged)
	}
	return disk.Remove(n.file.root, n.file.name)
}
