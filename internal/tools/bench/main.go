// Command bench measures handoff-ls beside its peers, git status and the
// Markdown server rumdl, and prints a Markdown table. Run it from the top of
// the repository:
//
//	go run ./internal/tools/bench
//
// It fails if a program gives a wrong answer, but not if one is slow.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
)

// A group is some rows that are measured together.
type group struct {
	name    string
	measure func(*bench) ([]row, error)
}

var groups = []group{
	{"check", (*bench).check},
	{"ignored", (*bench).ignored},
	{"history", (*bench).history},
	{"hook", (*bench).hook},
	{"start", (*bench).start},
	{"edit", (*bench).edit},
	{"watch", (*bench).watch},
	{"idle", (*bench).idle},
	{"scale", (*bench).scale},
}

// A bench is one run of the command.
type bench struct {
	ctx     context.Context
	dir     string // holds the repositories and rumdl
	program string
	runs    int
	env     []string // for everything that is measured
}

func main() {
	var b bench
	rows := flag.String("rows", "", "a `list` of some of "+groupNames()+" (default: all)")
	flag.StringVar(&b.dir, "keep", "", "keep the generated repositories in this `folder`, and reuse those that are there")
	flag.StringVar(&b.program, "program", "", "the handoff-ls `file` to measure (default: build one as for a release)")
	flag.IntVar(&b.runs, "runs", 21, "samples for each median; edits take ten times as many")
	flag.Parse()
	if err := b.run(*rows); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(list string) error {
	selected, err := selectGroups(list)
	if err != nil {
		return err
	}
	if flag.NArg() > 0 || b.runs < 1 {
		return fmt.Errorf("it takes no arguments, and -runs must be positive; see -help")
	}
	var stop func()
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	temp, err := os.MkdirTemp("", "handoff-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	if err := b.prepare(temp); err != nil {
		return err
	}

	fmt.Printf("%s\n\n%s", b.machine(), tableHead)
	for _, g := range selected {
		rows, err := g.measure(b)
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		for _, r := range rows {
			fmt.Println(r)
		}
	}
	return nil
}

// prepare builds the program and cuts it off from the user's settings.
func (b *bench) prepare(temp string) (err error) {
	if b.dir, err = filepath.Abs(cmp.Or(b.dir, temp)); err != nil {
		return err
	}
	if b.program == "" {
		b.program = filepath.Join(temp, executable("handoff-ls"))
		build := b.command("", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.program, "handoff-ls/cmd/handoff-ls")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		_, err = output(build)
	} else {
		b.program, err = filepath.Abs(b.program)
	}
	home := filepath.Join(temp, "home")
	b.env = []string{
		"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "HOME=" + home, "USERPROFILE=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Bench", "GIT_AUTHOR_EMAIL=bench@example.com", "GIT_COMMITTER_NAME=Bench", "GIT_COMMITTER_EMAIL=bench@example.com",
	}
	return cmp.Or(err, os.Mkdir(home, 0o777), os.MkdirAll(b.dir, 0o777))
}

func selectGroups(list string) ([]group, error) {
	if list == "" {
		return groups, nil
	}
	var selected []group
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(groups, func(g group) bool { return g.name == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown row %q; want some of %s", name, groupNames())
		}
		selected = append(selected, groups[i])
	}
	return selected, nil
}

func groupNames() string {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	return strings.Join(names, ",")
}
