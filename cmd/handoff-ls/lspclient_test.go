package main_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// obj is a JSON object. This client shares no code with the server.
type obj = map[string]any

type lspMessage struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *lspError
}

type lspError struct {
	Code    int
	Message string
}

// An lspConn is a running server and everything that it has said.
type lspConn struct {
	t     testing.TB
	cmd   *exec.Cmd
	stdin io.WriteCloser
	ended chan struct{}

	// answer, if set, replies to the server's requests.
	answer func(lspMessage) any

	writing sync.Mutex
	mu      sync.Mutex
	changed *sync.Cond
	inbox   []lspMessage
	stderr  strings.Builder
	lastID  int
}

const lspPatience = 30 * time.Second

func lspNew(t testing.TB) *lspConn {
	c := &lspConn{t: t, ended: make(chan struct{})}
	c.changed = sync.NewCond(&c.mu)
	return c
}

func lspStart(t testing.TB) *lspConn {
	t.Helper()
	c := lspNew(t)
	c.cmd = exec.Command(binary(t), "lsp")
	c.cmd.Dir, c.cmd.Stderr = t.TempDir(), c
	c.stdin, _ = c.cmd.StdinPipe()
	stdout, _ := c.cmd.StdoutPipe()
	if err := c.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		c.read(bufio.NewReader(stdout))
		_ = c.cmd.Wait()
		close(c.ended)
	}()
	t.Cleanup(func() {
		_ = c.stdin.Close()
		select {
		case <-c.ended:
		case <-time.After(lspPatience):
			t.Error("the server outlived its input")
			_ = c.cmd.Process.Kill()
			<-c.ended
		}
		if log := c.log(); t.Failed() && log != "" || strings.Contains(log, "internal error") || strings.Contains(log, "DATA RACE") {
			t.Errorf("the server logged:\n%s", log)
		}
	})
	return c
}

// Write takes the server's stderr.
func (c *lspConn) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changed.Broadcast()
	return c.stderr.Write(data)
}

func (c *lspConn) log() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stderr.String()
}

func (c *lspConn) read(in *bufio.Reader) {
	for {
		header, err := textproto.NewReader(in).ReadMIMEHeader()
		if errors.Is(err, io.EOF) {
			return
		}
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, length)
		var m lspMessage
		if _, err := io.ReadFull(in, body); err != nil || json.Unmarshal(body, &m) != nil {
			c.t.Errorf("the server sent no valid message: %v %q", header, body)
			return
		}
		c.mu.Lock()
		answer := c.answer
		c.inbox = append(c.inbox, m)
		c.changed.Broadcast()
		c.mu.Unlock()
		if m.Method != "" && m.ID != nil && answer != nil {
			go func() { c.send(obj{"id": m.ID, "result": answer(m)}) }()
		}
	}
}

func (c *lspConn) write(data string) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, _ = io.WriteString(c.stdin, data) // a dead server shows in the reply that never comes
}

func (c *lspConn) frame(body string) {
	c.write(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (c *lspConn) send(message obj) {
	message["jsonrpc"] = "2.0"
	body, _ := json.Marshal(message)
	c.frame(string(body))
}

func (c *lspConn) notify(method string, params any) { c.send(obj{"method": method, "params": params}) }

// ask sends a request and returns its ID.
func (c *lspConn) ask(method string, params any) string {
	c.lastID++
	c.send(obj{"id": c.lastID, "method": method, "params": params})
	return strconv.Itoa(c.lastID)
}

// reply waits for the response with this ID, which may be "null".
func (c *lspConn) reply(id string) lspMessage {
	c.t.Helper()
	return c.take("a reply to "+id, func(m lspMessage) bool { return m.Method == "" && string(m.ID) == id })
}

// call makes a request that must succeed.
func (c *lspConn) call(method string, params, result any) {
	c.t.Helper()
	m := c.reply(c.ask(method, params))
	if m.Error != nil {
		c.t.Fatalf("%s: %+v", method, *m.Error)
	}
	if result != nil {
		if err := json.Unmarshal(m.Result, result); err != nil {
			c.t.Fatalf("%s: %v in %s", method, err, m.Result)
		}
	}
}

// refused waits for an error with this code, whose message holds text.
func (c *lspConn) refused(id string, code int, text string) {
	c.t.Helper()
	if m := c.reply(id); m.Error == nil || m.Error.Code != code || !strings.Contains(m.Error.Message, text) {
		c.t.Fatalf("got %+v %s, want error %d with %q", m.Error, m.Result, code, text)
	}
}

// take waits for a message that matches, and removes it from the inbox.
func (c *lspConn) take(what string, match func(lspMessage) bool) (m lspMessage) {
	c.t.Helper()
	c.until(func() string {
		i := slices.IndexFunc(c.inbox, match)
		if i < 0 {
			return "never got " + what
		}
		m = c.inbox[i]
		c.inbox = slices.Delete(c.inbox, i, i+1)
		return ""
	})
	return m
}

// until waits, with c.mu held for each try, for problem to find none.
func (c *lspConn) until(problem func() string) {
	c.t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	deadline := time.Now().Add(lspPatience)
	defer time.AfterFunc(lspPatience+time.Second, c.changed.Broadcast).Stop()
	for p := problem(); p != ""; p = problem() {
		if time.Now().After(deadline) {
			c.t.Fatal(p)
		}
		c.changed.Wait()
	}
}

// exitCode waits for the server to end.
func (c *lspConn) exitCode() int {
	c.t.Helper()
	select {
	case <-c.ended:
	case <-time.After(lspPatience):
		c.t.Fatal("the server is still running")
	}
	return c.cmd.ProcessState.ExitCode()
}
