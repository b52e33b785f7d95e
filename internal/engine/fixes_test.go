package engine_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/secret"
	"handoff-ls/internal/workspace"
	"handoff-ls/parser"
)

// The ways in which a note gets saved.
var savings = map[string]func(string) string{
	"LF":       func(s string) string { return s },
	"CRLF":     func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":       func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"BOM":      func(s string) string { return "\ufeff" + s },
	"no final": func(s string) string { return strings.TrimRight(s, "\n") },
	"all":      func(s string) string { return "\ufeff" + strings.ReplaceAll(strings.TrimRight(s, "\n"), "\n", "\r\n") },
}

// Forms of evidence and source that the samples lack. SHA is the first commit.
var forms = map[string]string{
	"evidence table": "# Handoff 🚀\n\n> **HEAD:** SHA\n> **Branch:** old\n\n## Checks\n\n| Command | Result |\n|---|---|\n| `go test ./...` | ✅ pass at SHA |\n| `go vet ./...` | clean |\n",
	"evidence prose": "HEAD: [`SHA`](https://example.com/commit/SHA)\n\n## Tests\n\n`go test ./...` and `go vet ./...` pass at SHA.\n\n```sh\nmake lint  # passed\n```\n",
	"nested":         "* Git\n    * HEAD: SHA (Stream uploads in chunks)\n    * Branch: old\n* Tests:\n    1. `go test ./...`\n        * Result: passed\n        * Commit: SHA\n",
	"yaml":           "# Handoff\n\n```yaml\nobjective: Ship.\nnext_action: Tag.\nsource:\n  branch: 'old'\n  commit: SHA\nevidence:\n  - check: go test ./...\n    input_commit: SHA\n    result: passed\n  - {check: go vet ./..., result: passed}\n  - lint passed\n  - check: make\n    result: passed\n    stale: false\n```\n",
	"json":           "```json\n{\"objective\": \"Ship 🚀\", \"head\": \"SHA\", \"branch\": \"old\", \"nextAction\": \"Tag.\",\n \"evidence\": [{\"command\": \"go test ./...\", \"result\": \"passed\", \"commit\": \"SHA\"}, \"vet is green\"]}\n```\n",
	"fenced fields":  "# Handoff\n\n```text\nCURRENT HEAD COMMIT: SHA\nBRANCH: old\n```\n\n## Next\nTag it.\n",
	"empty fields":   "# Handoff\n\n- Branch:\n- HEAD:\n\n## Next\nTag it.\n",
	"headings":       "# Handoff\n\n## Branch\n\n`old`\n\n## Last commit\n\n```\nSHA Stream uploads in chunks\n```\n",
	"secret":         "# Handoff\nHEAD: SHA\nNext: call with " + "ghp" + "_" + "Zq8Lm2Vx9Kd4Rt7Yw1Nb6Hc3Jf5Gs0PaEu2i" + " 🔑\n",
}

// drifted returns a checkout that has moved on, and notes from before that.
func drifted(t testing.TB) (*workspace.View, map[string]string) {
	repo := project(t)
	first := repo.Git("rev-parse", "HEAD")
	repo.Write("upload/client.go", "package upload // changed\n")
	repo.Write("HANDOFF.md", managed)
	run(t, repo, engine.RunOptions{})
	notes := map[string]string{"managed": repo.Read("HANDOFF.md")}
	repo.Remove("HANDOFF.md")
	for name, text := range forms {
		notes[name] = strings.ReplaceAll(text, "SHA", first[:7])
	}

	const samples = "../../testdata/notes"
	for row := range strings.Lines(string(must(os.ReadFile(filepath.Join(samples, "expected.tsv")))(t))) {
		if cells := strings.Split(row, "\t"); cells[1] == "yes" && strings.HasSuffix(cells[0], ".md") {
			text := string(must(os.ReadFile(filepath.Join(samples, cells[0])))(t))
			if head := cells[2]; head != "-" {
				text = strings.ReplaceAll(text, head, first[:len(head)])
			}
			notes[cells[0]] = text
		}
	}

	repo.Git("switch", "--quiet", "--create", "fix/it")
	repo.Write("go.sum", "v2\n")
	repo.Commit("Bump `retry` | <b>now</b>: Branch: x")
	repo.Write("upload/client.go", "package upload // changed again\n")
	repo.Write("new file.txt", "new\n")
	return look(repo), notes
}

func TestEveryFixSettlesAndIsSurgical(t *testing.T) {
	v, notes := drifted(t)
	tried := map[string]bool{}
	for name, text := range notes {
		for saving, save := range savings {
			t.Run(name+"/"+saving, func(t *testing.T) {
				r := checkText(v, save(text))
				must(r.Refresh())(t)
				for _, fix := range offered(r) {
					tried[strings.Fields(fix.Title)[0]] = true
					after := proveFix(t, r, fix)
					if got, want := after.Note.Doc.Text, save(applyTitled(checkText(v, text), fix.Title)); withoutTimes(got) != withoutTimes(want) {
						t.Errorf("%s depends on how the note was saved:\n%q\nwant\n%q", fix.Title, got, want)
					}
				}
			})
		}
	}
	for _, kind := range []string{"Refresh", "Mark", "Add", "Redact", "Adopt", "Pin"} {
		if !tried[kind] {
			t.Errorf("no note was offered a fix that begins %q", kind)
		}
	}
}

// offered returns every fix that would change the note.
func offered(r *engine.Result) []diagnostics.Fix {
	refresh, _ := r.Refresh()
	pin, _ := r.Pin("web/app.ts")
	adopt, _ := r.Adopt()
	fixes := []diagnostics.Fix{refresh, pin, adopt, r.MarkAllStale()}
	for _, f := range r.Findings {
		fixes = append(fixes, f.Fixes...)
	}
	return slices.DeleteFunc(fixes, func(f diagnostics.Fix) bool { return len(f.Edits) == 0 })
}

func applyTitled(r *engine.Result, title string) string {
	fixes := offered(r)
	return edit.Apply(r.Note.Doc.Text, fixes[slices.IndexFunc(fixes, func(f diagnostics.Fix) bool { return f.Title == title })].Edits)
}

// withoutTimes drops digits, since a second may pass between two fixes.
func withoutTimes(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(c rune) bool { return c >= '0' && c <= '9' }), "")
}

// proveFix applies a fix and shows that it settles, that it changes no byte
// outside its fields, and that it renews no evidence.
func proveFix(t *testing.T, before *engine.Result, fix diagnostics.Fix) *engine.Result {
	t.Helper()
	doc := before.Note.Doc
	after := checkText(before.View, edit.Apply(doc.Text, fix.Edits))
	fail := func(format string, args ...any) {
		t.Helper()
		t.Errorf("%s: "+format+"\n%s", slices.Concat([]any{fix.Title}, args, []any{after.Note.Doc.Text})...)
	}

	titled := func(r *engine.Result) int {
		return len(slices.DeleteFunc(offered(r), func(f diagnostics.Fix) bool { return f.Title != fix.Title }))
	}
	if titled(after) >= titled(before) {
		fail("it is offered again")
	}
	if strings.HasPrefix(fix.Title, "Refresh") {
		if again, _ := after.Refresh(); len(again.Edits) > 0 {
			fail("a second refresh changes %v", again.Edits)
		}
		for _, f := range after.Findings {
			if f.Refresh && f.Severity >= diagnostics.Warning {
				fail("%s remains: %s", f.Rule, f.Message)
			}
		}
		if head := after.Note.Doc.Source.Head.Text; head == "" || !strings.HasPrefix(after.Obs.Head, head) {
			fail("HEAD reads as %q", head)
		}
	}
	for _, e := range fix.Edits {
		if !withinFields(doc, e) {
			fail("it rewrites %q, which is no field", doc.Text[e.Span.Start:e.Span.End])
		}
	}
	if len(after.Note.Doc.Problems) > len(doc.Problems) {
		fail("it writes a malformed value: %v", after.Note.Doc.Problems)
	}
	if len(after.Evidence) != len(before.Evidence) {
		fail("it changes the number of entries")
		return after
	}
	for i, was := range doc.Evidence {
		now := after.Note.Doc.Evidence[i]
		if now.Outcome != was.Outcome || now.Content.Text != was.Content.Text || now.Commit.Text != was.Commit.Text {
			fail("it changes the history of %s", was.Check.Text)
		}
		from, to := before.Evidence[i].Freshness, after.Evidence[i].Freshness
		if to != from && to != diagnostics.Stale && was.Outcome == parser.Passed {
			fail("it makes %s %v, from %v", was.Check.Text, to, from)
		}
	}
	return after
}

// withinFields reports whether an edit only adds text or rewrites fields.
func withinFields(doc *parser.Document, e edit.Edit) bool {
	src := &doc.Source
	spans := []parser.Span{src.Subject.Span, src.Table, src.Worktree.Line}
	for _, f := range []parser.Field{src.Worktree, src.Branch, src.Head, src.Base, src.Content, src.Captured, src.Uncommitted, doc.Front.Updated} {
		spans = append(spans, f.Outer)
	}
	for _, f := range src.Files {
		spans = append(spans, f.Hash.Span)
	}
	for _, entry := range doc.Evidence {
		spans = append(spans, parser.Span{Start: entry.Mark.At, End: entry.Mark.At + entry.Mark.Replaces})
	}
	for _, m := range secret.Find(doc.Text) {
		spans = append(spans, parser.Span{Start: m.Start, End: m.End})
	}
	for at := e.Span.Start; at < e.Span.End; at++ {
		if !slices.ContainsFunc(spans, func(s parser.Span) bool { return s.Start <= at && at < s.End }) {
			return false
		}
	}
	return true
}

// FuzzFixes puts any text through the parser, all rules and all fixes.
func FuzzFixes(f *testing.F) {
	v, notes := drifted(f)
	for _, text := range notes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		before := checkText(v, text)
		if refused := before.Note.Doc.Refused; refused != nil && strings.Contains(refused.Message, "internal error") {
			t.Fatal(refused.Message)
		}
		for _, finding := range before.Findings {
			if s := finding.Span; s.Start < 0 || s.Start > s.End || s.End > len(text) || strings.ContainsAny(finding.Message, "\r\n\x1b") {
				t.Fatalf("malformed finding %+v", finding)
			}
		}
		for _, fix := range offered(before) {
			after := checkText(v, edit.Apply(text, fix.Edits))
			if fix.Safe && after.Verdict == diagnostics.Current && before.Verdict != diagnostics.Current {
				t.Errorf("%s makes the note current", fix.Title)
			}
			if currentPasses(after) > currentPasses(before) {
				t.Errorf("%s renews evidence:\n%s", fix.Title, after.Note.Doc.Text)
			}
		}
	})
}

func currentPasses(r *engine.Result) (n int) {
	for i, status := range r.Evidence {
		if status.Freshness == diagnostics.Current && r.Note.Doc.Evidence[i].Outcome == parser.Passed {
			n++
		}
	}
	return n
}
