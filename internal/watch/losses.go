package watch

import (
	"path/filepath"
	"strings"
	"sync"
)

// losses remembers the paths that were deleted, moved or replaced. A watch follows
// its folder, so one at or below such a path no longer watches its name.
type losses struct {
	mu    sync.Mutex
	paths map[string]bool
	all   bool
}

func (l *losses) add(path string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.paths == nil {
		l.paths = map[string]bool{}
	}
	l.paths[path] = true
	if len(l.paths) > maxPaths {
		l.paths, l.all = nil, true
	}
}

func (l *losses) addAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all = true
}

// take returns a test for the folders lost since the last call, or nil if
// there are none.
func (l *losses) take() func(dir string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	paths, all := l.paths, l.all
	l.paths, l.all = nil, false
	if !all && len(paths) == 0 {
		return nil
	}
	return func(dir string) bool {
		for end := len(dir); end > 0 && !all; end = strings.LastIndexByte(dir[:end], filepath.Separator) {
			if paths[dir[:end]] {
				return true
			}
		}
		return all
	}
}
