package parser_test

import (
	"slices"
	"strings"
	"testing"

	"handoff-ls/parser"
)

func TestHeadings(t *testing.T) {
	for part, titles := range map[parser.Part]string{
		parser.Objective: "What we're trying to do|What the user asked for|Goal|Task(s)|Active scope|Original intent|Completed objective|Current goal|Purpose|Why|The task|" +
			"Goal of this session|What we were doing|1. 🎯 Goal|Task: stop the leak|目标|目的|목표|Ziel|Objetivo",
		parser.Scope: "Scope|影响范围|Constraints and user directives|Files forbidden to touch|Hard rules|Guardrails|Scope guard|" +
			"Risk boundaries|Safety boundary|Harte Grenzen|Non-goals",
		parser.Source: "Session metadata|Git state|Git state summary|Startup and repository verification|Repository state|Branch|" +
			"Current branch or source snapshot|Git status|Last commit|Working tree|Branch and commit state",
		parser.Progress: "Current state|Current state summary|Summary|工作摘要|Executive summary|Phase progress|Task status|TL;DR|Where we are|" +
			"Work completed|Recent changes|Tasks finished|Changes made|关键变更|What we did|What I did|What's done|Shipped|已完成|尚未完成",
		parser.Evidence: "Verification|验证与验收|Verification commands|自动化验证|Proof collected|Commands run|Validation performed|" +
			"Test results|Tests run|Testing|Test counts|Evidence status|已驗證狀態|검증 명령|動作確認",
		parser.Next: "Next steps|Immediate next steps|Action Items & Next Steps|Pending work|风险与后续事项|Resume command|" +
			"Next session should|Next valid active step|Remaining risks / follow-ups|Start here next session|Next exact action|" +
			"Recommended next action|Suggested first actions|Where to pick up next|Open priorities|Continue from here|What's left|" +
			"Still missing|Way forward|What you should do|Carried forward|Not yet implemented|やり残し|Lo que queda|" +
			"Next session prompt template|Selanjutnya (next steps)|下一步|下次建議順序|次にやること|다음 작업|남은 작업|Nächste Schritte|Próximos pasos|" +
			"Proxima sesion|Lo que sigue|Nachste Schritte|Следующему агенту|Remaining acceptance work|Paging (for the next session)",
		parser.Acceptance:     "Acceptance criteria|Success criteria",
		parser.Decisions:      "Decisions made|Key decisions|Decision log|Settled decisions",
		parser.DeadEnds:       "Incident log|Dead ends|What didn't work|What failed",
		parser.Blockers:       "Blockers/open questions|Blockers",
		parser.OpenQuestions:  "Open questions for the user|Blockers/open questions",
		parser.RunningWork:    "Active processes",
		parser.StopConditions: "Stop boundary",
	} {
		for heading := range strings.SplitSeq(titles, "|") {
			for _, marks := range []string{"## ", "#### "} {
				if !parse(title + marks + heading + "\nSome text.\n").Has(part) {
					t.Errorf("%q is not read as %s", marks+heading, part)
				}
			}
		}
	}
}

func TestFormsOfAPart(t *testing.T) {
	for _, text := range []string{
		"Next steps\n----------\nShip it.",
		"**Next steps**\n\nShip it.",
		"Next: Ship it.",
		"- **Exact next task:** Ship it.",
		"| Field | Value |\n|-|-|\n| Next | Ship it. |",
		"<next_action>\nShip it.\n</next_action>",
		"<next_action>Ship it.</next_action>",
		"## Open issue\n### Suggested next step\nShip it.",
		"## Blockers\nNone.\n### Recommended next action\nShip it.",
		"The build is green. Next: Ship it.",
		"The next step is Ship it.",
		"```json\n{\"objective\": \"a\", \"nextAction\": \"Ship it.\"}\n```",
	} {
		doc := parse(title + text + "\n")
		i := slices.IndexFunc(doc.Sections, func(s parser.Section) bool { return s.Part == parser.Next })
		if i < 0 {
			t.Errorf("%q has no next step", text)
		} else if s := doc.Sections[i]; s.Text != "Ship it." || s.Empty || !strings.Contains(at(doc, s.Span), at(doc, s.Title.Span)) {
			t.Errorf("%q: next = %+v", text, s)
		}
	}
}

func TestTitlesWithoutMarkup(t *testing.T) {
	doc := parse("Goal\n- Page the results.\n\nDone\n- The query.\n\nNext step\n\n1. Ship it.\n")
	var got []string
	for _, s := range doc.Sections {
		got = append(got, string(s.Part)+": "+s.Text)
	}
	if want := []string{"objective: - Page the results.", "progress: - The query.", "next: 1. Ship it."}; !slices.Equal(got, want) {
		t.Errorf("sections = %q, want %q", got, want)
	}
}

func TestNotANextStep(t *testing.T) {
	for _, text := range []string{
		"## Next.js upgrade\nText.", "## Read next\n- a.md", "## Where I left off\nText.", "```sh\n# Next steps\n```", "<!--\n## Next\nText.\n-->",
		"Next.js: version 16", "The server restarts when the next request is slow.", "## Upgrade (Next.js)\nText.", "## Release (next branch)\nText.", "## PR abierto\nText.",
		"## Status\nPending", "Continue.\n- a",
	} {
		if parse(title + text + "\n").Has(parser.Next) {
			t.Errorf("%q is read as a next step", text)
		}
	}
}

func TestEmptySections(t *testing.T) {
	for text, want := range map[string]bool{
		"## Next\n":                               true,
		"## Next\n<!-- what to do -->\n":          true,
		"## Next\n\n## Decisions\nNone.":          true,
		"Next:\nGoal: ship.":                      true,
		"<next_action>\n</next_action>":           true,
		"## Next\nNone yet.":                      false,
		"## Next\n### One\nShip.":                 false,
		"## Next\n## First job\nShip.":            false,
		"## Next: ship":                           false,
		"## Next — ship it on Monday":             false,
		"**Next:**\n\n**Monday:** ship.":          false,
		"## Pending work\n## Next steps\n1. Ship": false,
	} {
		sections := parse(title + text + "\n").Sections
		if got := sections[0]; got.Part != parser.Next || got.Empty != want {
			t.Errorf("%q: %s is empty: %t, want next and %t", text, got.Part, got.Empty, want)
		}
	}
}

func TestAliases(t *testing.T) {
	text := title + "## 3. Battle plan (draft)\nShip.\n"
	doc := parser.Parse(text, parser.Options{Aliases: map[parser.Part][]string{parser.Next: {"Battle Plan"}}})
	if !doc.Has(parser.Next) || parse(text).Has(parser.Next) {
		t.Error("the heading should be the next step with its alias, and only then")
	}
}

func TestOldEntries(t *testing.T) {
	doc := parse(title + "## 2026-02-01\nNext: old.\n## 2026-03-04\nNext: new.\n")
	for _, s := range doc.Sections {
		if s.Old != (s.Text == "old.") {
			t.Errorf("%q: Old = %t", s.Text, s.Old)
		}
	}
	if len(doc.Sections) != 2 {
		t.Errorf("%d sections, want 2", len(doc.Sections))
	}
}
