package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const rumdlVersion = "0.2.75"

func (b *bench) command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Dir, cmd.Env = dir, b.env
	return cmd
}

// output runs a command. It returns what was printed even if that fails.
func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return stdout.String(), nil
}

// An answer is how a command must end.
type answer struct {
	exit  int
	text  string // in its output
	count int    // times
}

// cold times a new process from its start to its exit.
func cold(command func() *exec.Cmd, want answer) trial {
	return func() (sample, error) {
		cmd := command()
		forgetOwnPeak()
		start := time.Now()
		out, err := output(cmd)
		took := time.Since(start)
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			return sample{}, err
		}
		if exit, count := cmd.ProcessState.ExitCode(), strings.Count(out, want.text); exit != want.exit || count != want.count {
			return sample{}, errors.Join(err, fmt.Errorf("wrong answer from %s in %s: exit %d and %q %d times, want exit %d and %d times, in:\n%.2000s",
				cmd, cmd.Dir, exit, want.text, count, want.exit, want.count, out))
		}
		return sample{took, finalPeak(cmd.ProcessState)}, nil
	}
}

// rumdl installs the peer and returns its native program. The npm command of
// that name would add the start of Node.js to its time.
func (b *bench) rumdl() (string, error) {
	prefix := filepath.Join(b.dir, "rumdl-"+rumdlVersion)
	find := func() []string {
		found, _ := filepath.Glob(filepath.Join(prefix, "node_modules", "@rumdl", "cli-*", executable("rumdl")))
		return found
	}
	if len(find()) == 0 {
		install := b.command("", "npm", "install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "rumdl@"+rumdlVersion)
		install.Env = os.Environ() // npm needs the user's registry
		if _, err := output(install); err != nil {
			return "", err
		}
	}
	if found := find(); len(found) > 0 {
		return found[0], nil
	}
	return "", fmt.Errorf("npm has no rumdl %s for this platform", rumdlVersion)
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// machine describes where the figures come from.
func (b *bench) machine() string {
	git, _ := output(b.command("", "git", "version")) // the first row would say why not
	return fmt.Sprintf("%s/%s, %d cores%s; %s, %s, rumdl %s; medians of %d.",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), hardware(), runtime.Version(), strings.TrimSpace(git), rumdlVersion, b.runs)
}
