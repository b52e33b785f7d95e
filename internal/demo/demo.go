// Package demo makes a small repository whose handoff note has drifted.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/internal/engine"
)

const note = `---
handoff: 1
task: upload-timeout
status: active
---

# Upload timeout

## Objective

Abort an upload that has made no progress for 30 seconds.

## Scope

- May change ` + "`upload/`" + `. A draft pull request is allowed; deploying is not.

## Progress

- The idle timer resets on each chunk.

## Next

1. Run the integration suite against the local proxy.
`

const client = "package upload\n\nconst idleSeconds = %d\n"

// Story tells what Make does.
const Story = `Someone shortened an upload timeout, ran the tests and left a note.
Then a dependency was bumped, and the client was edited again.`

// Make builds the repository in dir, which must be empty or absent. The note
// is written by the same operations that users call.
func Make(ctx context.Context, dir string) error {
	if _, err := exec.LookPath("git"); err != nil {
		return errors.New("the demo needs the git program to make its repository")
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder for the demo", dir)
	}
	check := []string{"sh", "test.sh"}
	if _, err := exec.LookPath("sh"); err != nil {
		check = []string{"git", "grep", "--quiet", "idleSeconds = 30"}
	}

	b := &builder{ctx: ctx, dir: dir}
	b.write("go.sum", "example.com/retry v1.2.0\n")
	b.write("test.sh", "grep -q 'idleSeconds = 30' upload/client.go\n")
	b.write("upload/client.go", fmt.Sprintf(client, 600))
	b.git("init", "--quiet", "--template=")
	b.git("symbolic-ref", "HEAD", "refs/heads/main")
	b.git("add", ".")
	b.git("commit", "--quiet", "--message=Stream uploads in chunks")
	b.git("checkout", "--quiet", "-b", "fix/upload-timeout")

	b.write("upload/client.go", fmt.Sprintf(client, 30))
	b.write("HANDOFF.md", note)
	if b.err == nil {
		_, b.err = engine.Run(ctx, engine.Place{Dir: dir}, engine.RunOptions{Args: check, Stdout: io.Discard, Stderr: io.Discard})
	}

	b.write("go.sum", "example.com/retry v1.3.0\n")
	b.git("commit", "--quiet", "--message=Bump the retry library", "go.sum")
	b.write("upload/client.go", fmt.Sprintf(client, 30)+"const retries = 3\n")
	return b.err
}

// A builder stops at its first error.
type builder struct {
	ctx context.Context
	dir string
	err error
}

func (b *builder) write(name, text string) {
	path := filepath.Join(b.dir, name)
	if b.err == nil {
		b.err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if b.err == nil {
		b.err = os.WriteFile(path, []byte(text), 0o666)
	}
}

// git runs without the user's configuration, whose hooks and signing keys
// have no business here.
func (b *builder) git(args ...string) {
	if b.err != nil {
		return
	}
	cmd := exec.CommandContext(b.ctx, "git", slices.Concat([]string{"-c", "user.name=Demo", "-c", "user.email=demo@example.com"}, args)...)
	cmd.Dir = b.dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.err = fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(string(out)))
	}
}
