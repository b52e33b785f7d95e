package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var awkward = []string{"", "plain", "a b", "it's", `"q"`, "$HOME", "`x`", "a\nb", "\x1b[2J", "\xff", `back\slash`, "*", "~", "#", "k=v", "é", "e\u0301", "a\u00a0b", "it's\t\\"}

func TestSplitUndoesJoin(t *testing.T) {
	for _, arg := range awkward {
		args := []string{arg, arg}
		line := Join(args)
		if got, ok := Split(line); !ok || !slices.Equal(got, args) || strings.ContainsAny(line, "\n\t\x1b") {
			t.Errorf("%q is written %s and read back as %q, %v", args, line, got, ok)
		}
	}
}

func TestAShellAgrees(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("no bash")
	}
	out, err := exec.Command("bash", "-c", Join(append([]string{"printf", `%s\0`}, awkward...))).Output()
	if want := strings.Join(awkward, "\x00") + "\x00"; err != nil || string(out) != want {
		t.Errorf("bash got %q, %v; want %q", out, err, want)
	}
}

func TestSplitRefusesWhatNeedsAShell(t *testing.T) {
	for _, line := range []string{"a && b", "a | b", "a > f", "echo $X", `echo "$X"`, "X=1 a", "ls *.go", "a 'open", "a; b", ""} {
		if args, ok := Split(line); ok {
			t.Errorf("Split(%q) = %q", line, args)
		}
	}
}

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{`go test -run 'A B'`, `go  test -run "A B"`, true},
		{"a  &&  b", "a && b", true},
		{`echo 'a  b'`, `echo 'a b'`, false},
		{"go test ./a", "go test ./...", false},
	} {
		if got := Same(c.a, c.b); got != c.want {
			t.Errorf("Same(%q, %q) = %v", c.a, c.b, got)
		}
	}
}
