// Package gittest makes repositories for tests with the real git program.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Repo is a working tree in a temporary folder.
type Repo struct {
	Dir string // absolute, free of symbolic links
	t   testing.TB
}

// New makes an empty repository whose unborn branch is main.
func New(t testing.TB) *Repo {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := At(t, dir)
	r.Git("init", "--quiet", "--initial-branch=main")
	return r
}

// At returns the repository at dir, such as a clone or a linked worktree.
func At(t testing.TB, dir string) *Repo { return &Repo{Dir: dir, t: t} }

// Env returns the settings that give git an identity and cut it, and the code
// under test, off from the developer's own configuration.
func Env(home string) []string {
	return []string{
		"HOME=" + home, "XDG_CONFIG_HOME=" + filepath.Join(home, ".config"), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// Main is the body of a TestMain: it runs the tests under [Env].
func Main(m *testing.M) int {
	home, err := os.MkdirTemp("", "handoff-home-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(home) }()
	for _, setting := range Env(home) {
		key, value, _ := strings.Cut(setting, "=")
		if err := os.Setenv(key, value); err != nil {
			panic(err)
		}
	}
	return m.Run()
}

// Git runs git in the working tree and returns its output, trimmed.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr = r.Dir, &stderr
	cmd.Env = append(os.Environ(), Env(filepath.Join(r.Dir, ".git", "no-home"))...)
	out, err := cmd.Output()
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Commit commits everything and returns the new commit's ID.
func (r *Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.Git("rev-parse", "HEAD")
}

// Path returns the absolute form of a slash-separated name.
func (r *Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// Write creates or replaces a file, and the folders above it.
func (r *Repo) Write(name, text string) {
	r.t.Helper()
	if err := os.MkdirAll(filepath.Dir(r.Path(name)), 0o777); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(r.Path(name), []byte(text), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

// Read returns a file's text.
func (r *Repo) Read(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.Path(name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

// Remove deletes a file or a folder.
func (r *Repo) Remove(name string) {
	r.t.Helper()
	if err := os.RemoveAll(r.Path(name)); err != nil {
		r.t.Fatal(err)
	}
}
