package lsp

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/parser"
)

// maxListed bounds the commits or files in a hover.
const maxListed = 12

func (a *analysis) hover(params *protocol.HoverParams) *protocol.Hover {
	if !a.Note.IsNote {
		return nil
	}
	p := &page{plain: a.client.plainHover}
	span := a.describe(p, a.text.offset(params.Position))
	if len(p.blocks) == 0 {
		return nil
	}
	return &protocol.Hover{Contents: p.content(), Range: new(a.text.rangeOf(span))}
}

// describe writes about what is at offset, and returns its span.
func (a *analysis) describe(p *page, offset int) parser.Span {
	source := &a.doc.Source
	for i, file := range source.Files {
		span := file.Path.Span
		if hash := file.Hash.Outer; file.InTable && hash.Start > span.End {
			span.End = hash.End
		}
		if span.Contains(offset) || file.Hash.Outer.Contains(offset) {
			a.describeFile(p, i)
			return span
		}
	}
	for i, e := range a.doc.Evidence {
		if e.Span.Contains(offset) || e.Block.Contains(offset) {
			a.describeEvidence(p, i)
			return a.text.line(a.text.lineOf(offset))
		}
	}
	on := func(f parser.Field) bool {
		return f.Outer.Contains(offset) || f.Line.Contains(offset) && offset < f.Line.End
	}
	switch {
	case on(source.Head):
		a.describeHead(p)
		return source.Head.Span
	case on(source.Branch):
		describeState(p, "Branch", a.branchState())
		return source.Branch.Span
	case on(source.Content):
		describeState(p, "Content", a.contentState())
		return source.Content.Span
	}
	for _, section := range a.doc.Sections {
		span := section.Title.Span
		if section.Level > 0 {
			span = a.text.line(a.text.lineOf(span.Start))
		}
		if guide, ok := guideTo(section.Part); ok && span.Contains(offset) {
			p.heading(guide.Heading, "")
			p.paragraph(guide.Hint)
			return span
		}
	}
	return parser.Span{}
}

func describeState(p *page, what string, s state) {
	if s.label != "" {
		p.heading(what+" "+s.label, s.detail)
	}
}

func (a *analysis) describeHead(p *page) {
	s := a.headState()
	if s.label == "" {
		return
	}
	p.heading(capital(s.label), s.detail)
	history := &a.Obs.History
	var lines []string
	for _, c := range history.Commits[:min(len(history.Commits), maxListed)] {
		lines = append(lines, fmt.Sprintf("%s %s (%s, %s)", shortID(c.ID), c.Subject, c.Author, c.Time.Format(time.DateOnly)))
	}
	p.listing(lines, history.Ahead-len(lines))
	listFiles(p, "Files that differ:", history.Touched)
}

func (a *analysis) describeFile(p *page, i int) {
	s := a.fileState(i)
	if s.label == "" {
		return
	}
	p.heading(capital(s.label), s.detail)
	file, fact := a.doc.Source.Files[i], a.Obs.Files[i]
	if len(fact.Paths) > 1 {
		listFiles(p, "It matches:", fact.Paths)
	}
	if len(fact.Paths) != 1 || fact.Unreadable != "" || fact.Outside {
		return
	}
	present := ""
	if fact.Dirty {
		present = "uncommitted"
	} else if fact.Covered && a.Obs.Unreadable == "" {
		present = "as in HEAD"
	}
	row := func(when, hash, state string) string {
		return fmt.Sprintf("%-9s %s", when, strings.TrimSpace(edit.Digest(hash)+"  "+state))
	}
	if file.Hash.Text+file.State != "" {
		p.listing([]string{row("recorded", file.Hash.Text, file.State), row("present", fact.Hash, present)}, 0)
	}
}

func (a *analysis) describeEvidence(p *page, i int) {
	e := &a.doc.Evidence[i]
	lead := capital(string(e.Outcome))
	if s := a.evidenceState(i); s.label != "" && e.HasResult() {
		p.heading(lead+", "+s.label, s.detail)
		unnamed := func(name string) bool { return !strings.Contains(s.detail, name) }
		if changed := a.Obs.Evidence[i].Changed; a.statusOf(i).Freshness == diagnostics.Stale && slices.ContainsFunc(changed, unnamed) {
			listFiles(p, "Changed since:", changed)
		}
	} else {
		p.heading(lead, e.Reason.Text)
	}
	if e.Log.Text == "" {
		return
	}
	switch tail, err := a.View.LogTail(e); {
	case err != nil:
		p.paragraph("Its log cannot be read: " + err.Error())
	case strings.TrimSpace(tail) == "":
		p.paragraph("Its log is empty.")
	default:
		p.paragraph("The end of its log:")
		lines := strings.Split(tail, "\n")
		for i, line := range lines {
			// Of a progress bar, a terminal would show the last state.
			line = strings.TrimRight(line, "\r")
			lines[i] = line[strings.LastIndexByte(line, '\r')+1:]
		}
		p.listing(lines, 0)
	}
}

func listFiles(p *page, title string, names []string) {
	if len(names) > 0 {
		p.paragraph(title)
		p.listing(names[:min(len(names), maxListed)], len(names)-maxListed)
	}
}

func guideTo(part parser.Part) (edit.Guide, bool) {
	guides := edit.Guides()
	if i := slices.IndexFunc(guides, func(g edit.Guide) bool { return g.Part == part }); i >= 0 {
		return guides[i], true
	}
	return edit.Guide{}, false
}

// capital is for our own words, which are ASCII.
func capital(word string) string {
	first := min(1, len(word))
	return strings.ToUpper(word[:first]) + word[first:]
}
