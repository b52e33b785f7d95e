package index

import (
	"crypto"
	_ "crypto/sha1"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/gittest"
)

// A sample is an index that git wrote, and what git says is in it.
type sample struct{ name, data, shared, listing string }

func samples(t testing.TB) []sample {
	g := gittest.New(t)
	for _, name := range []string{"a", "b/c", "b/cd", "e/f/g", "h"} {
		g.Write(name, name)
	}
	g.Commit("one")
	var all []sample
	take := func(name string, args ...string) {
		g.Git(args...)
		s := sample{name: name, data: g.Read(".git/index"), listing: g.Git("ls-files", "--stage", "--sparse")}
		if path := g.Git("rev-parse", "--shared-index-path"); path != "" {
			s.shared = g.Read(filepath.ToSlash(path))
		}
		all = append(all, s)
	}
	take("version 2", "update-index", "--index-version=2")
	take("version 3", "update-index", "--skip-worktree", "h")
	take("version 4", "update-index", "--index-version=4")
	g.Git("config", "splitIndex.maxPercentChange", "100")
	take("split", "update-index", "--split-index")
	g.Write("a", "changed")
	g.Write("b/new", "new")
	g.Remove("b/c")
	take("split with changes", "add", "--all")
	g.Git("update-index", "--no-split-index", "--index-version=3")
	g.Commit("two")
	take("sparse", "sparse-checkout", "set", "--cone", "--sparse-index", "b")
	return all
}

func decode(data, shared string) (Entries, error) {
	return Decode(data, crypto.SHA1, func(string) (string, error) { return shared, nil })
}

// unsummed returns an index as index.skipHash would write it, so that damage gets past the checksum.
func unsummed(data string) string {
	return data[:max(0, len(data)-20)] + strings.Repeat("\x00", 20)
}

func TestDecode(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			entries, err := decode(s.data, s.shared)
			if err != nil {
				t.Fatal(err)
			}
			var lines []string
			for _, e := range entries {
				lines = append(lines, fmt.Sprintf("%06o %x 0\t%s", e.Mode(), e.ID(), e.Path))
			}
			if got := strings.Join(lines, "\n"); got != s.listing {
				t.Errorf("got\n%s\nwant\n%s", got, s.listing)
			}
			for i := range len(s.data) {
				if _, err := decode(s.data[:i], s.shared); err == nil {
					t.Fatalf("accepted the first %d of %d bytes", i, len(s.data))
				}
				flipped := []byte(s.data)
				flipped[i] ^= 0x10
				if _, err := decode(string(flipped), s.shared); err == nil || errors.Is(err, ErrUnsupported) {
					t.Fatalf("with byte %d damaged, got error %v", i, err)
				}
			}
		})
	}
}

// A path is checked only from where it leaves the folder of the one before.
func TestNormalizeChecksEveryName(t *testing.T) {
	for path, good := range map[string]bool{
		"a/b/c": true, "a/b/c/d": true, "a/bc": true, "a/b/.gitx": true,
		"a/b/": false, "a/b//c": false, "a/b/../c": false, "a/b/.git/c": false, "a/b/c/..": false, "a/c/./d": false, "b/../c": false,
	} {
		entry := func(path string) Entry { return NewEntry(path, 0o100644, "id", 0, false, disk.Stat{}) }
		if _, err := Normalize(Entries{entry("a/b/!"), entry(path)}); (err == nil) != good {
			t.Errorf("%q: got error %v", path, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.data, s.shared)
	}
	f.Fuzz(func(t *testing.T, data, shared string) {
		entries, err := decode(unsummed(data), unsummed(shared))
		if err != nil {
			return
		}
		for i := range entries {
			e := &entries[i]
			names := strings.Split(strings.TrimSuffix(e.Path, "/"), "/")
			if slices.Contains(names, "") || slices.Contains(names, "..") || len(e.ID()) != 20 {
				t.Errorf("accepted the entry %q with ID %x", e.Path, e.ID())
			}
			if entries.Find(e.Path) != e {
				t.Errorf("%q is out of order", e.Path)
			}
		}
	})
}

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }
