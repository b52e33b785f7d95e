package disk

import (
	"io/fs"
	"syscall"
)

const (
	nonBlocking = syscall.O_NONBLOCK
	noFollow    = syscall.O_NOFOLLOW
)

func identity(info fs.FileInfo) (ctime int64, inode uint64) {
	s := info.Sys().(*syscall.Stat_t)
	return s.Ctim.Nano(), s.Ino
}
