package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"handoff-ls/internal/git/odb"
)

// programObjects reads objects from one git cat-file, started when first needed.
type programObjects struct {
	program
	ctx    context.Context
	cancel context.CancelFunc
	cmd    *exec.Cmd // nil unless running
	in     io.WriteCloser
	out    *bufio.Reader
	stderr bytes.Buffer
}

func (p *programObjects) start() error {
	p.stderr.Reset()
	p.ctx, p.cancel = context.WithCancel(context.Background())
	cmd, err := p.command(p.ctx, &p.stderr, "cat-file", "--batch")
	var out io.Reader
	if err == nil {
		p.in, err = cmd.StdinPipe()
	}
	if err == nil {
		out, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		p.cancel()
		return err
	}
	p.cmd, p.out = cmd, bufio.NewReader(out)
	return nil
}

func (p *programObjects) Close() {
	if p.cmd != nil {
		p.cancel() // it only reads, so it has nothing to finish
		_ = p.cmd.Wait()
		p.cmd = nil
	}
}

func (p *programObjects) Read(id string, maxBlob int64) (odb.Object, error) {
	if p.cmd == nil {
		if err := p.start(); err != nil {
			return odb.Object{}, err
		}
	}
	defer time.AfterFunc(programTimeout, p.cancel).Stop()
	o, err := p.exchange(id, maxBlob)
	if err == nil {
		return o, nil
	}
	defer p.cancel()
	if errors.Is(err, odb.ErrTooLarge) {
		p.Close() // cheaper than reading past it
		return o, err
	}
	// Only its last words tell a missing object from a damaged one.
	_ = p.in.Close()
	_ = p.cmd.Wait()
	p.cmd = nil
	words := p.stderr.String()
	refusedFetch := strings.Contains(words, "promisor remote") || strings.Contains(words, "lazy fetching disabled")
	if refusedFetch || errors.Is(err, odb.ErrMissing) && !strings.Contains(words, "error:") {
		return o, odb.ErrMissing
	}
	return o, p.failure(p.ctx, &p.stderr, err)
}

func (p *programObjects) exchange(id string, maxBlob int64) (o odb.Object, err error) {
	if _, err := fmt.Fprintf(p.in, "%x\n", id); err != nil {
		return o, err
	}
	header, err := p.out.ReadString('\n')
	if err != nil {
		return o, err
	}
	if strings.HasSuffix(header, " missing\n") {
		return o, odb.ErrMissing
	}
	var name, kind string
	var size int64
	if _, err := fmt.Sscan(header, &name, &kind, &size); err != nil {
		return o, err
	}
	if o.Type, err = plumbing.ParseObjectType(kind); err != nil {
		return o, err
	}
	if !odb.Fits(o.Type, size, maxBlob) {
		return o, odb.ErrTooLarge
	}
	data := make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(p.out, data)
	o.Data = data[:size]
	return o, err
}

func (p *programObjects) Expand(prefix string) ([]string, error) {
	out, err := p.run("rev-parse", "--disambiguate="+prefix)
	var ids []string
	for id := range strings.FieldsSeq(out) {
		if isID(id) {
			ids = append(ids, toRaw(id))
		}
	}
	return ids, err
}
