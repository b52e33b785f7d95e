package index

import (
	"cmp"
	"crypto"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrUnsupported marks an index that is newer than this reader.
var ErrUnsupported = errors.New("unsupported")

var errTruncated = errors.New("it is cut short")

// Decode returns the entries of an index file, one for each path: of a conflict
// it keeps our side. For a split index it calls shared with the raw ID of the other half.
func Decode(data string, hash crypto.Hash, shared func(id string) (string, error)) (Entries, error) {
	verdict := make(chan error, 1)
	go func() { verdict <- verify(data, hash) }()
	entries, link, err := decodeFile(data, hash)
	if err == nil && link != "" {
		entries, err = join(entries, link, hash, shared)
	}
	if err == nil {
		entries, err = Normalize(entries)
	}
	if err := cmp.Or(<-verdict, err); err != nil {
		return nil, err
	}
	return entries, nil
}

// Normalize checks the order and form of entries, and reduces conflicts to one entry, in place.
func Normalize(entries Entries) (Entries, error) {
	const ours = 2
	n, checked := 0, "" // checked is the folder of the entry before
	for i := range entries {
		e := &entries[i]
		if !strings.HasPrefix(e.Path, checked) || e.Path == checked {
			checked = ""
		}
		if !e.valid(len(checked)) {
			return nil, fmt.Errorf("the entry for %q is malformed", e.Path)
		}
		checked = e.Path[:len(checked)+strings.LastIndexByte(e.Path[len(checked):], '/')+1]
		switch {
		case n == 0 || entries[n-1].Path < e.Path:
			if n != i {
				entries[n] = *e
			}
			n++
		case entries[n-1].Path > e.Path || entries[n-1].stage() == 0 || e.stage() == 0:
			return nil, fmt.Errorf("the entry for %q is out of order", e.Path)
		case entries[n-1].stage() != ours:
			entries[n-1] = *e
		}
	}
	return entries[:n], nil
}

// valid reports whether e has a known mode, and a path that stays in the tree.
// The path's first bytes are folders that are known to be good.
func (e *Entry) valid(known int) bool {
	path, folder := strings.CutSuffix(e.Path[known:], "/")
	switch e.Mode() >> 12 {
	case 0o10, 0o12, 0o16:
		if folder {
			return false
		}
	case 0o04:
		if !folder || !e.SkipWorktree() {
			return false
		}
	default:
		return false
	}
	for more := true; more; {
		name := path
		i := strings.IndexByte(path, '/')
		if more = i >= 0; more {
			name, path = path[:i], path[i+1:]
		}
		if name == "" || name[0] == '.' && (name == "." || name == ".." || name == ".git") {
			return false
		}
	}
	return true
}

func decodeFile(data string, hash crypto.Hash) (entries Entries, link string, err error) {
	const headerSize = 12
	if len(data) < headerSize+hash.Size() {
		return nil, "", errTruncated
	}
	if data[:4] != "DIRC" {
		return nil, "", errors.New("it does not begin with the index signature")
	}
	d := decoder{rest: data[headerSize : len(data)-hash.Size()], version: be32(data[4:]), recordSize: idAt + hash.Size()}
	if entries, err = d.entries(be32(data[8:])); err == nil {
		link, err = d.extensions()
	}
	return entries, link, err
}

func verify(data string, hash crypto.Hash) error {
	if len(data) < hash.Size() {
		return errTruncated
	}
	body, sum := data[:len(data)-hash.Size()], data[len(data)-hash.Size():]
	if strings.Trim(sum, "\x00") == "" {
		return nil // index.skipHash
	}
	h := hash.New()
	// Hide WriteTo, which would copy the whole file at once.
	_, _ = io.Copy(h, io.LimitReader(strings.NewReader(body), int64(len(body))))
	if string(h.Sum(nil)) != sum {
		return errors.New("its checksum is wrong")
	}
	return nil
}

type decoder struct {
	rest       string
	version    uint32
	recordSize int
	previous   string          // the last path, on which version 4 builds the next
	paths      strings.Builder // where version 4's paths are assembled
}

func (d *decoder) entries(count uint32) (Entries, error) {
	if d.version < 2 || d.version > 4 {
		return nil, fmt.Errorf("%w version %d", ErrUnsupported, d.version)
	}
	if int64(count) > int64(len(d.rest)/d.recordSize) {
		return nil, errTruncated
	}
	entries := make(Entries, count)
	for i := range entries {
		if !d.entry(&entries[i]) {
			return nil, errTruncated
		}
	}
	return entries, nil
}

func (d *decoder) entry(e *Entry) bool {
	at := d.recordSize + 2
	if len(d.rest) < at+2 {
		return false
	}
	e.record, e.flags = d.rest[:d.recordSize], be16(d.rest[d.recordSize:])
	if e.flags&flagExtended != 0 {
		e.flags |= be16(d.rest[at:]) << 16
		at += 2
	}
	if d.version == 4 {
		d.rest = d.rest[at:]
		return d.compressedPath(e)
	}
	n := strings.IndexByte(d.rest[at:], 0)
	padded := (at + n + 8) &^ 7
	if n < 0 || padded > len(d.rest) {
		return false
	}
	e.Path, d.rest = d.rest[at:at+n], d.rest[padded:]
	return true
}

// compressedPath reads how many bytes to drop from the previous path, then what to append.
func (d *decoder) compressedPath(e *Entry) bool {
	const maxPath, chunk = 32 << 10, 64 << 10
	drop := -1
	for more := true; more; d.rest = d.rest[1:] {
		if d.rest == "" || drop > maxPath {
			return false
		}
		drop, more = (drop+1)<<7|int(d.rest[0]&0x7f), d.rest[0]&0x80 != 0
	}
	suffix, rest, ok := strings.Cut(d.rest, "\x00")
	size := len(d.previous) - drop + len(suffix)
	if !ok || drop > len(d.previous) || size > maxPath {
		return false
	}
	if d.paths.Cap()-d.paths.Len() < size {
		d.paths.Reset()
		d.paths.Grow(chunk)
	}
	d.paths.WriteString(d.previous[:len(d.previous)-drop])
	d.paths.WriteString(suffix)
	e.Path = d.paths.String()[d.paths.Len()-size:]
	d.previous, d.rest = e.Path, rest
	return true
}

// extensions returns the body of the link extension, if any. Those that begin
// with a capital are caches, which a reader may skip.
func (d *decoder) extensions() (link string, err error) {
	for d.rest != "" {
		if len(d.rest) < 8 || int64(be32(d.rest[4:])) > int64(len(d.rest)-8) {
			return "", errTruncated
		}
		name, end := d.rest[:4], 8+int(be32(d.rest[4:]))
		switch {
		case name == "link":
			link = d.rest[8:end]
		case name != "sdir" && (name[0] < 'A' || name[0] > 'Z'):
			return "", fmt.Errorf("%w extension %q", ErrUnsupported, name)
		}
		d.rest = d.rest[end:]
	}
	return link, nil
}
