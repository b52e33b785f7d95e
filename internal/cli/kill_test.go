//go:build unix

package cli_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff-ls/internal/gittest"
	"handoff-ls/parser"
)

// TestKillLeavesTheNoteWhole kills runs at moments spread over a whole run.
func TestKillLeavesTheNoteWhole(t *testing.T) {
	t.Parallel()
	repo := gittest.At(t, t.TempDir())
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(name, args...)
		cmd.Dir, cmd.Env = repo.Dir, append(os.Environ(), gittest.Env(repo.Path(".git/home"))...)
		cmd.Env = append(cmd.Env, "GORACE=atexit_sleep_ms=0")
		return cmd
	}
	script, err := filepath.Abs(filepath.Join(scripts, "start.sh"))
	if err != nil {
		t.Fatal(err)
	}
	if out, err := command("sh", script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const last = "The last line.\n"
	repo.Write("HANDOFF.md", repo.Read("HANDOFF.md")+strings.Repeat("A long note takes longer to write.\n", 500)+last)

	began := time.Now()
	_ = command("handoff-ls", "run", "--", "false").Run() // it exits 1
	whole := time.Since(began)

	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		cmd := command("handoff-ls", "run", "--", "false")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		kill := time.AfterFunc(time.Duration(random.Int64N(int64(whole))), func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait() // killed or failed
		kill.Stop()

		text := repo.Read("HANDOFF.md")
		doc := parser.Parse(text, parser.Options{})
		if !strings.HasSuffix(text, last) || len(doc.Problems) > 0 || len(doc.Evidence) != 2 {
			t.Fatalf("the note is not whole:\n%.2000s", text)
		}
		if outcome := doc.Evidence[1].Outcome; outcome != parser.Failed && outcome != parser.Running {
			t.Fatalf("the killed run is recorded as %s", outcome)
		}
	}
	if out, err := command("handoff-ls", "run", "--", "true").CombinedOutput(); err != nil {
		t.Errorf("the kills left something in the way: %v\n%s", err, out)
	}
}
