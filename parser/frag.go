package parser

import (
	"iter"
	"strings"
)

// A frag is a piece of the normalised text that remembers where it came from.
type frag struct {
	s  string
	at int
}

func (f frag) end() int            { return f.at + len(f.s) }
func (f frag) slice(i, j int) frag { return frag{f.s[i:j], f.at + i} }
func (f frag) from(i int) frag     { return f.slice(i, len(f.s)) }
func (f frag) to(j int) frag       { return f.slice(0, j) }

// before and after return what lies either side of inner, which is part of f.
func (f frag) before(inner frag) frag { return f.to(inner.at - f.at) }
func (f frag) after(inner frag) frag  { return f.from(inner.end() - f.at) }

func (f frag) trimLeft(set string) frag  { return f.from(len(f.s) - len(strings.TrimLeft(f.s, set))) }
func (f frag) trimRight(set string) frag { return f.to(len(strings.TrimRight(f.s, set))) }
func (f frag) trim(set string) frag      { return f.trimRight(set).trimLeft(set) }

const space = " \t\n"

// tokens yields the pieces of f between the characters of set.
func (f frag) tokens(set string) iter.Seq[frag] {
	return func(yield func(frag) bool) {
		for rest := f.trimLeft(set); rest.s != ""; rest = rest.trimLeft(set) {
			token := rest.token(set)
			if !yield(token) {
				return
			}
			rest = rest.after(token)
		}
	}
}

// token returns f up to the first character of set.
func (f frag) token(set string) frag {
	if i := strings.IndexAny(f.s, set); i >= 0 {
		return f.to(i)
	}
	return f
}

// A code is a Markdown code span.
type code struct {
	frag       // the content
	outer frag // with the backticks
}

// maxTicks bounds the delimiters tried, and with it the passes over a line.
const maxTicks = 16

// codes yields the code spans of f.
func (f frag) codes() iter.Seq[code] {
	return func(yield func(code) bool) {
		for i := 0; i < len(f.s); {
			switch f.s[i] {
			case '\\':
				i += 2
			case '`':
				c, ok := f.from(i).leadingCode()
				if ok && !yield(c) {
					return
				}
				i += max(len(c.outer.s), ticks(f.s[i:]))
			default:
				i++
			}
		}
	}
}

// leadingCode returns the code span that f begins with.
func (f frag) leadingCode() (code, bool) {
	n := ticks(f.s)
	for i := n; n > 0 && n <= maxTicks; {
		next := strings.IndexByte(f.s[i:], '`')
		if next < 0 {
			break
		}
		i += next
		m := ticks(f.s[i:])
		if m == n {
			return code{f.slice(n, i).trim(" "), f.to(i + n)}, true
		}
		i += m
	}
	return code{}, false
}

func ticks(s string) int { return len(s) - len(strings.TrimLeft(s, "`")) }

// bare returns the content of the code span that f begins with, or else f
// without emphasis.
func (f frag) bare() frag {
	if c, ok := f.trimLeft("*_ ").leadingCode(); ok {
		return c.frag
	}
	return f.trim("* ")
}

// prose returns f's text without its code spans.
func (f frag) prose() string {
	var b strings.Builder
	rest := f
	for c := range f.codes() {
		b.WriteString(rest.before(c.outer).s)
		b.WriteByte(' ')
		rest = rest.after(c.outer)
	}
	b.WriteString(rest.s)
	return b.String()
}

// unescape removes Markdown's backslash escapes.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && strings.IndexByte("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", s[i+1]) >= 0 {
			i++
		}
		b.WriteByte(s[i])
	}
	return b.String()
}
