package main_test

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

func TestLSPLifecycle(t *testing.T) {
	c := lspStart(t)
	c.refused(c.ask("textDocument/hover", obj{}), -32002, "initialize")
	c.notify("textDocument/didOpen", obj{"textDocument": obj{"uri": "file:///early.md", "version": 1, "text": ""}})
	c.refused(c.ask("initialize", obj{"capabilities": 7}), -32602, "parameters")

	var result struct {
		ServerInfo   struct{ Name, Version string }
		Capabilities obj
	}
	c.call("initialize", obj{"capabilities": obj{}}, &result)
	if result.ServerInfo.Name != "handoff-ls" || result.ServerInfo.Version == "" {
		t.Errorf("serverInfo is %+v", result.ServerInfo)
	}
	if result.Capabilities["diagnosticProvider"] != nil {
		t.Error("pull diagnostics beside pushed ones are shown twice")
	}
	c.refused(c.ask("initialize", obj{"capabilities": obj{}}), -32600, "already")

	c.call("shutdown", nil, nil)
	c.refused(c.ask("textDocument/hover", obj{}), -32600, "shut down")
	c.notify("exit", nil)
	if code := c.exitCode(); code != 0 || len(c.inbox) > 0 {
		t.Errorf("exit code %d, unasked messages %+v", code, c.inbox)
	}
}

func TestLSPExitWithoutShutdown(t *testing.T) {
	e := editorOn(t, "")
	e.notify("exit", nil)
	if code := e.exitCode(); code != 1 {
		t.Errorf("exit code %d, want 1", code)
	}
}

func TestLSPEndsWithItsInput(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	e.expectStatus(map[string]string{note: "current"})
	e.write("Content-Length: 100\r\n\r\n{")
	_ = e.stdin.Close()
	if code := e.exitCode(); code != 0 {
		t.Errorf("exit code %d, want 0", code)
	}
}

func TestLSPEndsWithItsClientProcess(t *testing.T) {
	client := exec.Command("git", "hash-object", "--stdin") // lives until its input ends
	input, _ := client.StdinPipe()
	if err := client.Start(); err != nil {
		t.Fatal(err)
	}
	e := editorOn(t, "", obj{"processId": client.Process.Pid})
	_ = input.Close()
	_ = client.Wait()
	if code := e.exitCode(); code != 0 {
		t.Errorf("exit code %d, want 0", code)
	}
}

func TestLSPAnswersAScriptThatDoesNotWait(t *testing.T) {
	repo, note := lspProject(t)
	for _, shutsDown := range []bool{true, false} {
		e := &editor{lspConn: lspStart(t)}
		e.ask("initialize", obj{"processId": os.Getpid(), "capabilities": obj{}})
		e.notify("initialized", obj{})
		hover := e.ask("textDocument/hover", e.open(note, repo.Read("HANDOFF.md")).at("HEAD: `"))
		if shutsDown {
			e.ask("shutdown", nil)
			e.notify("exit", nil)
		}
		_ = e.stdin.Close()
		if m := e.reply(hover); !strings.Contains(string(m.Result), "this commit is HEAD") {
			t.Errorf("shutdown %t: got %s, %+v", shutsDown, m.Result, m.Error)
		}
	}
}

func TestLSPShutdownDoesNotWaitForAnEdit(t *testing.T) {
	repo, note := lspProject(t)
	lspCommitOther(repo, "Drift")
	e := editorOn(t, repo.Dir)
	refresh := e.ask("workspace/executeCommand", obj{"command": "handoff.refresh", "arguments": []string{lspURI(note)}})
	e.take("an edit", func(m lspMessage) bool { return m.Method == "workspace/applyEdit" })
	e.call("shutdown", nil, nil)
	e.refused(refresh, -32800, "before the client answered")
}

func TestLSPCarriesOnAfterBadMessages(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	b := e.open(note, repo.Read("HANDOFF.md"))

	for body, code := range map[string]int{`{"jsonrpc":"2.0",`: -32700, "": -32700, "\xff\x00": -32700, "[]": -32600, "7": -32600} {
		e.frame(body)
		e.refused("null", code, "JSON")
	}
	e.frame(`{"id":"x","method":"shutdown"}`)
	e.refused(`"x"`, -32600, "2.0")
	for _, header := range []string{"Content-Length: -4", "Content-Length: many", "Hello", strings.Repeat("x", 1<<20)} {
		e.write(header + "\r\n\r\n")
		e.refused("null", -32700, "Content-Length")
	}
	e.write("Content-Length: 2\r\n\r\n{\"too\":\"short a length\"}")
	e.refused("null", -32700, "JSON")

	e.refused(e.ask("textDocument/rename", nil), -32601, "textDocument/rename")
	e.refused(e.ask("textDocument/hover", nil), -32602, "parameters")
	e.refused(e.ask("textDocument/hover", obj{}), -32602, "uri")
	params := b.id()
	params["position"] = obj{"line": -1, "character": 0}
	e.refused(e.ask("textDocument/hover", params), -32602, "parameters")
	params["position"] = obj{"line": 1 << 30, "character": 1 << 30}
	for _, method := range []string{"hover", "completion", "definition"} {
		e.call("textDocument/"+method, params, nil)
	}

	e.notify("$/whatever", obj{})
	e.notify("$/cancelRequest", obj{"id": 12345})
	e.send(obj{"id": 99999, "result": nil})
	for _, method := range []string{"didOpen", "didChange", "didClose", "didSave"} {
		for _, params := range []any{nil, obj{}, obj{"textDocument": 3}, []int{1}} {
			e.notify("textDocument/"+method, params)
		}
	}
	b.replace("30 seconds", "10 seconds")
	b.expect("criteria-changed")
}

func TestLSPMessageLimit(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	text := repo.Read("HANDOFF.md")
	b := e.open(note, text)
	b.expect()
	huge := strings.Repeat("x", 32<<20)

	// The refusal does not wait for the body.
	body := `{"jsonrpc":"2.0","method":"textDocument/hover","params":{"pad":"` + huge + `"},"id":"big"}`
	e.write("Content-Length: " + strconv.Itoa(len(body)) + "\r\n\r\n")
	e.refused("null", -32600, "32 MiB")
	e.write(body)
	e.refused(`"big"`, -32600, "32 MiB")

	// A change that was skipped leaves the server with the wrong text.
	b.replace("# Upload", huge)
	e.refused("null", -32600, "32 MiB")
	if d := e.expect(note, 1, "cannot-verify"); !strings.Contains(d[0].Message, "32 MiB") {
		t.Errorf("got %+v", d)
	}
	e.expectStatus(map[string]string{note: "unknown"})
	b.close()
	e.open(note, text).expect()
	e.expectStatus(map[string]string{note: "current"})
}

func TestLSPKeepsEditsInOrder(t *testing.T) {
	repo, note := lspProject(t)
	e := editorOn(t, repo.Dir)
	b := e.open(note, repo.Read("HANDOFF.md"))
	for range 10 {
		// Only if every step lands in order is the objective as it was.
		for i := 30; i < 80; i++ {
			b.replace("for "+strconv.Itoa(i), "for "+strconv.Itoa(i+1))
		}
		b.expect("criteria-changed")
		b.replace("for 80", "for 30")
		b.expect()
	}
}
