//go:build !linux

package watch

import (
	"os"
	"runtime"
)

func systemLimits() limits {
	if runtime.GOOS == "windows" {
		// A watched folder stops the user from renaming the folders above it.
		return limits{budget: 64, cost: func(string) int { return 1 }, keyOnly: true}
	}
	// kqueue holds a descriptor for every entry of a watched folder.
	return limits{budget: 2048, cost: func(dir string) int {
		entries, _ := os.ReadDir(dir) // if it cannot be read, adding it fails too
		return 1 + len(entries)
	}}
}
