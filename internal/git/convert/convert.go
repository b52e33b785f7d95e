// Package convert turns a file's bytes into those that git would store,
// without running any program.
package convert

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"handoff-ls/internal/git/config"
	"handoff-ls/internal/git/pattern"
)

// A Plan is what git does to one file as it adds it. The zero Plan does nothing.
type Plan struct {
	LFS      bool   // store a Git LFS pointer
	Encoding string // decode from this flavour of UTF-16
	Text     Text
	Ident    bool // collapse $Id: ...$
}

// Text says when CRLF becomes LF.
type Text uint8

// The treatments of line endings.
const (
	Never Text = iota
	Auto       // if the file looks like text, and is not already stored with CRLF
	Always
)

// For returns the plan for a file with some attributes, or why it cannot be followed.
func For(attributes pattern.Values, c config.Config) (Plan, error) {
	p := Plan{Text: textFor(attributes, c), Ident: attributes.Get("ident") == pattern.Set}
	if c.Get("attr.tree") != "" {
		return p, errors.New("git takes its attributes from attr.tree, which is not supported")
	}
	if name, ok := value(attributes, "filter"); ok {
		command := c.Get("filter." + name + ".process")
		if command == "" {
			command = c.Get("filter." + name + ".clean")
		}
		switch {
		case isLFS(command) && len(c.Subsections("lfs.extension", "clean")) == 0:
			p.LFS = true
		case command != "" || c.Bool("filter."+name+".required", false):
			return p, fmt.Errorf("git stores it through the filter %q, which is never run", name)
		}
	}
	if name, ok := value(attributes, "working-tree-encoding"); ok {
		switch p.Encoding = strings.Replace(strings.ToUpper(name), "UTF-", "UTF", 1); p.Encoding {
		case "UTF8":
			p.Encoding = ""
		case "UTF16", "UTF16LE", "UTF16BE", "UTF16LE-BOM":
		default:
			return p, fmt.Errorf("git converts it from the encoding %q, which is not supported", name)
		}
	}
	return p, nil
}

func value(attributes pattern.Values, name string) (string, bool) {
	v := attributes.Get(name)
	return v, v != "" && v != pattern.Unspecified && v != pattern.Set && v != pattern.Unset
}

func textFor(attributes pattern.Values, c config.Config) Text {
	for _, name := range [...]string{"text", "crlf"} {
		switch attributes.Get(name) {
		case pattern.Set, "input":
			return Always
		case pattern.Unset:
			return Never
		case "auto":
			return Auto
		}
	}
	switch eol := attributes.Get("eol"); {
	case eol == "lf" || eol == "crlf":
		return Always
	case c.Bool("core.autocrlf", false): // "input" counts as true
		return Auto
	}
	return Never
}

// Apply converts data, all but the LFS step. It calls staged for the content
// that the index holds, and only if the result depends on that.
func (p Plan) Apply(data []byte, staged func() ([]byte, error)) ([]byte, error) {
	if p.Encoding != "" && len(data) > 0 {
		var err error
		if data, err = decodeUTF16(data, p.Encoding); err != nil {
			return nil, err
		}
	}
	normalize := p.Text == Always
	if p.Text == Auto && isCRLFText(data) {
		old, err := staged()
		if err != nil {
			return nil, err
		}
		normalize = !isCRLFText(old)
	}
	if normalize {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	if p.Ident {
		data = collapseIdents(data)
	}
	return data, nil
}

// isCRLFText reports whether data holds a CRLF and is text by git's measure: no
// NUL, no lone CR, and at least 128 printable bytes for each control character.
func isCRLFText(data []byte) bool {
	pairs := bytes.Count(data, []byte("\r\n"))
	if pairs == 0 || pairs != bytes.Count(data, []byte("\r")) {
		return false
	}
	printable, control := 0, 0
	for _, c := range bytes.TrimSuffix(data, []byte("\x1a")) { // DOS's end of file
		switch {
		case c >= ' ' && c != 0x7f, c == '\t', c == '\b', c == '\f', c == 0x1b:
			printable++
		case c == 0:
			return false
		case c != '\r' && c != '\n':
			control++
		}
	}
	return printable/128 >= control
}

func collapseIdents(data []byte) []byte {
	var out []byte
	for {
		before, after, found := bytes.Cut(data, []byte("$Id:"))
		inner, rest, closed := bytes.Cut(after, []byte("$"))
		if !found || !closed {
			return append(out, data...)
		}
		if out = append(out, before...); bytes.IndexByte(inner, '\n') >= 0 {
			out, data = append(out, "$Id:"...), after
		} else {
			out, data = append(out, "$Id$"...), rest
		}
	}
}
