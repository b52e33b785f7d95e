package git

import (
	"errors"
	"os"
	"strings"
	"testing"
)

// overwrite replaces a file, though git may have made it read-only.
func (f *fixture) overwrite(name, text string) {
	f.remove(name)
	f.write(name, text)
}

func (f *fixture) truncate(pattern string, size int) {
	name := f.glob(pattern)
	f.overwrite(name, f.read(name)[:size])
}

func (f *fixture) loose(revision string) string {
	id := f.git("rev-parse", revision)
	return ".git/objects/" + id[:2] + "/" + id[2:]
}

func TestDamageNamesItsCause(t *testing.T) {
	for _, test := range []struct {
		name, cause string
		damage      func(f *fixture)
	}{
		{"HEAD is junk", "HEAD holds neither", func(f *fixture) { f.write(".git/HEAD", "junk\n") }},
		{"HEAD is empty", "HEAD holds neither", func(f *fixture) { f.write(".git/HEAD", "") }},
		{"HEAD leaves the refs", "HEAD holds neither", func(f *fixture) { f.write(".git/HEAD", "ref: refs/../../a.txt\n") }},
		{"HEAD is gone", "HEAD is missing", func(f *fixture) { f.remove(".git/HEAD") }},
		{"HEAD is too long", "wrong length", func(f *fixture) { f.write(".git/HEAD", strings.Repeat("1", 64)) }},
		{"branch is empty", "refs/heads/main holds neither", func(f *fixture) { f.write(".git/refs/heads/main", "") }},
		{"branch is circular", "circular", func(f *fixture) { f.write(".git/refs/heads/main", "ref: refs/heads/main\n") }},
		{"packed refs are cut", "packed-refs is damaged", func(f *fixture) { f.git("pack-refs --all"); f.truncate(".git/packed-refs", 70) }},
		{"commit is gone", "is missing", func(f *fixture) { f.remove(f.loose("HEAD")) }},
		{"tree is gone", "is missing", func(f *fixture) { f.remove(f.loose("HEAD:dir")) }},
		{"commit is empty", "is damaged", func(f *fixture) { f.truncate(f.loose("HEAD"), 0) }},
		{"commit is another", "does not match", func(f *fixture) { f.overwrite(f.loose("HEAD"), f.read(f.loose("side"))) }},
		{"index is empty", "index is damaged", func(f *fixture) { f.truncate(".git/index", 0) }},
		{"index is cut", "index is damaged", func(f *fixture) { f.truncate(".git/index", 200) }},
		{"shared index is gone", "sharedindex", func(f *fixture) { f.git("update-index --split-index"); f.remove(f.glob(".git/sharedindex.*")) }},
		{"pack is cut", ".pack is damaged", func(f *fixture) { f.git("gc"); f.truncate(".git/objects/pack/*.pack", 20) }},
		{"pack index is cut", ".idx is damaged", func(f *fixture) { f.git("gc"); f.truncate(".git/objects/pack/*.idx", 1100) }},
		{"alternate is gone", "alternate", func(f *fixture) { f.remove(".git/objects"); f.write(".git/objects/info/alternates", "../gone\n") }},
		{"shallow list is junk", "shallow is damaged", func(f *fixture) { f.write(".git/shallow", "junk\n") }},
		{"config is junk", "line 2 is malformed", func(f *fixture) { f.write(".git/config", "[core]\n[oops\n") }},
		{"config includes itself", "circular", func(f *fixture) { f.git("config include.path config") }},
		{"config names another user's file", "~other/ignore", func(f *fixture) { f.git("config core.excludesFile ~other/ignore") }},
		{"unknown hash", `"md5"`, func(f *fixture) { f.git("config extensions.objectFormat md5") }},
		{"unknown extension", `"future"`, func(f *fixture) { f.write(".git/config", "[core]\nrepositoryFormatVersion=1\n[extensions]\nfuture\n") }},
		{"bare", "bare", func(f *fixture) { f.git("config core.bare true") }},
		{"working tree elsewhere", "core.worktree", func(f *fixture) { f.git("config core.worktree ../dir") }},
		{".git points nowhere", "cannot find the repository", func(f *fixture) { f.overwrite(".git", "gitdir: ../gone\n") }},
		{".git is junk", "holds no path", func(f *fixture) { f.overwrite(".git", "junk") }},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			f := populated(t).soil()
			test.damage(f)
			for name, opts := range backEnds {
				_, err := f.open(opts).Scan(t.Context())
				if name == "native" {
					wantError(t, err, test.cause)
				}
				if err == nil || errors.Is(err, ErrNotFound) || strings.Contains(err.Error(), "\n") {
					t.Errorf("%s: got error %v, want a cause on one line", name, err)
				}
			}
		})
	}
}

// Whichever byte of a pack or its index is damaged, an answer is right or an error.
func TestDamagedPackNeverLies(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.fastImport("many", 3)
	f.git("gc --quiet")
	head, side := f.git("rev-parse HEAD"), f.git("rev-parse side")
	blob, text, want := f.git("rev-parse many~:long"), f.git("show many~:long")+"\n", f.gitsChanges(side, head)
	for _, name := range []string{f.glob(".git/objects/pack/*.pack"), f.glob(".git/objects/pack/*.idx")} {
		sound, refused := f.read(name), 0
		f.overwrite(name, sound)
		file, err := os.OpenFile(f.path(name), os.O_WRONLY, 0)
		must(t, err)
		for i := 0; i < len(sound); i += 3 {
			_, err := file.WriteAt([]byte{^sound[i]}, int64(i))
			must(t, err)
			r := f.open(Options{NoProgram: true})
			if got, err := r.Changes(side, head); err == nil {
				same(t, "Changes", got, want)
			} else {
				refused++
			}
			if got, err := r.Blob(blob, 1000); err == nil {
				same(t, "Blob", string(got), text)
			}
			_, err = file.WriteAt([]byte{sound[i]}, int64(i))
			must(t, err)
		}
		must(t, file.Close())
		if refused == 0 {
			t.Errorf("no damage to %s was noticed", name)
		}
	}
}

func TestDamagedSubmodule(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.addSubmodule()
	want := f.gitsView()
	for _, name := range []string{"index", "HEAD"} {
		f.write(".git/modules/lib/sub/"+name, "junk")
		s := f.scan(f.open(Options{}))
		same(t, "scan", viewOf(s), want)
		same(t, "DirtyNested", s.DirtyNested, []string{"lib/sub"})
	}
}

func TestDamagedReftable(t *testing.T) {
	needNewGit(t)
	for name, damage := range map[string]func(f *fixture){
		"table is cut":  func(f *fixture) { f.truncate(".git/reftable/*.ref", 30) },
		"table is gone": func(f *fixture) { f.remove(f.glob(".git/reftable/*.ref")) },
		"list is empty": func(f *fixture) { f.truncate(".git/reftable/tables.list", 0) },
	} {
		f := newFixture(t, tempDir(t), "--ref-format=reftable").populate()
		damage(f)
		if head, err := f.open(Options{}).Head(); err == nil {
			t.Errorf("%s: read HEAD as %v", name, head)
		}
	}
}
