package diagnostics

import (
	"cmp"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/phrase"
)

var wrongCheckout = &Rule{
	Name:     "wrong-checkout",
	Severity: Warning,
	Summary:  "The note belongs to another worktree on this machine.",
	Doc:      "Its uncommitted work is over there. Continue in that worktree, or refresh to claim the note for this one. Info if the recorded path is not on this machine.",
	Fails:    "git worktree add -q ../other\nprintf '\\n## Source\\n\\n- Worktree: %s\\n' \"$(cd ../other && pwd)\" >> HANDOFF.md",
	Clean:    `printf '\n## Source\n\n- Worktree: %s\n' "$PWD" >> HANDOFF.md`,
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		switch w := p.src.Worktree; p.obs.Worktree {
		case OtherWorktree:
			p.report(Finding{Span: w.Span, Refresh: true}, "the note belongs to the worktree %s, but this is %s; continue there, or refresh the snapshot if the work has moved", w.Text, p.obs.Root)
		case AbsentWorktree:
			p.inform(Finding{Span: w.Span}, "the recorded worktree %s is no checkout on this machine, so the note is checked against %s", w.Text, p.obs.Root)
		case ThisWorktree:
		}
	},
}

var branchChanged = &Rule{
	Name:     "branch-changed",
	Severity: Warning,
	Summary:  "Another branch is checked out.",
	Doc: "If the recorded branch exists and HEAD does not contain it, this is the only drift reported, since all else would follow from it. " +
		"If it was merged, close the note. Info if the content matches and HEAD is detached or the branch is gone.",
	Fails: `git switch -q -c other`,
	Clean: `git branch other`,
	drift: true,
	check: func(p *pass) {
		if !p.branchDiffers() {
			return
		}
		was, fact, h := p.src.Branch.Text, p.obs.BranchFact, &p.obs.History
		f := Finding{Span: p.src.Branch.Span, Refresh: true}
		now := "HEAD is detached"
		if p.obs.Branch != "" {
			now = p.obs.Branch + " is checked out"
		}
		gone := !fact.Local && !fact.Remote
		// A branch whose work was never committed is contained without a merge.
		idle := fact.Unused && (p.listsWork() || edit.Abbreviates(p.src.Base.Text, h.Commit))
		merged := fact.Contained && !idle && (!fact.AtHead || p.obs.Branch == p.obs.DefaultBranch) ||
			gone && h.Commit != "" && h.Behind == 0 && h.Ahead > 0 && p.obs.Branch == p.obs.DefaultBranch
		advice := "switch back to it, or refresh the snapshot if the task has moved"
		switch {
		case merged && p.obs.Branch != "":
			advice = "it has been merged, so if the task is finished, run `handoff-ls close`"
		case gone:
			advice = "it no longer exists here, so refresh the snapshot if the task has moved"
		}
		if p.branchIsMoot() {
			p.inform(f, "the note is for the branch %s, and %s with the same content", was, now)
			return
		}
		p.report(f, "the note is for the branch %s, but %s; %s", was, now, advice)
	},
}

func (p *pass) branchDiffers() bool {
	return p.obs.Unreadable == "" && p.src.Branch.Text != "" && p.src.Branch.Text != p.obs.Branch
}

// branchIsMoot reports whether the content is right and there is no branch to
// go back to, as in CI or after a merge.
func (p *pass) branchIsMoot() bool { return p.same && (p.obs.Branch == "" || !p.obs.BranchFact.Local) }

var baseMoved = &Rule{
	Name:     "base-moved",
	Severity: Info,
	Summary:  "The recorded base branch has advanced.",
	Doc:      "If HEAD does not contain the new commits yet, a merge or rebase may bring surprises.",
	Fails:    "git worktree add -q ../base main\necho news > ../base/NEWS\ngit -C ../base add NEWS\ngit -C ../base commit -qm 'Add news'",
	Clean:    `git tag v1 main`,
	onBranch: true,
	check: func(p *pass) {
		if n := p.obs.BaseAdvanced; n > 0 {
			p.report(Finding{Span: p.src.Base.Span, Refresh: true}, "the base %s has gained %s since %s; refresh the snapshot once you have taken them into account",
				p.src.BaseBranch.Text, phrase.Count(n, "commit"), short(p.src.Base.Text))
		}
	},
}

var operationInProgress = &Rule{
	Name:     "operation-in-progress",
	Severity: Warning,
	Summary:  "A merge, rebase, cherry-pick or bisect is under way.",
	Doc:      "The files on disk are in between two states. See `git status`, and finish the operation before you trust or refresh the note.",
	Fails:    `git bisect start`,
	Clean:    "git bisect start\ngit bisect reset",
	check: func(p *pass) {
		if op := p.obs.Operation; op != "" {
			p.report(Finding{Span: cmp.Or(p.src.Head.Span, p.atSource())}, "a git %s is under way in this checkout; see `git status` and finish it before you continue", op)
		}
	},
}
