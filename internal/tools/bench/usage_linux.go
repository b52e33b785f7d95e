package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// forgetOwnPeak shrinks this process. Linux counts a parent's peak towards
// that of each child, so no finalPeak is below our own size.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // or else peaks are overstated
}

// finalPeak returns the most resident bytes that a process had.
func finalPeak(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // 32 bits on some processors
}

// livePeak is finalPeak for a process that still runs.
func livePeak(pid int) int64 {
	kilobytes, _ := strconv.ParseInt(strings.TrimSuffix(procField(fmt.Sprintf("/proc/%d/status", pid), "VmHWM"), " kB"), 10, 64)
	return kilobytes << 10
}

// cpuTime returns how long the threads of a process have run, or 0 if that is not known.
func cpuTime(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		data, _ := os.ReadFile(thread)
		ran, _, _ := strings.Cut(string(data), " ")
		nanoseconds, _ := strconv.ParseInt(ran, 10, 64)
		total += time.Duration(nanoseconds)
	}
	return total
}

func hardware() string {
	data, _ := os.ReadFile("/proc/loadavg")
	load, _, _ := strings.Cut(string(data), " ")
	return fmt.Sprintf(" (%s), load average %s at the start", procField("/proc/cpuinfo", "model name"), load)
}

func procField(path, name string) string {
	data, _ := os.ReadFile(path)
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
