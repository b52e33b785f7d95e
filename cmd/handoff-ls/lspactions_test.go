package main_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func lspKinds(actions []lspAction) (kinds []string) {
	for _, a := range actions {
		kinds = append(kinds, a.Kind)
	}
	return kinds
}

func TestLSPActionKinds(t *testing.T) {
	const refresh, mark = "source.handoff.refresh", "source.handoff.markStale"
	_, b := lspDrifted(t, "Drift")
	for _, test := range []struct {
		at      string
		context obj
		want    []string
	}{
		{"The timer", nil, []string{refresh, mark}},
		{"The timer", obj{"triggerKind": 2}, []string{refresh, mark}},
		{"The timer", obj{"only": []string{"quickfix"}}, nil},
		{"The timer", obj{"only": []string{"source"}, "triggerKind": 1}, []string{refresh, mark}},
		{"The timer", obj{"only": []string{mark}}, []string{mark}},
		{"The timer", obj{"only": []string{"source.hand"}}, nil},
		{"- HEAD", nil, []string{"quickfix", mark}},
		{"- HEAD", obj{"only": []string{"source"}}, []string{refresh, mark}},
		{"src/retry.go", obj{"only": []string{"refactor"}}, []string{"refactor.handoff.pin"}},

		// On save.
		{"- HEAD", obj{"only": []string{"source"}, "triggerKind": 2}, nil},
		{"- HEAD", obj{"only": []string{refresh}, "triggerKind": 2}, nil},
		{"- HEAD", obj{"only": []string{"source.fixAll"}}, nil},
	} {
		if got := lspKinds(b.actions(b.find(test.at), test.context)); !slices.Equal(got, test.want) {
			t.Errorf("at %q with %v: got %v, want %v", test.at, test.context, got, test.want)
		}
	}

	whole := lspRange{End: b.find("1. Try").End}
	all := b.actions(whole, obj{"only": []string{"quickfix"}})
	if len(all) != 2 || !strings.HasPrefix(all[0].Title, "Refresh snapshot") || all[0].IsPreferred || !all[1].IsPreferred {
		t.Errorf("got %+v, want one refresh for both its findings, and only the safe fix preferred", all)
	}
}

func TestLSPNothingToRefresh(t *testing.T) {
	repo, note := lspProject(t)
	b := editorOn(t, repo.Dir).open(note, repo.Read("HANDOFF.md"))
	if got := b.actions(b.find("- HEAD"), nil); len(got) > 0 {
		t.Errorf("a current note has actions: %+v", got)
	}
	b.fix(b.find("src/retry.go"), "Pin")
	b.expect()
	if got := b.actions(b.find("src/retry.go"), nil); len(got) > 0 || !strings.Contains(b.text, "pinned") {
		t.Errorf("after pinning: %+v\n%s", got, b.text)
	}
}

func TestLSPRedactsFirst(t *testing.T) {
	_, b := lspDrifted(t, "Drift")
	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	b.replace("the proxy", token)
	all := b.actions(lspRange{End: b.find(token).End}, nil)
	if data, _ := json.Marshal(all); !strings.HasPrefix(all[0].Title, "Redact") || strings.Contains(string(data), token) {
		t.Errorf("got %s", data)
	}
}

func TestLSPPlainNote(t *testing.T) {
	repo, note := lspProject(t)
	head := repo.Git("rev-parse", "HEAD")
	b := editorOn(t, repo.Dir).open(note, "Goal: stop stalled uploads\n\nHEAD: "+head+"\n")
	b.expect("missing-section")
	b.fix(b.find("Goal"), "Add the Next")
	b.replace("## Next\n", "## Next\n\nTry the proxy.\n")
	b.fix(b.find("HEAD"), "Refresh snapshot")
	b.expect()
	b.fix(b.find("Goal"), "Adopt", "source.handoff.adopt")
	lspWantAll(t, b.text, "handoff: 1", "Goal: stop stalled uploads")
}

func TestLSPEditForms(t *testing.T) {
	for name, test := range map[string]struct {
		workspaceEdit obj
		versioned     bool
	}{
		"bare":   {obj{}, false},
		"Neovim": {obj{"resourceOperations": []string{"rename", "create", "delete"}}, true},
	} {
		_, b := lspDrifted(t, "Drift", obj{"capabilities": obj{"workspace": obj{"workspaceEdit": test.workspaceEdit}}})
		edit := b.actions(b.find("- HEAD"), nil)[0].Edit
		if (len(edit.DocumentChanges) == 1) != test.versioned || (len(edit.Changes) == 1) == test.versioned {
			t.Errorf("%s got %+v", name, edit)
		}
	}
}

type lspEditResult struct {
	Applied bool
	Message string
}

func TestLSPCommandsOnAClosedNote(t *testing.T) {
	const bom = "\uFEFF"
	repo, note := lspProject(t)
	shown := strings.ReplaceAll(repo.Read("HANDOFF.md"), "\n", "\r\n")
	repo.Write("HANDOFF.md", bom+shown)
	e := editorOn(t, repo.Dir)
	accept := make(chan bool, 1)
	e.mu.Lock()
	e.answer = func(m lspMessage) any {
		var params struct{ Edit lspWorkspaceEdit }
		if err := json.Unmarshal(m.Params, &params); err != nil || !<-accept {
			return obj{"applied": false, "failureReason": "read-only"}
		}
		shown = lspApply(shown, params.Edit.DocumentChanges[0].Edits)
		repo.Write("HANDOFF.md", bom+shown)
		return obj{"applied": true}
	}
	e.mu.Unlock()
	run := func(command string, applied bool, message string) {
		t.Helper()
		var got lspEditResult
		if e.command(&got, command, lspURI(note)); got.Applied != applied || !strings.Contains(got.Message, message) {
			t.Fatalf("%s: got %+v, want %t and %q", command, got, applied, message)
		}
	}
	run("handoff.refresh", false, "up to date")
	run("handoff.markStale", false, "no stale evidence")

	lspCommitOther(repo, "Drift")
	accept <- false
	run("handoff.refresh", false, "read-only")
	accept <- true
	run("handoff.refresh", true, "Refresh snapshot")
	accept <- true
	run("handoff.markStale", true, "stale")
	e.expectStatus(map[string]string{note: "unknown"})
	e.expect(note, 0)
}

func TestLSPChangesSinceTheSnapshot(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, "")
	changes := func() (lines []string) {
		var result struct {
			Files []struct {
				URI, Path string
				Exists    bool
			}
		}
		e.command(&result, "handoff.changes", lspURI(note))
		for _, f := range result.Files {
			if lspPath(f.URI) != repo.Path(f.Path) {
				t.Errorf("%s is at %s", f.Path, f.URI)
			}
			lines = append(lines, f.Path+map[bool]string{false: " (gone)"}[f.Exists])
		}
		return lines
	}
	if got := changes(); got != nil {
		t.Errorf("nothing has changed, but got %v", got)
	}
	lspCommitOther(repo, "Drift")
	repo.Remove("src/retry.go")
	if got, want := changes(), []string{"other.txt", "src/retry.go (gone)"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	repo.Git("restore", "src")
	if got, want := changes(), []string{"other.txt", "src/upload.go"}; !slices.Equal(got, want) {
		t.Errorf("with the work discarded, got %v, want %v", got, want)
	}

	type recorded struct {
		Text  string
		Exact bool
	}
	for path, want := range map[string]recorded{"src/retry.go": {"package src\n", true}, "src/upload.go": {"package src\n", false}, "other.txt": {"", true}} {
		var got recorded
		if e.command(&got, "handoff.recorded", lspURI(note), path); got != want {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}

func TestLSPNewNote(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	var created struct{ URI string }
	e.command(&created, "handoff.new", lspURI(repo.Dir), "search")
	if lspPath(created.URI) != repo.Path(".handoff/search.md") {
		t.Fatalf("created %s", created.URI)
	}
	e.expectStatus(map[string]string{note: "current", lspPath(created.URI): "current"})

	refused := func(code int, text, command string, args ...any) {
		t.Helper()
		e.refused(e.ask("workspace/executeCommand", obj{"command": command, "arguments": args}), code, text)
	}
	refused(-32803, "exists", "handoff.new", lspURI(repo.Dir), "search")
	refused(-32803, "not a folder", "handoff.new", lspURI(repo.Path("absent")))
	refused(-32803, "absent.md", "handoff.refresh", lspURI(repo.Path("absent.md")))
	refused(-32803, "not a handoff note", "handoff.refresh", lspURI(repo.Path("src/retry.go")))
	refused(-32602, "file URI", "handoff.refresh")
	refused(-32602, "strings", "handoff.refresh", 7)
	refused(-32602, "path", "handoff.recorded", lspURI(note))
	refused(-32602, "unknown command", "handoff.runAgain", "make")
}
