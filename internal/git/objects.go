package git

import (
	"crypto"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"handoff-ls/internal/git/odb"
)

// Inside this package an ID is raw bytes in a string, unless it is said to be hex.

func toHex(id string) string { return hex.EncodeToString([]byte(id)) }

// toRaw decodes hex that is known to be valid.
func toRaw(id string) string {
	raw, _ := hex.DecodeString(id)
	return string(raw)
}

func isHex(s string) bool {
	for i := range len(s) {
		if c := s[i]; c-'0' > 9 && (c|0x20)-'a' > 5 {
			return false
		}
	}
	return true
}

func isID(s string) bool { return (len(s) == 40 || len(s) == 64) && isHex(s) }

// newObjectHash returns a hash that only lacks an object's content.
func newObjectHash(algorithm crypto.Hash, t plumbing.ObjectType, size int64) hash.Hash {
	header := append(append(make([]byte, 0, 32), t.String()...), ' ')
	h := algorithm.New()
	h.Write(append(strconv.AppendInt(header, size, 10), 0))
	return h
}

func objectID(algorithm crypto.Hash, t plumbing.ObjectType, data []byte) string {
	h := newObjectHash(algorithm, t, int64(len(data)))
	h.Write(data)
	return string(h.Sum(nil))
}

// An objectStore is one of the ways to read objects; see [odb.Reader].
type objectStore interface {
	Read(id string, maxBlob int64) (odb.Object, error)
	Expand(prefix string) ([]string, error)
	Close()
}

// A session is the reading done for one call of a Repo's method.
type session struct {
	*settings
	repo *Repo

	mu    sync.Mutex // the workers of a scan share the store
	store objectStore

	grafts *grafts // nil until a commit is read
}

// within runs f in a new session.
func within[T any](r *Repo, f func(*session) (T, error)) (T, error) {
	settings, err := r.current()
	if err != nil {
		var zero T
		return zero, err
	}
	s := &session{settings: settings, repo: r, store: odb.NewReader(filepath.Join(r.CommonDir, "objects"))}
	if s.foreign != "" {
		s.store = &programObjects{program: program{r, s.foreign}}
	}
	defer s.store.Close()
	return f(s)
}

// read returns an object, having checked it against its ID.
func (s *session) read(id string, maxBlob int64) (odb.Object, error) {
	if o, ok := s.repo.objects.get(id); ok {
		return o, nil
	}
	s.mu.Lock()
	o, err := s.store.Read(id, maxBlob)
	s.mu.Unlock()
	if err != nil {
		return o, err
	}
	if objectID(s.hash, o.Type, o.Data) != id {
		return odb.Object{}, fmt.Errorf("the repository is damaged: object %x does not match its ID", id)
	}
	if o.Type != plumbing.BlobObject {
		s.repo.objects.put(id, o)
	}
	return o, nil
}

// need returns the content of an object that something else refers to.
func (s *session) need(t plumbing.ObjectType, id string, maxBlob int64) ([]byte, error) {
	o, err := s.read(id, maxBlob)
	switch {
	case errors.Is(err, odb.ErrMissing) && s.partial():
		return nil, fmt.Errorf("%s %x has not been fetched into this partial clone", t, id)
	case errors.Is(err, odb.ErrMissing):
		return nil, fmt.Errorf("the repository is damaged: %s %x is missing", t, id)
	case err != nil:
		return nil, fmt.Errorf("cannot read %s %x: %w", t, id, err)
	case o.Type != t:
		return nil, fmt.Errorf("the repository is damaged: %x is a %s, not a %s", id, o.Type, t)
	}
	return o.Data, nil
}

func (s *session) partial() bool {
	return s.config.Get("extensions.partialclone") != "" || len(s.config.Subsections("remote", "promisor")) > 0
}

// parseID decodes a caller's hex ID.
func (s *session) parseID(id string) (string, error) {
	if len(id) != 2*s.hash.Size() || !isHex(id) {
		return "", fmt.Errorf("object %q: %w", id, ErrNotFound)
	}
	return toRaw(id), nil
}

// Blob returns a file's stored content, or ErrTooLarge if that exceeds limit bytes.
func (r *Repo) Blob(id string, limit int64) ([]byte, error) {
	return within(r, func(s *session) ([]byte, error) {
		raw, err := s.parseID(id)
		if err != nil {
			return nil, err
		}
		o, err := s.read(raw, limit)
		switch missing := errors.Is(err, odb.ErrMissing); {
		case missing && s.partial():
			return nil, fmt.Errorf("blob %s has not been fetched into this partial clone", id)
		case missing, err == nil && o.Type != plumbing.BlobObject:
			return nil, fmt.Errorf("blob %s: %w", id, ErrNotFound)
		case err != nil:
			return nil, fmt.Errorf("cannot read blob %s: %w", id, err)
		}
		return o.Data, nil
	})
}

// An objectCache holds commits and trees, which never change. It is emptied when full.
type objectCache struct {
	mu      sync.Mutex
	objects map[string]odb.Object
	size    int
}

func (c *objectCache) get(id string) (odb.Object, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	o, ok := c.objects[id]
	return o, ok
}

func (c *objectCache) put(id string, o odb.Object) {
	const maxSize, overhead = 4 << 20, 128 // bytes
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.objects == nil || c.size > maxSize {
		c.objects, c.size = map[string]odb.Object{}, 0
	}
	// The ID may be a slice of something large.
	c.objects[strings.Clone(id)] = o
	c.size += cap(o.Data) + overhead
}

func (c *objectCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.objects = nil
}
