package workspace

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/git"
)

// How much history is read.
const (
	maxShownCommits = 50
	maxNoteCommits  = 200  // checked one by one for holding nothing but notes
	maxRewrites     = 2000 // searched for a recorded subject
)

func (o *observer) history() {
	src := &o.note.Doc.Source
	if src.Head.Text == "" {
		return
	}
	// Only a note without Content can have a carrier, which must hold that note.
	kind := "history"
	if src.Content.Text == "" {
		kind += " of " + o.note.Name
	}
	h := remember(o.View, key{kind, src.Head.Text, o.note.ownKey()}, func() diagnostics.History {
		var h diagnostics.History
		if err := o.relate(&h); err != nil {
			h.Unreadable = err.Error()
		}
		return h
	})
	if h.Commit == "" && h.Unreadable == "" && !h.Ambiguous && !edit.Abbreviates(src.Content.Text, o.obs.Content) {
		h.Rewritten, h.Subject = o.rewritten(src.Subject.Text)
	}
	o.obs.History = h
}

// relate fills in how the recorded HEAD relates to the present one.
func (o *observer) relate(h *diagnostics.History) error {
	recorded, head := o.note.Doc.Source.Head.Text, o.scan.Head.Commit
	from, err := o.resolve(recorded)
	if isUnknownCommit(err) {
		h.Ambiguous = errors.Is(err, git.ErrAmbiguous)
		return nil
	}
	if err != nil {
		return err
	}
	h.Commit = from
	if from != head && head != "" {
		commit, err := o.repo.Commit(from)
		if err != nil {
			return err
		}
		span, err := o.repo.Compare(from, head)
		if err != nil {
			return err
		}
		if h.Subject, h.Carrier = commit.Subject, o.carrier(from, span); h.Carrier != "" {
			from = h.Carrier
			if span, err = o.repo.Compare(from, head); err != nil {
				return err
			}
		}
		h.Ahead, h.Behind, h.Cut = span.Ahead, span.Behind, span.Cut
		for _, c := range span.Commits[:min(len(span.Commits), maxShownCommits)] {
			h.Commits = append(h.Commits, diagnostics.Commit{ID: c.ID, Subject: c.Subject, Author: c.Author, Time: c.Time})
		}
		if h.Touched, err = o.workIn(o.repo.Changes(from, head)); err != nil {
			return err
		}
		h.NotesOnly = h.Carrier == "" && len(h.Touched) == 0 && o.notesOnly(span)
	}
	h.Changed, err = o.changedSince(from)
	return err
}

func isUnknownCommit(err error) bool {
	return errors.Is(err, git.ErrNotFound) || errors.Is(err, git.ErrAmbiguous)
}

// resolve reads no history for the commit that is checked out.
func (v *View) resolve(written string) (string, error) {
	if edit.Abbreviates(written, v.scan.Head.Commit) {
		return v.scan.Head.Commit, nil
	}
	return rememberOrFail(v, key{kind: "commit", a: written}, func() (string, error) { return v.repo.Resolve(written) })
}

// since returns the changes from a commit to the files on disk.
func (v *View) since(commit string) ([]git.Change, error) {
	return rememberOrFail(v, key{kind: "since", a: commit}, func() ([]git.Change, error) { return v.scan.Since(commit) })
}

// changedSince names the files on disk that differ from a commit.
func (o *observer) changedSince(commit string) ([]string, error) {
	return rememberOrFail(o.View, key{"changed", commit, o.note.ownKey()}, func() ([]string, error) { return o.workIn(o.since(commit)) })
}

// workIn names the changed files that are not left out.
func (o *observer) workIn(changes []git.Change, err error) ([]string, error) {
	var names []string
	for _, c := range changes {
		if !o.note.leftOutFor(c.Path) {
			names = append(names, c.Path)
		}
	}
	return names, err
}

// notesOnly reports whether each commit of a range changes notes and nothing else.
func (o *observer) notesOnly(span git.Range) bool {
	if span.Behind > 0 || span.Cut || span.Ahead > maxNoteCommits {
		return false
	}
	return !slices.ContainsFunc(span.Commits, func(c git.Commit) bool {
		if len(c.Parents) == 0 {
			return true
		}
		changes, err := o.repo.Changes(c.Parents[0], c.ID)
		work, _ := o.workIn(changes, nil)
		return err != nil || len(changes) == 0 || len(work) > 0
	})
}

// carrier returns the commit directly on top of from that holds a note
// without Content together with its work, or "".
func (o *observer) carrier(from string, span git.Range) string {
	src := &o.note.Doc.Source
	if src.Content.Text != "" || span.Behind > 0 {
		return ""
	}
	for _, c := range span.Commits {
		if len(c.Parents) != 1 || c.Parents[0] != from {
			continue
		}
		changes, err := o.repo.Changes(from, c.ID)
		work, _ := o.workIn(changes, nil)
		i := slices.IndexFunc(changes, func(c git.Change) bool { return c.Path == o.note.Name })
		if err != nil || i < 0 || len(work) == 0 {
			continue
		}
		if text, err := o.repo.Blob(changes[i].To.ID, maxNoteBytes); err == nil && bytes.Contains(text, []byte(src.Head.Text)) {
			return c.ID
		}
	}
	return ""
}

// rewritten returns the newest commit whose subject the words give, if any.
func (o *observer) rewritten(words string) (id, subject string) {
	if words == "" || o.scan.Head.Commit == "" {
		return "", ""
	}
	log := remember(o.View, key{kind: "log"}, func() []git.Commit {
		log, _ := o.repo.Log(o.scan.Head.Commit, maxRewrites) // it is only a hint
		return log
	})
	for _, c := range log {
		// A remark may follow the subject.
		if rest, ok := strings.CutPrefix(words, c.Subject); ok && c.Subject != "" && (rest == "" || strings.HasPrefix(rest, " (") || rest == ".") {
			return c.ID, c.Subject
		}
	}
	return "", ""
}

func (o *observer) branch() {
	recorded := o.note.Doc.Source.Branch.Text
	if recorded == "" || recorded == o.obs.Branch {
		return
	}
	o.obs.DefaultBranch = o.DefaultBranch()
	o.obs.BranchFact = remember(o.View, key{"branch", recorded, o.note.Doc.Source.Head.Text}, func() diagnostics.BranchFact {
		tip, local := o.tip(recorded)
		fact := diagnostics.BranchFact{Local: local, Remote: tip != "" && !local, AtHead: tip != "" && tip == o.obs.Head}
		fact.Unused = edit.Abbreviates(o.note.Doc.Source.Head.Text, tip)
		if fact.Contained = fact.AtHead; tip != "" && !fact.AtHead && o.obs.Head != "" {
			span, err := o.repo.Compare(tip, o.obs.Head)
			fact.Contained = err == nil && span.Behind == 0
		}
		return fact
	})
}

// tip returns a branch's commit, here or else on a remote, or "".
func (v *View) tip(branch string) (commit string, local bool) {
	if commit, err := v.repo.Ref("refs/heads/" + branch); err == nil {
		return commit, true
	}
	for _, remote := range v.repo.Remotes() {
		if commit, err := v.repo.Ref("refs/remotes/" + remote + "/" + strings.TrimPrefix(branch, remote+"/")); err == nil {
			return commit, false
		}
	}
	return "", false
}

func (o *observer) base() {
	src := &o.note.Doc.Source
	if src.Base.Text == "" {
		return
	}
	o.obs.BaseAdvanced = remember(o.View, key{"base", src.BaseBranch.Text, src.Base.Text}, func() int {
		tip, _ := o.tip(src.BaseBranch.Text)
		if tip == "" || edit.Abbreviates(src.Base.Text, tip) {
			return 0
		}
		from, err := o.resolve(src.Base.Text)
		if err != nil {
			return 0
		}
		span, err := o.repo.Compare(from, tip)
		if work, _ := o.workIn(o.repo.Changes(from, tip)); err != nil || len(work) == 0 {
			return 0
		}
		return span.Ahead
	})
}
