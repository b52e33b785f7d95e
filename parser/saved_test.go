package parser_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"handoff-ls/parser"
)

var managed = strings.ReplaceAll(`---
handoff: 1
task: café-menu
status: active
updated: 2026-03-04T10:04:00Z
---

# Café menu

## Objective

Show the café's menu in 2 seconds.

### Acceptance

- [ ] It loads offline.

## Scope

- May change ´menu/´.

## Source

- Branch: ´fix/café´
- HEAD: ´3f9c2a71d0be4c5a8e67f1203b9d4c6e7a8f9012´ Revert to base 1111aaa (start over)
- Base: ´main´ at ´91d04be7c2aa´
- Content: ´tree:5b1f0c9a7e3d4f21´
- Captured: 2026-03-04T10:04:00Z

| File | State | Hash |
| --- | --- | --- |
| ´menu/crème.go´ | modified | ´sha256:9f2c41d07ab35e68´ |
| ´dist/menu.zip´ | ignored, pinned | ´sha256:04e7b9c1d2f3a865´ |
| ´menu/old´ | deleted | |

## Progress

- HEAD is 2222bbb on the other machine.

## Evidence

- ´go test ./menu/...´: passed
  - Result: exit 0, 14 tests, 1.4 s
  - Ran: 2026-03-04T10:02:11Z
  - Commit: ´3f9c2a71d0be´
  - Content: ´tree:5b1f0c9a7e3d4f21´
  - Criteria: ´sha256:7c01aa42´
- Open it in a browser: blocked
  - Reason: the proxy is down

## Next

1. Run the suite.
`, "´", "`")

// reading describes all that a document says, without its offsets.
func reading(doc *parser.Document) string {
	src := doc.Source
	var b strings.Builder
	fmt.Fprintln(&b, doc.Managed, doc.Front.Task.Text, src.Branch.Text, src.Head.Text, src.Subject.Text, src.Base.Text, src.Content.Text,
		src.Listed, describeFiles(doc), describeEvidence(doc), len(doc.Problems), doc.Refused, doc.Criteria)
	for _, s := range doc.Sections {
		fmt.Fprintln(&b, s.Part, s.Empty, s.Old, strings.Fields(s.Text))
	}
	return b.String()
}

// Stored notes hold the digest, so it must never change.
func TestManaged(t *testing.T) {
	got, _, _ := strings.Cut(reading(parse(managed)), "\n")
	const want = "true café-menu fix/café 3f9c2a71d0be4c5a8e67f1203b9d4c6e7a8f9012 Revert to base 1111aaa (start over) 91d04be7c2aa " +
		"tree:5b1f0c9a7e3d4f21 true menu/crème.go*# dist/menu.zip# menu/old*- " +
		"go test ./menu/...=passed@3f9c2a71d0be; Open it in a browser=blocked 0 <nil> " +
		"sha256:cc52c5a25473c7b22c0f8909ba6a49c3090d7e45fba42fd67b4c75eaf3788b19"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCriteria(t *testing.T) {
	for _, c := range []struct {
		old, with string
		changes   bool
	}{
		{"2 seconds", "3 seconds", true},
		{"loads offline", "loads", true},
		{"in 2 seconds", "in\n2  seconds <!-- why -->", false},
		{"- [ ] It", "* [x] It", false},
		{"May change", "Must not change", false},
	} {
		if got := parse(strings.Replace(managed, c.old, c.with, 1)).Criteria != parse(managed).Criteria; got != c.changes {
			t.Errorf("%q to %q changes the digest: %t", c.old, c.with, got)
		}
	}
}

func TestWaysOfSaving(t *testing.T) {
	replacing := func(old, with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, old, with) }
	}
	ways := map[string]func(string) string{
		"byte-order mark":     func(s string) string { return "\ufeff" + s },
		"CRLF":                replacing("\n", "\r\n"),
		"CR":                  replacing("\n", "\r"),
		"no-break spaces":     replacing(": ", ":\u00a0"),
		"zero-width spaces":   replacing(": ", ": \u200b"),
		"trailing spaces":     replacing("\n", " \n"),
		"decomposed accents":  norm.NFD.String,
		"no final line break": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"blank lines around":  func(s string) string { return "\n\n" + s + "\n\n\n\n\n" },
	}
	for _, s := range append(readSamples(t), sample{name: "managed", text: managed}) {
		opts := parser.Options{Record: s.record}
		want := parser.Parse(s.text, opts)
		for way, save := range ways {
			doc := parser.Parse(save(s.text), opts)
			if reading(doc) != reading(want) {
				t.Errorf("%s with %s reads as\n%swant\n%s", s.name, way, reading(doc), reading(want))
			}
			if head := doc.Source.Head; head.Text != "" && at(doc, head.Span) != head.Text {
				t.Errorf("%s with %s: the span of HEAD holds %q", s.name, way, at(doc, head.Span))
			}
		}
	}
}
