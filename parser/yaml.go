package parser

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A node is a YAML or JSON value with its place in the note.
type node struct {
	key    frag   // empty for an element of a list
	words  string // of the key
	text   string // a scalar's value; always text, so that 0123456 stays a commit
	raw    frag   // as written, inside any quotes
	outer  frag   // with the quotes
	kids   []*node
	isMap  bool
	flow   bool // written with brackets
	syntax Syntax
}

// maxRecord bounds the time that the YAML library can take.
const maxRecord = 512 << 10

var (
	errDeep = errors.New("too deep")
	errLong = errors.New("too long")
)

// decode reads YAML, which JSON is too. Aliases are never expanded.
func (r *reader) decode(f frag) (*node, error) {
	if len(f.s) > maxRecord {
		return nil, errLong
	}
	// Of equal length, so that offsets hold: JSON's surrogate pairs are no YAML.
	source := strings.NewReplacer(`\ud8`, `\u28`, `\uD8`, `\u28`, `\udc`, `\u28`, `\udd`, `\u28`, `\ude`, `\u28`, `\udf`, `\u28`,
		`\uDC`, `\u28`, `\uDD`, `\u28`, `\uDE`, `\u28`, `\uDF`, `\u28`).Replace(f.s)
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(source), &root); err != nil {
		if strings.Contains(err.Error(), "exceeded max depth") {
			return nil, errDeep
		}
		return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(root.Content) == 0 {
		return &node{isMap: true}, nil
	}
	d := &decoder{text: f, line: 1, column: 1, syntax: YAML}
	if strings.HasPrefix(strings.TrimSpace(f.s), "{") {
		d.syntax = JSON
	}
	n := d.convert(root.Content[0], 0)
	return n, d.err
}

// undecodable reports why a record could not be read.
func (r *reader) undecodable(f frag, what string, err error) {
	first := f.trimLeft(space).token("\n")
	switch {
	case errors.Is(err, errDeep):
		r.refuseDepth(f.at)
	case errors.Is(err, errLong):
		r.refuse(r.spanOf(first), "%s is larger than the limit of %d KiB", what, maxRecord>>10)
	default:
		r.report(Problem{Span: r.spanOf(first), Message: fmt.Sprintf("%s is not valid YAML or JSON: %v", what, err)})
	}
}

// A decoder turns the library's lines and columns into offsets. It visits
// nodes in the order of the text, so its cursor only moves forward.
type decoder struct {
	text                 frag
	line, column, offset int
	syntax               Syntax
	err                  error
}

func (d *decoder) seek(y *yaml.Node) frag {
	for d.offset < len(d.text.s) && (d.line < y.Line || d.line == y.Line && d.column < y.Column) {
		c, size := utf8.DecodeRuneInString(d.text.s[d.offset:])
		d.offset += size
		if d.column++; c == '\n' {
			d.line, d.column = d.line+1, 1
		}
	}
	return d.text.from(d.offset)
}

func (d *decoder) convert(y *yaml.Node, depth int) *node {
	rest := d.seek(y)
	n := &node{outer: rest.to(0), raw: rest.to(0), isMap: y.Kind == yaml.MappingNode, flow: y.Style&yaml.FlowStyle != 0, syntax: d.syntax}
	if depth > maxDepth {
		d.err = errDeep
		return n
	}
	switch y.Kind {
	case yaml.ScalarNode:
		n.text = y.Value
		quoted := y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
		switch {
		case quoted && rest.s != "" && strings.HasPrefix(rest.s[1:], y.Value+rest.s[:1]):
			n.outer, n.raw = rest.to(len(y.Value)+2), rest.slice(1, len(y.Value)+1)
		case !quoted && strings.HasPrefix(rest.s, y.Value):
			n.outer, n.raw = rest.to(len(y.Value)), rest.to(len(y.Value))
		default: // it has escapes or several lines, and the first must do
			n.outer = rest.to(min(len(rest.s), len(y.Value)+2)).token("\n")
			n.raw = n.outer
		}
	case yaml.MappingNode:
		for i := 0; i+1 < len(y.Content); i += 2 {
			key := d.convert(y.Content[i], depth+1)
			kid := d.convert(y.Content[i+1], depth+1)
			kid.key, kid.words = key.raw, keyWords(key.text)
			n.kids = append(n.kids, kid)
		}
	case yaml.SequenceNode:
		for _, element := range y.Content {
			n.kids = append(n.kids, d.convert(element, depth+1))
		}
	}
	return n
}

// keyWords reads next_action and nextAction alike.
func keyWords(key string) string {
	var b strings.Builder
	for i, c := range key {
		if i > 0 && c >= 'A' && c <= 'Z' && key[i-1] >= 'a' && key[i-1] <= 'z' {
			b.WriteByte(' ')
		}
		b.WriteRune(c)
	}
	return words(b.String())
}

// distinct returns the first of a mapping's values for each key.
func (n *node) distinct() []*node {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(n.kids), func(kid *node) bool {
		repeated := seen[kid.key.s]
		seen[kid.key.s] = true
		return repeated
	})
}

// exact reports whether the scalar stands in the note as it reads, so that a
// part of it can be pointed at and rewritten.
func (n *node) exact() bool { return n.raw.s == n.text }

// end returns the offset after the node's last scalar.
func (n *node) end() int {
	if len(n.kids) > 0 {
		return n.kids[len(n.kids)-1].end()
	}
	return max(n.outer.end(), n.key.end())
}

// flatten returns the node's scalars, one on a line.
func (n *node) flatten() string {
	if len(n.kids) == 0 {
		return strings.TrimSpace(n.text)
	}
	var lines []string
	for _, kid := range n.kids {
		text := kid.flatten()
		if kid.key.s != "" {
			text = kid.key.s + ": " + strings.ReplaceAll(strings.TrimPrefix(text, "- "), "\n- ", "; ")
		}
		lines = append(lines, "- "+strings.TrimPrefix(text, "- "))
	}
	return strings.Join(lines, "\n")
}
