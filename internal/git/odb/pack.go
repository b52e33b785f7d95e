package odb

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"

	"handoff-ls/internal/git/disk"
)

const (
	maxChain     = 10_000   // deltas; git writes at most 4,095
	maxBaseBytes = 16 << 20 // kept in pack.bases
)

// A pack is a pack file and its index, each opened when first needed.
type pack struct {
	base string // the path without its extension
	packIndex

	data      *os.File
	scanner   *packfile.Scanner
	bases     map[int64]Object // by offset; neighbours in history share their delta chains
	baseBytes int
}

func (p *pack) close() {
	for _, f := range []*os.File{p.index, p.data} {
		if f != nil {
			_ = f.Close()
		}
	}
}

func (p *pack) read(id string, maxBlob int64) (Object, error) {
	offset, err := p.find(id)
	if err != nil {
		return Object{}, err
	}
	if p.data == nil {
		f, stat, err := disk.Open(p.base + ".pack")
		if err != nil {
			return Object{}, err
		}
		// A section reader seeks without a system call, and the scanner seeks often.
		p.data, p.scanner, p.bases = f, packfile.NewScanner(io.NewSectionReader(f, 0, stat.Size)), map[int64]Object{}
	}
	o, err := p.objectAt(offset, maxBlob)
	if err == nil && !Fits(o.Type, int64(len(o.Data)), maxBlob) {
		return Object{Type: o.Type}, ErrTooLarge
	}
	return o, damaged(p.base+".pack", err)
}

// objectAt follows a chain of deltas down to a whole object, then applies them.
func (p *pack) objectAt(offset int64, maxBlob int64) (Object, error) {
	var deltas []int64
	o, ok := p.bases[offset]
	for ; !ok; o, ok = p.bases[offset] {
		h, err := p.scanner.SeekObjectHeader(offset)
		if err != nil {
			return o, err
		}
		if !h.Type.IsDelta() {
			// A base may well be larger than what is made of it, unless that is nothing.
			if (deltas == nil || maxBlob == 0) && !Fits(h.Type, h.Length, maxBlob) {
				return Object{Type: h.Type}, ErrTooLarge
			}
			o.Type = h.Type
			if o.Data, err = p.inflate(h); err != nil {
				return o, err
			}
			break
		}
		if deltas = append(deltas, offset); len(deltas) > maxChain {
			return o, errors.New("a chain of deltas has no end")
		}
		if offset = h.OffsetReference; h.Type == plumbing.REFDeltaObject {
			if offset, err = p.find(string(h.Reference[:])); err != nil {
				return o, errors.New("the base of a delta is missing")
			}
		}
	}
	for _, next := range slices.Backward(deltas) {
		p.keep(offset, o)
		data, err := p.patch(o.Data, next)
		if err != nil {
			return o, err
		}
		o.Data, offset = data, next
	}
	return o, nil
}

func (p *pack) patch(base []byte, offset int64) ([]byte, error) {
	h, err := p.scanner.SeekObjectHeader(offset)
	if err != nil {
		return nil, err
	}
	delta, err := p.inflate(h)
	if err != nil {
		return nil, err
	}
	if resultSize(delta) > MaxSize {
		return nil, ErrTooLarge
	}
	return packfile.PatchDelta(base, delta)
}

func (p *pack) inflate(h *packfile.ObjectHeader) ([]byte, error) {
	if h.Length < 0 || h.Length > MaxSize {
		return nil, ErrTooLarge
	}
	buf := bytes.NewBuffer(make([]byte, 0, h.Length))
	_, _, err := p.scanner.NextObject(buf)
	return buf.Bytes(), err
}

func (p *pack) keep(offset int64, o Object) {
	if _, ok := p.bases[offset]; ok {
		return
	}
	if p.baseBytes += len(o.Data); p.baseBytes > maxBaseBytes {
		clear(p.bases)
		p.baseBytes = len(o.Data)
	}
	p.bases[offset] = o
}
