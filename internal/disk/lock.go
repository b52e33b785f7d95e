package disk

import (
	"context"
	"os"
	"sync"
	"time"
)

// Lock waits for an exclusive advisory lock on a file, which it creates. It
// tries once even if ctx is done. The lock ends with the process, and commands
// that the process starts do not inherit it. The holder may remove the file.
func Lock(ctx context.Context, root, name string) (unlock func(), err error) {
	return at("lock", root, name, followLast, func(r *os.Root, target string) (func(), error) {
		if err := makeParents(r, target); err != nil {
			return nil, err
		}
		for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
			f, err := openRegular(r, target, os.O_RDWR|os.O_CREATE)
			if err != nil {
				return nil, err
			}
			locked, err := tryLock(f, exclusive)
			if locked && stillNamed(r, target, f) {
				return sync.OnceFunc(func() { unlockAndClose(f) }), nil
			}
			release(f)
			if err != nil {
				return nil, err
			}
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(pause):
			}
		}
	})
}

// Held reports whether anyone holds the [Lock] on a file. It writes nothing.
func Held(root, name string) bool {
	f, err := Open(root, name)
	if err != nil {
		return false
	}
	defer unlockAndClose(f)
	// Shared, so that two who ask do not take each other for the holder.
	locked, err := tryLock(f, shared)
	return err == nil && !locked
}

// stillNamed reports whether f is the file at name: a lock on a removed file
// keeps nobody out.
func stillNamed(r *os.Root, name string, f *os.File) bool {
	opened, err := f.Stat()
	if err != nil {
		return false
	}
	named, err := r.Lstat(name)
	return err == nil && os.SameFile(opened, named)
}
