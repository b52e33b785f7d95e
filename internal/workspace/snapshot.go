package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/git"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// maxListed is how many uncommitted files the table lists, pins aside.
const maxListed = 50

// Snapshot returns the checkout's state as a note would record it, keeping
// the note's pins and adding others. Without a repository it has pins only.
func (v *View) Snapshot(n *Note, pins []string) (*edit.Snapshot, error) {
	if v.repo != nil && v.err != nil {
		return nil, v.err
	}
	s := &edit.Snapshot{Time: time.Now()}
	if n.outside {
		s.Worktree = v.Root
	}
	files := map[string]edit.File{}
	if v.scan != nil {
		if err := v.describeHead(s, n); err != nil {
			return nil, err
		}
		state := v.stateFor(n)
		s.Uncommitted = len(state.dirty)
		for _, d := range state.dirty[:min(len(state.dirty), maxListed)] {
			files[d.Path] = edit.File{Path: d.Path, State: d.State}
		}
	}

	for _, name := range pins {
		if err := v.pinnable(n, name); err != nil {
			return nil, err
		}
	}
	for _, f := range n.Doc.Source.Files {
		if f.InTable && (f.Pinned || !f.Dirty) {
			names, _ := v.lookUp(n, f.Path.Text, true) // a pin that is gone is dropped
			pins = append(slices.Clip(pins), names...)
		}
	}
	for _, name := range pins {
		if v.pinnable(n, name) == nil {
			files[name] = edit.File{Path: name, State: v.stateOf(n, name), Pinned: true}
		}
	}

	for _, name := range slices.Sorted(maps.Keys(files)) {
		f := files[name]
		if f.State != "deleted" && !secret.IsCredentialFile(name) && !v.IsDir(name) {
			// Content covers an uncommitted file that is too large to hash.
			hash, err := v.hashOf(name)
			if err != nil && f.Pinned {
				return nil, fmt.Errorf("cannot hash %s: %w", name, err)
			}
			if err == nil {
				f.Hash = hash
			}
		}
		s.Files = append(s.Files, f)
	}
	// As git status has them.
	slices.SortStableFunc(s.Files, func(a, b edit.File) int { return cmp.Compare(stateOrder[a.State], stateOrder[b.State]) })
	return s, nil
}

var stateOrder = map[string]int{"untracked": 1, "clean": 2, "ignored": 2}

func (v *View) describeHead(s *edit.Snapshot, n *Note) error {
	state := v.stateFor(n)
	if err := gapErr(state.gaps); err != nil {
		return err
	}
	s.Branch, s.Head, s.Content = v.scan.Head.Branch, v.scan.Head.Commit, state.content
	if s.Head == "" {
		return nil
	}
	commit, err := rememberOrFail(v, key{kind: "head"}, func() (git.Commit, error) { return v.repo.Commit(s.Head) })
	if err != nil {
		return err
	}
	subject := []rune(secret.Mask(commit.Subject))
	s.Subject = string(subject[:min(len(subject), 200)])

	base := n.Doc.Source.BaseBranch.Text
	if base == "" && v.DefaultBranch() != s.Branch {
		base = v.DefaultBranch()
	}
	if base != "" {
		s.Base = remember(v, key{kind: "tip", a: base}, func() string {
			tip, _ := v.tip(base)
			return tip
		})
	}
	if s.Base != "" {
		s.BaseBranch = base
	}
	return nil
}

// pinnable says why a file cannot be pinned, if so.
func (v *View) pinnable(n *Note, name string) error {
	info, err := v.lstat(name)
	switch {
	case err != nil:
		return fmt.Errorf("cannot pin %w", err)
	case info.IsDir():
		return fmt.Errorf("cannot pin %s: it is a folder; name its files", name)
	case secret.IsCredentialFile(name):
		return fmt.Errorf("cannot pin %s: it looks like a credential file, and its hash would help to guess it", name)
	case n.leftOutFor(name) || under(name, ".git"):
		return fmt.Errorf("cannot pin %s: notes and git's own files are left out of every comparison", name)
	}
	return nil
}

func (v *View) stateOf(n *Note, name string) string {
	if v.scan == nil {
		return "clean"
	}
	if d, ok := v.stateFor(n).find(name); ok && d.State != "deleted" {
		return d.State
	}
	if v.scan.Entry(name) == (git.Entry{}) {
		return "ignored"
	}
	return "clean"
}

// Past returns what a refresh must know of the snapshot that it replaces.
func Past(doc *parser.Document, obs *diagnostics.Observation) edit.Past {
	past := edit.Past{
		Subject:       secret.Mask(obs.History.Subject),
		HeadSettled:   obs.History.NotesOnly,
		BaseSettled:   obs.BaseAdvanced == 0,
		OtherWorktree: obs.Worktree == diagnostics.OtherWorktree,
		Hashes:        map[int]string{},
	}
	for i, f := range doc.Source.Files {
		fact := &obs.Files[i]
		if f.InTable || f.Hash.Text == "" || fact.Matches || fact.Skipped || fact.Outside || fact.Unreadable != "" {
			continue
		}
		past.Hashes[i] = fact.Hash
		if len(fact.Paths) > 0 && secret.IsCredentialFile(fact.Paths[0]) {
			past.Hashes[i] = ""
		}
	}
	return past
}

// Blank returns a note that is yet to be written, at a path or at none.
func (v *View) Blank(path string) *Note {
	n := &Note{}
	if path != "" {
		n = v.noteAt(path)
	}
	n.Doc, n.IsNote = &parser.Document{}, true
	return n
}
