package main_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// lspDrifted opens a note whose HEAD, modified file and evidence have all drifted.
func lspDrifted(t *testing.T, subject string, params ...obj) (*editor, *editorBuffer) {
	t.Helper()
	repo, note := lspProject(t)
	lspCommitOther(repo, subject)
	repo.Write("src/upload.go", "changed again")
	e := editorOn(t, repo.Dir, params...)
	b := e.open(note, repo.Read("HANDOFF.md"))
	b.expect("head-moved", "file-changed", "evidence-stale")
	return e, b
}

func (b *editorBuffer) hover(at string) string {
	b.e.t.Helper()
	var hover struct{ Contents struct{ Value string } }
	b.e.call("textDocument/hover", b.at(at), &hover)
	return hover.Contents.Value
}

func lspWantAll(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestLSPHover(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	_, b := lspDrifted(t, "See ![x](https://example.com/x.png) ``` <b> "+token)
	head := b.hover("HEAD: `")
	lspWantAll(t, head, "**1 commit behind**", "````text\n", "See ![x](https://example.com/x.png) ``` <b> REDACTED (Test, ", "other.txt")
	lspWantAll(t, b.hover("| `src/up"), "**Changed**", "recorded  sha256:", "present   sha256:")
	lspWantAll(t, b.hover("`git --ver"), "**Passed, stale**", "other.txt and src/upload.go", "git version ")
	lspWantAll(t, b.hover("## Obj"), "**Objective**\n\n")
	if got := b.hover("The timer"); got != "" {
		t.Errorf("prose has the hover %q", got)
	}

	_, b = lspDrifted(t, "Plain", obj{"capabilities": obj{"textDocument": obj{"hover": obj{"contentFormat": []string{"plaintext"}}}}})
	if got := b.hover("HEAD: `"); !strings.HasPrefix(got, "1 commit behind") || strings.Contains(got, "```") {
		t.Errorf("plain text hover: %q", got)
	}
}

type lspLens struct {
	Range   lspRange
	Command struct {
		Title, Command string
		Arguments      []any
	}
}

func (b *editorBuffer) lenses() (lenses []lspLens) {
	b.e.call("textDocument/codeLens", b.id(), &lenses)
	return lenses
}

func (b *editorBuffer) hints() map[lspPosition]string {
	var hints []struct {
		Position lspPosition
		Label    string
	}
	params := b.id()
	params["range"] = lspRange{End: lspPosition{Line: 1000}}
	b.e.call("textDocument/inlayHint", params, &hints)
	byPlace := map[lspPosition]string{}
	for _, h := range hints {
		byPlace[h.Position] = h.Label
	}
	return byPlace
}

func TestLSPLensesAndHints(t *testing.T) {
	_, b := lspDrifted(t, "Drift")
	lenses := b.lenses()
	wants := []struct{ above, title, command string }{
		{"## Source", "Stale: ", ""},
		{"## Source", "Refresh snapshot", "handoff.refresh"},
		{"## Evidence", "1 passed (1 stale)", ""},
		{"`git --version`", "Run again", "handoff.runAgain"},
	}
	if len(lenses) != len(wants) {
		t.Fatalf("got %+v", lenses)
	}
	for i, want := range wants {
		if l := lenses[i]; l.Range.Start.Line != b.find(want.above).Start.Line || !strings.HasPrefix(l.Command.Title, want.title) || l.Command.Command != want.command {
			t.Errorf("got %+v, want %+v", l, want)
		}
	}
	run := lenses[3].Command.Arguments[0].(obj)
	if line := run["line"].(string); !strings.HasPrefix(line, "handoff-ls run ") || !strings.HasSuffix(line, "-- git --version") || !strings.HasPrefix(b.path, run["cwd"].(string)) {
		t.Errorf("run again: %v", run)
	}

	hints := b.hints()
	for after, want := range map[string]string{"` Start": "1 commit behind", "`tree:\\w+`": "changed", "`sha256:\\w+`": "changed", ": passed": "stale"} {
		if got := hints[b.find(regexp.MustCompile(after).FindString(b.text)).End]; got != want {
			t.Errorf("the hint after %q is %q, want %q", after, got, want)
		}
	}
}

func TestLSPReassuresOnlyWhereItCanTakeItBack(t *testing.T) {
	for _, redraws := range []bool{true, false} {
		repo, note := lspProject(t)
		capabilities := obj{"workspace": obj{"inlayHint": obj{"refreshSupport": redraws}}}
		b := editorOn(t, repo.Dir, obj{"capabilities": capabilities}).open(note, repo.Read("HANDOFF.md"))
		if hints := b.hints(); (len(hints) > 0) != redraws {
			t.Errorf("with refreshSupport %v, a current note has the hints %v", redraws, hints)
		}
	}
}

func TestLSPAsksForFreshDecorations(t *testing.T) {
	repo, note := lspProject(t)
	refresh := obj{"refreshSupport": true}
	e := editorOn(t, repo.Dir, obj{"capabilities": obj{"workspace": obj{"codeLens": refresh, "inlayHint": refresh}}})
	b := e.open(note, repo.Read("HANDOFF.md"))
	b.expect()
	if got := b.hints()[b.find(": passed").End]; got != "current" || len(b.lenses()) != 2 {
		t.Errorf("got the hint %q and the lenses %+v, want current and no Run again", got, b.lenses())
	}

	// This client never answers, which must hold nothing up.
	lspCommitOther(repo, "Drift")
	for _, method := range []string{"workspace/codeLens/refresh", "workspace/inlayHint/refresh"} {
		e.take(method, func(m lspMessage) bool { return m.Method == method })
	}
	b.expect("head-moved", "evidence-stale")
	if e.statuses != nil {
		t.Errorf("a client without the extension got %+v", e.statuses)
	}
}

type lspCompletion struct {
	Label    string
	TextEdit lspTextEdit
}

func (b *editorBuffer) completions(at string) map[string]lspTextEdit {
	b.e.t.Helper()
	var list struct{ Items []lspCompletion }
	b.e.call("textDocument/completion", b.at(at), &list)
	byLabel := map[string]lspTextEdit{}
	for _, item := range list.Items {
		byLabel[item.Label] = item.TextEdit
	}
	return byLabel
}

func TestLSPCompletion(t *testing.T) {
	repo, note := lspProject(t)
	repo.Write("build/ignored", "")
	e := editorOn(t, repo.Dir)
	text := repo.Read("HANDOFF.md")
	for _, test := range []struct{ before, typed, pick, want, never string }{
		{"## Next", "## De", "Decisions", "## Decisions", "Scope"},
		{"## Next", "- Lint: ", "blocked", "- Lint: blocked", "done"},
		{"## Next", "- `make`:", "not-run", "- `make`: not-run", "done"},
		{"  - Ran:", "  - En", "Env", "  - Env: ", "Content"},
		{"- Captured", "- W", "Worktree", "- Worktree: ", "HEAD"},
		{"task:", "sup", "supersedes", "supersedes: ", "task"},
		{"1. Try", "🚀 `", "src/", "🚀 `src/", "build/"},
		{"1. Try", "See src/r", "src/retry.go", "See src/retry.go", "src/upload.go"},
	} {
		b := e.open(note, strings.Replace(text, test.before, test.typed+"\n"+test.before, 1))
		above, _, _ := strings.Cut(text, test.before)
		cursor, items := b.find(above).End, b.completions(above+test.typed)
		edit, ok := items[test.pick]
		if _, unwanted := items[test.never]; !ok || unwanted {
			t.Errorf("after %q got %v, want %q and no %q", test.typed, items, test.pick, test.never)
			continue
		}
		if got := strings.Split(lspApply(b.text, []lspTextEdit{edit}), "\n")[cursor.Line]; got != test.want {
			t.Errorf("%q became %q, want %q", test.typed, got, test.want)
		}
	}
	if items := e.open(note, text).completions("The timer res"); len(items) > 0 {
		t.Errorf("prose has completions: %v", items)
	}

	empty := e.open(repo.Path(".handoff/fresh.md"), "")
	lspWantAll(t, empty.completions("")["handoff note"].NewText, "handoff: 1", "## Objective", repo.Git("rev-parse", "HEAD"))
}

func TestLSPLinksAndDefinitions(t *testing.T) {
	repo, note := lspProject(t)
	repo.Write(".handoff/archive/old.md", lspNote)
	e := editorOn(t, repo.Dir)
	b := e.open(note, repo.Read("HANDOFF.md"))
	b.replace("status:", "supersedes: .handoff/archive/old.md\nstatus:")
	b.replace("the proxy", "`src/absent.go` and `../outside.go`")

	var links []struct {
		Range  lspRange
		Target string
	}
	e.call("textDocument/documentLink", b.id(), &links)
	var targets []string
	for _, link := range links {
		_, name, _ := strings.Cut(link.Target, lspURI(repo.Dir)[len(lspURI(repo.Dir))-8:]+"/")
		targets = append(targets, name)
	}
	want := []string{".handoff/archive/old.md", "src/upload.go#L2", "src/retry.go", "src/upload.go"}
	if len(targets) != 5 || !slices.Equal(targets[:4], want) || !strings.HasSuffix(targets[4], ".log") {
		t.Fatalf("got %v, want %v and the log", targets, want)
	}
	if links[1].Range != b.find("src/upload.go:2") {
		t.Errorf("the link after an emoji is at %+v", links[1].Range)
	}

	var found []lspLocation
	e.call("textDocument/definition", b.at("🚀 `src/up"), &found)
	if len(found) != 1 || lspPath(found[0].URI) != repo.Path("src/upload.go") || found[0].Range.Start.Line != 1 {
		t.Errorf("definition: %+v", found)
	}
}

type lspSymbol struct {
	Name, Detail, ContainerName string
	Children                    []lspSymbol
}

func TestLSPOutline(t *testing.T) {
	e, b := lspDrifted(t, "Drift")
	var tree []lspSymbol
	e.call("textDocument/documentSymbol", b.id(), &tree)
	var lines []string
	for _, s := range tree {
		lines = append(lines, s.Name)
		for _, child := range s.Children {
			lines = append(lines, "  "+child.Name+": "+child.Detail)
		}
	}
	want := []string{"Objective", "Scope", "Source", "  src/upload.go: changed", "Progress", "Evidence", "  git --version: passed, stale", "Next"}
	if !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}

	e, b = lspDrifted(t, "Drift", obj{"capabilities": obj{}})
	var flat []lspSymbol
	e.call("textDocument/documentSymbol", b.id(), &flat)
	if len(flat) != len(want) || flat[3].ContainerName != "Source" {
		t.Errorf("flat outline: %+v", flat)
	}
}

func TestLSPLeavesOrdinaryMarkdownAlone(t *testing.T) {
	repo, _ := lspProject(t)
	e := editorOn(t, repo.Dir)
	const text = "# Shop\n\n## Objective\n\nSee `src/upload.go`.\n\n## \n"
	buffers := []*editorBuffer{
		e.open(repo.Path("README.md"), text),
		e.open(repo.Path("HANDOFF.md"), "---\nhandoff: false\n---\n"+text),
	}
	for _, b := range buffers {
		b.expect()
		b.replace("Shop", "Store")
		if all := b.expect(); len(all) > 0 {
			t.Errorf("%s: %+v", b.path, all)
		}
		for _, at := range []string{"## Obj", "`src/", "\n## \n"} {
			params := b.at(at)
			params["range"], params["context"] = b.find(at), obj{"diagnostics": []obj{}}
			for _, method := range []string{"hover", "codeLens", "inlayHint", "completion", "documentLink", "definition", "documentSymbol", "codeAction"} {
				var got json.RawMessage
				if e.call("textDocument/"+method, params, &got); string(got) != "null" && string(got) != "[]" {
					t.Errorf("%s in %s: %s", method, b.path, got)
				}
			}
		}
	}
	e.notify("textDocument/didOpen", obj{"textDocument": obj{"uri": "untitled:HANDOFF.md", "version": 1, "text": lspNote}})
	e.expect("untitled:HANDOFF.md", 1)
}
