package git

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// A reporter is a testing.TB or a rapid.T.
type reporter interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A fixture is a working tree, driven with the real git, inside a temporary
// folder that has room for clones and remotes beside it.
type fixture struct {
	t        reporter
	top, dir string
	env      []string
}

func tempDir(t testing.TB) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return dir
}

// newFixture makes an empty repository in top/repo.
func newFixture(t reporter, top string, initArgs ...string) *fixture {
	f := &fixture{t: t, top: top, dir: top}
	f.git("init --quiet --template= --initial-branch=main repo", initArgs...)
	return f.at("repo")
}

// populate commits a small tree, with a branch "side" that forks from main.
func (f *fixture) populate() *fixture {
	f.write(".gitignore", "*.log\nbuild/\n")
	for _, name := range []string{"a.txt", "dir.txt", "dir/b.txt", "dir/sub/c.txt", "other/d.txt"} {
		f.write(name, name+"\nsecond line\n")
	}
	f.commit("First")
	f.git("switch --quiet --create side")
	f.write("a.txt", "on the side\n")
	f.write("other/e.txt", "e\n")
	f.commit("Side")
	f.git("switch --quiet main")
	f.write("a.txt", "on main\n")
	f.commit("Second\nwith a long subject\n\nAnd a body.")
	return f
}

// soil leaves one file of each state.
func (f *fixture) soil() *fixture {
	f.write("dir/b.txt", "modified\n")
	f.remove("dir.txt")
	f.write("dir/added.txt", "added\n")
	f.git("add dir/added.txt")
	f.write("dir/new/untracked.txt", "untracked\n")
	f.write("dir/x.log", "ignored\n")
	f.write("build/deep/out", "ignored\n")
	return f
}

func (f *fixture) at(path string) *fixture {
	g := *f
	g.dir = f.path(path)
	return &g
}

func (f *fixture) with(env ...string) *fixture {
	g := *f
	g.env = slices.Concat(f.env, env)
	return &g
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

func (f *fixture) url() string { return "file://" + filepath.ToSlash(f.dir) }

// try runs git with the words of command, then args.
func (f *fixture) try(stdin, command string, args ...string) (string, error) {
	var stderr strings.Builder
	// Maintenance in the background would change the repository under the test.
	words := strings.Fields("-c maintenance.auto=false -c gc.auto=0 -c protocol.file.allow=always " + command)
	cmd := exec.Command("git", append(words, args...)...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = f.dir, append(os.Environ(), f.env...), strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s %q: %w\n%s", command, args, err, &stderr)
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

func (f *fixture) feed(stdin, command string, args ...string) string {
	f.t.Helper()
	out, err := f.try(stdin, command, args...)
	must(f.t, err)
	return out
}

func (f *fixture) git(command string, args ...string) string {
	f.t.Helper()
	return f.feed("", command, args...)
}

// conflict runs a command that must stop halfway.
func (f *fixture) conflict(command string, args ...string) {
	f.t.Helper()
	if _, err := f.try("", command, args...); err == nil {
		f.t.Fatalf("git %s did not stop", command)
	}
}

func (f *fixture) commit(message string) {
	f.t.Helper()
	f.git("add --all")
	f.git("commit --quiet --allow-empty --message", message)
}

func (f *fixture) clone(options string) *fixture {
	f.t.Helper()
	f.git("clone --quiet --template= "+options, f.url(), "../clone")
	return f.at("../clone")
}

func (f *fixture) write(name, text string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	must(f.t, os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f *fixture) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	must(f.t, err)
	return string(data)
}

func (f *fixture) remove(name string) { must(f.t, os.RemoveAll(f.path(name))) }

func (f *fixture) link(name, target string) {
	f.remove(name)
	must(f.t, os.Symlink(target, f.path(name)))
}

// glob returns the first file that matches.
func (f *fixture) glob(pattern string) string {
	f.t.Helper()
	paths, _ := filepath.Glob(f.path(pattern))
	if len(paths) == 0 {
		f.t.Fatalf("no file matches %s", pattern)
	}
	return paths[0][len(f.dir)+1:]
}

// touch gives every file in the working tree a new time.
func (f *fixture) touch() {
	then := time.Now().Add(-time.Hour)
	must(f.t, filepath.WalkDir(f.dir, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err == nil && d.Name() == ".git" && d.IsDir():
			return fs.SkipDir
		case err == nil && d.Type().IsRegular():
			return os.Chtimes(path, then, then)
		}
		return err
	}))
}

// settle waits until the file system's clock has passed every change so far.
func (f *fixture) settle() {
	now := func() int64 {
		f.at("..").write("clock", "tick")
		stat, err := disk.Lstat(f.path("../clock"))
		must(f.t, err)
		return stat.Mtime
	}
	for start := now(); now() == start; {
		runtime.Gosched()
	}
}

// everything describes each file and folder under top, so that any write shows.
func (f *fixture) everything() map[string]disk.Stat {
	all := map[string]disk.Stat{}
	must(f.t, filepath.WalkDir(f.top, func(path string, _ fs.DirEntry, err error) error {
		stat, statErr := disk.Lstat(path)
		all[path] = stat
		return cmp.Or(err, statErr)
	}))
	return all
}

func (f *fixture) open(opts Options) *Repo {
	f.t.Helper()
	r, err := Open(f.dir, opts)
	must(f.t, err)
	return r
}

// needNewGit puts on PATH a git that knows reftable and relative worktrees.
func needNewGit(t *testing.T) {
	if path := os.Getenv("HANDOFF_TEST_NEW_GIT"); path != "" {
		t.Setenv("PATH", filepath.Dir(path)+string(filepath.ListSeparator)+os.Getenv("PATH"))
		return
	}
	if usage, _ := exec.Command("git", "worktree", "add", "-h").CombinedOutput(); !strings.Contains(string(usage), "relative-paths") {
		missing(t, "git 2.48 or later; name one in HANDOFF_TEST_NEW_GIT")
	}
}

func missing(t *testing.T, program string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("needs " + program)
	}
	t.Skip("needs " + program)
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix file names, modes and links")
	}
}

func must(t reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func same[T any](t reporter, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t reporter, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one that says %q", err, words)
	}
}

// backEnds are the ways to read a repository that we can read ourselves.
var backEnds = map[string]Options{"native": {NoProgram: true}, "program": {onlyProgram: true}}
