package watch

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// systemLimits leaves half of the user's inotify watches to other programs.
func systemLimits() limits {
	allowed := 8192 // the kernel's least default
	if text, err := os.ReadFile("/proc/sys/fs/inotify/max_user_watches"); err == nil {
		if n, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			allowed = n
		}
	}
	return limits{budget: allowed / 2, cost: func(string) int { return 1 }, remote: remote}
}

// remote reports whether dir is on a file system that other machines write to.
func remote(dir string) bool {
	var fs unix.Statfs_t
	if unix.Statfs(dir, &fs) != nil {
		return false
	}
	switch uint32(fs.Type) {
	case unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.V9FS_MAGIC:
		return true
	}
	return false
}
