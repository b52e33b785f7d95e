package main_test

import (
	"bufio"
	"flag"
	"io"
	"os"
	"runtime"
	"strconv"
	"testing"
	"time"

	"handoff-ls/lsp"
)

var lspSoak = flag.Bool("soak", false, "run TestLSPDoesNotGrow with 10,000 edits and 500 commits")

type lspUsage struct{ heapKiB, goroutines, files int }

// lspMeasure returns the least that this process uses over a moment, since a
// check may still be under way.
func lspMeasure() lspUsage {
	least := lspUsage{1 << 30, 1 << 30, 1 << 30}
	for range 10 {
		time.Sleep(30 * time.Millisecond)
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		files, _ := os.ReadDir("/dev/fd") // none on Windows
		least = lspUsage{min(least.heapKiB, int(memory.HeapAlloc>>10)), min(least.goroutines, runtime.NumGoroutine()), min(least.files, len(files))}
	}
	return least
}

// The server runs in this process, where its goroutines and heap can be counted.
func TestLSPDoesNotGrow(t *testing.T) {
	commits := 20
	if *lspSoak {
		commits = 500
	}
	repo, note := lspProject(t)
	before := lspMeasure()

	c := lspNew(t)
	serverIn, stdin := io.Pipe()
	stdout, serverOut := io.Pipe()
	c.stdin = stdin
	go func() {
		if err := lsp.Serve(t.Context(), serverIn, serverOut, c, "test"); err != nil {
			t.Error(err)
		}
		_ = serverOut.Close()
	}()
	go func() {
		c.read(bufio.NewReader(stdout))
		close(c.ended)
	}()
	e := editorWith(c, repo.Dir)

	round := func(n int) {
		name := "round-" + strconv.Itoa(n)
		repo.Write(name+"/file", "")
		lspCommitOther(repo, name)
		repo.Remove(name)
		b := e.open(note, repo.Read("HANDOFF.md"))
		for range 10 {
			b.replace("each chunk", "every chunk")
			b.expect("head-moved", "evidence-stale")
			b.replace("every chunk", "each chunk")
			b.expect("head-moved", "evidence-stale")
		}
		b.hover("HEAD: `")
		b.actions(b.find("- HEAD"), nil)
		b.close()
		e.expect(note, 0, "evidence-stale")
		if n%10 == 9 {
			repo.Git("repack", "--quiet", "-a", "-d")
		}
	}
	for n := range 10 {
		round(n)
	}
	warm := lspMeasure()
	for n := range commits {
		round(10 + n)
	}
	end := lspMeasure()
	t.Logf("after warming up %+v; after %d edits and %d commits %+v", warm, 20*commits, commits, end)
	if end.heapKiB > warm.heapKiB+1024 || end.goroutines > warm.goroutines+2 || end.files > warm.files+2 {
		t.Error("the server grew")
	}

	_ = stdin.Close()
	<-c.ended
	if after := lspMeasure(); after.goroutines > before.goroutines || after.files > before.files {
		t.Errorf("Serve left something behind: %+v before, %+v after", before, after)
	}
}
