//go:build !linux && !darwin

package disk

import "io/fs"

const nonBlocking, noFollow = 0, 0

func identity(fs.FileInfo) (ctime int64, inode uint64) { return 0, 0 }
