package diagnostics

import (
	"fmt"

	"handoff-ls/internal/phrase"
	"handoff-ls/parser"
)

var headMoved = &Rule{
	Name:     "head-moved",
	Severity: Warning,
	Summary:  "HEAD is ahead of, behind or apart from the recorded commit.",
	Doc: "Review the commits, then refresh. Commits of notes alone raise nothing. It is info if the content is still that of the snapshot, " +
		"as after committing the work, an amend or a squash. It is also info if a note without Content was committed together with its work " +
		"directly on top of the recorded commit; the verdict is then unknown, and later changes count from that commit.",
	Fails:    "echo news > NEWS\ngit add NEWS\ngit commit -qm 'Add news' NEWS",
	Clean:    "git add HANDOFF.md\ngit commit -qm 'Add the note' HANDOFF.md",
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		h, head := &p.obs.History, p.obs.Head
		if h.Commit == "" || h.Commit == head || h.Unreadable != "" || h.NotesOnly {
			return
		}
		f := Finding{Span: p.src.Head.Span, Paths: lockfilesFirst(h.Touched), Refresh: true}
		switch {
		case h.Carrier != "" && len(h.Touched) == 0:
			p.inform(f, "the note was committed with its work as %s, on top of the recorded %s; refresh the snapshot to have its content checked", short(h.Carrier), short(h.Commit))
			p.doubt("it was committed together with work that it has no Content for")
		case p.same:
			p.inform(f, "%s, with the same content as the snapshot", p.movement())
		case len(h.Touched) == 0 && p.src.Content.Text == "":
			p.inform(f, "%s, with the same files committed", p.movement())
		case len(h.Touched) == 0:
			p.report(f, "%s, and the content differs from the snapshot; review it, then refresh the snapshot", p.movement())
		default:
			p.report(f, "%s, touching %s; review the difference, then refresh the snapshot", p.movement(), phrase.Names(f.Paths))
		}
	},
}

// movement says how HEAD relates to the recorded commit.
func (p *pass) movement() string {
	h := &p.obs.History
	now, was := short(p.obs.Head), "the recorded "+short(h.Commit)
	if len(h.Commits) > 0 {
		now += " “" + clip(h.Commits[0].Subject) + "”"
	}
	if h.Carrier != "" {
		was = short(h.Carrier) + ", where the note was committed"
	}
	switch {
	case p.obs.Head == "":
		return "this branch has no commits, but the note records " + short(h.Commit)
	case h.Cut:
		return fmt.Sprintf("HEAD is now %s, not %s (a shallow clone hides how they relate)", now, was)
	case h.Behind == 0:
		return fmt.Sprintf("HEAD is now %s, %s ahead of %s", now, phrase.Count(h.Ahead, "commit"), was)
	case h.Ahead == 0:
		return fmt.Sprintf("HEAD is now %s, %s behind %s", now, phrase.Count(h.Behind, "commit"), was)
	}
	return fmt.Sprintf("history was rewritten: HEAD is now %s, %s ahead of and %d behind %s", now, phrase.Count(h.Ahead, "commit"), h.Behind, was)
}

var commitNotFound = &Rule{
	Name:     "commit-not-found",
	Severity: Warning,
	Summary:  "A recorded commit is unknown or ambiguous in this repository.",
	Doc: "It may be unpushed, pruned after a rebase, or beyond the edge of a shallow clone. Files are still checked. " +
		"If the note gives the commit's subject, a rewritten commit with that subject is named. Info if Content matches.",
	Fails:    "sed -i.bak 's/^- HEAD: .*/- HEAD: 0a1b2c3d/' HANDOFF.md\necho news > NEWS",
	Clean:    `sed -i.bak "s/^- HEAD: .*/- HEAD: $(git rev-parse --short HEAD)/" HANDOFF.md`,
	onBranch: true,
	check: func(p *pass) {
		if p.obs.Unreadable != "" {
			return
		}
		head, h := p.src.Head, &p.obs.History
		if head.Text != "" && h.Commit == "" && h.Unreadable == "" {
			f := Finding{Span: head.Span, Refresh: true}
			what, advice := "is not in this repository", "fetch it, or refresh the snapshot"
			if h.Ambiguous {
				what, advice = "is ambiguous in this repository", "write more of its digits, or refresh the snapshot"
			} else if h.Rewritten != "" {
				advice = "it seems to have been rewritten as " + short(h.Rewritten) + ", which has its subject; review that, then refresh the snapshot"
			}
			if p.equal {
				advice = "the content is that of the snapshot all the same"
			} else {
				p.doubt("its commit %s %s", short(head.Text), what)
			}
			p.reporter(p.equal)(f, "the recorded commit %s %s; %s", short(head.Text), what, advice)
		}

		reported := map[string]bool{short(head.Text): true}
		for i, e := range p.doc.Evidence {
			if commit := short(e.Commit.Text); p.obs.Evidence[i].NoCommit && !e.Marked() && !reported[commit] {
				reported[commit] = true
				p.reporter(e.Outcome != parser.Passed)(Finding{Span: e.Commit.Span}, "%s was run on the commit %s, which is unknown or ambiguous in this repository; fetch it, or rerun the check",
					checkName(&e), commit)
			}
		}
	},
}
