package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

func populated(t *testing.T) *fixture { return newFixture(t, tempDir(t)).populate() }

// eachBackEnd runs a check on the fixture once for each way of reading it.
func (f *fixture) eachBackEnd(t *testing.T, check func(t *testing.T, r *Repo)) {
	for name, opts := range backEnds {
		t.Run(name, func(t *testing.T) { check(t, f.open(opts)) })
	}
}

func wantIs(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: got error %v, want %v", what, err, want)
	}
}

// fastImport commits n times on a new branch, each time changing one line of a long file.
func (f *fixture) fastImport(branch string, n int) {
	var stream strings.Builder
	for i := range n {
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter T <t@example.com> %d +0000\ndata 0\nM 644 inline long\ndata <<.\n%s%d\n.\n",
			branch, 1e9+i, strings.Repeat("a line\n", 100), i)
	}
	f.feed(stream.String(), "fast-import --quiet")
}

func TestRoot(t *testing.T) {
	needUnix(t)
	f := populated(t)
	t.Setenv("GIT_CEILING_DIRECTORIES", f.top)
	f.link("../shortcut", "repo/dir/sub")
	root, err := Root(f.path("../shortcut"))
	must(t, err)
	same(t, "root", root, f.dir)
	must(t, os.MkdirAll(f.path("../plain/.git"), 0o777))
	_, err = Open(f.path("../plain"), Options{})
	wantIs(t, "outside", err, ErrNoRepository)
}

func TestRefs(t *testing.T) {
	t.Parallel()
	origin := populated(t)
	origin.git("tag --annotate --message Tag v1 side")
	origin.git("switch --quiet side")
	f := origin.clone("")
	f.git("remote add backup ../nowhere")
	f.git("branch topic/é origin/main")
	main, side := f.git("rev-parse origin/main"), f.git("rev-parse side")
	f.eachBackEnd(t, func(t *testing.T, r *Repo) {
		for name, want := range map[string]string{
			"refs/heads/topic/é": main, "refs/remotes/origin/main": main, "refs/remotes/origin/HEAD": side, "refs/tags/v1": side,
		} {
			got, err := r.Ref(name)
			must(t, err)
			same(t, name, got, want)
		}
		for _, name := range []string{"", "side", "HEAD", "--all", "refs/heads/topic", "refs/heads/sid", "refs/heads/side/x", "refs/heads/s*",
			"refs/heads/side@{1}", "refs/heads/side~", "refs/../HEAD", "refs/heads//side", "refs/heads/side\n", "refs/heads/" + strings.Repeat("x", 300)} {
			_, err := r.Ref(name)
			wantIs(t, name, err, ErrNotFound)
		}
		same(t, "DefaultBranch", r.DefaultBranch(), "side")
		same(t, "DefaultBranch without a remote", origin.open(r.opts).DefaultBranch(), "main")
		same(t, "Remotes", r.Remotes(), []string{"origin", "backup"})
	})
}

func TestResolve(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.fastImport("many", 1200)
	ids := slices.Sorted(slices.Values(strings.Fields(f.git("rev-list many"))))
	twin := slices.IndexFunc(ids[1:], func(id string) bool { return ids[slices.Index(ids, id)-1][:4] == id[:4] })
	head, blob := f.git("rev-parse HEAD"), f.git("rev-parse HEAD:a.txt")
	f.git("branch", head[:8], "side")
	f.eachBackEnd(t, func(t *testing.T, r *Repo) {
		_, err := r.Resolve(ids[twin][:4])
		wantIs(t, "shared prefix", err, ErrAmbiguous)
		for _, want := range []string{head, ids[0], ids[twin], ids[len(ids)-1]} {
			got, err := r.Resolve(want[:8])
			must(t, err)
			same(t, "commit", got, want)
		}
		for _, text := range []string{"", head[:3], blob, blob[:9], "main", "HEAD:a.txt", head + "0", strings.Repeat("1", 40), "--output=x"} {
			_, err := r.Resolve(text)
			wantIs(t, text, err, ErrNotFound)
			_, err = r.Commit(text)
			wantIs(t, text, err, ErrNotFound)
		}
		long, err := r.Compare(head, f.git("rev-parse many"))
		must(t, err)
		same(t, "long range", []int{long.Ahead, long.Behind, len(long.Commits)}, []int{1200, 2, 1000})
	})
}

func TestBlobsAndEntries(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.fastImport("many", 120)
	f.git("-c repack.useDeltaBaseOffset=false repack -adfq")
	f.fastImport("more", 240)
	head := f.git("rev-parse HEAD")
	f.eachBackEnd(t, func(t *testing.T, r *Repo) {
		for _, revision := range []string{"more~3", "more~50", "many", "many~50"} {
			e, err := r.EntryAt(f.git("rev-parse", revision), "long")
			must(t, err)
			want := f.git("show", revision+":long") + "\n"
			got, err := r.Blob(e.ID, int64(len(want)))
			must(t, err)
			same(t, revision, string(got), want)
			_, err = r.Blob(e.ID, int64(len(want)-1))
			wantIs(t, "over the limit", err, ErrTooLarge)
		}
		for path, want := range map[string]Entry{
			"dir/sub/c.txt": {Regular, f.git("rev-parse HEAD:dir/sub/c.txt")}, "dir": {}, "dir/": {}, "": {}, "a.txt/x": {}, "no/a.txt": {}, "/a.txt": {},
		} {
			got, err := r.EntryAt(head, path)
			must(t, err)
			same(t, "EntryAt "+path, got, want)
			same(t, "Entry "+path, f.scan(r).Entry(path), want)
		}
		_, err := r.Blob(head, 1000)
		wantIs(t, "a commit", err, ErrNotFound)
	})
}

func TestShallowEdge(t *testing.T) {
	t.Parallel()
	f := populated(t).clone("--depth=1 --no-single-branch")
	f.commit("On top")
	ids := strings.Fields(f.git("rev-parse HEAD HEAD~ origin/side"))
	f.eachBackEnd(t, func(t *testing.T, r *Repo) {
		for from, want := range map[string]bool{ids[0]: false, ids[1]: false, ids[2]: true} {
			got, err := r.Compare(from, ids[0])
			must(t, err)
			same(t, "Cut", got.Cut, want)
		}
	})
}

func TestScanLists(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.addSubmodule().write("note.md", "left out\n")
	f.soil()
	must(t, os.Mkdir(f.path("empty"), 0o777))
	s := f.scan(f.open(Options{LeftOut: isNote}))
	same(t, "Ignored", s.Ignored, []string{"build/", "dir/x.log"})
	same(t, "DirtyNested", s.DirtyNested, nil)
	same(t, "Dirs", s.Dirs(), []string{"", "dir", "dir/new", "dir/sub", "empty", "lib", "lib/sub", "lib/sub/dir", "lib/sub/dir/sub", "lib/sub/other", "other"})
	for _, path := range []string{".git/config", ".git/info/exclude", ".git/index", ".git/refs/heads/main", ".git/modules/lib/sub/HEAD"} {
		if !slices.Contains(s.Outside(), f.path(path)) {
			t.Errorf("Outside lacks %s", path)
		}
	}
	for prefix, want := range map[string][]string{"dir/sub": {"dir/sub/c.txt"}, "dir/sub/": {"dir/sub/c.txt"}, "a.txt": {"a.txt"}, "di": nil, "build": nil} {
		same(t, "Paths "+prefix, slices.Collect(s.Paths(prefix)), want)
	}
}

func TestListIgnored(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.write(".gitignore", "*.o\n*.md\n!kept.o\n/dir/sub/*.tmp\nbuild/\n")
	for _, name := range []string{"a.o", "dir/kept.o", "dir/note.md", "dir/sub/b.tmp", "dir/c.tmp", "build/x"} {
		f.write(name, name)
	}
	s := f.scan(f.open(Options{ListIgnored: func(name string) bool { return name == "note.md" }}))
	same(t, "Ignored", s.Ignored, []string{"build/", "dir/note.md"})
	same(t, "scan", viewOf(s), f.gitsView())
}

func TestMarked(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.write(".gitignore", "ignored.note\n")
	for _, name := range []string{"z.note", "ignored.note", "dir/sub/a.note", "other/b.note"} {
		f.write(name, name)
	}
	r := f.open(Options{Mark: func(path string) bool { return strings.HasSuffix(path, ".note") || path == "a.txt" }})
	s := f.scan(r)
	same(t, "Marked", s.Marked, []string{"a.txt", "dir/sub/a.note", "other/b.note", "z.note"})

	must(t, os.Rename(f.path("other/b.note"), f.path("other/c.note")))
	s, err := r.Rescan(t.Context(), s, []string{"other/b.note", "other/c.note"})
	must(t, err)
	same(t, "Marked after a Rescan", s.Marked, []string{"a.txt", "dir/sub/a.note", "other/c.note", "z.note"})
}

func TestUserFiles(t *testing.T) {
	f := populated(t)
	t.Setenv("HOME", f.top)
	t.Setenv("XDG_CONFIG_HOME", "")
	f.write("one", "")
	f.write("two", "")
	r := f.open(Options{})
	scan := f.scan(r)
	for _, step := range []struct{ file, text, ignored string }{
		{"../.config/git/ignore", "one", "one"},
		{"../.config/git/ignore", "two", "two"},
		{"../.gitconfig", "[core]\nexcludesFile = ~/mine", ""},
		{"../mine", "one", "one"},
	} {
		f.write(step.file, step.text)
		var err error
		scan, err = r.Rescan(t.Context(), scan, nil)
		must(t, err)
		same(t, "Ignored", scan.Ignored, strings.Fields(step.ignored))
		same(t, "scan", viewOf(scan), f.gitsView())
	}
}

func TestLongLived(t *testing.T) {
	t.Parallel()
	outlive(t, "")
}

func TestLongLivedReftable(t *testing.T) {
	needNewGit(t)
	outlive(t, "--ref-format=reftable")
}

// outlive keeps reading one clone while git works on it.
func outlive(t *testing.T, cloneOptions string) {
	origin := populated(t)
	f := origin.clone(cloneOptions)
	repos := []*Repo{f.open(Options{}), f.open(backEnds["program"])}
	scans := make([]*Scan, len(repos))
	origin.write("upstream", "new\n")
	origin.commit("Upstream")
	for _, command := range []string{"commit --allow-empty -m Local", "-c fetch.unpackLimit=1 fetch", "rebase origin/main", "gc --prune=now", "switch side"} {
		f.git(command)
		want := f.gitsView()
		checkHistory := f.historyCheck(want)
		for i, r := range repos {
			var err error
			scans[i], err = r.Rescan(t.Context(), scans[i], nil) // the index tells what git did to the files
			must(t, err)
			same(t, "after "+command, viewOf(scans[i]), want)
			checkHistory(t, r, scans[i])
		}
	}
}

func TestConcurrentWithRepacking(t *testing.T) {
	t.Parallel()
	f := populated(t).soil()
	want, side := f.gitsView(), f.git("rev-parse side")
	r := f.open(Options{NoProgram: true})
	ctx, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			for ctx.Err() == nil {
				_ = r.Close()
				s, err := r.Scan(t.Context())
				if err == nil {
					same(t, "Content", s.Content(nil), want.Content)
					_, err = r.Compare(side, s.Head.Commit)
				}
				if err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	for i := range 4 {
		f.git("tag --annotate --message Tag", fmt.Sprint("v", i)) // a new object makes a new pack
		f.git("gc --quiet")
	}
	stop()
	readers.Wait()
}

func TestCancelledScan(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := populated(t).open(Options{}).Scan(ctx)
	wantIs(t, "Scan", err, context.Canceled)
}
