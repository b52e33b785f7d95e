package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/phrase"
	"handoff-ls/parser"
)

// commandRunAgain is the client's: the server never runs text from a note.
const commandRunAgain = "handoff.runAgain"

func (a *analysis) codeLenses(*protocol.CodeLensParams) []protocol.CodeLens {
	if !a.Note.IsNote {
		return nil
	}
	var lenses []protocol.CodeLens
	add := func(offset int, title, command string, arguments ...protocol.LSPAny) {
		lenses = append(lenses, protocol.CodeLens{
			Range:   a.text.rangeOf(a.text.line(a.text.lineOf(offset))),
			Command: protocol.Command{Title: oneLine(title), Command: command, Arguments: arguments},
		})
	}

	source := a.startOf(parser.Source, a.doc.Source.Head.Span)
	add(source, a.verdictTitle(), "")
	if slices.ContainsFunc(a.Findings, func(f diagnostics.Finding) bool { return f.Refresh }) {
		add(source, "Refresh snapshot", commandRefresh, rawJSON(a.uri))
	}
	if len(a.doc.Evidence) > 0 {
		add(a.startOf(parser.Evidence, a.doc.Evidence[0].Span), a.tally(), "")
	}
	if !a.client.extensions {
		return lenses
	}
	for i := range a.doc.Evidence {
		e := &a.doc.Evidence[i]
		if line, dir, ok := a.RunLine(e); ok {
			add(e.Span.Start, "Run again", commandRunAgain, rawJSON(map[string]string{"line": line, "cwd": dir}))
		}
	}
	return lenses
}

// startOf returns where a part begins, or else the first of its values.
func (a *analysis) startOf(part parser.Part, value parser.Span) int {
	for _, section := range a.doc.Sections {
		if section.Part == part && !section.Old {
			return section.Span.Start
		}
	}
	return value.Start
}

func (a *analysis) verdictTitle() string {
	title := capital(a.Verdict.String())
	if a.Reason != "" {
		title += ": " + strings.ReplaceAll(a.Reason, "`", "")
	}
	return title
}

// tally returns the like of "2 passed (1 current, 1 stale), 1 blocked".
func (a *analysis) tally() string {
	outcomes := map[parser.Outcome]int{}
	passes := map[diagnostics.Freshness]int{}
	for i, e := range a.doc.Evidence {
		outcomes[e.Outcome]++
		if e.Outcome == parser.Passed && !a.Retired {
			passes[a.statusOf(i).Freshness]++
		}
	}
	parts := counts(outcomes, parser.Passed, parser.Failed, parser.Blocked, parser.Running, parser.NotRun, parser.Unknown)
	if len(passes) > 0 {
		parts[0] += " (" + strings.Join(counts(passes, diagnostics.Current, diagnostics.Stale, diagnostics.Unknown), ", ") + ")"
	}
	if len(parts) == 0 {
		return phrase.Count(len(a.doc.Evidence), "check")
	}
	return strings.Join(parts, ", ")
}

func counts[K comparable](by map[K]int, order ...K) (parts []string) {
	for _, key := range order {
		if n := by[key]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %v", n, key))
		}
	}
	return parts
}

func (a *analysis) inlayHints(params *protocol.InlayHintParams) []protocol.InlayHint {
	var hints []protocol.InlayHint
	for _, h := range a.hints() {
		if a.text.onLines(parser.Span{Start: h.offset, End: h.offset}, params.Range) {
			hint := protocol.InlayHint{Position: a.text.position(h.offset), Label: protocol.String(h.label), PaddingLeft: new(true)}
			if h.detail != "" {
				hint.Tooltip = protocol.String(oneLine(strings.ReplaceAll(h.detail, "`", "")))
			}
			hints = append(hints, hint)
		}
	}
	return hints
}

// looksLike reports whether two analyses have the same lenses and hints.
func (a *analysis) looksLike(other *analysis) bool {
	sameTitle := func(a, b protocol.CodeLens) bool { return a.Command.Title == b.Command.Title }
	return slices.Equal(a.hints(), other.hints()) && slices.EqualFunc(a.codeLenses(nil), other.codeLenses(nil), sameTitle)
}

type hint struct {
	offset int
	state
}

// hints returns the state of each claim, in order of position.
func (a *analysis) hints() (hints []hint) {
	if !a.Note.IsNote {
		return nil
	}
	add := func(offset int, s state) {
		// A reassurance that stays on screen would outlive its truth.
		if s.label != "" && (!a.client.keepsHints || !s.reassures()) {
			// Not within the code span that the value may stand in.
			rest := strings.TrimLeft(a.text.content[offset:], "`")
			hints = append(hints, hint{len(a.text.content) - len(rest), s})
		}
	}
	source := &a.doc.Source
	add(max(source.Head.Outer.End, source.Subject.Span.End), a.headState())
	add(source.Content.Outer.End, a.contentState())
	for i, file := range source.Files {
		if file.Hash.Text != "" {
			add(file.Hash.Outer.End, a.fileState(i))
		}
	}
	for i := range a.doc.Evidence {
		if e := &a.doc.Evidence[i]; e.HasResult() {
			add(e.Span.End, a.evidenceState(i))
		}
	}
	slices.SortStableFunc(hints, func(a, b hint) int { return a.offset - b.offset })
	return hints
}
