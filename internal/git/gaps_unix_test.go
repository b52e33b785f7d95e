//go:build unix

package git

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func (f *fixture) pipe(name string) {
	f.remove(name)
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	must(f.t, syscall.Mkfifo(f.path(name), 0o666))
}

// wantGaps checks a scan's gaps, given as paths and words from their reasons.
func wantGaps(t *testing.T, s *Scan, want ...Gap) {
	t.Helper()
	got := append([]Gap{}, s.Unreadable...)
	for i := range min(len(got), len(want)) {
		if strings.Contains(got[i].Reason, want[i].Reason) {
			got[i].Reason = want[i].Reason
		}
	}
	same(t, "Unreadable", got, want)
}

func TestSpecialFilesInTheTree(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.pipe("untracked")
	f.pipe("a.txt")
	f.pipe("dir/.gitignore")
	f.write("dir/sub/new", "ignored or not?\n")
	f.pipe("other/.gitattributes")
	f.write("other/d.txt", "converted or not?\n")
	f.write("huge", "")
	must(t, os.Truncate(f.path("huge"), maxHashed+1))
	f.link("zero", "/dev/zero")
	s := f.scan(f.open(Options{}))
	wantGaps(t, s, Gap{"a.txt", "pipe"}, Gap{"dir/sub/new", "dir/.gitignore: not a regular file"},
		Gap{"huge", "larger than 1024 MiB"}, Gap{"other/d.txt", "other/.gitattributes: not a regular file"})
	link := Entry{Symlink, f.feed("/dev/zero", "hash-object --stdin")}
	same(t, "Dirty", s.Dirty, []Dirty{{Change{Path: "zero", To: link}, "untracked"}})
}

func TestSpecialFilesInTheRepository(t *testing.T) {
	for _, name := range []string{"HEAD", "index", "config", "packed-refs", "refs/heads/main", "info/exclude", "shallow", "commondir", "objects"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := populated(t)
			for _, replace := range []func(string){
				f.pipe,
				func(name string) { f.link(name, "/dev/zero") },
				func(name string) { f.link(name, filepath.Base(name)) },
			} {
				replace(".git/" + name)
				if _, err := f.open(Options{NoProgram: true}).Scan(t.Context()); err == nil {
					t.Error("the scan succeeded")
				}
			}
		})
	}
}

func TestUnreadableFiles(t *testing.T) {
	f := populated(t)
	f.write("secret", "untracked\n")
	for name, mode := range map[string]os.FileMode{"a.txt": 0, "secret": 0, "dir": 0, "other": 0o444} {
		must(t, os.Chmod(f.path(name), mode))
		t.Cleanup(func() { must(t, os.Chmod(f.path(name), 0o700)) })
	}
	if os.Geteuid() == 0 { // root may read anything
		const nobody = 65534
		must(t, os.Chmod(filepath.Dir(f.top), 0o755))
		if err := syscall.Seteuid(nobody); err != nil {
			t.Skip("cannot stop being root: ", err)
		}
		defer func() { must(t, syscall.Seteuid(0)) }()
		if _, err := os.ReadFile(f.path(".git/HEAD")); err != nil {
			t.Skip("only root can reach the temporary folder: ", err)
		}
	}
	s := f.scan(f.open(Options{NoProgram: true}))
	const denied = "permission denied"
	wantGaps(t, s, Gap{"a.txt", denied}, Gap{"dir/", denied}, Gap{"other/d.txt", denied}, Gap{"secret", denied})
	same(t, "Dirty", s.Dirty, nil)
}

func TestUnknownFilter(t *testing.T) {
	t.Parallel()
	f := populated(t)
	f.git("config filter.upper.clean", "tr a-z A-Z")
	f.write(".gitattributes", "*.up filter=upper\n")
	f.write("x.up", "lower\n")
	f.settle()
	f.commit("Filtered")
	f.eachBackEnd(t, func(t *testing.T, r *Repo) {
		s := f.scan(r)
		wantGaps(t, s)
		same(t, "Content", s.Content(nil), f.git("rev-parse HEAD^{tree}"))
	})
	f.touch()
	f.eachBackEnd(t, func(t *testing.T, r *Repo) { wantGaps(t, f.scan(r), Gap{"x.up", `filter "upper"`}) })
}

func TestLFS(t *testing.T) {
	t.Parallel()
	f := populated(t)
	large := strings.Repeat("large\r\n", 1000)
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize 7000\n", sha256.Sum256([]byte(large)))
	f.write(".gitattributes", "*.bin filter=lfs diff=lfs merge=lfs -text\n")
	f.write("fetched.bin", pointer)
	f.write("unfetched.bin", pointer)
	f.write("empty.bin", "")
	f.commit("Pointers")
	f.git("config filter.lfs.process", "git-lfs filter-process")
	f.write("fetched.bin", large)
	f.touch()
	r := f.open(Options{NoProgram: true})
	s := f.scan(r)
	wantGaps(t, s)
	same(t, "Dirty", s.Dirty, nil)
	f.write("fetched.bin", large+"more")
	same(t, "files changed", len(f.scan(r).Dirty), 1)
}
