// Package odb reads a SHA-1 object database: loose objects, packs and
// alternates. It leaves decoding to go-git, but searches pack indexes in place,
// so that the cost of reading an object does not grow with the history.
package odb

import (
	"bufio"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/pattern"
)

// Errors of a read that do not mean damage.
var (
	ErrMissing  = errors.New("no such object")
	ErrTooLarge = errors.New("the object is too large")
)

// MaxSize is the size in bytes of the largest object that is ever read.
const MaxSize = 256 << 20

// An Object is a commit, tree, blob or tag. Data must not be modified.
type Object struct {
	Type plumbing.ObjectType
	Data []byte
}

// Fits reports whether an object of some size may be read when blobs are limited to maxBlob.
func Fits(t plumbing.ObjectType, size, maxBlob int64) bool {
	return size >= 0 && size <= MaxSize && (t != plumbing.BlobObject || size <= maxBlob)
}

// A Reader serves one burst of reads, on one goroutine. It holds files open
// until Close, which on Windows keeps git from deleting them.
type Reader struct {
	root   string
	dirs   []string // root and its alternates; nil until first used
	packs  []*pack
	damage error // why the listing may be incomplete
}

// NewReader returns a reader for the objects folder dir. It opens nothing yet.
func NewReader(dir string) *Reader { return &Reader{root: dir} }

// Close releases the reader's files. It may be used again afterwards.
func (r *Reader) Close() {
	for _, p := range r.packs {
		p.close()
	}
	*r = Reader{root: r.root}
}

// Read returns the object with a raw ID. A blob may have at most maxBlob bytes.
func (r *Reader) Read(id string, maxBlob int64) (Object, error) {
	o, err := r.read(id, maxBlob)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		r.Close() // a gc or fetch may have moved it since the packs were listed
		return r.read(id, maxBlob)
	}
	return o, err
}

func (r *Reader) read(id string, maxBlob int64) (Object, error) {
	r.list()
	damage := r.damage
	// A damaged copy only matters if there is no sound one.
	settles := func(err error) bool {
		if err == nil || errors.Is(err, ErrTooLarge) {
			return true
		}
		if !errors.Is(err, ErrMissing) {
			damage = err
		}
		return false
	}
	for _, p := range r.packs {
		if o, err := p.read(id, maxBlob); settles(err) {
			return o, err
		}
	}
	name := hex.EncodeToString([]byte(id))
	for _, dir := range r.dirs {
		if o, err := readLoose(filepath.Join(dir, name[:2], name[2:]), maxBlob); settles(err) {
			return o, err
		}
	}
	return Object{}, cmp.Or(damage, ErrMissing)
}

// Expand returns the raw IDs of the objects that begin with two or more lower-case hex digits.
func (r *Reader) Expand(prefix string) ([]string, error) {
	ids, err := r.expand(prefix)
	if len(ids) == 0 || err != nil {
		r.Close() // as in Read
		return r.expand(prefix)
	}
	return ids, nil
}

func (r *Reader) expand(prefix string) ([]string, error) {
	r.list()
	var ids []string
	damage := r.damage
	for _, p := range r.packs {
		found, err := p.expand(prefix)
		ids, damage = append(ids, found...), cmp.Or(damage, err)
	}
	for _, dir := range r.dirs {
		names, err := list(filepath.Join(dir, prefix[:2]))
		damage = cmp.Or(damage, err)
		for _, name := range names {
			if id, err := hex.DecodeString(prefix[:2] + name); err == nil && len(id) == idSize && strings.HasPrefix(name, prefix[2:]) {
				ids = append(ids, string(id))
			}
		}
	}
	if len(ids) == 0 {
		return nil, damage
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (r *Reader) list() {
	if r.dirs == nil {
		r.add(r.root, 0)
	}
}

func (r *Reader) add(dir string, depth int) {
	const maxDepth = 5 // of alternates, as in git
	if depth > maxDepth || slices.Contains(r.dirs, dir) {
		return
	}
	r.dirs = append(r.dirs, dir)
	names, err := list(filepath.Join(dir, "pack"))
	r.damage = cmp.Or(r.damage, err)
	for _, name := range names {
		if base, ok := strings.CutSuffix(name, ".idx"); ok && slices.Contains(names, base+".pack") {
			r.packs = append(r.packs, &pack{base: filepath.Join(dir, "pack", base)})
		}
	}
	alternates, _, err := disk.Read(filepath.Join(dir, "info", "alternates"), 1<<20)
	if !disk.Absent(err) {
		r.damage = cmp.Or(r.damage, err)
	}
	for line := range strings.SplitSeq(alternates, "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		if text, _, ok := pattern.Unquote(line); ok {
			line = text
		}
		if !filepath.IsAbs(line) {
			line = filepath.Join(dir, line)
		}
		if _, err := os.Stat(line); err != nil {
			r.damage = fmt.Errorf("cannot read the alternate object store: %w", err)
		}
		r.add(line, depth+1)
	}
}

// list returns the names in a folder, which may be absent.
func list(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if disk.Absent(err) {
		return nil, nil
	}
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	return names, err
}

func readLoose(path string, maxBlob int64) (o Object, err error) {
	f, _, err := disk.Open(path)
	if disk.Absent(err) {
		return o, ErrMissing
	} else if err != nil {
		return o, err
	}
	defer func() {
		_ = f.Close()
		err = damaged(path, err)
	}()
	content, err := objfile.NewReader(bufio.NewReader(f))
	if err != nil {
		return o, err
	}
	defer func() { _ = content.Close() }()
	var size int64
	if o.Type, size, err = content.Header(); err != nil {
		return o, err
	}
	if !Fits(o.Type, size, maxBlob) {
		return o, ErrTooLarge
	}
	o.Data = make([]byte, size)
	_, err = io.ReadFull(content, o.Data)
	return o, err
}

// damaged attributes an error of decoding to a file.
func damaged(path string, err error) error {
	if err == nil || errors.Is(err, ErrTooLarge) {
		return err
	}
	return fmt.Errorf("%s is damaged: %w", path, err)
}
