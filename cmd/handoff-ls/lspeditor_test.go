package main_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"handoff-ls/internal/gittest"
)

type lspPosition struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type lspRange struct {
	Start lspPosition `json:"start"`
	End   lspPosition `json:"end"`
}

type lspLocation struct {
	URI   string
	Range lspRange
}

type lspDiagnostic struct {
	Range                 lspRange
	Severity              int
	Code, Source, Message string
	Tags                  []int
	RelatedInformation    []struct{ Location lspLocation }
}

type lspPublication struct {
	URI         string
	Version     *int
	Diagnostics []lspDiagnostic
}

type lspTextEdit struct {
	Range   lspRange
	NewText string
}

type lspWorkspaceEdit struct {
	Changes         map[string][]lspTextEdit
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version *int
		}
		Edits []lspTextEdit
	}
}

type lspAction struct {
	Title, Kind string
	IsPreferred bool
	Edit        lspWorkspaceEdit
}

type lspStatus struct {
	URI, Verdict, Reason string
	Active               bool
}

// An editor is an initialized client.
type editor struct {
	*lspConn
	published map[string]lspPublication // the latest, by path
	statuses  []lspStatus
}

// editorCapabilities are those of a full editor with our plugin.
func editorCapabilities() obj {
	return obj{
		"experimental": obj{"handoff": true},
		"workspace":    obj{"applyEdit": true, "workspaceEdit": obj{"documentChanges": true}},
		"textDocument": obj{"documentSymbol": obj{"hierarchicalDocumentSymbolSupport": true}},
	}
}

// editorOn starts an editor on a folder, or on none. params override those of initialize.
func editorOn(t testing.TB, dir string, params ...obj) *editor {
	t.Helper()
	return editorWith(lspStart(t), dir, params...)
}

func editorWith(c *lspConn, dir string, params ...obj) *editor {
	c.t.Helper()
	e := &editor{lspConn: c, published: map[string]lspPublication{}}
	all := obj{"processId": nil, "rootUri": nil, "capabilities": editorCapabilities()}
	if dir != "" {
		all["workspaceFolders"] = []obj{{"uri": lspURI(dir), "name": "folder"}}
	}
	for _, p := range params {
		maps.Copy(all, p)
	}
	e.call("initialize", all, nil)
	e.notify("initialized", obj{})
	return e
}

func lspURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func lspPath(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return uri
	}
	if path := filepath.FromSlash(u.Path[1:]); filepath.VolumeName(path) != "" {
		return strings.ToUpper(path[:1]) + path[1:]
	}
	return u.Path
}

// absorb moves notifications from the inbox to the editor's state. e.mu is held.
func (e *editor) absorb() {
	e.inbox = slices.DeleteFunc(e.inbox, func(m lspMessage) bool {
		switch m.Method {
		case "textDocument/publishDiagnostics":
			var p lspPublication
			if err := json.Unmarshal(m.Params, &p); err != nil || p.Diagnostics == nil {
				e.t.Errorf("bad diagnostics: %s", m.Params)
			}
			if old := e.published[lspPath(p.URI)]; old.Version != nil && p.Version != nil && *p.Version < *old.Version {
				e.t.Errorf("diagnostics for version %d came after those for %d", *p.Version, *old.Version)
			}
			e.published[lspPath(p.URI)] = p
		case "handoff/status":
			var p struct{ Notes []lspStatus }
			if err := json.Unmarshal(m.Params, &p); err != nil || p.Notes == nil {
				e.t.Errorf("bad status: %s", m.Params)
			}
			e.statuses = p.Notes
		default:
			return false
		}
		return true
	})
}

// expect waits until the warnings and errors of a file have exactly these
// codes, and returns all its diagnostics. Version 0 is that of a closed file.
func (e *editor) expect(path string, version int, codes ...string) []lspDiagnostic {
	e.t.Helper()
	slices.Sort(codes)
	e.until(func() string {
		e.absorb()
		p, ok := e.published[path]
		var got []string
		for _, d := range p.Diagnostics {
			if d.Severity <= 2 {
				got = append(got, d.Code)
			}
		}
		slices.Sort(got)
		gotVersion := 0
		if p.Version != nil {
			gotVersion = *p.Version
		}
		if ok && gotVersion == version && slices.Equal(got, codes) {
			return ""
		}
		return fmt.Sprintf("%s: want %v at version %d, got (%t) at %d: %+v", path, codes, version, ok, gotVersion, p.Diagnostics)
	})
	return e.published[path].Diagnostics
}

// expectStatus waits for exactly these verdicts, by path.
func (e *editor) expectStatus(want map[string]string) {
	e.t.Helper()
	e.until(func() string {
		e.absorb()
		got := map[string]string{}
		for _, s := range e.statuses {
			got[lspPath(s.URI)] = s.Verdict
		}
		if e.statuses != nil && len(e.statuses) == len(want) && maps.Equal(got, want) {
			return ""
		}
		return fmt.Sprintf("want status %v, got %+v", want, e.statuses)
	})
}

func (e *editor) command(result any, name string, args ...any) {
	e.t.Helper()
	e.call("workspace/executeCommand", obj{"command": name, "arguments": args}, result)
}

// An editorBuffer is an open file.
type editorBuffer struct {
	e          *editor
	path, text string
	version    int
}

func (e *editor) open(path, text string) *editorBuffer {
	b := &editorBuffer{e, path, text, 1}
	e.notify("textDocument/didOpen", obj{"textDocument": obj{"uri": lspURI(path), "languageId": "markdown", "version": 1, "text": text}})
	return b
}

func (b *editorBuffer) id() obj { return obj{"textDocument": obj{"uri": lspURI(b.path)}} }

func (b *editorBuffer) close() { b.e.notify("textDocument/didClose", b.id()) }

func (b *editorBuffer) expect(codes ...string) []lspDiagnostic {
	b.e.t.Helper()
	return b.e.expect(b.path, b.version, codes...)
}

// edit makes one incremental change.
func (b *editorBuffer) edit(edits ...lspTextEdit) {
	var changes []obj
	for _, e := range slices.Backward(edits) {
		changes = append(changes, obj{"range": e.Range, "text": e.NewText})
	}
	b.text = lspApply(b.text, edits)
	b.version++
	b.e.notify("textDocument/didChange", obj{"textDocument": obj{"uri": lspURI(b.path), "version": b.version}, "contentChanges": changes})
}

func (b *editorBuffer) replace(old, with string) {
	b.e.t.Helper()
	b.edit(lspTextEdit{b.find(old), with})
}

var lspLineEnd = regexp.MustCompile(`\r\n|\r|\n`)

// find returns the range of the first occurrence of text.
func (b *editorBuffer) find(text string) lspRange {
	b.e.t.Helper()
	before, _, found := strings.Cut(b.text, text)
	if !found {
		b.e.t.Fatalf("no %q in:\n%s", text, b.text)
	}
	end := func(prefix string) lspPosition {
		lines := lspLineEnd.Split(prefix, -1)
		return lspPosition{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
	}
	return lspRange{end(before), end(before + text)}
}

// at returns the parameters of a request about the end of text.
func (b *editorBuffer) at(text string) obj {
	b.e.t.Helper()
	params := b.id()
	params["position"] = b.find(text).End
	return params
}

func (b *editorBuffer) actions(r lspRange, context obj) (actions []lspAction) {
	b.e.t.Helper()
	params := b.id()
	params["range"], params["context"] = r, obj{"diagnostics": []obj{}}
	maps.Copy(params["context"].(obj), context)
	b.e.call("textDocument/codeAction", params, &actions)
	return actions
}

// fix applies the one action at r whose title has this prefix.
func (b *editorBuffer) fix(r lspRange, title string, only ...string) {
	b.e.t.Helper()
	all := b.actions(r, obj{"only": only})
	found := slices.DeleteFunc(slices.Clone(all), func(a lspAction) bool { return !strings.HasPrefix(a.Title, title) })
	if len(found) != 1 {
		b.e.t.Fatalf("want one action %q, got %+v", title, all)
	}
	changes := found[0].Edit.DocumentChanges
	if len(changes) != 1 || lspPath(changes[0].TextDocument.URI) != b.path || *changes[0].TextDocument.Version != b.version {
		b.e.t.Fatalf("want an edit of version %d, got %+v", b.version, found[0].Edit)
	}
	b.edit(changes[0].Edits...)
}

// lspApply makes edits that are in order, as an editor would.
func lspApply(text string, edits []lspTextEdit) string {
	offset := func(p lspPosition) int {
		start := 0
		if p.Line > 0 {
			start = lspLineEnd.FindAllStringIndex(text, p.Line)[p.Line-1][1]
		}
		line := lspLineEnd.Split(text[start:], 2)[0]
		return start + len(string(utf16.Decode(utf16.Encode([]rune(line))[:p.Character])))
	}
	for _, e := range slices.Backward(edits) {
		text = text[:offset(e.Range.Start)] + e.NewText + text[offset(e.Range.End):]
	}
	return text
}

func lspFinding(t testing.TB, all []lspDiagnostic, code string) lspDiagnostic {
	t.Helper()
	i := slices.IndexFunc(all, func(d lspDiagnostic) bool { return d.Code == code })
	if i < 0 {
		t.Fatalf("no %s in %+v", code, all)
	}
	return all[i]
}

// lspRun runs the program in a repository.
func lspRun(t testing.TB, repo *gittest.Repo, args ...string) {
	t.Helper()
	cmd := exec.Command(binary(t), args...)
	cmd.Dir = repo.Dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("handoff-ls %s: %v\n%s", strings.Join(args, " "), err, out)
	}
}

const lspNote = `---
handoff: 1
task: upload
status: active
---

# Upload 🚀 timeout

## Objective

Abort an upload that stalls for 30 seconds.

## Scope

- May change 🚀 ` + "`src/upload.go:2`" + ` and ` + "`src/retry.go`" + `.

## Progress

- The timer resets on each chunk.

## Evidence

## Next

1. Try it against the proxy.
`

// lspProject makes a repository with a modified file and a current note, which
// has a snapshot and a passed run. It returns the note's path too.
func lspProject(t testing.TB) (*gittest.Repo, string) {
	t.Helper()
	repo := gittest.New(t)
	repo.Write(".gitignore", "/build/\n")
	repo.Write("src/upload.go", "package src\n")
	repo.Write("src/retry.go", "package src\n")
	repo.Commit("Start")
	repo.Write("src/upload.go", "package src\n\nvar timeout = 30\n")
	repo.Write("HANDOFF.md", lspNote)
	lspRun(t, repo, "snapshot")
	lspRun(t, repo, "run", "--", "git", "--version")
	return repo, repo.Path("HANDOFF.md")
}

// lspCommitOther commits a file that the note knows nothing of.
func lspCommitOther(repo *gittest.Repo, subject string) {
	repo.Write("other.txt", subject)
	repo.Git("add", "other.txt")
	repo.Git("commit", "--quiet", "--message", subject)
}
