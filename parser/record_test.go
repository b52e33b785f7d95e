package parser_test

import (
	"strings"
	"testing"

	"handoff-ls/parser"
)

func TestRecords(t *testing.T) {
	const (
		asYAML = "objective: Café 🚀\nsource:\n  branch: 'a'\n  current_commit: abc1234\n  dirty_paths: [a.go]\n" +
			"evidence:\n  - {command: make, result: passed}\nnext_action: Tag.\n"
		asJSON = `{"objective": "Café \ud83d\ude80", "git": {"branch": "a", "headSha": "abc1234"}, "dirtyFiles": ["a.go"],` + "\n" +
			`"evidence": [{"command": "make", "result": "passed"}], "nextAction": "Tag."}` + "\n"
	)
	for name, c := range map[string]struct {
		text   string
		record bool
		syntax parser.Syntax
	}{
		"YAML file":   {asYAML, true, parser.YAML},
		"JSON file":   {asJSON, true, parser.JSON},
		"fenced YAML": {title + "```yaml\n" + asYAML + "```\n", false, parser.YAML},
		"fenced JSON": {title + "```json\n" + asJSON + "```\n", false, parser.JSON},
	} {
		t.Run(name, func(t *testing.T) {
			doc := parser.Parse(c.text, parser.Options{Record: c.record})
			wantSource(t, doc, sha, "a")
			if got := describeFiles(doc) + " " + describeEvidence(doc); got != "a.go* make=passed" {
				t.Errorf("files and evidence = %q", got)
			}
			if !doc.Has(parser.Objective) || !doc.Has(parser.Next) || doc.Source.Head.Syntax != c.syntax || len(doc.Problems) > 0 {
				t.Errorf("sections = %+v, HEAD = %+v, problems = %+v", doc.Sections, doc.Source.Head, doc.Problems)
			}
		})
	}
}

func TestFormatNumber(t *testing.T) {
	for keys, want := range map[string]string{
		"handoff: 1":           "managed",
		"handoff: 1\ntask: [a": "managed problem",
		"handoff: 2":           "managed refused",
		"handoff: false":       "opted-out",
		"handoff: one":         "problem",
		"type: handoff":        "",
	} {
		doc := parse("---\n" + keys + "\n---\n" + title)
		var got []string
		for i, is := range []bool{doc.Managed, doc.OptedOut, doc.Refused != nil, len(doc.Problems) > 0} {
			if is {
				got = append(got, []string{"managed", "opted-out", "refused", "problem"}[i])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is %v, want %s", keys, got, want)
		}
	}
}

func TestWorkAndEffects(t *testing.T) {
	doc := parse("## Running work\n- Worker fixing `a.go`: running\n  - Job: `worker-2`\n- None other.\n" +
		"## External effects\n| Action | State | Key |\n|-|-|-|\n| Open a pull request | unknown | pr-1 |\n")
	if w := doc.Work; len(w) != 1 || w[0].Outcome != parser.Running || w[0].Job.Text != "worker-2" {
		t.Errorf("work = %+v", w)
	}
	if e := doc.Effects; len(e) != 1 || e[0].Outcome != parser.Unknown || e[0].Job.Text != "pr-1" {
		t.Errorf("effects = %+v", e)
	}
}

func TestIgnoreComments(t *testing.T) {
	doc := parse("<!-- handoff-ls: ignore placeholder -->\n- HEAD: <sha>\n- Branch: a\n\n`<!-- handoff-ls: ignore secret -->`\n")
	if got := doc.Ignores; len(got) != 1 || got[0].Rule.Text != "placeholder" || at(doc, got[0].Span) != "- HEAD: <sha>" {
		t.Errorf("ignores = %+v", got)
	}
}
