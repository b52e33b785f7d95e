// Package disk reads and writes the files of one checkout without leaving it,
// blocking on a special file or leaving a file half written.
//
// Names are slash-separated and relative to the root. Errors are one line that
// names the file and the cause.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// LocalDir holds logs, manifests, receipts and temporary files. Git ignores it.
const LocalDir = ".handoff/local"

// Causes that callers tell apart with [errors.Is].
var (
	ErrOutside  = errors.New("the path leads outside the checkout")
	ErrChanged  = errors.New("the file changed since it was read")
	ErrTooLarge = errors.New("the file is too large")
)

// Open opens a regular file for reading. It follows links that stay inside root.
func Open(root, name string) (*os.File, error) {
	return at("read", root, name, followLast, func(r *os.Root, target string) (*os.File, error) {
		return openRegular(r, target, os.O_RDONLY)
	})
}

// Read returns a regular file's bytes, or [ErrTooLarge] if it has more than limit.
func Read(root, name string, limit int64) ([]byte, error) {
	return at("read", root, name, followLast, func(r *os.Root, target string) ([]byte, error) {
		return readAll(r, target, limit)
	})
}

// Tail returns the last lines of a file that fit whole within n bytes.
func Tail(root, name string, n int64) ([]byte, error) {
	return at("read", root, name, followLast, func(r *os.Root, target string) ([]byte, error) {
		f, err := openRegular(r, target, os.O_RDONLY)
		if err != nil {
			return nil, err
		}
		defer release(f)
		size, err := f.Seek(0, io.SeekEnd)
		if err != nil {
			return nil, err
		}
		// One byte more shows whether the first line is whole.
		start := max(0, size-n-1)
		data, err := io.ReadAll(io.NewSectionReader(f, start, size-start))
		if size > n {
			_, data, _ = bytes.Cut(data, []byte("\n"))
		}
		return data, err
	})
}

// Lstat describes a file. If the last element is a link, it describes the link.
func Lstat(root, name string) (fs.FileInfo, error) {
	return at("read", root, name, keepLast, (*os.Root).Lstat)
}

// Readlink returns the target of a link as it is written, wherever it leads.
func Readlink(root, name string) (string, error) {
	return at("read", root, name, keepLast, (*os.Root).Readlink)
}

func readAll(r *os.Root, name string, limit int64) ([]byte, error) {
	f, err := openRegular(r, name, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer release(f)
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= limit {
		buf := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
		// The file may grow while it is read.
		if n, err := buf.ReadFrom(io.LimitReader(f, max(limit, limit+1))); n <= limit {
			return buf.Bytes(), err
		}
	}
	return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
}

// openRegular looks before it opens, because opening a device can have effects,
// and again afterwards, because the file may have been swapped in between.
func openRegular(r *os.Root, name string, flag int) (*os.File, error) {
	if info, err := r.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return nil, notRegular(info.Mode())
	}
	f, err := r.OpenFile(name, flag|nonBlocking, 0o666)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = notRegular(info.Mode())
	}
	if err != nil {
		release(f)
		return nil, err
	}
	return f, nil
}

func notRegular(mode fs.FileMode) error {
	kind := "a special file"
	switch {
	case mode.IsDir():
		kind = "a folder"
	case mode&fs.ModeNamedPipe != 0:
		kind = "a named pipe"
	case mode&fs.ModeDevice != 0:
		kind = "a device"
	case mode&fs.ModeSocket != 0:
		kind = "a socket"
	}
	return fmt.Errorf("it is %s, not a regular file", kind)
}

// release closes something that holds no unwritten data.
func release(c io.Closer) { _ = c.Close() }
