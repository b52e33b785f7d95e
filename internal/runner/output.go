package runner

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A background process may keep the pipes open after the command has exited.
// We then stop at the first of these limits.
const (
	lingerTime  = 500 * time.Millisecond // spent waiting for output, not for a slow reader of ours
	lingerBytes = 4 << 20                // more than two full pipes hold
)

// An output carries what a command prints to the caller, the log and the count.
type output struct {
	streams []*stream
	log     io.Writer
	logErr  error
}

// A stream is one pipe from the command.
type stream struct {
	r, w  *os.File
	to    io.Writer // nil once it has failed
	count counter
}

// A chunk is the result of one read. It has no data at the end of its stream.
type chunk struct {
	from *stream
	data []byte
}

// newOutput connects cmd's outputs to pipes.
func newOutput(cmd *exec.Cmd, c Command) (*output, error) {
	o := &output{log: c.Log}
	targets := []io.Writer{c.Stdout, c.Stderr}
	if sameFile(c.Stdout, c.Stderr) {
		targets = targets[:1] // one pipe keeps the order, as on a terminal or after 2>&1
	}
	for _, to := range targets {
		r, w, err := os.Pipe()
		if err != nil {
			o.close()
			return nil, err
		}
		o.streams = append(o.streams, &stream{r: r, w: w, to: to, count: newCounter(strings.Join(c.Args, " "))})
	}
	cmd.Stdout, cmd.Stderr = o.streams[0].w, o.streams[len(o.streams)-1].w
	return o, nil
}

func sameFile(a, b io.Writer) bool {
	stat := func(w io.Writer) (info os.FileInfo) {
		if f, ok := w.(*os.File); ok {
			info, _ = f.Stat()
		}
		return info
	}
	return os.SameFile(stat(a), stat(b))
}

// copyUntil delivers output until the pipes end, or linger after exited is closed.
func (o *output) copyUntil(exited <-chan struct{}) {
	chunks, quit := make(chan chunk), make(chan struct{})
	defer close(quit)
	for _, s := range o.streams {
		_ = s.w.Close() // the command has its own copy
		go s.read(chunks, quit)
	}
	timeLeft, bytesLeft := lingerTime, lingerBytes
	for open := len(o.streams); open > 0 && bytesLeft > 0; {
		var timeout <-chan time.Time
		lingering, start := exited == nil, time.Now()
		if lingering {
			timeout = time.After(timeLeft)
		}
		select {
		case <-exited:
			exited = nil
		case <-timeout:
			return
		case c := <-chunks:
			if lingering {
				timeLeft -= time.Since(start)
				bytesLeft -= len(c.data)
			}
			if len(c.data) == 0 {
				open--
			} else {
				o.deliver(c)
			}
		}
	}
}

func (s *stream) read(chunks chan<- chunk, quit <-chan struct{}) {
	// One buffer is filled while the other is delivered.
	buf, spare := make([]byte, 32<<10), make([]byte, 32<<10)
	for ; ; buf, spare = spare, buf {
		n, _ := s.r.Read(buf)
		select {
		case chunks <- chunk{s, buf[:n]}:
		case <-quit:
			return
		}
		if n == 0 {
			return
		}
	}
}

// deliver drops a writer that fails, so that the command runs on.
func (o *output) deliver(c chunk) {
	if o.log != nil && o.logErr == nil {
		_, o.logErr = o.log.Write(c.data)
	}
	c.from.count.write(c.data)
	if c.from.to != nil {
		if _, err := c.from.to.Write(c.data); err != nil {
			c.from.to = nil
		}
	}
}

func (o *output) tests() (n int, known bool) {
	var counters []*counter
	for _, s := range o.streams {
		counters = append(counters, &s.count)
	}
	return total(counters...)
}

func (o *output) close() {
	for _, s := range o.streams {
		_, _ = s.r.Close(), s.w.Close()
	}
}
