package git

import (
	"strings"
	"sync"

	"handoff-ls/internal/git/convert"
	"handoff-ls/internal/git/disk"
)

// A hashCache remembers the IDs of files that the index cannot vouch for. Git
// would refresh the index instead, but we never write it.
type hashCache struct {
	mu          sync.Mutex
	recent, old map[string]hashed // by path; whatever is not used for two ages is dropped
}

// A hashKey is everything that a file's ID depends on.
type hashKey struct {
	stat   disk.Stat
	plan   convert.Plan
	staged string // the ID in the index, if the plan depends on it
}

type hashed struct {
	key hashKey
	id  string
}

func (c *hashCache) get(path string, key hashKey) (string, bool) {
	c.mu.Lock()
	h, recent := c.recent[path]
	if !recent {
		h = c.old[path]
	}
	c.mu.Unlock()
	if h.key != key {
		return "", false
	}
	if !recent {
		c.put(path, key, h.id)
	}
	return h.id, true
}

func (c *hashCache) put(path string, key hashKey, id string) {
	const maxFiles = 250_000
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.recent) >= maxFiles {
		c.recent, c.old = nil, c.recent
	}
	if c.recent == nil {
		c.recent = map[string]hashed{}
	}
	key.staged = strings.Clone(key.staged) // these two are slices of the index
	c.recent[strings.Clone(path)] = hashed{key, id}
}

// age marks the start of a scan of the whole tree.
func (c *hashCache) age() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recent, c.old = nil, c.recent
}

func (c *hashCache) clear() {
	c.age()
	c.age()
}
