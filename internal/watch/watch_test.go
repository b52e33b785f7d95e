package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"handoff-ls/internal/gittest"
)

// A recorder is a Watcher that keeps what it says.
type recorder struct {
	*Watcher
	t *testing.T

	mu      sync.Mutex
	changes []Change
	log     string
}

func record(t *testing.T, l limits) *recorder {
	r := &recorder{t: t}
	r.Watcher = newWatcher(func(c Change) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.changes = append(r.changes, c)
	}, func(format string, args ...any) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.log += fmt.Sprintf(format+"\n", args...)
	}, l)
	t.Cleanup(r.Close)
	return r
}

func budget(folders int) limits { return limits{budget: folders, cost: func(string) int { return 1 }} }

// await waits for a change that matches, and forgets all so far.
func (r *recorder) await(what string, match func(Change) bool) {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		r.mu.Lock()
		found := slices.ContainsFunc(r.changes, match)
		if found {
			r.changes = nil
		}
		r.mu.Unlock()
		if found {
			return
		}
	}
	r.t.Fatalf("never heard of %s", what)
}

func (r *recorder) awaitPath(path string) {
	r.t.Helper()
	r.await(path, func(c Change) bool { return slices.Contains(c.Paths, path) })
}

func (r *recorder) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log
}

func TestNewFoldersAreReportedOnce(t *testing.T) {
	repo, r := gittest.New(t), record(t, budget(100))
	repo.Write("a/file", "written before the watch")
	set := Set{Tree: []string{repo.Dir, repo.Path("a"), repo.Path("absent"), repo.Path("a/file")}}
	r.Watch(set)
	r.Watch(set)
	r.Flush(t.Context())
	r.Watch(set)
	r.Flush(t.Context())
	if len(r.changes) != 1 || !slices.Equal(r.changes[0].Paths, set.Tree[:2]) {
		t.Errorf("got %v, want the two folders, once", r.changes)
	}
	if r.Polling() {
		t.Errorf("polling: %s", r.logged())
	}
}

func TestCommitOnNestedBranch(t *testing.T) {
	repo, r := gittest.New(t), record(t, budget(100))
	repo.Git("switch", "--quiet", "--create", "fix/deep/er")
	repo.Commit("first")
	r.Watch(Set{Git: []string{repo.Path(".git")}})
	repo.Commit("second")
	r.await("the branch", func(c Change) bool {
		if slices.ContainsFunc(c.Paths, func(path string) bool { return strings.HasSuffix(path, ".lock") }) {
			t.Errorf("reported a lock: %v", c.Paths)
		}
		return slices.Contains(c.Paths, repo.Path(".git/refs/heads/fix/deep/er"))
	})
}

func TestLockFileOfTheProjectIsNoNoise(t *testing.T) {
	repo, r := gittest.New(t), record(t, budget(100))
	r.Watch(Set{Tree: []string{repo.Dir}})
	repo.Write("Cargo.lock", "")
	r.awaitPath(repo.Path("Cargo.lock"))
}

func TestReplacedFolders(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a watched folder holds those above it in place")
	}
	for name, replace := range map[string]func(*gittest.Repo){
		"deleted": func(repo *gittest.Repo) { repo.Remove("a") },
		"renamed": func(repo *gittest.Repo) { _ = os.Rename(repo.Path("a"), repo.Path("moved")) },
	} {
		t.Run(name, func(t *testing.T) {
			repo, r := gittest.New(t), record(t, budget(100))
			repo.Write("a/b/file", "")
			set := Set{Tree: []string{repo.Dir, repo.Path("a"), repo.Path("a/b")}}
			r.Watch(set)
			r.awaitPath(repo.Path("a/b"))

			replace(repo)
			repo.Write("a/b/file", "")
			repo.Write("marker", "")
			r.awaitPath(repo.Path("marker"))
			set.Tree = append(set.Tree, repo.Path("moved"), repo.Path("moved/b"))
			r.Watch(set)

			repo.Write("a/b/new", "")
			r.awaitPath(repo.Path("a/b/new"))
			if name == "renamed" {
				repo.Write("moved/b/new", "")
				r.awaitPath(repo.Path("moved/b/new"))
			}
		})
	}
}

func TestOverflow(t *testing.T) {
	text, _ := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	queue, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || queue > 100_000 {
		t.Skip("needs inotify with a queue of ordinary length")
	}
	repo, r := gittest.New(t), record(t, budget(100))
	repo.Write("0", "")
	repo.Write("1", "")
	set := Set{Tree: []string{repo.Dir}}
	r.Watch(set)

	r.Watcher.mu.Lock() // stalls the listener
	for i := range queue + 5000 {
		_ = os.Chmod(repo.Path(strconv.Itoa(i%2)), 0o644) // equal events in a row would merge
	}
	r.Watcher.mu.Unlock()
	r.await("the overflow", func(c Change) bool { return c.All && !c.Poll })

	r.Watch(set)
	repo.Write("after", "")
	r.awaitPath(repo.Path("after"))
}

func TestPollsWhatDoesNotFit(t *testing.T) {
	repo, r := gittest.New(t), record(t, budget(2))
	set := Set{Key: []string{repo.Path("key")}}
	for _, dir := range []string{"a", "b", "key"} {
		repo.Write(dir+"/file", "")
		set.Tree = append(set.Tree, repo.Path(dir))
	}
	r.Watch(set)
	r.Watch(set)
	if log := r.logged(); strings.Count(log, "polling") != 1 || !strings.Contains(log, "3 folders") {
		t.Errorf("logged %q, want one line about polling 3 folders", log)
	}
	if got := r.folders.events.WatchList(); !slices.Equal(got, set.Key) {
		t.Errorf("still watches %v, want only %v", got, set.Key)
	}
	repo.Write("key/file", "changed")
	r.awaitPath(repo.Path("key/file"))
	r.await("a poll", func(c Change) bool { return c.All && c.Poll })
}

func TestPollingKeepsToItsShare(t *testing.T) {
	// The clock is fake here, and the processor time is real.
	synctest.Test(t, func(t *testing.T) {
		var p poller
		p.enable(true)
		defer p.enable(false)
		begin, cpu := time.Now(), cpuTime()
		p.measure(func() {
			for cpuTime()-cpu < 100*time.Millisecond {
				runtime.Gosched()
			}
		})
		for <-p.alarm; !p.due(); {
			<-p.alarm
		}
		if share := float64(cpuTime()-cpu) / float64(time.Since(begin)); share > 0.03 || share < 0.02 {
			t.Errorf("polling takes %.1f%% of a core, want 2 to 3", 100*share)
		}
	})
}

func TestManyPathsBecomeOneScan(t *testing.T) {
	r := record(t, budget(0))
	var paths []string
	for i := range maxPaths + 1 {
		paths = append(paths, filepath.Join("/", strconv.Itoa(i)))
	}
	r.Report(Change{Paths: paths})
	r.Flush(t.Context())
	if len(r.changes) != 1 || !r.changes[0].All || len(r.changes[0].Paths) > 0 {
		t.Errorf("got %d changes, want one with All", len(r.changes))
	}
}

func TestEndlessBurstIsStillDelivered(t *testing.T) {
	r := record(t, budget(0))
	go func() {
		for t.Context().Err() == nil {
			r.Report(Change{Paths: []string{"/log"}})
			time.Sleep(time.Millisecond)
		}
	}()
	for range 3 {
		r.awaitPath("/log")
	}
}
