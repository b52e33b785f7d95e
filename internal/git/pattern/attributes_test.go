package pattern

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"handoff-ls/internal/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

func TestAttributesAgreeWithGit(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	g := gittest.New(t)
	g.Git("config", "core.ignoreCase", "false")
	paths := []string{"a.c", "a b", "d/a.c", "d/e/b", "d/e/a.c"}
	globs := rapid.SampledFrom([]string{"*", "*.c", "/a.c", "d/*", "d/**", "d/", "e/b", "**/b", `"a\040b"`, `"a b`, "!a.c", "#", "[attr]m", "[attr]binary", " [a]*"})
	states := rapid.SampledFrom([]string{"text", "-text", "!text", "text=auto", "eol=lf", "eol=", "-eol=x", "binary", "-binary", "m", "m=1", "!m", "b@d", "-"})
	rapid.Check(t, func(t *rapid.T) {
		file := func(name, dir string) *Attributes {
			var text strings.Builder
			for range rapid.IntRange(0, 5).Draw(t, "lines") {
				text.WriteString(globs.Draw(t, "glob") + "\t" + strings.Join(rapid.SliceOfN(states, 0, 3).Draw(t, "states"), " ") + "\r\n")
			}
			g.Write(name, text.String())
			return ParseAttributes(text.String(), dir, false)
		}
		info, inner, root := file(".git/info/attributes", ""), file("d/.gitattributes", "d/"), file(".gitattributes", "")
		fields := strings.Split(g.Git(append([]string{"check-attr", "-z", "text", "eol", "diff", "m", "--"}, paths...)...), "\x00")
		if len(fields) < 3*4*len(paths) {
			t.Fatalf("git printed only %q", fields)
		}
		for ; len(fields) >= 3; fields = fields[3:] {
			files := []*Attributes{info, root}
			if strings.HasPrefix(fields[0], "d/") {
				files = []*Attributes{info, inner, root}
			}
			if got := strings.TrimSpace(Lookup(files, fields[0]).Get(fields[1])); got != fields[2] {
				t.Errorf("%s of %s is %q, but git gives %q", fields[1], fields[0], got, fields[2])
			}
		}
	})
}
