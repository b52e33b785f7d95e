package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A shape describes a generated repository.
type shape struct {
	name           string
	files, commits int
	ignored        func(i int) string // names the ignored files, if there are any
}

const ignoredFiles = 60_000

var (
	small  = shape{name: "small", files: 100, commits: 100}
	medium = shape{name: "medium", files: 10_000, commits: 100}
	large  = shape{name: "large", files: 100_000, commits: 100}
	deep   = shape{name: "deep", files: 10_000, commits: 100_000}

	withPackages = shape{name: "packages", files: 10_000, commits: 100, ignored: func(i int) string { return "node_modules/" + fileName(i) }}
	withObjects  = shape{name: "objects", files: 10_000, commits: 100, ignored: func(i int) string {
		return fmt.Sprintf("%s.%d.o", fileName(i%10_000), i/10_000)
	}}
)

// fileName spreads files ten to a folder, four folders deep, with a usual mix of types.
func fileName(i int) string {
	types := [...]string{"go", "go", "go", "go", "ts", "ts", "ts", "py", "json", "md"}
	return fmt.Sprintf("src/area%02d/module%d/package%d/source_%d.%s", i/1000, i/100%10, i/10%10, i, types[i%10])
}

func fileText(i, version int) string {
	return strings.Repeat(fmt.Sprintf("line of file %d, version %d\n", i, version), 20)
}

// generate makes a repository, unless an earlier run has left it.
func (b *bench) generate(s shape) (*repo, error) {
	r := &repo{bench: b, dir: filepath.Join(b.dir, s.name)}
	// Only a folder that has this mark is ever reset.
	const mark = ".git/made-by-handoff-bench"
	if _, err := os.Stat(r.path(mark)); err == nil {
		return r, nil
	}
	if err := os.Mkdir(r.dir, 0o777); err != nil {
		return nil, fmt.Errorf("%w; if it is left from an interrupted run, remove it", err)
	}
	r.git("init", "--quiet", "--initial-branch=main")
	r.git("config", "maintenance.auto", "false")
	r.git("config", "gc.auto", "0")

	history, feed := io.Pipe()
	go func() { _ = feed.CloseWithError(s.writeHistory(feed)) }()
	defer func() { _ = history.Close() }()
	load := b.command(r.dir, "git", "fast-import", "--quiet")
	load.Stdin = history
	_, err := output(load)
	r.err = cmp.Or(r.err, err)

	r.git("reset", "--quiet", "--hard")
	for i := 0; s.ignored != nil && i < ignoredFiles; i++ {
		r.write(s.ignored(i), "")
	}
	r.write(mark, "")
	return r, r.err
}

// writeHistory writes, for git fast-import, one commit with every file and
// then commits that each change one.
func (s shape) writeHistory(to io.Writer) error {
	w := bufio.NewWriter(to)
	data := func(text string) { fmt.Fprintf(w, "data %d\n%s\n", len(text), text) }
	file := func(name, text string) {
		fmt.Fprintf(w, "M 100644 inline %s\n", name)
		data(text)
	}
	for n := range s.commits {
		fmt.Fprintf(w, "commit refs/heads/main\ncommitter Bench <bench@example.com> %d +0000\n", 1_600_000_000+60*n)
		data(fmt.Sprint("Change ", n))
		if n > 0 {
			i := n * 7919 % s.files // a prime, to go all over the tree
			file(fileName(i), fileText(i, n))
			continue
		}
		file(".gitignore", "node_modules/\n*.o\n")
		for i := range s.files {
			file(fileName(i), fileText(i, 0))
		}
	}
	return w.Flush()
}
