// Package index reads git's index: versions 2 to 4, split and sparse ones too.
package index

import (
	"encoding/binary"
	"sort"
	"strings"

	"handoff-ls/internal/git/disk"
)

// Entries is a run of entries in the byte order of their paths.
type Entries []Entry

// An Entry is one tracked path. In a sparse index it may be a folder, whose
// path ends in a slash. Its strings share the memory of the whole index file.
type Entry struct {
	Path   string
	record string // as on disk: ten 32-bit numbers, then the object ID
	flags  uint32 // the two 16-bit flag words, the extended one on top
}

// Offsets into a record.
const (
	ctimeAt = 0
	mtimeAt = 8
	inodeAt = 20
	modeAt  = 24
	sizeAt  = 36
	idAt    = 40
)

const (
	flagExtended     = 1 << 14
	flagSkipWorktree = 1 << 30
	flagIntentToAdd  = 1 << 29
)

// NewEntry returns an entry with a raw object ID, for a file that was last
// seen as stat, which may be zero.
func NewEntry(path string, mode uint32, id string, stage int, skipWorktree bool, stat disk.Stat) Entry {
	var record []byte
	for _, n := range [...]int64{
		stat.Ctime / 1e9, stat.Ctime % 1e9, stat.Mtime / 1e9, stat.Mtime % 1e9, 0, int64(stat.Inode), int64(mode), 0, 0, stat.Size,
	} {
		record = binary.BigEndian.AppendUint32(record, uint32(n))
	}
	e := Entry{Path: path, record: string(record) + id, flags: uint32(stage) << 12}
	if skipWorktree {
		e.flags |= flagSkipWorktree
	}
	return e
}

// ID returns the raw ID of the staged object.
func (e *Entry) ID() string { return e.record[idAt:] }

// Mode returns git's mode for the entry.
func (e *Entry) Mode() uint32 { return be32(e.record[modeAt:]) }

// SkipWorktree reports whether the file is allowed to be absent from the disk.
func (e *Entry) SkipWorktree() bool { return e.flags&flagSkipWorktree != 0 }

func (e *Entry) stage() uint32 { return e.flags >> 12 & 3 }

func (e *Entry) time(at int) int64 {
	return int64(be32(e.record[at:]))*1e9 + int64(be32(e.record[at+4:]))
}

// Describes reports whether the file is as it was when it was staged. That
// proves its content only if the entry is not [Entry.Racy].
func (e *Entry) Describes(s disk.Stat) bool {
	return e.stage() == 0 && e.flags&flagIntentToAdd == 0 &&
		e.time(mtimeAt) == s.Mtime && be32(e.record[sizeAt:]) == uint32(s.Size) &&
		(s.Ctime == 0 || e.time(ctimeAt) == s.Ctime) &&
		(s.Inode == 0 || be32(e.record[inodeAt:]) == uint32(s.Inode))
}

// Racy reports whether the file could have changed, unseen, in the same clock
// tick in which the index was written.
func (e *Entry) Racy(written int64) bool {
	return max(e.time(mtimeAt), e.time(ctimeAt)) >= written
}

// Find returns the entry for path, or nil.
func (es Entries) Find(path string) *Entry {
	i := sort.Search(len(es), func(i int) bool { return es[i].Path >= path })
	if i == len(es) || es[i].Path != path {
		return nil
	}
	return &es[i]
}

// Leading returns the entries at the start of es whose paths begin with prefix.
func (es Entries) Leading(prefix string) Entries {
	return es[:sort.Search(len(es), func(i int) bool { return !strings.HasPrefix(es[i].Path, prefix) })]
}

func be32(s string) uint32 {
	return uint32(s[3]) | uint32(s[2])<<8 | uint32(s[1])<<16 | uint32(s[0])<<24
}

func be16(s string) uint32 { return uint32(s[1]) | uint32(s[0])<<8 }
