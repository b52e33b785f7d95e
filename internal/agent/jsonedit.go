package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A node locates a JSON value, so that an edit leaves every other byte of the
// user's settings as it is.
type node struct {
	key        string     // if it is a member of an object
	token      json.Token // the value, or the delimiter that opens it
	start, end int        // bytes, from the key if it has one
	open       int        // just past the opening delimiter
	items      []*node
}

const byteOrderMark = "\ufeff"

func parseJSON(text string) (*node, error) {
	// Blanks in place of the mark keep the offsets.
	if rest, ok := strings.CutPrefix(text, byteOrderMark); ok {
		text = "   " + rest
	}
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+strings.Count(text[:max(0, syntax.Offset-1)], "\n"), err)
		}
		return nil, err
	}
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	return readNode(dec, text, false), nil
}

// readNode reads a value from text that is known to be valid.
func readNode(dec *json.Decoder, text string, keyed bool) *node {
	n := &node{start: len(text) - len(strings.TrimLeft(text[dec.InputOffset():], ", \t\r\n"))}
	if keyed {
		key, _ := dec.Token()
		n.key, _ = key.(string)
	}
	n.token, _ = dec.Token()
	if n.isObject() || n.isArray() {
		n.open = int(dec.InputOffset())
		for dec.More() {
			n.items = append(n.items, readNode(dec, text, n.isObject()))
		}
		_, _ = dec.Token()
	}
	n.end = int(dec.InputOffset())
	return n
}

func (n *node) isObject() bool { return n.token == json.Delim('{') }
func (n *node) isArray() bool  { return n.token == json.Delim('[') }

// member returns the last member with a key, as JSON readers do, or nil.
func (n *node) member(key string) *node {
	for _, item := range slices.Backward(n.children()) {
		if item.key == key {
			return item
		}
	}
	return nil
}

func (n *node) children() []*node {
	if n == nil {
		return nil
	}
	return n.items
}

// withItem returns text with a value added at the end of n, laid out like its
// neighbours. key is "" for an array.
func (n *node) withItem(text, key string, value any) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	step := cmp.Or(indentAt(text, strings.IndexByte(text, '"')), "  ")
	outer := indentAt(text, n.start)
	indent := outer + step
	if len(n.items) > 0 && strings.Contains(text[n.open:n.items[0].start], "\n") {
		indent = indentAt(text, n.items[0].start)
	}
	item, _ := json.MarshalIndent(value, indent, step) // our own plain values
	if key != "" {
		item = fmt.Appendf(nil, "%q: %s", key, item)
	}
	added := newline + indent + string(bytes.ReplaceAll(item, []byte("\n"), []byte(newline)))
	if len(n.items) == 0 {
		return text[:n.open] + added + newline + outer + text[n.end-1:]
	}
	end := n.items[len(n.items)-1].end
	return text[:end] + "," + added + text[end:]
}

// withoutItem returns text with one of n's items and its comma taken out.
func (n *node) withoutItem(text string, item *node) string {
	switch i := slices.Index(n.items, item); {
	case len(n.items) == 1:
		return text[:n.open] + text[n.end-1:]
	case i == 0:
		return text[:item.start] + text[n.items[1].start:]
	default:
		return text[:n.items[i-1].end] + text[item.end:]
	}
}

// indentAt returns the indentation of the line that holds an offset.
func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:max(0, offset)], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
