//go:build amd64 || arm64

package disk

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A Folder reads one folder after another, reusing its buffer. It looks names
// up relative to a descriptor, which spares the kernel the rest of the path.
type Folder struct {
	fd   int
	buf  []byte // for the listing
	name []byte // ends in NUL
}

// Open makes f read the folder at path, until Close.
func (f *Folder) Open(path string) (err error) {
	for {
		f.fd, err = unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err != unix.EINTR {
			return err
		}
	}
}

// Close releases the folder.
func (f *Folder) Close() { _ = unix.Close(f.fd) }

// List calls visit for each name, in no order. The name's memory is reused
// once visit returns.
func (f *Folder) List(visit func(name string, kind Kind)) error {
	const lengthAt, typeAt, nameAt = 16, 18, 19 // in struct linux_dirent64
	if f.buf == nil {
		f.buf = make([]byte, 32<<10)
	}
	for {
		n, err := unix.Getdents(f.fd, f.buf)
		if err == unix.EINTR {
			continue
		}
		if n <= 0 {
			return err
		}
		for rest := f.buf[:n]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[lengthAt:]):] {
			name := unsafe.String(&rest[nameAt], bytes.IndexByte(rest[nameAt:], 0))
			if name != "." && name != ".." {
				visit(name, kindOfType(uint32(rest[typeAt])<<12))
			}
		}
	}
}

// Lstat describes a file in the folder, not following a link.
func (f *Folder) Lstat(name string) (Stat, error) {
	// unix.Fstatat would allocate a copy of each name, a twentieth of a scan's time.
	f.name = append(append(f.name[:0], name...), 0)
	var s unix.Stat_t
	for {
		_, _, err := unix.Syscall6(unix.SYS_NEWFSTATAT,
			uintptr(f.fd), uintptr(unsafe.Pointer(&f.name[0])), uintptr(unsafe.Pointer(&s)), unix.AT_SYMLINK_NOFOLLOW, 0, 0)
		switch err {
		case 0:
			return Stat{kindOfType(s.Mode), s.Mode&0o100 != 0, s.Size, s.Mtim.Nano(), s.Ctim.Nano(), s.Ino}, nil
		case unix.EINTR:
		default:
			return Stat{}, err
		}
	}
}

func kindOfType(mode uint32) Kind {
	switch mode & unix.S_IFMT {
	case 0:
		return Unknown
	case unix.S_IFREG:
		return File
	case unix.S_IFDIR:
		return Dir
	case unix.S_IFLNK:
		return Link
	}
	return Special
}
