package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"handoff-ls/internal/git/convert"
	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/index"
	"handoff-ls/internal/git/odb"
	"handoff-ls/internal/git/pattern"
)

// Limits in bytes on a file that the index cannot vouch for.
const (
	maxHashed    = 1 << 30
	maxConverted = 64 << 20 // conversion needs the whole file in memory
)

// file adds anything but a folder. e is its index entry, or nil.
func (v *visitor) file(path string, stat disk.Stat, e *index.Entry) {
	mode := v.modeOf(stat, e)
	if e != nil && v.vouches(e, mode, stat) {
		v.add(path, mode, e.ID())
		return
	}
	switch id, err := v.blobID(path, stat, e); {
	case err == nil:
		v.add(path, mode, id)
	case !disk.Absent(err): // or else it was deleted just now
		if v.gap(path, err); e != nil {
			v.standIn(e)
		}
	}
}

func (w *walk) modeOf(stat disk.Stat, e *index.Entry) Mode {
	var old Mode
	if e != nil {
		old = canonical(e.Mode())
	}
	switch {
	case stat.Kind == disk.Link, old == Symlink && !w.hasSymlinks:
		return Symlink
	case w.trustExecutable && stat.Executable, !w.trustExecutable && old == Executable:
		return Executable
	}
	return Regular
}

// vouches reports whether the index proves that a file has the staged content.
func (w *walk) vouches(e *index.Entry, mode Mode, stat disk.Stat) bool {
	// Git sets an entry's size to 0 to say that it must not be trusted.
	return stat.Kind != disk.Special && canonical(e.Mode()) == mode && e.Describes(stat) && !e.Racy(w.staged.written) &&
		(stat.Size != 0 || e.ID() == w.emptyBlob)
}

// blobID returns the ID that git add would give to a file's content.
func (v *visitor) blobID(path string, stat disk.Stat, e *index.Entry) (string, error) {
	switch {
	case stat.Kind == disk.Link:
		target, err := os.Readlink(v.repo.abs(path))
		return objectID(v.hash, plumbing.BlobObject, []byte(filepath.ToSlash(target))), err
	case stat.Kind != disk.File:
		return "", errors.New("it is a pipe, socket or device, which git cannot store")
	case stat.Size > maxHashed:
		return "", fmt.Errorf("it is larger than %d MiB; stage it or ignore it", maxHashed>>20)
	}
	files, err := v.job.rules.attributeFiles()
	if err != nil {
		return "", err
	}
	key := hashKey{stat: stat}
	if key.plan, err = convert.For(pattern.Lookup(files, path), v.config); err != nil {
		return "", err
	}
	if key.plan.Text == convert.Auto && e != nil && canonical(e.Mode()) != Gitlink {
		key.staged = e.ID()
	}
	if id, ok := v.repo.hashes.get(path, key); ok {
		return id, nil
	}
	start := time.Now()
	id, err := v.hashFile(path, key)
	if errors.Is(err, errChanging) {
		id, err = v.hashFile(path, key)
	} else if err == nil && stat.Settled(start) {
		v.repo.hashes.put(path, key, id)
	}
	return id, err
}

var errChanging = errors.New("it changed while it was being read")

func (v *visitor) hashFile(path string, key hashKey) (string, error) {
	f, stat, err := disk.OpenSeen(v.repo.abs(path))
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	content := func() io.Reader { return cancellable{v.ctx, io.NewSectionReader(f, 0, min(stat.Size, maxHashed))} }

	var data []byte
	if key.plan.LFS {
		if data, err = convert.Pointer(content()); err != nil {
			return "", err
		}
	} else {
		id, hasCR, hasNUL, err := v.hashRaw(content(), stat.Size)
		// Under Auto, a file that is staged with CRLF stays as it is.
		keepsEndings := !hasCR || key.plan.Text == convert.Never || key.plan.Text == convert.Auto && (hasNUL || id == key.staged)
		if err != nil || keepsEndings && !key.plan.Ident && key.plan.Encoding == "" {
			return id, err
		}
		if stat.Size > maxConverted {
			return "", fmt.Errorf("git converts it as text, and it is larger than %d MiB; stage it or ignore it", maxConverted>>20)
		}
		data = make([]byte, stat.Size)
		if _, err := io.ReadFull(content(), data); err != nil {
			return "", errChanging
		}
	}
	return v.hashConverted(data, key)
}

// hashRaw hashes content as it is, and notes the bytes on which conversion depends.
func (v *visitor) hashRaw(content io.Reader, size int64) (id string, hasCR, hasNUL bool, err error) {
	const chunk = 64 << 10
	v.buf = slices.Grow(v.buf[:0], chunk)
	h := newObjectHash(v.hash, plumbing.BlobObject, size)
	for size > 0 {
		part := v.buf[:min(size, chunk)]
		if _, err := io.ReadFull(content, part); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return "", false, false, errChanging
		} else if err != nil {
			return "", false, false, err
		}
		h.Write(part)
		hasCR, hasNUL = hasCR || bytes.IndexByte(part, '\r') >= 0, hasNUL || bytes.IndexByte(part, 0) >= 0
		size -= int64(len(part))
	}
	return string(h.Sum(nil)), hasCR, hasNUL, nil
}

func (v *visitor) hashConverted(data []byte, key hashKey) (string, error) {
	apply := func(staged func() ([]byte, error)) (string, error) {
		stored, err := key.plan.Apply(data, staged)
		return objectID(v.hash, plumbing.BlobObject, stored), err
	}
	// Suppose first that nothing with CRLF is staged. In a CRLF checkout that
	// yields the staged ID, which proves it without reading an object.
	asked := false
	id, err := apply(func() ([]byte, error) { asked = true; return nil, nil })
	if err != nil || !asked || key.staged == "" || key.staged == id || key.staged == v.emptyBlob {
		return id, err
	}
	return apply(func() ([]byte, error) { return v.need(plumbing.BlobObject, key.staged, odb.MaxSize) })
}

// cancellable is a reader that fails once its context is done.
type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(p)
}
