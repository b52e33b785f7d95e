// Package runner runs one command as if the caller's shell had, while it keeps
// a log of the output and counts the tests reported there.
package runner

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// A Command is a program with its arguments, which no shell interprets.
// Any of its streams may be nil.
type Command struct {
	Args           []string
	Dir            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Log            io.Writer // gets both outputs
}

// A Result says how a command ended.
type Result struct {
	Exit int // 128+n if signal n killed it
	// Signal, such as "SIGINT", is set if the command died of it or we were sent
	// it during the run. Exit is then no verdict on the check, even if it is 0.
	Signal   string
	Duration time.Duration
	Tests    int   // how many ran, which skipped ones did not
	Counted  bool  // whether Tests is known
	LogErr   error // why the log is incomplete
}

// Run runs c to its end. It returns an error only if c could not start.
func Run(c Command) (Result, error) {
	if len(c.Args) == 0 {
		return Result{}, errors.New("no command to run")
	}
	program, err := find(c.Args[0], c.Dir)
	if err != nil {
		return Result{}, err
	}
	cmd := &exec.Cmd{Path: program, Args: c.Args, Dir: c.Dir}
	out, err := newOutput(cmd, c)
	if err != nil {
		return Result{}, cannotRun(c.Args[0], err)
	}
	defer out.close()
	if err := connectInput(cmd, c.Stdin); err != nil {
		return Result{}, cannotRun(c.Args[0], err)
	}

	defer survivePipe()()
	signals := catchSignals()
	start := time.Now()
	if err := cmd.Start(); err != nil {
		signals.stop()
		if errors.Is(err, fs.ErrNotExist) {
			err = errors.New("its interpreter or working folder does not exist")
		}
		return Result{}, cannotRun(c.Args[0], err)
	}

	var result Result
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		received := signals.relayUntilExit(cmd)
		result = resultOf(cmd.ProcessState, received)
		result.Duration = time.Since(start)
	}()
	out.copyUntil(exited)
	<-exited
	result.Tests, result.Counted = out.tests()
	result.LogErr = out.logErr
	return result, nil
}

// Look returns the error that [Run] would if the program is missing or cannot
// be executed. A name with a slash is relative to dir.
func Look(name, dir string) error {
	_, err := find(name, dir)
	return err
}

func find(name, dir string) (string, error) {
	file := name
	if filepath.Base(name) != name && !filepath.IsAbs(name) && name != "" {
		abs, err := filepath.Abs(dir)
		if err != nil {
			return "", cannotRun(name, err)
		}
		file = abs + string(filepath.Separator) + name
	}
	found, err := exec.LookPath(file)
	switch {
	case err == nil:
		return found, nil
	case errors.Is(err, exec.ErrDot) && runtime.GOOS != "windows":
		return filepath.Abs(found) // the user's own PATH names a relative folder
	case errors.Is(err, exec.ErrNotFound):
		err = errors.New("no such program on PATH")
	case errors.Is(err, fs.ErrPermission):
		err = errors.New("the file is not executable")
	}
	return "", cannotRun(name, err)
}

func cannotRun(name string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	if errors.Is(err, syscall.ENOEXEC) {
		err = errors.New("it is no program for this machine, and has no #! line")
	}
	return fmt.Errorf("cannot run %q: %w", name, err)
}

// connectInput copies a reader itself, because exec would wait for one that
// never ends.
func connectInput(cmd *exec.Cmd, in io.Reader) error {
	if _, isFile := in.(*os.File); isFile || in == nil {
		cmd.Stdin = in
		return nil
	}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(pipe, in) // the command need not read it all
		_ = pipe.Close()
	}()
	return nil
}

func resultOf(state *os.ProcessState, received os.Signal) Result {
	result := Result{Exit: state.ExitCode()}
	if sig, ok := received.(syscall.Signal); ok {
		result.Signal = signalName(sig)
	}
	if state == nil {
		return result
	}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		result.Exit, result.Signal = 128+int(status.Signal()), signalName(status.Signal())
	}
	return result
}
