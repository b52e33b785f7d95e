package engine_test

import (
	"context"
	"os"
	"testing"

	"handoff-ls/internal/engine"
	"handoff-ls/internal/gittest"
	"handoff-ls/internal/workspace"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

const managed = `---
handoff: 1
task: upload-timeout
status: active
---

# Upload timeout

## Objective

Abort an upload 🐢 that has made no progress for 30 seconds.

## Scope

- May change the client.

## Progress

- The idle timer 👍🏽 resets on each chunk.

## Next

1. Run the integration suite.
`

// project returns a repository with one commit.
func project(t testing.TB) *gittest.Repo {
	repo := gittest.New(t)
	repo.Write("upload/client.go", "package upload\n")
	repo.Write("web/app.ts", "export {}\n")
	repo.Write("go.sum", "v1\n")
	repo.Commit("Stream uploads in chunks")
	return repo
}

func look(repo *gittest.Repo) *workspace.View {
	return workspace.Open(repo.Dir, workspace.Options{}).Look(context.Background())
}

// fataler is what a property test has of testing.TB.
type fataler interface {
	Helper()
	Fatal(args ...any)
}

func must[T any](value T, err error) func(fataler) T {
	return func(t fataler) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func checkFile(t fataler, repo *gittest.Repo) *engine.Result {
	t.Helper()
	v := look(repo)
	return engine.Check(v, must(v.Read(repo.Path("HANDOFF.md")))(t))
}

// checkText judges text as the content of HANDOFF.md.
func checkText(v *workspace.View, text string) *engine.Result {
	n := v.Parse(v.Path("HANDOFF.md"), text)
	n.IsNote = !n.Doc.OptedOut
	return engine.Check(v, n)
}

// run records a command that passes wherever git is installed.
func run(t fataler, repo *gittest.Repo, opts engine.RunOptions) *engine.Recorded {
	t.Helper()
	if opts.Args == nil {
		opts.Args = []string{"git", "version"}
	}
	return must(engine.Run(context.Background(), engine.Place{Dir: repo.Dir}, opts))(t)
}
