//go:build unix

package runner

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain lets this binary play a caller of Run and a command that reports signals.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "caller":
		r, err := Run(Command{Args: os.Args[2:], Stdin: os.Stdin, Stdout: os.Stdout})
		fmt.Fprintln(os.Stderr, r.Exit, r.Signal, r.Tests, err)
	case "listener":
		signals := make(chan os.Signal, 8)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
		fmt.Println("ready")
		for sig := range signals {
			fmt.Println(signalName(sig.(syscall.Signal)))
			if sig == syscall.SIGTERM {
				return
			}
		}
	default:
		m.Run()
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, c Command) Result {
	t.Helper()
	r, err := Run(c)
	must(t, err)
	return r
}

func sh(script string) []string { return []string{"sh", "-c", script} }

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestRun(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\nprintf '%s|' \"$@\" *; cat; printf '2 passed in 0.1s' >&2; exit 3\n"
	must(t, os.WriteFile(filepath.Join(dir, "check"), []byte(script), 0o777))
	var stdout, stderr, log strings.Builder
	r := run(t, Command{[]string{"./check", "a b", "$HOME", "*", ""}, dir, strings.NewReader("in"), &stdout, &stderr, &log})
	if want := (Result{Exit: 3, Duration: r.Duration, Tests: 2, Counted: true}); r != want || r.Duration <= 0 {
		t.Errorf("got %+v, want %+v", r, want)
	}
	if stdout.String() != "a b|$HOME|*||check|in" || stderr.String() != "2 passed in 0.1s" ||
		strings.Replace(log.String(), stderr.String(), "", 1) != stdout.String() {
		t.Errorf("stdout %q, stderr %q, log %q", &stdout, &stderr, &log)
	}
}

func TestCannotStart(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "plain"), nil, 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "text"), []byte("true\n"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "orphan"), []byte("#!/no/such/shell\n"), 0o777))
	for name, want := range map[string]string{
		"no-such-program": "no such program on PATH", "": "no such program on PATH", "./absent": "no such file",
		"./plain": "not executable", dir: "is a directory", "./text": "no #! line", "./orphan": "interpreter",
	} {
		_, err := Run(Command{Args: []string{name}, Dir: dir})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), strconv.Quote(name)) {
			t.Errorf("Run(%q): got %v, want %q", name, err, want)
		}
		if found := Look(name, dir) == nil; found != (name == "./text" || name == "./orphan") {
			t.Errorf("Look(%q) found it: %v", name, found)
		}
	}
}

func TestKilled(t *testing.T) {
	if r := run(t, Command{Args: sh("kill -KILL $$")}); r.Exit != 137 || r.Signal != "SIGKILL" {
		t.Errorf("got %+v", r)
	}
}

func TestOneFileKeepsOrder(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "out"))
	must(t, err)
	run(t, Command{Args: sh("for i in $(seq 50); do printf a; printf b >&2; done"), Stdout: f, Stderr: f})
	must(t, f.Close())
	if got, _ := os.ReadFile(f.Name()); string(got) != strings.Repeat("ab", 50) {
		t.Errorf("got %s", got)
	}
}

func TestFailingLog(t *testing.T) {
	full := errors.New("full")
	var stdout strings.Builder
	r := run(t, Command{Args: sh("seq 100000"), Stdout: &stdout, Log: writerFunc(func([]byte) (int, error) { return 0, full })})
	if r.Exit != 0 || !errors.Is(r.LogErr, full) || !strings.HasSuffix(stdout.String(), "\n100000\n") {
		t.Errorf("got %+v and %d bytes", r, stdout.Len())
	}
}

func TestSlowReaderGetsEverything(t *testing.T) {
	got := 0
	slow := writerFunc(func(p []byte) (int, error) {
		if got < 40000 && got+len(p) >= 40000 {
			time.Sleep(lingerTime + 100*time.Millisecond)
		}
		got += len(p)
		return len(p), nil
	})
	if run(t, Command{Args: sh("head -c 120000 /dev/zero"), Stdout: slow}); got != 120000 {
		t.Errorf("got %d bytes", got)
	}
}

func TestBackgroundProcess(t *testing.T) {
	// Each of them ends when the pipe that it uses is closed.
	for _, background := range []string{"cat <&3", "yes", "while echo; do sleep 0.1; done"} {
		r, w, err := os.Pipe()
		must(t, err)
		if got := run(t, Command{Args: sh("exec 3<&0; " + background + " & echo 2 passed in 0.1s >&2"), Stdin: r}); got.Tests != 2 {
			t.Errorf("%s: got %+v", background, got)
		}
		must(t, errors.Join(r.Close(), w.Close()))
	}
}

func TestEndlessInput(t *testing.T) {
	r, w := io.Pipe()
	if got := run(t, Command{Args: sh("exit 4"), Stdin: r}); got.Exit != 4 {
		t.Errorf("got %+v", got)
	}
	must(t, w.Close())
}

// A caller is a process that calls Run, in a session of its own.
type caller struct {
	*exec.Cmd
	t      *testing.T
	stdout io.ReadCloser
	lines  *bufio.Scanner
	result strings.Builder
}

func startCaller(t *testing.T, terminal *os.File, args ...string) *caller {
	// If we were started with signals ignored, as by nohup, the caller must not inherit that.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGINT, syscall.SIGHUP)
	defer signal.Stop(caught)
	c := &caller{Cmd: exec.CommandContext(t.Context(), os.Args[0], append([]string{"caller"}, args...)...), t: t}
	c.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: terminal != nil}
	c.Cancel = func() error { return syscall.Kill(-c.Process.Pid, syscall.SIGKILL) }
	if terminal != nil {
		c.Stdin = terminal
	}
	var err error
	c.stdout, err = c.StdoutPipe()
	must(t, err)
	c.Stderr, c.lines = &c.result, bufio.NewScanner(c.stdout)
	must(t, c.Start())
	return c
}

func (c *caller) wantLine(want string) {
	c.t.Helper()
	if !c.lines.Scan() || c.lines.Text() != want {
		c.t.Fatalf("got line %q, want %q", c.lines.Text(), want)
	}
}

func (c *caller) wantResult(want string) {
	c.t.Helper()
	must(c.t, c.Wait())
	if got := strings.TrimSpace(c.result.String()); got != want {
		c.t.Errorf("got result %q, want %q", got, want)
	}
}

func TestSignalsArePassedOn(t *testing.T) {
	c := startCaller(t, nil, os.Args[0], "listener")
	c.wantLine("ready")
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGTERM} {
		must(t, c.Process.Signal(sig))
		c.wantLine(signalName(sig))
	}
	c.wantResult("0 SIGTERM 0 <nil>")
}

func TestClosedStdout(t *testing.T) {
	c := startCaller(t, nil, sh("seq 200000; echo 2 passed in 0.1s")...)
	c.wantLine("1")
	must(t, c.stdout.Close())
	c.wantResult("0  2 <nil>")
}
