// Package disk reads files and folders without ever blocking on a named pipe
// or a device, and notices when files have changed.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// A Kind is a type of file.
type Kind uint8

// The kinds of file. A listing may give Unknown; a Stat never does.
const (
	Unknown Kind = iota
	File
	Dir
	Link
	Special // a pipe, socket or device
)

// A Stat is the part of a file's metadata that betrays a change.
type Stat struct {
	Kind         Kind
	Executable   bool
	Size         int64
	Mtime, Ctime int64  // nanoseconds since 1970; Ctime is 0 where the system has none
	Inode        uint64 // 0 where the system has none
}

// Settled reports whether any change to the file after now is sure to alter s.
// File times advance in ticks, so two writes in one tick look like one.
func (s Stat) Settled(now time.Time) bool {
	last, tick := max(s.Mtime, s.Ctime), 25*time.Millisecond
	if last%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return last+int64(tick) < now.UnixNano()
}

// ErrSpecial is the cause given for opening anything but a regular file.
var ErrSpecial = errors.New("not a regular file")

// Absent reports whether err says that there is no such file.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Cause returns the text of err without the operation and path.
func Cause(err error) string {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err.Error()
	}
	return err.Error()
}

// Lstat describes the file at path, not following a final link.
func Lstat(path string) (Stat, error) { return describe(os.Lstat(path)) }

// Follow describes the file at path, following links.
func Follow(path string) (Stat, error) { return describe(os.Stat(path)) }

func describe(info fs.FileInfo, err error) (Stat, error) {
	if err != nil {
		return Stat{}, err
	}
	s := Stat{Kind: kindOf(info.Mode()), Executable: info.Mode()&0o100 != 0, Size: info.Size(), Mtime: info.ModTime().UnixNano()}
	s.Ctime, s.Inode = identity(info)
	return s, nil
}

func kindOf(mode fs.FileMode) Kind {
	switch {
	case mode.IsDir():
		return Dir
	case mode&fs.ModeSymlink != 0:
		return Link
	case mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice) != 0:
		return Special
	}
	return File // also Windows' other reparse points, which must not be passed over
}

// Open opens a regular file for reading, following links.
func Open(path string) (*os.File, Stat, error) {
	// Merely opening a pipe or a device can disturb it, so look first.
	if s, err := Follow(path); err != nil {
		return nil, Stat{}, err
	} else if s.Kind != File {
		return nil, Stat{}, &fs.PathError{Op: "open", Path: path, Err: ErrSpecial}
	}
	return open(path, 0)
}

// OpenSeen opens what has just been seen to be a regular file. It fails if
// something else, such as a link, has taken its place.
func OpenSeen(path string) (*os.File, Stat, error) { return open(path, noFollow) }

func open(path string, flags int) (*os.File, Stat, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|nonBlocking|flags, 0)
	if err != nil {
		return nil, Stat{}, err
	}
	s, err := describe(f.Stat())
	if err == nil && s.Kind != File {
		err = &fs.PathError{Op: "open", Path: path, Err: ErrSpecial}
	}
	if err != nil {
		_ = f.Close()
		return nil, Stat{}, err
	}
	return f, s, nil
}

// Read returns the text of a regular file of at most limit bytes.
func Read(path string, limit int64) (string, Stat, error) {
	f, s, err := Open(path)
	if err != nil {
		return "", Stat{}, err
	}
	defer func() { _ = f.Close() }()
	if s.Size > limit {
		return "", s, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("larger than %d bytes", limit)}
	}
	data := make([]byte, s.Size)
	n, err := io.ReadFull(f, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return "", s, err
	}
	// Nothing else refers to data, and an index is too big to copy idly.
	return unsafe.String(unsafe.SliceData(data), n), s, nil
}
