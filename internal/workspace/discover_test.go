package workspace_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"handoff-ls/internal/gittest"
	"handoff-ls/internal/workspace"
)

const plainNote = "# Handoff\n\nBranch: main\n\n## Progress\nHalf done.\n\n## Next\nFinish.\n"

func viewOf(t *testing.T, dir string) *workspace.View {
	t.Helper()
	checkout := workspace.Open(dir, workspace.Options{})
	t.Cleanup(func() { _ = checkout.Close() })
	return checkout.Look(t.Context())
}

func wantNotes(t *testing.T, dir string, all bool, want ...string) {
	t.Helper()
	var got []string
	for _, n := range viewOf(t, dir).Notes(all) {
		got = append(got, n.Name)
	}
	for _, name := range want {
		if !slices.Contains(got, name) {
			t.Errorf("%s is not found (all: %t)", name, all)
		}
	}
	for _, name := range got {
		if !slices.Contains(want, name) {
			t.Errorf("%s is taken for a note (all: %t)", name, all)
		}
	}
}

func withNotes(t *testing.T, names ...string) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	for _, name := range names {
		repo.Write(name, plainNote)
	}
	return repo
}

func TestDiscoveryByName(t *testing.T) {
	found := []string{
		"HANDOFF.md", "a/handover.MD", "b/SESSION_HANDOFF.markdown", "docs/handoffs/paging.md", ".claude/handoffs/paging.md",
		"thoughts/shared/handoffs/T-1/paging.md", ".planning/phases/01-a/.continue-here.md", ".agent/tasks/paging.md", "whats-next.md",
		"CHECKPOINT.md", "NEXT_SESSION.md", ".ai/CURRENT.md", "current-task.md", "交接文档.md", "docs/agents/HANDOFF.md",
		"handoff-search-index.md", "schema-migration-handoff.md", ".claude/sessions/paging.md",
	}
	left := []string{
		"README.md", "docs/plan.md", "AGENTS.md", "handoff.txt", ".claude/commands/handoff.md", "skills/handoff/SKILL.md",
		".github/agents/handoff.md", "docs/handoffs/README.md", "docs/handoffs/_template.md", "HANDOFF.template.md", "session-handoff-format.md",
		"design_handoff_shop/notes.md", "node_modules/a/HANDOFF.md", "vendor/a/HANDOFF.md", "a/testdata/HANDOFF.md", ".handoff/local/a.md",
	}
	repo := withNotes(t, slices.Concat(found, left)...)
	wantNotes(t, repo.Dir, true, found...)

	t.Run("committed", func(t *testing.T) {
		repo.Commit("Add the notes")
		wantNotes(t, repo.Dir, true, found...)
	})
	t.Run("without a repository", func(t *testing.T) {
		repo.Remove(".git")
		wantNotes(t, repo.Dir, true, found...)
	})
}

func TestDiscoveryByContent(t *testing.T) {
	prose := strings.Repeat("Der Import läuft, aber die Umlaute gehen verloren.\n", 10)
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{"HANDOFF.md", prose, true},
		{"docs/handoff.md", "# Handoff\n\n" + prose, false},
		{"HANDOFF.md", "Moved to docs/handoffs/2026-03-04.md.\n", false},
		{"HANDOFF.md", "# Handoff\nThis file is a **pointer** to HANDOFF-12.md.\n" + prose, false},
		{"HANDOFF.md", "# Handoff: fix the null pointer\n" + prose, true},
		{"HANDOFF.md", "# Handoff: how to page results\n## Next\nTry it.\n", true},
		{"HANDOFF.md", "# How to write a handoff\n## Next\nSay what is next.\n", false},
		{"HANDOFF.md", "# Handoff\nBranch: {{BRANCH}}\n## Goal\n[one line]\n## Next\n[one step]\n", false},
		{"HANDOFF.md", "# Handoff\n## Snapshot\n- Date:\n- Branch:\n- Goal:\n## Next\n-\n", false},
		{"HANDOFF.md", "---\nhandoff: false\n---\n" + plainNote, false},
		{"HANDOFF.md", "# Handoff\n## Goal\n(say: what for?)\n## Done\n- ...\n## Next\n1. [a step]\nKeep it short.\n", false},
		{"HANDOFF.md", "# 交接\n## 目标\n- 内容：\n- [ ]\n## 下一步\n-\n", false},
		{"HANDOFF.md", "# Log\n## YYYY-MM-DD\n- Next: what is left\n", false},
		{"HANDOFF.md", "# Log\n## YYYY-MM-DD\n- Next: what is left\n## 2026-03-04\n- Next: tag it\n", true},
		{"HANDOFF.md", "# Handoff\n## Next\n- [a](a.md)\n- [b](b.md)\n- [c](c.md)\n", true},
		{"handoffs/current.md", "# Handoff\n\n" + prose, true},
		{".handoff/a.md", "---\nhandoff: 1\n---\n", true},
		{"handoff/colours.md", "# Colours\n## Summary\nBlue.\n", false},
		{".agent/tasks/a.md", "# Paging\n## Goal\nPage.\n## Validation commands\n`make`\n## Completion notes\nDone.\n", true},
		{".claude/notes.md", "# Notes\n## Status\nFine.\n## Next\nMore.\n", false},
		{"handoff.json", `{"objective": "Ship.", "next_action": "Tag."}`, true},
		{"handoff.json", `{"status": "ok", "branch": "north"}`, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			repo := gittest.New(t)
			repo.Write(c.name, c.text)
			if got := len(viewOf(t, repo.Dir).Notes(true)) == 1; got != c.want {
				t.Errorf("found: %t, want %t, for\n%s", got, c.want, c.text)
			}
		})
	}
}

func TestDiscoveryOfIgnoredNotes(t *testing.T) {
	found := []string{"HANDOFF.md", ".claude/handoffs/paging.md", "thoughts/shared/handoffs/T-1/paging.md"}
	repo := withNotes(t, append(found, "node_modules/a/HANDOFF.md", "dist/HANDOFF.md", "thoughts/clone/HANDOFF.md", "nested/HANDOFF.md")...)
	repo.Write(".gitignore", "/HANDOFF.md\n.claude/\nthoughts/\nnode_modules/\ndist/\n")
	repo.Git("init", "--quiet", "thoughts/clone")
	repo.Git("init", "--quiet", "nested")
	wantNotes(t, repo.Dir, true, found...)
}

func TestOnlyTheNewestOfASeriesIsActive(t *testing.T) {
	active := []string{
		"a/handoffs/2026-03-04-b.md", "b/handoffs/2026-03-04_10-15_a.md", "c/HANDOFF_20260304.md", "d/handoffs/2026-03-04/note.md",
		"e/handoff-10.md", "f/handoffs/task-1.md", "f/handoffs/task-2.md",
	}
	history := []string{
		"a/handoffs/2026-02-01-z.md", "b/handoffs/2026-03-04_9-15_z.md", "c/HANDOFF_2026-02-01.md", "d/handoffs/2026-02-01/note.md",
		"e/handoff-9.md", "g/handoffs/archive/paging.md", "g/handoffs/completed/paging.md",
	}
	repo := withNotes(t, slices.Concat(active, history)...)
	repo.Write("a/handoffs/2026-04-01-pointer.md", "See the note before.\n")
	wantNotes(t, repo.Dir, false, active...)
	wantNotes(t, repo.Dir, true, slices.Concat(active, history)...)
}

func TestSupersededAndLinkedNotes(t *testing.T) {
	repo := withNotes(t, "handoffs/paging.md")
	repo.Write("handoffs/cursors.md", "Supersedes: [the last](paging.md)\n\n"+plainNote)
	if err := os.Symlink("cursors.md", repo.Path("handoffs/LATEST.md")); err != nil {
		t.Skip(err)
	}
	wantNotes(t, repo.Dir, false, "handoffs/cursors.md")
}

func TestConfiguredNotes(t *testing.T) {
	repo := withNotes(t, "HANDOFF.md", "work/today.md", "private/today.md")
	repo.Write(".gitignore", "private/\n")
	repo.Write(".handoff/config.yaml", "notes: [work/*.md, private/*.md]\nexclude: [HANDOFF.md]\n")
	wantNotes(t, repo.Dir, false, "work/today.md", "private/today.md")
}

func TestAnOpenFileIsANoteByItsContent(t *testing.T) {
	repo := gittest.New(t)
	v, path := viewOf(t, repo.Dir), repo.Path("scratch.md")
	for text, want := range map[string]bool{
		"Goal: ship.\nHEAD: abc1234\nNext: tag.\n": true,
		"---\nhandoff: 1\n---\n":                   true,
		"Goal: ship.\nNext: tag.\n":                false,
	} {
		if got, may := v.Parse(path, text).IsNote, workspace.MayBeNote(path, text); got != want || may != want {
			t.Errorf("%q: IsNote = %t, MayBeNote = %t", text, got, may)
		}
	}
}

func TestSamplesScannedAndOpened(t *testing.T) {
	const samples = "../../testdata/notes"
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(samples, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	for _, row := range slices.Collect(strings.Lines(read("expected.tsv")))[1:] {
		cells := strings.Split(row, "\t")
		name, want := cells[0], cells[1] == "yes"
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t)
			repo.Write(name, read(name))
			v := viewOf(t, repo.Dir)
			if named, err := v.Read(repo.Path(name)); err != nil || !named.IsNote {
				t.Errorf("it is not checked when named: %v", err)
			}
			if strings.HasSuffix(name, ".yaml") {
				return // its name says nothing
			}
			if scanned, opened := len(v.Notes(true)) == 1, v.Parse(repo.Path(name), read(name)).IsNote; scanned != want || opened != want {
				t.Errorf("scanned: %t, opened: %t; want %t", scanned, opened, want)
			}
		})
	}
}
