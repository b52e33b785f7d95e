package workspace

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"slices"
	"strings"

	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
)

// maxHashBytes keeps a huge file from stalling a check.
const maxHashBytes = 1 << 30

// hashOf returns a file's hash as notes record it: "sha256:" and 64 digits,
// of text with CRLF turned to LF, and of a link's target as it is written.
func (v *View) hashOf(name string) (string, error) {
	return rememberOrFail(v, key{kind: "hash", a: name}, func() (string, error) {
		raw, lf := sha256.New(), sha256.New()
		binary := false
		err := v.readChunks(name, func(chunk []byte) {
			raw.Write(chunk)
			if binary = binary || bytes.IndexByte(chunk, 0) >= 0; !binary {
				lf.Write(toLF(chunk))
			}
		})
		if binary {
			lf = raw
		}
		return "sha256:" + digits(lf), err
	})
}

// matches reports whether a written hash is one of those that people and
// tools give for the file: ours, of its raw or CRLF form, or git's.
func (v *View) matches(name, written string) bool {
	written = written[strings.IndexAny(written, ":=")+1:]
	if ours, err := v.hashOf(name); err != nil || edit.Abbreviates("sha256:"+written, ours) {
		return err == nil
	}
	others := remember(v, key{kind: "other hashes", a: name}, func() []string {
		var rawSize, lfSize int
		if v.readChunks(name, func(chunk []byte) { rawSize, lfSize = rawSize+len(chunk), lfSize+len(toLF(chunk)) }) != nil {
			return nil
		}
		raw, crlf, rawBlob, lfBlob, newBlob := sha256.New(), sha256.New(), sha1.New(), sha1.New(), sha256.New()
		fmt.Fprintf(rawBlob, "blob %d\x00", rawSize)
		fmt.Fprintf(io.MultiWriter(lfBlob, newBlob), "blob %d\x00", lfSize)
		binary := false
		err := v.readChunks(name, func(chunk []byte) {
			binary = binary || bytes.IndexByte(chunk, 0) >= 0
			lf := toLF(chunk)
			raw.Write(chunk)
			rawBlob.Write(chunk)
			lfBlob.Write(lf)
			newBlob.Write(lf)
			crlf.Write(bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n")))
		})
		switch {
		case err != nil:
			return nil
		case binary && rawSize != lfSize:
			return []string{digits(rawBlob)}
		}
		return []string{digits(raw), digits(crlf), digits(rawBlob), digits(lfBlob), digits(newBlob)}
	})
	return slices.ContainsFunc(others, func(full string) bool { return edit.Abbreviates(written, full) })
}

func digits(h hash.Hash) string { return hex.EncodeToString(h.Sum(nil)) }

func toLF(chunk []byte) []byte {
	if bytes.IndexByte(chunk, '\r') < 0 {
		return chunk
	}
	return bytes.ReplaceAll(chunk, []byte("\r\n"), []byte("\n"))
}

// readChunks passes a file's bytes to f, never splitting a CRLF.
func (v *View) readChunks(name string, f func([]byte)) error {
	info, err := v.lstat(name)
	switch {
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := disk.Readlink(v.Root, name)
		f([]byte(target))
		return err
	case info.Size() > maxHashBytes:
		return fmt.Errorf("it is larger than the limit of %d GiB for a hashed file", maxHashBytes>>30)
	}
	file, err := disk.Open(v.Root, name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	in := io.LimitReader(file, maxHashBytes+1)
	buf := make([]byte, min(info.Size()+2, 128<<10))
	for held := 0; ; {
		n, err := io.ReadFull(in, buf[held:])
		chunk := buf[:held+n]
		if err != nil {
			f(chunk)
			if err == io.EOF || err == io.ErrUnexpectedEOF {
				return nil
			}
			return err
		}
		chunk, cut := bytes.CutSuffix(chunk, []byte("\r"))
		f(chunk)
		if held = 0; cut {
			buf[0], held = '\r', 1
		}
	}
}

func (v *View) lstat(name string) (fs.FileInfo, error) {
	return rememberOrFail(v, key{kind: "lstat", a: name}, func() (fs.FileInfo, error) {
		info, err := disk.Lstat(v.Root, name)
		if err == nil || isAbsent(err) {
			v.touch(name)
		}
		return info, err
	})
}
