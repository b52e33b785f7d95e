//go:build unix

package git

import (
	"crypto/sha1"
	"os"
	"strings"
	"testing"
)

// marker writes a script that only records that it ran, and returns its path.
func (f *fixture) marker(name, then string) string {
	f.write("../bin/"+name, "#!/bin/sh\necho "+name+" >>'"+f.path("../ran")+"'\n"+then+"\n")
	must(f.t, os.Chmod(f.path("../bin/"+name), 0o755))
	return f.path("../bin/" + name)
}

func TestProgramRunsWritesAndFetchesNothing(t *testing.T) {
	for _, version := range []string{"system git", "new git"} {
		t.Run(version, func(t *testing.T) {
			if version == "new git" {
				needNewGit(t)
			}
			origin := populated(t)
			origin.git("config uploadpack.allowFilter true")
			f := origin.clone("--filter=tree:0")
			sub := newFixture(t, f.dir).populate()
			head, side, blob := f.git("rev-parse HEAD"), f.git("rev-parse origin/side"), origin.git("rev-parse side:a.txt")
			f.git("config remote.origin.uploadpack", f.marker("fetch", `exec git upload-pack "$@"`))
			f.marker("post-index-change", "")
			for _, g := range []*fixture{f, sub} {
				g.write(".git/info/attributes", "a.txt filter=mark\n")
				g.git("config filter.mark.clean", f.marker("filter", "cat"))
				g.git("config core.hooksPath", f.path("../bin"))
				g.git("config core.fsmonitor", f.marker("monitor", "exit 1"))
			}
			f.touch()

			before := f.everything()
			t.Run("reading", func(t *testing.T) {
				// As inside a hook of another repository, with tracing on.
				t.Setenv("GIT_DIR", origin.path(".git"))
				t.Setenv("GIT_INDEX_FILE", f.path("../no-index"))
				t.Setenv("GIT_TRACE", f.path("../trace"))
				f.eachBackEnd(t, func(t *testing.T, r *Repo) {
					s := f.scan(r)
					wantGaps(t, s, Gap{"a.txt", `filter "mark"`})
					same(t, "DirtyNested", s.DirtyNested, []string{"repo"})
					_, err := r.Resolve(strings.Repeat("1", 40))
					wantIs(t, "Resolve", err, ErrNotFound)
					_, err = r.Commit(strings.Repeat("1", 40))
					wantIs(t, "Commit", err, ErrNotFound)
					_, err = r.Changes(side, head)
					wantError(t, err, "partial clone")
					_, err = r.Blob(blob, 100)
					wantError(t, err, "partial clone")
				})
			})
			same(t, "files", f.everything(), before)

			// The markers do work when git is run carelessly.
			f.git("status")
			f.git("cat-file blob", blob)
			for _, name := range []string{"filter", "monitor", "post-index-change", "fetch"} {
				if !strings.Contains(f.read("../ran"), name) {
					t.Errorf("the marker %s never runs, so the test proves nothing", name)
				}
			}
		})
	}
}

func TestProgramOffOrAbsent(t *testing.T) {
	f := newFixture(t, tempDir(t), "--object-format=sha256").populate()
	t.Setenv("PATH", f.path("../bin"))
	_, err := f.open(Options{}).Scan(t.Context())
	wantError(t, err, "SHA-256 object names, which needs the git program, and there is none on PATH")

	f.marker("git", "echo 'fatal: no good' >&2; exit 128")
	_, err = f.open(Options{NoProgram: true}).Scan(t.Context())
	wantError(t, err, "turned off")
	if exists(f.path("../ran")) {
		t.Error("git ran though it was turned off")
	}
	_, err = f.open(Options{}).Scan(t.Context())
	wantError(t, err, "fatal: no good")
}

func TestUnknownIndexExtensionGoesToProgram(t *testing.T) {
	t.Parallel()
	f := populated(t)
	data := f.read(".git/index")
	body := data[:len(data)-sha1.Size] + "next\x00\x00\x00\x00"
	sum := sha1.Sum([]byte(body))
	f.write(".git/index", body+string(sum[:]))
	_, err := f.open(Options{NoProgram: true}).Scan(t.Context())
	wantError(t, err, `unsupported extension "next", which needs the git program`)
	_, err = f.open(Options{}).Scan(t.Context())
	wantError(t, err, "which we do not understand") // git's own words
}
