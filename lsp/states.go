package lsp

import (
	"fmt"
	"slices"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/phrase"
)

// A state is what has become of a recorded value: a word or two for a hint,
// and a phrase for a hover. The zero state has nothing to say.
type state struct{ label, detail string }

func (s state) reassures() bool {
	return slices.Contains([]string{"current", "unchanged", "checked out", "only notes since"}, s.label)
}

func (a *analysis) headState() state {
	obs := a.Obs
	if a.Retired || a.doc.Source.Head.Text == "" {
		return state{}
	}
	history, now := &obs.History, "HEAD is now `"+shortID(obs.Head)+"`"
	if history.Cut {
		now += "; this shallow clone hides part of the history"
	}
	switch {
	case obs.Unreadable != "":
		return state{"unknown", obs.Unreadable}
	case history.Unreadable != "":
		return state{"unknown", history.Unreadable}
	case history.Ambiguous:
		return state{"ambiguous", "several commits begin with these digits"}
	case history.Commit == "":
		return state{"not found", "this repository has no such commit"}
	case history.Commit == obs.Head:
		return state{"checked out", "this commit is HEAD"}
	case obs.Head == "":
		return state{"not checked out", "the present branch has no commits"}
	case history.NotesOnly:
		return state{"only notes since", now}
	case history.Ahead > 0 && history.Behind > 0:
		return state{fmt.Sprintf("diverged: %s behind, %d ahead", phrase.Count(history.Ahead, "commit"), history.Behind), now}
	case history.Ahead > 0:
		return state{phrase.Count(history.Ahead, "commit") + " behind", now}
	case history.Behind > 0:
		return state{phrase.Count(history.Behind, "commit") + " ahead", now}
	case history.Carrier != "":
		return state{"committed since", "the note and its work were committed as `" + shortID(history.Carrier) + "`"}
	}
	return state{"not checked out", now}
}

func (a *analysis) branchState() state {
	switch obs, recorded := a.Obs, a.doc.Source.Branch.Text; {
	case a.Retired || obs.Unreadable != "" || recorded == "":
		return state{}
	case obs.Branch == recorded:
		return state{"checked out", ""}
	case obs.Branch == "":
		return state{"not checked out", "HEAD is detached"}
	default:
		return state{"not checked out", "the present branch is `" + obs.Branch + "`"}
	}
}

func (a *analysis) contentState() state {
	switch obs := a.Obs; {
	case a.Retired || a.doc.Source.Content.Text == "":
		return state{}
	case a.SameContent:
		return state{"unchanged", "the files that are not ignored are as they were"}
	case obs.Unreadable != "":
		return state{"unknown", obs.Unreadable}
	case len(obs.Gaps) > 0:
		return state{"unknown", "`" + obs.Gaps[0].Path + "`: " + obs.Gaps[0].Reason}
	case obs.Content == "" || edit.Abbreviates(a.doc.Source.Content.Text, obs.Content):
		return state{"unknown", "not everything could be compared"}
	default:
		return state{"changed", "it is now `" + edit.Digest(obs.Content) + "`"}
	}
}

func (a *analysis) fileState(i int) state {
	file, fact := &a.doc.Source.Files[i], &a.Obs.Files[i]
	switch {
	case a.Retired || fact.Skipped:
		return state{}
	case fact.Outside:
		return state{"outside", "it leaves the checkout, so it was not read"}
	case fact.Unreadable != "":
		return state{"unknown", fact.Unreadable}
	case len(fact.Paths) == 0 && file.State == "deleted":
		return state{"unchanged", "it is still deleted"}
	case len(fact.Paths) == 0 && fact.RenamedTo != "":
		return state{"renamed", "it is now `" + fact.RenamedTo + "`"}
	case len(fact.Paths) == 0:
		return state{"missing", "there is no such file"}
	case file.State == "deleted":
		return state{"changed", "it was deleted, and is back"}
	case file.Hash.Text != "" && fact.Matches, file.Hash.Text == "" && fact.Covered && a.SameContent:
		return state{"unchanged", "its content is as recorded"}
	case file.Hash.Text != "" && fact.Hash != "":
		return state{"changed", "its content is not as recorded"}
	case file.Hash.Text != "":
		return state{"unknown", "it is a folder, which has no hash"}
	}
	return state{"no hash", "the note records no hash to compare"}
}

func (a *analysis) evidenceState(i int) state {
	if a.Retired {
		return state{}
	}
	status := a.statusOf(i)
	if status.Freshness == diagnostics.Current && status.Reason == "" {
		status.Reason = "what it was run on has not changed"
	}
	return state{status.Freshness.String(), status.Reason}
}
