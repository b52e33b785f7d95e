package parser_test

import (
	"strings"
	"testing"

	"handoff-ls/parser"
)

// describeEvidence gives "check=outcome@commit" for each entry.
func describeEvidence(doc *parser.Document) string {
	var all []string
	for _, e := range doc.Evidence {
		all = append(all, strings.TrimSuffix(e.Check.Text+"="+string(e.Outcome)+"@"+e.Commit.Text, "@"))
	}
	return strings.Join(all, "; ")
}

const tests = "## Verification\n"

var evidenceCases = []struct{ text, want string }{
	// A program that we do not know, where a command stands.
	{tests + "- `true` passed, 14 tests (at abc1234)", "true=passed@abc1234"},
	{tests + "- Unit: `pwd` passed (at abc1234)", "pwd=passed@abc1234"},
	{tests + "- Unit: `pwd`: passed", "pwd=passed"},
	{tests + "- [x] `true`: passed", "true=passed"},

	// Beside HEAD, whose commit a refresh rewrites.
	{"- HEAD: abc1234 (`make test` passed here, CI green)", "make test=passed"},
	{"Tested commit: 1111aaa\n\nHEAD: `abc1234`; `make test` failed", "make test=failed"},
	{"- Branch: main @ abc1234 (`make test` passed at 1111aaa)", "make test=passed@1111aaa"},
	{"- HEAD: 1797547 (`make test` passed)", "make test=passed"},
	{"HEAD: abc1234\n`make test` passed (at 1111aaa)", "make test=passed@1111aaa"},
	{"HEAD: abc1234\n`make test` passed", "make test=passed"},
	{"- HEAD: abc1234 Make `go test` pass again", ""},
	{"- HEAD: `abc1234` \\`make test\\` passed", ""},

	// A title that is guessed at hides no result.
	{"## Notes (for the next session)\n- `make test` passed", "make test=passed"},
	{"## Web app (Next 15)\n- `make test` passed", "make test=passed"},
	{"## Remaining risks\n- `make test` passed (at abc1234)", "make test=passed@abc1234"},
	{"## Remaining risks\n- Run `make test` at abc1234 and confirm that it passes", ""},
	{"## Next steps\n- `make test` passed (at abc1234), so merge it", "make test=passed@abc1234"},
	{"## Next steps\n- Confirm `make test` passed at abc1234", ""},
	{"## Next steps\n- Check that `make test` passed on abc1234", ""},
	{"## Next steps\n- Merge once `make test` has passed at abc1234", ""},
	{"## Next steps\n- Merge after `make lint` and `make test` have passed at abc1234", ""},
	{"## Next steps\n- Find out whether the new `make test` passed at abc1234", ""},
	{"## Next steps\n- Merge, assuming that `make test` passed at abc1234", ""},
	{"## Tests to run\n- After the fix, `make test` passed (at abc1234)", "make test=passed@abc1234"},
	{"## Remaining risks\n- After the fix, `make test` has passed (at abc1234)", "make test=passed@abc1234"},
	{"## Next steps\n- After `make test` passed at abc1234, only the merge is left", "make test=passed@abc1234"},
	{"## Next steps\n- When I reran `make test` it passed at abc1234", "make test=passed@abc1234"},
	{"## Next steps\n- Ran once: `make test` has passed at abc1234", "make test=passed@abc1234"},
	{"## Next steps\n- Merge once `make test` passed at abc1234", ""},
	{"## Next steps\n- Once both `make lint` and `make test` have passed at abc1234, merge", ""},
	{"## Next steps\n- When CI reports that `make test` passed on abc1234, merge", ""},
	{"## Next steps\n- Deploy only after `make test` passed at abc1234", ""},
	{"## Next steps\n- After `make test` has passed at abc1234, merge", ""},
	{"## Next steps\n- The provided `make test` passed at abc1234", "make test=passed@abc1234"},
	{"## Next steps\n- Whether it scales is open, but `make test` passed at abc1234", "make test=passed@abc1234"},
	{"## Next steps\n- If `make test` passed at abc1234, merge it", ""},
	{"## Next steps\n- Find out whether `make test` passed at abc1234", ""},
	{"## Next steps\n- Make sure `make test` passed at abc1234", ""},
	{"## Next steps\n- `make test` should have passed at abc1234", ""},
	{"## Next steps\n- `make test` passes at abc1234", ""},
	{tests + "\nSummary\n- Unit tests: 41/41 passed (at abc1234)", "Unit tests: 41/41 passed (at abc1234)=passed@abc1234"},
	{tests + "\n### Completed\n- Added 12 unit tests ✅", ""},

	// A rule about results is not one.
	{"- Never claim that `make test` passed without running it.", ""},
	{"- `make test` is green unless the database is down.", ""},

	// An order or a plan does not hide a result that names its commit.
	{tests + "- Run `make lint` next. `make test` passed (at abc1234).", "make test=passed@abc1234"},
	{tests + "- Run `make lint` at 1111aaa. `make test` failed at 2222bbb.", "make test=failed@2222bbb"},
	{"## Next steps\n- Find out whether `make lint` passed. `make test` passed (at abc1234).", "make test=passed@abc1234"},
	{tests + "- `make test` passed (at abc1234), so we should merge", "make test=passed@abc1234"},
	{tests + "- `make test` passed (at abc1234); rerun it if the schema changes", "make test=passed@abc1234"},
	{tests + "- `make lint` passed at abc1234. Then `make test` failed.", "make lint=passed@abc1234; make test=failed@abc1234"},
	{tests + "- Run `make build`. Get `make test` green on abc1234.", ""},
	{tests + "- Run `make build`. Then confirm `make test` passed at abc1234.", ""},
	{tests + "- Still need to run `make lint` at abc1234. `make test` passed earlier.", ""},
	{tests + "- `make test` passed at abc1234, but we need to fix 2 failing tests", ""},
	{tests + "- `make test` passed at abc1234, but only if the database is up", ""},
	{tests + "- `make test` passed yesterday; now on abc1234, need to rerun", ""},
	{tests + "- `make test` passes at abc1234, need to confirm", ""},

	// "As expected" hopes for nothing, and "confirm" orders at the start of any clause.
	{tests + "- `make test` passed as expected (at abc1234)", "make test=passed@abc1234"},
	{tests + "- `make test` failed as expected", "make test=failed"},
	{tests + "- As expected, `make test` passed (at abc1234)", "make test=passed@abc1234"},
	{tests + "- `make test`: 40 passed, 2 not as expected", ""},
	{tests + "- Done when `make test` passes as expected", ""},
	{tests + "- I can confirm that `make test` passed at abc1234", "make test=passed@abc1234"},
	{tests + "- Before merging, confirm `make test` passed at abc1234", ""},
	{tests + "- `make lint` passed, so check that `make test` passes", "make lint=passed"},
	{tests + "- All tests passed (at abc1234). We should merge.", "All tests passed (at abc1234). We should merge.=passed@abc1234"},
	{tests + "- Build passed at abc1234. Integration tests keep failing.", ""},

	// A result has the commit that it names, or else the paragraph's.
	{tests + "- `make lint` passed at 1111aaa, `make test` passed at 2222bbb", "make lint=passed@1111aaa; make test=passed@2222bbb"},
	{"- `make lint` passed at 1111aaa and `make test` passed (at 2222bbb)", "make lint=passed@1111aaa; make test=passed@2222bbb"},
	{tests + "- `make test` passed before the refactor. Rerun it at 2222bbb.", "make test=passed"},
	{tests + "- `make test` passed. I had to rerun it at 2222bbb.", "make test=passed@2222bbb"},
	{tests + "- `make test` passed. Run at 2222bbb.", "make test=passed@2222bbb"},
	{tests + "- At 1111aaa `make lint` passed. At 2222bbb `make test` passed.", "make lint=passed@1111aaa; make test=passed@2222bbb"},
	{tests + "- `make lint` passed at 1111aaa; at 2222bbb, `make test` passed", "make lint=passed@1111aaa; make test=passed@2222bbb"},
	{tests + "- `make lint` passed at 1111aaa, `make test` passed; pushed at 2222bbb", "make lint=passed@1111aaa; make test=passed@1111aaa"},
	{tests + "- `make lint` passed at 1111aaa, `make test` passed (pushed at 2222bbb)", "make lint=passed@1111aaa; make test=passed@1111aaa"},

	// What git status prints is no command.
	{tests + "- `## main...origin/main`: clean", ""},

	// On one line.
	{tests + "- `make test` passed (at 1797547)", "make test=passed@1797547"},
	{tests + "- `make test`: passed", "make test=passed"},
	{tests + "- `make test` — clean.", "make test=passed"},
	{tests + "- `make test` → 41/41", "make test=passed"},
	{tests + "- `make test` ✅", "make test=passed"},
	{tests + "- ✅ `make test`", "make test=passed"},
	{tests + "- [x] `make test`", "make test=passed"},
	{tests + "- `make test`：通过", "make test=passed"},
	{tests + "- `make test`: 41 passed, 0 failed", "make test=passed"},
	{tests + "- `make test`: Failed: 0, Passed: 41", "make test=passed"},
	{tests + "- `make test`: no type errors", "make test=passed"},
	{tests + "- `make test` exited with code 0", "make test=passed"},
	{tests + "- `make test`: 1 failed, 40 passed", "make test=failed"},
	{tests + "- `make test`: 3 failed, 0 skipped", "make test=failed"},
	{tests + "- `make test`: 39/41 pass", "make test=failed"},
	{tests + "- `make test`: 396/396 unit and 18/19 e2e green", "make test=failed"},
	{tests + "- `make test` passed on 3/14", "make test=passed"},
	{tests + "- `make test` exit 2", "make test=failed"},
	{tests + "- `make test` is not green", "make test=failed"},
	{tests + "- `make test` was not run", "make test=not-run"},
	{tests + "- `CI=1 go test ./...` and `go vet ./...` pass", "CI=1 go test ./...=passed; go vet ./...=passed"},
	{tests + "- All 41 tests pass.", "All 41 tests pass.=passed"},
	{"## Status\n- `npm test` is green.", "npm test=passed"},

	// Around it.
	{tests + "- `make test`\n  - 41 passed", "make test=passed"},
	{tests + "- Command: `make test`\n- Result: passed", "make test=passed"},
	{tests + "These passed:\n- `make a`\n- `make b`", "make a=passed; make b=passed"},
	{tests + "```sh\nmake test  # 41 pass\nmake lint  -> FAIL\nmake docs\n```", "make test=passed; make lint=failed"},
	{tests + "| Command | Result |\n|-|-|\n| `make test` | PASS |", "make test=passed"},
	{tests + "| Command | Exit | Notes |\n|-|-|-|\n| `make a` | 0 | x |\n| `make b` | 1 | y |", "make a=passed; make b=failed"},
	{"```yaml\nobjective: a\nevidence:\n  - check: make test\n    result: passed\n    commit: abc1234\n```", "make test=passed@abc1234"},

	// With a revision.
	{tests + "- `make test`: pass (at `abc1234`)", "make test=passed@abc1234"},
	{tests + "- `make test` passed at HEAD (abc1234)", "make test=passed@abc1234"},
	{tests + "Tested commit: abc1234\n\n- `make test`: passed", "make test=passed@abc1234"},
	{"Validated source head: `abc1234`\n" + tests + "- `make test`: passed", "make test=passed@abc1234"},
	{"## Tests (at abc1234)\n- `make test`: passed", "make test=passed@abc1234"},
	{tests + "| Command | Result | Commit |\n|-|-|-|\n| `make test` | ok | abc1234 |", "make test=passed@abc1234"},
	{"HEAD: abc1234\n" + tests + "- `make test`: passed", "make test=passed"},
	{tests + "- `make test` passes, fixed in commit abc1234", "make test=passed"},
	{"HEAD is abc1234; `make test` passed. (stale: edited)", "make test=passed"},
	{"Branch: main, `make test` passed at abc1234", "make test=passed@abc1234"},
	{"`main` is at `abc1234`. `make test` passes.", "make test=passed"},

	// Not evidence.
	{"## Verification commands\n- `make test`\n- `make lint` → all pass", ""},
	{"## Tests (to run after the merge)\n- `make test`: pass", ""},
	{tests + "### Commands to run after the next change\n```sh\nmake test  # 41 pass\n```", ""},
	{"## How to verify\n```sh\nmake test  # 41 pass\n```", ""},
	{tests + "- `make test` should pass", ""},
	{tests + "- `make test`\n  - Expected: pass", ""},
	{tests + "- Run `make test` and see that it is green", ""},
	{tests + "- [ ] `make test` passes", ""},
	{tests + "- ~~`make test` passed~~", ""},
	{tests + "| Command | Expected |\n|-|-|\n| `make test` | pass |", ""},
	{tests + "- The working tree is clean.", ""},
	{tests + "- The error page looks OK to the eye.", ""},
	{tests + "`npm run dev` starts the server. Logins that fail are shown in red.", ""},
	{"## Next\n- `make test` passes", ""},
	{"## Acceptance criteria\n- `make test`: passed", ""},
	{"## Done\n- abc1234 `make test` passes again", ""},
	{"## Done\n- `add test coverage` is a clean title", ""},
	{"## 2026-02-01\n`make a` passed.\n## 2026-03-04\n`make b` passed.", "make b=passed"},
}

func TestEvidence(t *testing.T) {
	for _, c := range evidenceCases {
		t.Run(c.text, func(t *testing.T) {
			doc := parse(title + c.text + "\n")
			if got := describeEvidence(doc); got != c.want {
				t.Errorf("evidence = %q, want %q", got, c.want)
			}
			for _, e := range doc.Evidence {
				if at(doc, e.Check.Span) != e.Check.Text || at(doc, e.Commit.Span) != e.Commit.Text {
					t.Errorf("the spans hold %q and %q", at(doc, e.Check.Span), at(doc, e.Commit.Span))
				}
			}
		})
	}
}

// A mark put in an entry's slot must read back, and change nothing else.
func TestMarkSlots(t *testing.T) {
	for _, c := range evidenceCases {
		doc := parse(title + c.text + "\n")
		for i, e := range doc.Evidence {
			text := doc.Text[:e.Mark.At] + e.Mark.Before + "2026-03-05, a test failed" + e.Mark.After + doc.Text[e.Mark.At+e.Mark.Replaces:]
			if marked := parse(text); describeEvidence(marked) != c.want || !marked.Evidence[i].Marked() {
				t.Errorf("%q reads as %q", text, describeEvidence(marked))
			}
		}
	}
}

func TestNoTests(t *testing.T) {
	for result, want := range map[string]bool{
		"passed, 0 tests": true, "ok, no tests ran": true,
		"10 tests passed": false, "passed, 0 tests failed": false, "passed: 12 tests, and 0 tests in the docs": false,
	} {
		if got := parse(tests + "- `make test` " + result + "\n").Evidence[0].NoTests; got != want {
			t.Errorf("%q: NoTests = %t", result, got)
		}
	}
}

const treeDigest = "`tree:5b1f0c9a7e3d4f21`"

func TestEditedEntries(t *testing.T) {
	for _, first := range []string{
		"`true`: passed (all 14 tests)", "`true`: passed, see: the log", "`true`: passed — failed at first", "[x] `true`: passed",
	} {
		doc := parse(managedTop + "## Evidence\n- " + first + "\n  - Content: " + treeDigest + "\n")
		if got := describeEvidence(doc); got != "true=passed" || !doc.Evidence[0].Command || len(doc.Problems) > 0 {
			t.Errorf("%q reads as %q, with problems %v", first, got, doc.Problems)
		}
	}
}

func TestFieldsThatBeginWithNone(t *testing.T) {
	for value, want := range map[string]string{"none of the proxies is up": "none of the proxies is up", "none": "", "None (yet)": ""} {
		e := parse(tests + "- `make`: blocked\n  - Reason: " + value + "\n  - Env: " + value + "\n").Evidence[0]
		if e.Reason.Text != want || e.Env.Text != want {
			t.Errorf("%q: Reason = %q, Env = %q", value, e.Reason.Text, e.Env.Text)
		}
	}
}

func TestAFieldWithItemsOfItsOwnIsTheAuthors(t *testing.T) {
	doc := parse(tests + "- `make`: failed\n  - Env: new\n  - Result: old\n    - the first one hangs\n")
	e, lines := doc.Evidence[0], ""
	for _, span := range e.Lines {
		lines += at(doc, span)
	}
	if lines != "- `make`: failed\n  - Env: new\n" || len(e.Annotated) != 1 || at(doc, e.Annotated[0]) != "Result: old" {
		t.Errorf("Lines hold %q, and Annotated is %v", lines, e.Annotated)
	}
}
