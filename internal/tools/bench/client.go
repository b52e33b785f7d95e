package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"strconv"
	"time"

	"go.lsp.dev/uri"
)

type object = map[string]any

// A client is the least of an editor: it has the note open, watches no files,
// and notes when each message arrives.
type client struct {
	cmd      *exec.Cmd
	in       io.WriteCloser
	messages chan message
	note     uri.URI
	version  int
	started  time.Time
}

type message struct {
	at     time.Time
	ID     json.RawMessage
	Method string
	Params struct {
		URI         uri.URI
		Version     *int
		Diagnostics []struct{ Code string }
	}
}

var errNoStart = errors.New("no answer to initialize")

// connect starts a server and opens the note in it, with the given text.
func (r *repo) connect(text, program string, args ...string) (c *client, err error) {
	c = &client{cmd: r.bench.command(r.dir, program, args...), messages: make(chan message, 1024), note: uri.File(r.path(noteName)), version: 1}
	if c.in, err = c.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := c.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	c.started = time.Now()
	if err := c.cmd.Start(); err != nil {
		return nil, err
	}
	go c.read(out)

	root := uri.File(r.dir)
	c.send(object{"id": 1, "method": "initialize", "params": object{
		"processId": os.Getpid(), "rootUri": root, "workspaceFolders": []object{{"uri": root, "name": "bench"}},
		"capabilities": object{"textDocument": object{"publishDiagnostics": object{"versionSupport": true, "relatedInformation": true}}},
	}})
	if _, err := c.await("anything", func(m message) bool { return m.Method == "" }); err != nil {
		c.close()
		return nil, fmt.Errorf("%w: %w", errNoStart, err)
	}
	c.notify("initialized", object{})
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.note, "languageId": "markdown", "version": c.version, "text": text}})
	return c, nil
}

func (c *client) close() {
	_ = c.cmd.Process.Kill() // it may have ended already
	_ = c.cmd.Wait()
}

func (c *client) peak() int64 { return livePeak(c.cmd.Process.Pid) }

// change replaces the note's text.
func (c *client) change(text string) {
	c.version++
	c.notify("textDocument/didChange", object{
		"textDocument": object{"uri": c.note, "version": c.version}, "contentChanges": []object{{"text": text}},
	})
}

// awaitRule returns when diagnostics arrived for the note's latest text in
// which a rule is present or absent. The rule "" stands for any.
func (c *client) awaitRule(rule string, present bool) (time.Time, error) {
	return c.await(fmt.Sprintf("diagnostics in which the presence of %q is %v", rule, present), func(m message) bool {
		p := m.Params
		if m.Method != "textDocument/publishDiagnostics" || p.URI != c.note || p.Version == nil || *p.Version != c.version {
			return false
		}
		for _, d := range p.Diagnostics {
			if rule == "" || d.Code == rule {
				return present
			}
		}
		return !present
	})
}

func (c *client) await(what string, match func(message) bool) (time.Time, error) {
	timeout := time.After(10 * time.Second)
	for {
		select {
		case m, ok := <-c.messages:
			switch {
			case !ok:
				return time.Time{}, fmt.Errorf("%s ended before %s", c.cmd, what)
			case m.ID != nil && m.Method != "":
				c.send(object{"id": m.ID, "result": nil})
			case match(m):
				return m.at, nil
			}
		case <-timeout:
			return time.Time{}, fmt.Errorf("%s in %s never sent %s", c.cmd, c.cmd.Dir, what)
		}
	}
}

func (c *client) notify(method string, params object) {
	c.send(object{"method": method, "params": params})
}

// send reports no error: a server that is gone shows in await.
func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	body, _ := json.Marshal(m)
	fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (c *client) read(out io.Reader) {
	defer close(c.messages)
	in := textproto.NewReader(bufio.NewReader(out))
	for {
		header, err := in.ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		if err != nil || length <= 0 {
			return
		}
		body := make([]byte, length)
		if _, err := io.ReadFull(in.R, body); err != nil {
			return
		}
		m := message{at: time.Now()}
		_ = json.Unmarshal(body, &m) // other methods have other parameters
		c.messages <- m
	}
}
