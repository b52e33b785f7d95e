package disk

import (
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

// mountSmall mounts 64 KiB at dir, where only this test's thread sees it.
func mountSmall(t *testing.T, dir string) {
	runtime.LockOSThread() // never unlocked, so the thread ends with the test
	if err := syscall.Unshare(syscall.CLONE_NEWNS); err != nil {
		t.Skipf("cannot mount: %v", err)
	}
	if err := syscall.Mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, ""); err != nil {
		t.Skipf("cannot mount: %v", err)
	}
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=64k"); err != nil {
		t.Skipf("cannot mount: %v", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(dir, 0)) })
}

func TestFullDisk(t *testing.T) {
	root := t.TempDir()
	mountSmall(t, root)
	checkNoRoom(t, root, syscall.ENOSPC)
}

func TestLocalOnAnotherDevice(t *testing.T) {
	root := t.TempDir()
	must(t, EnsureLocal(root))
	mountSmall(t, filepath.Join(root, LocalDir))
	must(t, Create(root, "note", []byte("old")))
	must(t, Replace(root, "note", []byte("old"), []byte("new")))
	wantText(t, root, "note", "new")
	wantFiles(t, root, "note")
}
