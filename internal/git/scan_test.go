package git

import (
	"crypto/sha1"
	"os"
	"strings"
	"testing"
	"time"
)

// A file can change in the clock tick in which it was staged, and keep its stat data.
func TestRacyEntryIsHashed(t *testing.T) {
	t.Parallel()
	f := populated(t)
	onDisk, stale := f.git("rev-parse HEAD:dir/b.txt"), strings.Repeat("1", 40)
	data := strings.Replace(f.read(".git/index"), toRaw(onDisk), toRaw(stale), 1)
	f.write(".git/index", data[:len(data)-sha1.Size]+strings.Repeat("\x00", sha1.Size))
	info, err := os.Stat(f.path("dir/b.txt"))
	must(t, err)
	r := f.open(Options{})
	var scan *Scan
	for _, step := range []struct {
		indexAge time.Duration
		want     string
	}{{time.Minute, stale}, {0, onDisk}} {
		must(t, os.Chtimes(f.path(".git/index"), time.Time{}, info.ModTime().Add(step.indexAge)))
		scan, err = r.Rescan(t.Context(), scan, nil)
		must(t, err)
		same(t, "ID", scan.Entry("dir/b.txt").ID, step.want)
	}
}

func TestRescanFollowsTheIndex(t *testing.T) {
	t.Parallel()
	f := populated(t).soil()
	r := f.open(Options{})
	scan := f.scan(r)
	for _, command := range []string{
		"add --force build/deep/out", "add dir/new", "commit --message Work", "rm --cached build/deep/out", "rm -r other", "reset --soft HEAD~",
	} {
		f.git(command)
		var err error
		scan, err = r.Rescan(t.Context(), scan, nil)
		must(t, err)
		sameScan(t, scan, f.scan(f.open(Options{})))
	}
}

func TestRescanSeesARepositoryAppear(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.write("dir/repo/.git/description", "the first file of a clone\n")
	f.write("dir/repo/file", "text\n")
	r := f.open(Options{})
	scan := f.scan(r)
	newFixture(t, f.path("dir")).commit("Inner")
	scan, err := r.Rescan(t.Context(), scan, nil)
	must(t, err)
	same(t, "scan", viewOf(scan), f.gitsView())
	same(t, "mode", scan.Entry("dir/repo").Mode, Gitlink)
}

func TestHashCache(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.write("new", "one\r\n")
	f.touch()
	r := f.open(Options{})
	for deadline := time.Now().Add(time.Minute); r.hashes.recent["new"].id == ""; f.scan(r) {
		if time.Now().After(deadline) {
			t.Fatal("the file's hash is never kept")
		}
	}
	f.write(".gitattributes", "new text\n")
	same(t, "with new attributes", viewOf(f.scan(r)), f.gitsView())
	f.write("new", "two\r\n")
	same(t, "with new content", viewOf(f.scan(r)), f.gitsView())
}

// Content is the same before and after work is staged and committed.
func TestHarmlessWorkKeepsContent(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.writeEndings("old")
	f.commit("With CRLF")
	f.write(".gitattributes", "* text=auto\n")
	f.write("old/crlf", "edited\r\n")
	f.writeEndings("new")
	f.soil()
	r := f.open(Options{LeftOut: isNote})
	want := f.scan(r).Content(nil)
	for _, command := range []string{
		"add -N new", "add dir", "add --all", "commit --message Work", "commit --amend --message Again",
		"switch --create other", "rm --cached a.txt", "reset --soft HEAD~", "reset --quiet",
	} {
		f.write("only/note.md", command)
		f.git(command)
		same(t, "Content after "+command, f.scan(r).Content(nil), want)
		f.touch()
	}
}
