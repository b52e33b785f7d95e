package disk

import (
	"os"
	"time"
)

// Inputs remembers the files that a result was computed from, absent ones too.
type Inputs struct {
	Paths     []string
	stats     []Stat
	unsettled bool
}

// Add notes the present state of a file. Call it before reading the file.
func (in *Inputs) Add(path string) {
	now := time.Now()
	s, err := Follow(path)
	if err == nil && !s.Settled(now) {
		in.unsettled = true
	}
	in.Paths, in.stats = append(in.Paths, path), append(in.stats, s)
}

// Read adds a file and returns its text, which is empty if the file is absent.
func (in *Inputs) Read(path string, limit int64) (string, error) {
	if path == "" || path == os.DevNull || path == "/dev/null" {
		return "", nil
	}
	in.Add(path)
	text, _, err := Read(path, limit)
	if Absent(err) {
		return "", nil
	}
	return text, err
}

// Unchanged reports whether all the files are certainly as they were.
func (in *Inputs) Unchanged() bool {
	if in.unsettled {
		return false
	}
	for i, path := range in.Paths {
		if s, _ := Follow(path); s != in.stats[i] {
			return false
		}
	}
	return true
}
