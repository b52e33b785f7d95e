package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A repo is a generated repository. Once one of its steps has failed, the
// others do nothing.
type repo struct {
	bench *bench
	dir   string
	err   error
}

// The files that a task involves.
var (
	recordedFile = fileName(11) // modified, and so in the note's table
	otherFile    = fileName(72)
)

const (
	noteName      = "HANDOFF.md"
	untrackedFile = "notes/repro.txt"
	recordedText  = "work in progress\n"
	noteLines     = 150
)

// task returns a repository in the middle of a task: on a branch, with one
// modified file, one untracked file, and a note whose snapshot and evidence
// are current. Then it takes the given steps.
func (b *bench) task(s shape, steps ...func(*repo)) (*repo, error) {
	r, err := b.generate(s)
	if err != nil {
		return nil, err
	}
	r.git("checkout", "--quiet", "--force", "-B", "task", "main")
	r.git("clean", "--quiet", "--force", "-d")
	r.err = cmp.Or(r.err, os.RemoveAll(r.path(".handoff")))
	r.write(recordedFile, recordedText)
	r.write(untrackedFile, "how to reproduce it\n")
	r.write(noteName, noteStart)
	r.addEvidence(0, 3)
	r.growNote(noteLines)
	for _, step := range steps {
		step(r)
	}
	// Git rehashes each file that is no older than the index, until it has
	// written the index in a later second.
	time.Sleep(1100 * time.Millisecond)
	r.git("status", "--porcelain")
	return r, r.err
}

const noteStart = `---
handoff: 1
task: upload-timeout
status: active
---

# Upload timeout

## Objective

Abort an upload that has made no progress for 30 seconds.

### Acceptance

- A slow upload that keeps moving is never aborted.

## Scope

- May change ` + "`src/`" + `. A draft pull request is allowed; deploying is not.

## Progress

` + firstStep + `
## Next

1. Run the integration suite against the local proxy.
`

const firstStep = "- The idle timer resets on each chunk.\n"

// addEvidence records the passes numbered from up to, but not including, to.
func (r *repo) addEvidence(from, to int) {
	for i := from; i < to; i++ {
		r.run(r.bench.program, "run", "--", "git", "-c", fmt.Sprint("suite.number=", i), "version")
	}
}

// growNote adds steps to the note's progress until it has so many lines.
func (r *repo) growNote(lines int) {
	text := r.read(noteName)
	var steps strings.Builder
	for i := range lines - strings.Count(text, "\n") {
		fmt.Fprintf(&steps, "- Read `%s`: step %d **holds**.\n", fileName(i%small.files), i)
	}
	r.write(noteName, strings.Replace(text, firstStep, firstStep+steps.String(), 1))
}

// copyNote makes notes of other tasks, until there are so many in all.
func (r *repo) copyNote(notes int) {
	text := r.read(noteName)
	for i := 1; i < notes; i++ {
		task := fmt.Sprint("task-", i)
		r.write(".handoff/"+task+".md", strings.Replace(text, "upload-timeout", task, 1))
	}
}

// editRecorded makes the snapshot and all the evidence stale.
func (r *repo) editRecorded() { r.write(recordedFile, "work that the note has not seen\n") }

// moveOn makes ten commits that the note has not seen.
func (r *repo) moveOn() {
	for i := range 10 {
		name := fileName(i*997 + 5)
		r.write(name, "later work\n")
		r.git("commit", "--quiet", "--message=Move on", name)
	}
}

func (r *repo) path(name string) string { return filepath.Join(r.dir, filepath.FromSlash(name)) }

func (r *repo) git(args ...string) { r.run("git", args...) }

func (r *repo) run(name string, args ...string) {
	if r.err == nil {
		_, r.err = output(r.bench.command(r.dir, name, args...))
	}
}

func (r *repo) write(name, text string) {
	if r.err = cmp.Or(r.err, r.bench.ctx.Err()); r.err == nil {
		r.err = cmp.Or(os.MkdirAll(filepath.Dir(r.path(name)), 0o777), os.WriteFile(r.path(name), []byte(text), 0o666))
	}
}

func (r *repo) read(name string) string {
	data, err := os.ReadFile(r.path(name))
	r.err = cmp.Or(r.err, err)
	return string(data)
}
