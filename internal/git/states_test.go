package git

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A state is a repository in some awkward condition.
type state struct {
	name string
	init string // options for git init
	// make starts from a populated repository, and returns the working tree to read.
	make func(f *fixture) *fixture

	newGit, unix bool
	foreign      string // if it needs the git program: the reason that we must give
	operation    string
	dirtyNested  []string
	worktrees    []string // linked ones inside the tree
}

// TestStates holds every back end that can read a state to what git says of it,
// before and after every file is touched, and checks that reading wrote nothing.
func TestStates(t *testing.T) {
	for _, s := range states() {
		t.Run(s.name, func(t *testing.T) {
			if s.unix {
				needUnix(t)
			}
			if s.newGit {
				needNewGit(t)
			} else {
				t.Parallel()
			}
			s.check(t, s.make(newFixture(t, tempDir(t), strings.Fields(s.init)...).populate()))
		})
	}
}

func (s state) check(t *testing.T, f *fixture) {
	repos := map[string]*Repo{}
	for name, opts := range backEnds {
		must(t, os.MkdirAll(f.path("from/here"), 0o777))
		repos[name] = f.at("from/here").open(opts)
		same(t, "Root", repos[name].Root, f.dir)
	}
	if s.foreign != "" {
		_, err := repos["native"].Scan(t.Context())
		wantError(t, err, s.foreign)
		wantError(t, err, "turned off")
		repos["native"] = f.open(Options{})
	}
	for _, touched := range []bool{false, true} {
		if touched {
			f.touch()
		}
		// Ours go first: the oracle adds objects, and may fetch some.
		before, scans := f.everything(), map[string]*Scan{}
		for name, r := range repos {
			scans[name] = f.scan(r)
		}
		if after := f.everything(); !strings.Contains(s.name, "split index") { // git marks the shared index as in use
			same(t, "files after a scan", after, before)
		}
		want := f.gitsView(s.worktrees...)
		for name, scan := range scans {
			same(t, name+" scan", viewOf(scan), want)
			same(t, name+" Unreadable", scan.Unreadable, nil)
			same(t, name+" DirtyNested", scan.DirtyNested, s.dirtyNested)
		}
		if !touched {
			checkHistory, before := f.historyCheck(want, s.worktrees...), f.everything()
			for name, r := range repos {
				checkHistory(t, r, scans[name])
				same(t, name+" Operation", r.Operation(), s.operation)
			}
			same(t, "files after reading history", f.everything(), before)
		}
	}
}

func states() []state {
	var all []state
	for _, group := range [][]state{layoutStates, formatStates, operationStates, cloneStates, nestedStates, fileStates, textStates, ruleStates} {
		all = append(all, group...)
	}
	return all
}

// after returns a state's make that runs git commands, then leaves uncommitted work.
func after(commands ...string) func(*fixture) *fixture {
	return func(f *fixture) *fixture {
		for _, command := range commands {
			f.git(command)
		}
		return f.soil()
	}
}

// in returns a state's make that changes the populated repository in place.
func in(change func(f *fixture)) func(*fixture) *fixture {
	return func(f *fixture) *fixture {
		change(f)
		return f
	}
}

var layoutStates = []state{
	{name: "clean", make: in(func(*fixture) {})},
	{name: "dirty", make: after()},
	{name: "detached", make: after("switch --detach side")},
	{name: "unborn", make: after("checkout --orphan fresh")},
	{name: "unborn without an index", make: in(func(f *fixture) { f.git("checkout --orphan fresh"); f.remove(".git/index") })},
	{name: "packed", make: after("gc --quiet")},
	{name: "multi-pack index and commit graph", make: after("repack -d", "commit --allow-empty -m More", "repack -d",
		"multi-pack-index write", "commit-graph write --reachable")},
	{name: "maintenance packs", make: after("maintenance run --task=loose-objects", "prune-packed")},
	{name: "replace refs", make: after("replace --graft main side")},
	{name: "packed replace refs", make: after("replace --graft main side", "pack-refs --all")},
	{name: "grafts", make: in(func(f *fixture) {
		f.write(".git/info/grafts", strings.Join(strings.Fields(f.git("rev-parse main side")), " ")+"\n")
	})},
	{name: "config that go-git rejects", make: after("config remote.origin.fetch ^refs/heads/x",
		"config branch.main.merge refs/pull/1/head", "config branch.main.rebase merges")},
	{name: "HEAD is a link", unix: true, make: in(func(f *fixture) { f.link(".git/HEAD", "refs/heads/main") })},
	{name: "separate git folder", init: "--separate-git-dir=elsewhere", make: after()},
	{name: "linked worktree", make: func(f *fixture) *fixture {
		f.git("worktree add ../linked side")
		f.write(".git/info/exclude", "untracked.txt\n")
		return f.at("../linked").soil()
	}},
	{name: "linked worktree of a bare repository", make: func(f *fixture) *fixture {
		f.clone("--bare").git("worktree add ../linked side")
		return f.at("../linked").soil()
	}},
	{name: "linked worktree inside", worktrees: []string{"trees/one"}, make: in(func(f *fixture) {
		f.git("worktree add trees/one side")
		f.at("trees/one").soil()
	})},
	{name: "linked worktree inside and committed", worktrees: []string{"one"}, make: in(func(f *fixture) {
		f.git("worktree add one side")
		f.commit("Everything")
		f.at("one").commit("Moved on")
	})},
	{name: "linked worktree inside a copy", worktrees: []string{"one"}, make: func(f *fixture) *fixture {
		f.git("worktree add one side")
		must(f.t, os.CopyFS(filepath.Join(f.top, "copy"), os.DirFS(f.dir)))
		return f.at("../copy")
	}},
	{name: "worktreeConfig", make: after("config extensions.worktreeConfig true", "config --worktree core.excludesFile dir/new/untracked.txt")},
	{name: "worktreeConfig in format 1", make: after("config core.repositoryFormatVersion 1", "config extensions.worktreeConfig true")},
	{name: "relative worktrees", newGit: true, make: func(f *fixture) *fixture {
		f.git("worktree add --relative-paths ../linked side")
		return f.at("../linked").soil()
	}},
	{name: "main checkout of relative worktrees", newGit: true, make: after("worktree add --relative-paths ../linked side")},
}

var formatStates = []state{
	{name: "index v4", make: after("update-index --index-version 4")},
	{name: "untracked cache", make: after("config core.untrackedCache true", "status")},
	{name: "fsmonitor extension", make: in(func(f *fixture) { f.soil().git("-c core.fsmonitor=absent update-index --fsmonitor") })},
	{name: "index offset table", make: after("config index.threads 2", "config index.recordOffsetTable true")},
	{name: "skipHash", newGit: true, make: after("config index.skipHash true")},
	{name: "manyFiles", newGit: true, make: after("config feature.manyFiles true", "update-index --index-version 4")},
	{name: "split index", make: after("config splitIndex.maxPercentChange 100", "update-index --split-index", "rm other/d.txt", "switch side")},
	{name: "sparse checkout", make: after("sparse-checkout set --cone dir")},
	{name: "sparse index", make: after("sparse-checkout set --cone --sparse-index dir")},
	{name: "sparse checkout disabled", make: after("sparse-checkout set --cone dir", "sparse-checkout disable")},
	{name: "sparse with files outside the cone", make: in(func(f *fixture) {
		f.write("dir/.gitignore", "*.tmp\n")
		f.commit("Ignore")
		f.git("sparse-checkout set --cone other")
		f.write("dir/b.txt", "back, and edited\n")
		f.write("dir/new.txt", "new\n")
		f.write("dir/ignored.tmp", "by a file that is not on disk\n")
	})},
	{name: "old-style sparse", make: in(func(f *fixture) {
		f.git("config core.sparseCheckout true")
		f.write(".git/info/sparse-checkout", "/*\n!/other/\n")
		f.git("read-tree -mu HEAD")
		f.soil()
	})},
	{name: "SHA-256", init: "--object-format=sha256", foreign: "SHA-256", make: after("gc --quiet")},
	{name: "reftable", init: "--ref-format=reftable", newGit: true, foreign: "reftable", make: after()},
	{name: "reftable unborn", init: "--ref-format=reftable", newGit: true, foreign: "reftable", make: after("checkout --orphan fresh")},
	{name: "reftable and SHA-256 in a linked worktree", init: "--ref-format=reftable --object-format=sha256", newGit: true, foreign: "reftable",
		make: func(f *fixture) *fixture {
			f.git("worktree add --detach ../linked side")
			return f.at("../linked").soil()
		}},
	{name: "reftable cherry-pick", init: "--ref-format=reftable", newGit: true, foreign: "reftable", operation: "cherry-pick",
		make: in(func(f *fixture) { f.conflict("cherry-pick side") })},
}

var operationStates = []state{
	{name: "merge", operation: "merge", make: in(func(f *fixture) { f.conflict("merge side") })},
	{name: "merge of an edit with a deletion", operation: "merge", make: in(func(f *fixture) {
		f.remove("a.txt")
		f.commit("Delete")
		f.conflict("merge side")
	})},
	{name: "merge of a file with a folder", operation: "merge", make: in(func(f *fixture) {
		f.write("other/e.txt/inner", "inner\n")
		f.commit("Folder")
		f.conflict("merge --strategy=recursive side")
	})},
	{name: "rebase", operation: "rebase", make: in(func(f *fixture) { f.conflict("rebase side") })},
	{name: "rebase by patches", operation: "rebase", make: in(func(f *fixture) { f.conflict("rebase --apply side") })},
	{name: "cherry-pick", operation: "cherry-pick", make: in(func(f *fixture) { f.conflict("cherry-pick side") })},
	{name: "revert", operation: "revert", make: in(func(f *fixture) { f.conflict("revert --no-edit side") })},
	{name: "am", operation: "am", make: in(func(f *fixture) { f.conflict("am", f.git("format-patch -1 -o .. side")) })},
	{name: "bisect", operation: "bisect", make: after("bisect start")},
}

func cloned(options string) func(*fixture) *fixture {
	return func(f *fixture) *fixture {
		f.git("config uploadpack.allowFilter true")
		return f.clone(options).soil()
	}
}

var cloneStates = []state{
	{name: "shallow", make: cloned("--depth=1 --no-single-branch")},
	{name: "partial without blobs", make: cloned("--filter=blob:none")},
	{name: "partial without trees", make: cloned("--filter=tree:0")},
	{name: "reference", make: cloned("--reference=.")},
	{name: "shared", make: func(f *fixture) *fixture {
		f.git("clone --quiet --shared . ../clone")
		return f.at("../clone").soil()
	}},
	{name: "relative alternates", make: func(f *fixture) *fixture {
		f.git("clone --quiet --shared . ../clone")
		f.write("../clone/.git/objects/info/alternates", "# comment\n../../../repo/.git/objects\n")
		return f.at("../clone").soil()
	}},
}

// addSubmodule commits a clone of the repository at lib/sub, and returns it.
func (f *fixture) addSubmodule() *fixture {
	f.git("submodule add --quiet", f.clone("--bare").url(), "lib/sub")
	f.commit("Submodule")
	return f.at("lib/sub")
}

var nestedStates = []state{
	{name: "submodule", make: in(func(f *fixture) { f.addSubmodule() })},
	{name: "submodule moved", make: in(func(f *fixture) { f.addSubmodule().commit("Moved") })},
	{name: "submodule from inside", make: func(f *fixture) *fixture { return f.addSubmodule().soil() }},
	{name: "submodule edited", dirtyNested: []string{"lib/sub"}, make: in(func(f *fixture) { f.addSubmodule().write("a.txt", "edit\n") })},
	{name: "submodule deleted", make: in(func(f *fixture) { f.addSubmodule().remove(".") })},
	{name: "submodule replaced by a file", make: in(func(f *fixture) { f.addSubmodule().remove("."); f.write("lib/sub", "file\n") })},
	{name: "submodule not checked out", make: func(f *fixture) *fixture {
		f.addSubmodule()
		f.git("worktree add --detach ../linked")
		return f.at("../linked")
	}},
	{name: "submodule not checked out but holding a file", dirtyNested: []string{"lib/sub"}, make: in(func(f *fixture) {
		f.addSubmodule()
		f.git("submodule deinit --all")
		f.write("lib/sub/stray", "stray\n")
	})},
	{name: "nested repository", make: in(func(f *fixture) { newFixture(f.t, f.path("dir")).populate() })},
	{name: "nested repository edited", dirtyNested: []string{"dir/repo"}, make: in(func(f *fixture) { newFixture(f.t, f.path("dir")).populate().soil() })},
	{name: "repository in a tracked folder", make: after("init --quiet dir")},
	{name: "dangling .git file", make: in(func(f *fixture) { f.write("was/.git", "gitdir: /nowhere\n"); f.write("was/file", "x") })},
	{name: "empty .git folder", make: in(func(f *fixture) { f.write("was/.git/junk", ""); f.write("was/file", "x") })},
}
