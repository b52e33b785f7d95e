package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"handoff-ls/internal/gittest"
)

func TestLSPDriftAndBothFixes(t *testing.T) {
	for name, ending := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
		t.Run(name, func(t *testing.T) {
			repo, note := lspProject(t)
			e := editorOn(t, repo.Dir)
			b := e.open(note, strings.ReplaceAll(repo.Read("HANDOFF.md"), "\n", ending))
			b.expect()
			e.expectStatus(map[string]string{note: "current"})

			recorded := repo.Git("rev-parse", "HEAD")
			lspCommitOther(repo, "Behind its back")
			all := b.expect("head-moved", "evidence-stale")
			e.expectStatus(map[string]string{note: "stale"})
			moved := lspFinding(t, all, "head-moved")
			if moved.Range != b.find(recorded) || moved.Source != "handoff-ls" || moved.Severity != 2 {
				t.Errorf("got %+v, want a warning on the commit", moved)
			}

			b.fix(moved.Range, "Refresh snapshot", "quickfix")
			stale := lspFinding(t, b.expect("evidence-stale"), "evidence-stale")
			related := stale.RelatedInformation
			if !slices.Equal(stale.Tags, []int{2}) || len(related) != 1 || lspPath(related[0].Location.URI) != repo.Path("other.txt") {
				t.Errorf("got %+v, want it deprecated and leading to other.txt", stale)
			}

			b.fix(stale.Range, "Mark evidence stale")
			b.expect()
			e.expectStatus(map[string]string{note: "unknown"})
			if strings.Count(b.text, ending) != strings.Count(b.text, "\n") || !strings.Contains(b.text, repo.Git("rev-parse", "HEAD")) {
				t.Errorf("after both fixes: %q", b.text)
			}
		})
	}
}

func TestLSPFollowsTheWorkingTree(t *testing.T) {
	repo, note := lspProject(t)
	repo.Write("build/out/big.bin", "pinned")
	lspRun(t, repo, "snapshot", "build/out/big.bin")
	e := editorOn(t, "") // an open note needs no folder
	b := e.open(note, repo.Read("HANDOFF.md"))
	b.expect()

	// Each change is undone before the next.
	work := repo.Read("src/upload.go")
	repo.Write("src/upload.go", "changed")
	b.expect("file-changed", "evidence-stale")
	repo.Write("src/upload.go", work)
	b.expect()

	repo.Write("build/out/big.bin", "rebuilt")
	b.expect("file-changed")
	repo.Remove("build")
	b.expect("file-missing")
	repo.Write("build/out/big.bin", "pinned")
	b.expect()

	repo.Write("new/deep/er/file", "")
	b.expect("worktree-changed", "evidence-stale")
	repo.Remove("new/deep/er/file")
	b.expect()
	repo.Write("new/deep/er/second", "")
	b.expect("worktree-changed", "evidence-stale")
	repo.Write(".git/info/exclude", "second\n")
	b.expect()

	lspRename(t, repo.Path("new"), repo.Path("renamed"))
	repo.Write("renamed/deep/er/third", "")
	b.expect("worktree-changed", "evidence-stale")
	repo.Remove("renamed/deep/er/third")
	b.expect()

	repo.Git("switch", "--quiet", "--create", "fix/elsewhere")
	b.expect("branch-changed")
	repo.Git("switch", "--quiet", "main")
	b.expect()

	repo.Git("gc", "--quiet", "--prune=now")
	lspCommitOther(repo, "After gc")
	b.expect("head-moved", "evidence-stale")

	logs, _ := filepath.Glob(repo.Path(".handoff/local/*.log"))
	repo.Git("reset", "--quiet", "--keep", "HEAD~")
	b.expect()
	repo.Remove(".handoff/local/" + filepath.Base(logs[0]))
	b.expect("log-missing")
}

func lspRename(t *testing.T, from, to string) {
	t.Helper()
	if err := os.Rename(from, to); err != nil {
		t.Fatal(err)
	}
}

func TestLSPLinkedWorktree(t *testing.T) {
	main, _ := lspProject(t)
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	main.Git("worktree", "add", "--quiet", "-b", "side", dir)
	repo := gittest.At(t, dir)
	repo.Write("HANDOFF.md", strings.Replace(lspNote, "## Evidence\n", "## Evidence\n\nNone yet.\n", 1))
	lspRun(t, repo, "snapshot")
	b := editorOn(t, dir).open(repo.Path("HANDOFF.md"), repo.Read("HANDOFF.md"))
	b.expect()
	lspCommitOther(repo, "In the worktree")
	b.expect("head-moved")
}

func TestLSPSubmodule(t *testing.T) {
	repo, note := lspProject(t)
	library := gittest.New(t)
	library.Commit("First")
	repo.Git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", library.Dir, "lib")
	repo.Git("commit", "--quiet", "--message", "Add the library")
	lspRun(t, repo, "run", "--", "git", "--version")
	b := editorOn(t, repo.Dir).open(note, repo.Read("HANDOFF.md"))
	b.expect()
	inner := gittest.At(t, repo.Path("lib"))
	inner.Commit("Only its git directory changes")
	b.expect("worktree-changed", "evidence-stale")
	inner.Git("reset", "--quiet", "--soft", "HEAD~")
	b.expect()
}

func TestLSPClosedNotes(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	e.expectStatus(map[string]string{note: "current"})

	lspCommitOther(repo, "Drift")
	summed := func() {
		t.Helper()
		e.until(func() string {
			e.absorb()
			if all := e.published[note].Diagnostics; len(all) == 1 && all[0].Code == "evidence-stale" && strings.Contains(all[0].Message, "head-moved") {
				return ""
			}
			return "no summary of both findings"
		})
	}
	summed()
	b := e.open(note, repo.Read("HANDOFF.md"))
	b.expect("head-moved", "evidence-stale")
	b.replace("handoff: 1", "handoff: false") // never saved
	b.expect()
	e.expectStatus(map[string]string{})
	b.close()
	summed()

	e.notify("workspace/didChangeConfiguration", obj{"settings": obj{"handoff": obj{"closedNotes": false}}})
	e.expect(note, 0)
	e.expectStatus(map[string]string{note: "stale"})
	e.notify("workspace/didChangeConfiguration", obj{"settings": obj{"closedNotes": true}})
	summed()

	moved := repo.Path(".handoff/upload.md")
	lspRename(t, note, moved)
	e.expect(note, 0)
	e.expect(moved, 0, "evidence-stale")
	repo.Write(".handoff/upload.md", strings.Replace(repo.Read(".handoff/upload.md"), "status: active", "status: done", 1))
	e.expect(moved, 0)
	e.expectStatus(map[string]string{})
}

func TestLSPWorkspaceFolders(t *testing.T) {
	first, firstNote := lspProject(t)
	second, secondNote := lspProject(t)
	lspCommitOther(first, "Drift")
	e := editorOn(t, "", obj{"rootUri": lspURI(first.Path("src"))})
	e.expect(firstNote, 0, "evidence-stale")

	change := func(key, dir string) {
		event := obj{"added": []obj{}, "removed": []obj{}}
		event[key] = []obj{{"uri": lspURI(dir), "name": ""}}
		e.notify("workspace/didChangeWorkspaceFolders", obj{"event": event})
	}
	change("added", second.Dir)
	e.expectStatus(map[string]string{firstNote: "stale", secondNote: "current"})
	change("removed", first.Path("src"))
	e.expect(firstNote, 0)
	lspCommitOther(second, "Drift")
	e.expectStatus(map[string]string{secondNote: "stale"})
}

func TestLSPSpeaksOfALinkedFolderByItsLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	repo, note := lspProject(t)
	lspCommitOther(repo, "Drift")
	link := filepath.Join(t.TempDir(), "café (1)")
	if err := os.Symlink(repo.Dir, link); err != nil {
		t.Fatal(err)
	}
	e, linked := editorOn(t, link), filepath.Join(link, "HANDOFF.md")
	related := e.expect(linked, 0, "evidence-stale")[0].RelatedInformation
	if len(related) != 1 || lspPath(related[0].Location.URI) != filepath.Join(link, "other.txt") {
		t.Errorf("related: %+v", related)
	}
	// Opened by its other name, it is still one note.
	e.open(note, repo.Read("HANDOFF.md")).expect("head-moved", "evidence-stale")
	e.expect(linked, 0)
	e.expectStatus(map[string]string{note: "stale"})
}

func TestLSPRepositoryComesLater(t *testing.T) {
	for name, folder := range map[string]string{"in the folder": ".", "above it": "src"} {
		t.Run(name, func(t *testing.T) {
			repo, _ := lspProject(t)
			text, stash := repo.Read("HANDOFF.md"), filepath.Join(t.TempDir(), "git")
			repo.Remove("HANDOFF.md")
			lspRename(t, repo.Path(".git"), stash)
			note := filepath.Join(repo.Path(folder), "HANDOFF.md")
			e := editorOn(t, repo.Path(folder))
			e.open(note, text)
			e.until(func() string {
				if e.absorb(); len(e.statuses) != 1 || e.statuses[0].Verdict == "current" {
					return "no verdict short of current"
				}
				return ""
			})

			repo.Git("init", "--quiet", "--initial-branch=main")
			repo.Git("fetch", "--quiet", stash, "main")
			repo.Git("reset", "--quiet", "FETCH_HEAD")
			e.expectStatus(map[string]string{note: "current"})
			lspCommitOther(repo, "Drift")
			e.expect(note, 1, "head-moved", "evidence-stale")
		})
	}
}

func TestLSPConfiguration(t *testing.T) {
	repo, note := lspProject(t)
	lspCommitOther(repo, "Drift")
	e := editorOn(t, repo.Dir)
	b := e.open(note, repo.Read("HANDOFF.md"))
	plan := e.open(repo.Path("plan.md"), "# Plan\n")
	b.expect("head-moved", "evidence-stale")
	plan.expect()

	config := repo.Path(".handoff/config.yaml")
	repo.Write(".handoff/config.yaml", "rules:\n  head-mooved: off\n")
	if d := e.expect(config, 0, "invalid-config")[0]; !strings.Contains(d.Message, "head-mooved") {
		t.Errorf("got %+v", d)
	}
	e.open(config, repo.Read(".handoff/config.yaml")).expect("invalid-config")

	repo.Write(".handoff/config.yaml", "notes: [plan.md]\nrules:\n  head-moved: off\n")
	e.expect(config, 1)
	b.expect("evidence-stale")
	e.until(func() string {
		if e.absorb(); len(e.published[plan.path].Diagnostics) == 0 {
			return "plan.md has not become a note"
		}
		return ""
	})
}

func TestLSPNoticesAKilledRun(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	run := exec.Command(binary(t), "run", "--", "git", "hash-object", "--stdin") // lives until its input ends
	input, _ := run.StdinPipe()
	run.Dir = repo.Dir
	if err := run.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = input.Close()
		_ = run.Wait()
	}()
	e.expect(note, 0, "still-running")
	_ = run.Process.Kill()
	e.expect(note, 0, "run-interrupted")
}

func TestLSPGitProgramSetting(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	repo, note := gittest.At(t, dir), filepath.Join(dir, "HANDOFF.md")
	repo.Git("init", "--quiet", "--object-format=sha256") // only the program reads these
	repo.Write("HANDOFF.md", lspNote)
	lspCommitOther(repo, "Start")
	lspRun(t, repo, "snapshot")

	e := editorOn(t, dir)
	e.expectStatus(map[string]string{note: "current"})
	e.notify("workspace/didChangeConfiguration", obj{"settings": obj{"gitProgram": false}})
	b := e.open(note, repo.Read("HANDOFF.md"))
	b.expect("cannot-verify", "empty-section")
	e.notify("workspace/didChangeConfiguration", obj{"settings": obj{"gitProgram": true}})
	b.expect("empty-section")

	e = editorOn(t, dir, obj{"initializationOptions": obj{"gitProgram": false}})
	e.notify("workspace/didChangeConfiguration", obj{"settings": obj{"gitProgram": true}})
	e.open(note, repo.Read("HANDOFF.md")).expect("cannot-verify", "empty-section")
}

func TestLSPNoteOutsideTheCheckout(t *testing.T) {
	repo, _ := lspProject(t)
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	b := editorOn(t, repo.Dir).open(filepath.Join(dir, "HANDOFF.md"), repo.Read("HANDOFF.md"))
	b.expect()
	lspCommitOther(repo, "Drift")
	b.expect("head-moved", "evidence-stale")
}

func TestLSPCheckoutIsReplaced(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	e.expectStatus(map[string]string{note: "current"})
	aside := filepath.Join(t.TempDir(), "aside")
	lspRename(t, repo.Dir, aside)
	e.expectStatus(map[string]string{})
	lspRename(t, aside, repo.Dir)
	e.expectStatus(map[string]string{note: "current"})
	lspCommitOther(repo, "Drift")
	e.expectStatus(map[string]string{note: "stale"})
}
