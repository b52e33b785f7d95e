//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	nonBlocking = unix.O_NONBLOCK
	exclusive   = unix.LOCK_EX
	shared      = unix.LOCK_SH
)

// tryLock locks an open file. Lock libraries open by path, which would follow
// a link out of the root.
func tryLock(f *os.File, kind int) (bool, error) {
	err := unix.Flock(int(f.Fd()), kind|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) || errors.Is(err, unix.EINTR) {
		return false, nil
	}
	return err == nil, err
}

// unlockAndClose does not leave it to Close: a child between fork and exec
// shares the descriptor.
func unlockAndClose(f *os.File) {
	_ = unix.Flock(int(f.Fd()), unix.LOCK_UN)
	release(f)
}

// keepOwner gives f the owner of like, or failing that its group.
func keepOwner(f *os.File, like fs.FileInfo) {
	if s, ok := like.Sys().(*syscall.Stat_t); ok && f.Chown(int(s.Uid), int(s.Gid)) != nil {
		_ = f.Chown(-1, int(s.Gid))
	}
}
