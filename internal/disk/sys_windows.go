package disk

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

const (
	nonBlocking = 0
	exclusive   = windows.LOCKFILE_EXCLUSIVE_LOCK
	shared      = 0
)

// lockedByte lies far past any content, because a lock here also stops readers.
func lockedByte() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }

func tryLock(f *os.File, kind uint32) (bool, error) {
	err := windows.LockFileEx(windows.Handle(f.Fd()), kind|windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, lockedByte())
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}

// unlockAndClose does not leave it to Close, which may release the lock late.
func unlockAndClose(f *os.File) {
	_ = windows.UnlockFileEx(windows.Handle(f.Fd()), 0, 1, 0, lockedByte())
	release(f)
}

// keepOwner does nothing: a new file takes its access rights from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
