package engine

import (
	"slices"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
)

// refreshInPassing is the refresh that comes with a run. Nobody asked for it
// by name, so it says what it gives up, or why it stands back.
func (r *Result) refreshInPassing() (edits []edit.Edit, remarks []string) {
	const skipped = "the snapshot was not refreshed: "
	if why := r.refreshObstacle(); why != "" {
		return nil, []string{skipped + why}
	}
	fix, steps, err := r.refresh(nil)
	if err != nil {
		return nil, []string{skipped + err.Error()}
	}
	for _, step := range steps {
		isAbsent := func(f diagnostics.Finding) bool { return f.Rule == "file-changed" && f.Paths[0] == step.Dropped }
		switch {
		case step.Marks:
			remarks = append(remarks, "the refresh "+step.Text)
		case slices.ContainsFunc(r.Findings, isAbsent):
			remarks = append(remarks, "the snapshot no longer lists "+step.Dropped+", whose recorded uncommitted work is not what is here")
		}
	}
	return fix.Edits, remarks
}

// refreshObstacle says why a refresh must be left to the user, if so: it
// would hide something that they have not been shown.
func (r *Result) refreshObstacle() string {
	src := &r.Note.Doc.Source
	switch {
	case src.Branch.Text != "" && src.Branch.Text != r.Obs.Branch:
		return "the note is for the branch " + src.Branch.Text
	case r.Obs.Worktree == diagnostics.OtherWorktree:
		return "the note is for the worktree " + src.Worktree.Text
	}
	for i, f := range src.Files {
		fact := &r.Obs.Files[i]
		if len(fact.Paths) == 0 && !fact.Skipped && f.State != "deleted" && (f.Hash.Text != "" || f.Preserve || f.InTable) {
			return "the recorded file " + f.Path.Text + " is missing; run `handoff-ls snapshot` if that is intended"
		}
	}
	return ""
}
