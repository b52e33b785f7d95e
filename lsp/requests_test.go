package lsp

import (
	"fmt"
	"io"
	"log"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A script has opened a buffer and asked for a hover, which waits for the
// buffer's turn. Its clock is fake.
type script struct {
	in     *io.PipeWriter
	turn   chan struct{} // receive from it to let the hover go on
	reads  chan struct{} // close it to let the hover's reply be written
	served chan struct{}

	mu    sync.Mutex
	reply string // to the hover
}

func startScript(t *testing.T) *script {
	s := newServer(t.Context(), log.New(io.Discard, "", 0), "test")
	r, w := io.Pipe()
	t.Cleanup(func() { _ = w.Close() })
	c := &script{in: w, reads: make(chan struct{}), served: make(chan struct{})}
	go func() {
		defer close(c.served)
		if err := s.serve(r, c); err != nil {
			t.Error(err)
		}
	}()
	c.send(`"id":1,"method":"initialize","params":{"capabilities":{}}`,
		`"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","version":1,"text":""}}`)
	synctest.Wait()
	c.turn = s.latest("untitled:a").turn
	c.turn <- struct{}{}
	c.send(`"id":"hover","method":"textDocument/hover","params":{"textDocument":{"uri":"untitled:a"}}`)
	return c
}

func (c *script) send(members ...string) {
	var frames strings.Builder
	for _, m := range members {
		body := `{"jsonrpc":"2.0",` + m + `}`
		fmt.Fprintf(&frames, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	_, _ = io.WriteString(c.in, frames.String())
}

func (c *script) Write(frame []byte) (int, error) {
	if strings.Contains(string(frame), `"id":"hover"`) {
		<-c.reads
		c.mu.Lock()
		defer c.mu.Unlock()
		c.reply = string(frame)
	}
	return len(frame), nil
}

// wait returns the reply that had been written when the server ended.
func (c *script) wait() string {
	<-c.served
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.reply
}

func TestEveryRequestIsAnsweredBeforeTheEnd(t *testing.T) {
	for name, end := range map[string]func(*script){
		"shutdown":     func(c *script) { c.send(`"id":2,"method":"shutdown"`, `"method":"exit"`) },
		"end of input": func(c *script) { _ = c.in.Close() },
	} {
		for _, test := range []struct {
			name       string
			work, read time.Duration // how long after the end each takes
			want       string
		}{
			{"slow work", 5 * time.Second, 0, `"result":null`},
			{"slow reader", 0, 5 * time.Second, `"result":null`},
			{"endless work", time.Hour, 0, `"code":-32800`},
		} {
			t.Run(name+"/"+test.name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					c := startScript(t)
					end(c)
					time.AfterFunc(test.work, func() { <-c.turn })
					time.AfterFunc(test.read, func() { close(c.reads) })
					if got := c.wait(); !strings.Contains(got, test.want) {
						t.Errorf("the reply is %q, want %s", got, test.want)
					}
					time.Sleep(test.read) // for a write that is still waiting
				})
			})
		}
	}
}

func TestServerEndsThoughNobodyReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := startScript(t)
		defer close(c.reads)
		<-c.turn
		_ = c.in.Close()
		began := time.Now()
		if c.wait(); time.Since(began) > 15*time.Second {
			t.Errorf("it took %v", time.Since(began))
		}
	})
}
