package odb

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"handoff-ls/internal/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// The pack has enough objects to be bisected, and its index has 64-bit offsets.
func TestLargePack(t *testing.T) {
	const count = 300 * window
	g := gittest.New(t)
	var stream strings.Builder
	for i := range count {
		fmt.Fprintf(&stream, "blob\nmark :%d\ndata <<.\n%[1]d\n.\n", i+1)
	}
	cmd := exec.Command("git", "-C", g.Dir, "-c", "pack.compression=0", "fast-import", "--quiet", "--export-marks=marks")
	cmd.Stdin = strings.NewReader(stream.String())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	packs, _ := filepath.Glob(g.Path(".git/objects/pack/*.pack"))
	if err := os.Remove(strings.TrimSuffix(packs[0], "pack") + "idx"); err != nil {
		t.Fatal(err)
	}
	g.Git("index-pack", "--index-version=2,100000", packs[0])

	r := NewReader(g.Path(".git/objects"))
	defer r.Close()
	byPrefix := map[string][]string{}
	for line := range strings.Lines(g.Read("marks")) {
		mark, name, _ := strings.Cut(strings.TrimSpace(line[1:]), " ")
		id, _ := hex.DecodeString(name)
		if o, err := r.Read(string(id), 10); err != nil || string(o.Data) != mark+"\n" {
			t.Fatalf("blob %s: got %q, %v", mark, o.Data, err)
		}
		byPrefix[name[:3]] = append(byPrefix[name[:3]], string(id))
	}
	if len(byPrefix) < 4000 {
		t.Fatalf("only %d prefixes occur", len(byPrefix))
	}
	for prefix, want := range byPrefix {
		slices.Sort(want)
		if got, err := r.Expand(prefix); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s: got %x, %v; want %x", prefix, got, err, want)
		}
	}
	for _, b := range []string{"\x00", "\x80", "\xff"} {
		if _, err := r.Read(strings.Repeat(b, idSize), 10); !errors.Is(err, ErrMissing) {
			t.Errorf("an absent object: got error %v", err)
		}
	}
}
