package parser_test

import (
	"strings"
	"testing"

	"handoff-ls/parser"
)

const managedTop = "---\nhandoff: 1\n---\n"

// Each text has an X where the digest does, or does not, see a change.
func TestWhatCriteriaCover(t *testing.T) {
	check := func(text string, opts parser.Options, want bool) {
		t.Helper()
		if got := parser.Parse(text, opts).Criteria != parser.Parse(strings.ReplaceAll(text, "X", "Y"), opts).Criteria; got != want {
			t.Errorf("%q is covered: %t", text, got)
		}
	}
	for name := range strings.SplitSeq("Objectives|Current goal|Goals and non-goals|Acceptance tests|Task|Tasks|Purpose|"+
		"Success criteria|Definition of done|目标|目標|目的|목표|Ziel", "|") {
		for _, form := range []string{"## %\nX", "## %: X", "**%:** X", "%:\n\n- a\n- b: X", "- %:\n  - X"} {
			check(managedTop+title+strings.Replace(form, "%", name, 1), parser.Options{}, true)
		}
	}
	for text, want := range map[string]bool{
		"# Goal\nX\n## Decisions\na":                              true,
		"# T\n## Goal tracking\n`make X` passes":                  true,
		"# T\nGoal: be quick. Tests: X":                           true,
		"# T\n## Non-goals\nX":                                    false,
		"# T\n## Task history\nX":                                 false,
		"# Goal tracker\nX\n## Decisions\nX":                      false,
		"# Goal\na\n## Decisions\nX":                              false,
		"# T\n## Goal\na\n- Branch: X\n- Content: `tree:X`":       false,
		"# T\nGoal: a · Branch: X":                                false,
		"# T\n## Goal\na\n### Verification\n- `X`: not-run":       false,
		"# T\n## Acceptance results\n- `X`: not-run":              false,
		"# T\n## Evidence\n### Acceptance\n- `X`: not-run":        false,
		"# T\n## Evidence\n- Acceptance: passed\n  - Env: X":      false,
		"# T\n## Goal\n- `X`: passed\n  - Content: " + treeDigest: false,
	} {
		check(managedTop+text, parser.Options{}, want)
	}
	for key, want := range map[string]bool{"objective": true, "goal": true, "acceptance": true, "task": false, "updated": false} {
		check("---\nhandoff: 1\n"+key+": X\n---\n", parser.Options{}, want)
		check(key+": [a, X]\n", parser.Options{Record: true}, want)
		check("```yaml\nbranch: a\nnext: b\n"+key+": X\n```\n", parser.Options{}, want)
	}
}

func TestNoResultIsWrittenAmongCriteria(t *testing.T) {
	for _, text := range []string{"## Acceptance tests\n- a", "## Goal\na\n### Tests\n- b", "Acceptance tests:\n- a"} {
		if parse(managedTop + title + text).Has(parser.Evidence) {
			t.Errorf("%q is a section for evidence", text)
		}
	}
}
