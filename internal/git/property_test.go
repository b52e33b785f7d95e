package git

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var thorough = flag.Int("thorough", 1, "multiply the cases of each property test, and vary the seed, by this")

// property checks a seeded property on some number of cases, each in a folder of its own.
func property(t *testing.T, cases int, check func(t *rapid.T, top string)) {
	must(t, flag.Set("rapid.seed", strconv.Itoa(*thorough)))
	must(t, flag.Set("rapid.checks", strconv.Itoa(cases**thorough)))
	must(t, flag.Set("rapid.nofailfile", "true"))
	parent := tempDir(t)
	rapid.Check(t, func(t *rapid.T) {
		top, err := os.MkdirTemp(parent, "")
		must(t, err)
		defer func() { _ = os.RemoveAll(top) }()
		check(t, top)
	})
}

func pick[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

func joined(t *rapid.T, label, separator string, least, most int, parts ...string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), least, most).Draw(t, label), separator)
}

// drawPath uses few names, so that paths collide, and ones that sort around the slash.
func drawPath(t *rapid.T) string {
	return joined(t, "path", "/", 1, 3, "a", "b", "a.o", "a-b", "a0", "note.md")
}

func isNote(p string) bool { return path.Base(p) == "note.md" }

// clear makes way for a new file, and returns the path at which the tree changed.
func (f *fixture) clear(name string) string {
	for i := range len(name) {
		if info, err := os.Lstat(f.path(name[:i])); name[i] == '/' && (err != nil || !info.IsDir()) {
			name = name[:i]
			break
		}
	}
	f.remove(name)
	return name
}

// edit changes the working tree at random, and returns the paths that a watcher would report.
func (f *fixture) edit(t *rapid.T) []string {
	name := drawPath(t)
	switch pick(t, "edit", "write", "write", "write", "remove", "chmod", "link", "mkdir", "ignore", "attributes") {
	case "remove":
		return []string{f.clear(name)}
	case "chmod":
		if stat, err := os.Lstat(f.path(name)); err == nil && stat.Mode().IsRegular() {
			must(t, os.Chmod(f.path(name), stat.Mode()^0o100))
		}
		return []string{name}
	case "link":
		changed := f.clear(name)
		f.write(name, "")
		f.link(name, "nowhere")
		return []string{changed}
	case "mkdir":
		changed := f.clear(name)
		must(t, os.MkdirAll(f.path(name), 0o777))
		return []string{changed}
	case "ignore":
		name = path.Join(path.Dir(name), ".gitignore")
		changed := f.clear(name)
		f.write(name, joined(t, "rules", "\n", 0, 3, "*.o", "a/", "/b", "!a.o", "a*", "!a", "**/a/b"))
		return []string{changed}
	case "attributes":
		name = path.Join(path.Dir(name), ".gitattributes")
		changed := f.clear(name)
		f.write(name, pick(t, "attributes", "* text=auto", "a* text", "* -text"))
		return []string{changed}
	}
	changed := f.clear(name)
	f.write(name, pick(t, "text", "", "one\n", "two\n", "one\r\n"))
	return []string{changed}
}

// operate changes the repository at random, but not the working tree.
func (f *fixture) operate(t *rapid.T) {
	switch command := pick(t, "command", "add --all", "add --all", "commit --message Work", "commit --all --message All", "reset --quiet",
		"reset --soft HEAD~", "add --force", "add -N", "rm -r --cached --force", "exclude", "autocrlf"); command {
	case "add --force", "add -N", "rm -r --cached --force":
		_, _ = f.try("", command, drawPath(t))
	case "exclude":
		f.write(".git/info/exclude", pick(t, "exclude", "a0", "a-b", "b/"))
	case "autocrlf":
		f.git("config core.autocrlf", pick(t, "autocrlf", "input", "false"))
	default:
		_, _ = f.try("", command)
	}
}

// sameScan compares all that two scans can tell.
func sameScan(t reporter, got, want *Scan) {
	t.Helper()
	same(t, "Rescan", viewOf(got), viewOf(want))
	same(t, "Unreadable", got.Unreadable, want.Unreadable)
	same(t, "DirtyNested", got.DirtyNested, want.DirtyNested)
	same(t, "Ignored", got.Ignored, want.Ignored)
	same(t, "Dirs", got.Dirs(), want.Dirs())
	same(t, "Outside", got.Outside(), want.Outside())
}

func TestScanAgreesWithGit(t *testing.T) {
	needUnix(t)
	property(t, 40, func(t *rapid.T, top string) {
		f := newFixture(t, top)
		r := f.open(Options{NoProgram: true})
		for range 3 {
			for range rapid.IntRange(1, 8).Draw(t, "edits") {
				f.edit(t)
			}
			// Whether git applies new attributes to an untouched file depends on timing.
			f.touch()
			same(t, "scan", viewOf(f.scan(r)), f.gitsView())
			f.operate(t)
			f.operate(t)
		}
	})
}

func TestRescanEqualsScan(t *testing.T) {
	needUnix(t)
	property(t, 40, func(t *rapid.T, top string) {
		f, opts := newFixture(t, top), Options{NoProgram: true, LeftOut: isNote}
		inner := newFixture(t, f.dir)
		inner.commit("Inner")
		r := f.open(opts)
		scan := f.scan(r)
		for range 25 {
			var paths []string
			for range rapid.IntRange(1, 3).Draw(t, "steps") {
				switch pick(t, "step", "edit", "edit", "edit", "edit", "edit", "operate", "inner edit", "inner operate") {
				case "edit":
					paths = append(paths, f.edit(t)...)
				case "operate":
					f.operate(t)
				case "inner edit":
					paths = append(paths, "repo/"+inner.edit(t)[0])
				default:
					inner.operate(t)
				}
			}
			before := viewOf(scan)
			next, err := r.Rescan(t.Context(), scan, paths)
			must(t, err)
			sameScan(t, next, f.scan(f.open(opts)))
			same(t, "the previous scan", viewOf(scan), before)
			scan = next
		}
	})
}

func TestContentAgreesWithGit(t *testing.T) {
	needUnix(t)
	property(t, 30, func(t *rapid.T, top string) {
		f := newFixture(t, top)
		for range 12 {
			f.edit(t)
		}
		scan := f.scan(f.open(Options{LeftOut: isNote}))
		files := map[string]Entry{}
		for _, c := range f.gitsView().Files {
			same(t, "Entry", scan.Entry(c.Path), c.To)
			files[c.Path] = c.To
		}
		for range 4 {
			with := map[string]Entry{}
			for range rapid.IntRange(0, 5).Draw(t, "overrides") {
				name := drawPath(t)
				e := pick(t, "entry", Entry{}, Entry{Regular, strings.Repeat("1", 40)}, Entry{Gitlink, strings.Repeat("2", 40)})
				// No tree has a file with another beneath it.
				if e.Mode == 0 || !slices.ContainsFunc(slices.Collect(maps.Keys(with)), func(other string) bool {
					return with[other].Mode != 0 && (strings.HasPrefix(other, name+"/") || strings.HasPrefix(name, other+"/"))
				}) {
					with[name] = e
				}
			}
			var lines strings.Builder // a later line displaces whatever is in its way
			for _, entries := range []map[string]Entry{files, with} {
				for name, e := range entries {
					if _, overridden := with[name]; e.Mode != 0 && !isNote(name) && (!overridden || with[name] == e) {
						fmt.Fprintf(&lines, "%o %s\t%s\n", e.Mode, e.ID, name)
					}
				}
			}
			g := f.scratchIndex()
			g.feed(lines.String(), "update-index --add --replace --index-info")
			same(t, "Content", scan.Content(with), g.git("write-tree --missing-ok"))
		}
	})
}

func TestIgnoresAgreeWithGit(t *testing.T) {
	needUnix(t)
	f := newFixture(t, tempDir(t))
	names := []string{"a", "B", "ab", "a.c", "a b", "b ", "1", "[a]", "!a", "#a", "*", "-", `\`}
	dirs := []string{"", "d/", "d/e/", "d/d/", "d/e/d/", "ad/"}
	for _, dir := range dirs {
		for _, name := range names {
			f.write(dir+name, "")
		}
	}
	property(t, 300, func(t *rapid.T, _ string) {
		for _, dir := range dirs[:2] {
			var text strings.Builder
			for range rapid.IntRange(0, 4).Draw(t, "rules") {
				text.WriteString(pick(t, "start", "", "", "/", "!", "!", "!/", "#", `\`) + drawGlob(t) + pick(t, "end", "\n", "\n", "/\n", " \n", "\r\n"))
			}
			f.write(dir+".gitignore", text.String())
		}
		fold := pick(t, "ignoreCase", "false", "true")
		f.write(".git/config", "[core]\nignoreCase = "+fold+"\n")
		scan := f.scan(f.open(Options{}))
		var got []string
		for name := range scan.All("") {
			got = append(got, name)
		}
		same(t, "files", got, splitNUL(f.git("ls-files -z --others --exclude-standard")))
		var ignored []string
		for _, line := range splitNUL(f.git("status --porcelain -z -uall --ignored=matching")) {
			if name, ok := strings.CutPrefix(line, "!! "); ok {
				ignored = append(ignored, name)
			}
		}
		same(t, "Ignored", scan.Ignored, ignored)
	})
}

// drawGlob leaves out a ** that directly follows a literal, on which versions of git disagree.
func drawGlob(t *rapid.T) string {
	var parts []string
	for range rapid.IntRange(1, 3).Draw(t, "parts") {
		part := joined(t, "part", "", 1, 2, "*", "d", "a", "**", "e", "b", "B", "?", ".c", "[a-d]", "[!a]", "[^d]", "[A-C]", "[]a]", "[a-]",
			"[[:upper:]]", "[[:digit:]a]", "[[:no:]]", "[", `\*`, `\ `, `\[a]`, " ", `\`)
		if !strings.HasPrefix(part, "*") {
			part = strings.ReplaceAll(part, "**", "*")
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "/")
}

func TestCompareAgreesWithGit(t *testing.T) {
	property(t, 30, func(t *rapid.T, top string) {
		f := newFixture(t, top)
		clock := pick(t, "clock", "steady", "stopped", "wrong")
		var stream strings.Builder
		for i := 1; i <= 60; i++ {
			when := map[string]int{"steady": i, "wrong": rapid.IntRange(0, 100).Draw(t, "time")}[clock]
			fmt.Fprintf(&stream, "commit refs/heads/b%d\nmark :%[1]d\ncommitter T <t@example.com> %d +0000\ndata <<.\n%[1]d\n.\n", i, 1e9+when)
			for n := range min(i-1, pick(t, "parents", 1, 1, 1, 2, 2, 3, 0)) {
				fmt.Fprintf(&stream, "%s :%d\n", []string{"from", "merge"}[min(n, 1)], i-rapid.IntRange(1, min(i-1, 8)).Draw(t, "parent"))
			}
		}
		f.feed(stream.String(), "-c fastimport.unpackLimit=0 fast-import --quiet")
		f.git("symbolic-ref HEAD refs/heads/b60")
		g, r := f.gitsGraph(), f.open(Options{NoProgram: true})
		ids := slices.Sorted(maps.Keys(g))
		for range 30 {
			if g.checkRange(t, r, pick(t, "from", ids...), pick(t, "to", ids...)).Cut {
				t.Errorf("a whole history is said to be cut")
			}
		}
	})
}
