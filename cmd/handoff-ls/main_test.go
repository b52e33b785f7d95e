package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"handoff-ls/internal/gittest"
)

var builtProgram string

func TestMain(m *testing.M) { os.Exit(buildAndRun(m)) }

// buildAndRun builds before gittest replaces HOME, where Go keeps its caches.
func buildAndRun(m *testing.M) int {
	dir, err := os.MkdirTemp("", "handoff-bin-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	builtProgram = filepath.Join(dir, "handoff-ls")
	if runtime.GOOS == "windows" {
		builtProgram += ".exe"
	}

	args := []string{"build", "-buildvcs=false", "-o", builtProgram}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
		// Otherwise every run of the program ends with a pause of a second.
		if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
			panic(err)
		}
	}
	if out, err := exec.Command("go", append(args, ".")...).CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "go build: %v\n%s", err, out)
		return 1
	}
	return gittest.Main(m)
}

// binary returns the path of the built program, which has the race detector if the tests do.
func binary(testing.TB) string { return builtProgram }
