package workspace

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/git"
	"handoff-ls/parser"
)

// evidence observes what one entry was run on.
func (o *observer) evidence(e *parser.Entry) diagnostics.EvidenceFact {
	fact := diagnostics.EvidenceFact{Hidden: o.obs.DirtyNested}
	m := o.manifestOf(e)
	if e.Log.Text != "" {
		fact.LogMissing = o.isGone(e.Log.Text)
		fact.LogLocal, fact.Manifest = isLocalLog(e.Log.Text), m != nil
		fact.Alive = e.Outcome == parser.Running && fact.LogLocal && disk.Held(o.Root, LockOf(e.Log.Text))
	}
	if m != nil && !e.Attested {
		fact.Disagrees = m.disagreement(e)
	}

	var err error
	switch {
	case strings.HasPrefix(e.Content.Text, "inputs:"):
		err = o.byInputs(&fact, e)
	case e.Content.Text != "":
		fact.Content, err = o.obs.Content, o.contentErr()
	case e.Commit.Text != "":
		err = o.byCommit(&fact, e)
	}
	if err != nil {
		fact.Unreadable = err.Error()
	} else if e.Content.Text != "" && !e.Marked() && !edit.Abbreviates(e.Content.Text, fact.Content) {
		if len(o.blamed[e.Content.Text]) == 0 {
			o.blamed[e.Content.Text] = o.blame(e, m)
		}
		fact.Changed = o.blamed[e.Content.Text]
	}
	return fact
}

// isGone reports whether a log is absent. One outside the checkout is looked
// for, but never read.
func (v *View) isGone(log string) bool {
	if !isLocalPath(log) {
		_, err := v.lstat(path.Clean(log))
		return isAbsent(err)
	}
	_, err := os.Lstat(log)
	return isAbsent(err)
}

// contentErr says why there is no Content, if so.
func (o *observer) contentErr() error {
	if o.err != nil {
		return o.err
	}
	return gapErr(o.obs.Gaps)
}

func gapErr(gaps []diagnostics.Gap) error {
	if len(gaps) == 0 {
		return nil
	}
	return fmt.Errorf("the content of %s cannot be told: %s", gaps[0].Path, gaps[0].Reason)
}

func (o *observer) byInputs(fact *diagnostics.EvidenceFact, e *parser.Entry) error {
	inputs := inputNames(e)
	if len(inputs) == 0 {
		return errors.New("its Content covers certain inputs, but it has no Inputs line")
	}
	set, err := o.inputSet(o.note, inputs)
	if err != nil {
		return err
	}
	fact.Content = set.content
	fact.Hidden = slices.DeleteFunc(slices.Clone(fact.Hidden), func(name string) bool { return !covers(inputs, name) })
	return nil
}

func (o *observer) byCommit(fact *diagnostics.EvidenceFact, e *parser.Entry) error {
	if o.err != nil {
		return o.err
	}
	commit, err := o.resolve(e.Commit.Text)
	if fact.NoCommit = isUnknownCommit(err); err != nil {
		return err
	}
	if h := &o.obs.History; h.Carrier != "" && commit == h.Commit {
		commit = h.Carrier
	}
	if fact.Changed, err = o.changedSince(commit); err != nil {
		return err
	}
	if inputs := inputNames(e); len(inputs) > 0 {
		fact.Changed = within(inputs, fact.Changed)
		set, err := o.inputSet(o.note, inputs)
		if err != nil {
			return err
		}
		// An input that no commit holds would be current for ever.
		if len(set.extra) > 0 || len(set.matched) < len(inputs) {
			return errors.New("it names only a commit, and one of its inputs is ignored or matches no file")
		}
	}
	return o.contentErr()
}

func inputNames(e *parser.Entry) []string {
	var names []string
	for _, input := range e.Inputs {
		names = append(names, path.Clean(input.Text))
	}
	return names
}

// blame names the files that have changed since an entry with Content was
// run, from the first source that knows what it was run on.
func (o *observer) blame(e *parser.Entry, m *Manifest) []string {
	if m != nil && edit.Abbreviates(e.Content.Text, m.Content) {
		if names, err := o.ChangedSince(o.note, m); err == nil {
			return names
		}
	}
	if o.scan == nil {
		return nil
	}
	if strings.HasPrefix(e.Content.Text, "inputs:") {
		return o.blameInputs(e)
	}
	if names := o.blameCommit(e); len(names) > 0 {
		return names
	}
	if e.Content.Text == o.note.Doc.Source.Content.Text {
		return o.sinceSnapshot()
	}
	return nil
}

// blameInputs names the inputs that have changed since the snapshot, if the
// entry and the snapshot were written together.
func (o *observer) blameInputs(e *parser.Entry) []string {
	src := &o.note.Doc.Source
	if !edit.Abbreviates(e.Commit.Text, src.Head.Text) || src.Captured.Text < e.Ran.Text {
		return nil
	}
	return within(inputNames(e), o.sinceSnapshot())
}

// maxTwins bounds the commits that are searched for an entry's Content.
const maxTwins = 20

// blameCommit looks for a commit with the entry's Content: its own, or one
// of those made just after it.
func (o *observer) blameCommit(e *parser.Entry) []string {
	return remember(o.View, key{"twin " + o.note.ownKey(), e.Content.Text, e.Commit.Text}, func() []string {
		commits := []string{o.scan.Head.Commit}
		if own, err := o.resolve(e.Commit.Text); err == nil && own != commits[0] {
			commits = append(commits, own)
			if span, err := o.repo.Compare(own, commits[0]); err == nil {
				for _, c := range slices.Backward(span.Commits[max(0, len(span.Commits)-maxTwins):]) {
					commits = append(commits, c.ID)
				}
			}
		}
		for _, commit := range commits {
			if edit.Abbreviates(e.Content.Text, o.contentOf(commit)) {
				names, _ := o.changedSince(commit) // contentOf has read the same
				return names
			}
		}
		return nil
	})
}

// contentOf returns the Content of a commit, or "".
func (o *observer) contentOf(commit string) string {
	return remember(o.View, key{"content of", commit, o.note.ownKey()}, func() string {
		changes, err := o.since(commit)
		if err != nil {
			return ""
		}
		with := maps.Clone(o.stateFor(o.note).without)
		for _, c := range changes {
			if with[c.Path] = c.From; o.note.leftOutFor(c.Path) {
				with[c.Path] = git.Entry{}
			}
		}
		return "tree:" + o.scan.Content(with)
	})
}

// SinceSnapshot names the files that are known to differ from a note's snapshot.
func SinceSnapshot(doc *parser.Document, obs *diagnostics.Observation) []string {
	changed := map[string]bool{}
	for _, name := range obs.History.Changed {
		changed[name] = true
	}
	if obs.History.Commit == "" || doc.Source.Truncated {
		for _, d := range obs.Dirty {
			changed[d.Path] = !doc.Source.Truncated
		}
	}
	for i, f := range doc.Source.Files {
		switch fact := &obs.Files[i]; {
		case fact.Skipped || fact.Outside || !f.InTable && f.Hash.Text == "":
		case len(fact.Paths) == 0:
			changed[f.Path.Text] = f.State != "deleted"
		default:
			changed[fact.Paths[0]] = f.State == "deleted" || f.Hash.Text != "" && !fact.Matches
		}
	}
	maps.DeleteFunc(changed, func(_ string, differs bool) bool { return !differs })
	return slices.Sorted(maps.Keys(changed))
}
