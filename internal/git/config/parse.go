package config

import (
	"fmt"
	"strings"
)

// Parse reads one configuration file, without following its includes.
func Parse(text string) (Config, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\xef\xbb\xbf"), "\r\n", "\n")
	var c Config
	p, section := parser{text}, ""
	for p.skip(" \t\r\n"); p.rest != ""; p.skip(" \t\r\n") {
		start, ok := len(text)-len(p.rest), true
		switch {
		case p.take('#'), p.take(';'):
			p.skipLine()
		case p.take('['):
			section, ok = p.section()
		default:
			var s Setting
			s, ok = p.setting(section)
			c = append(c, s)
		}
		if !ok {
			return nil, fmt.Errorf("line %d is malformed", 1+strings.Count(text[:start], "\n"))
		}
	}
	return c, nil
}

type parser struct{ rest string }

func (p *parser) skip(set string) { p.rest = strings.TrimLeft(p.rest, set) }

func (p *parser) skipLine() { _, p.rest, _ = strings.Cut(p.rest, "\n") }

func (p *parser) take(c byte) bool {
	ok := p.rest != "" && p.rest[0] == c
	if ok {
		p.rest = p.rest[1:]
	}
	return ok
}

// next consumes a byte. The end of the text reads as the end of a line.
func (p *parser) next() byte {
	if p.rest == "" {
		return '\n'
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) name(set string) string {
	before := p.rest
	p.skip(set)
	return strings.ToLower(before[:len(before)-len(p.rest)])
}

const nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"

func (p *parser) section() (string, bool) {
	name := p.name(nameBytes + ".")
	if p.take(']') {
		return name, name != ""
	}
	if p.skip(" \t"); !p.take('"') {
		return "", false
	}
	b := []byte(name + ".")
	for {
		c := p.next()
		if c == '"' {
			return string(b), p.take(']')
		}
		if c == '\\' {
			c = p.next()
		}
		if c == '\n' {
			return "", false
		}
		b = append(b, c)
	}
}

func (p *parser) setting(section string) (s Setting, ok bool) {
	name := p.name(nameBytes)
	if name == "" || name[0] < 'a' {
		return s, false
	}
	s.Key = section + "." + name
	if p.skip(" \t"); !p.take('=') {
		s.Bare = true
		return s, p.next() == '\n'
	}
	s.Value, ok = p.value()
	return s, ok
}

func (p *parser) value() (string, bool) {
	var b []byte
	kept, quoted := 0, false // b[kept:] is trailing space
	for {
		switch c := p.next(); {
		case c == '\n':
			return string(b[:kept]), !quoted
		case !quoted && (c == '#' || c == ';'):
			p.skipLine()
			return string(b[:kept]), true
		case !quoted && (c == ' ' || c == '\t' || c == '\r'):
			if len(b) > 0 {
				b = append(b, c)
			}
			continue
		case c == '"':
			quoted = !quoted
		case c == '\\':
			if c = p.next(); c != '\n' {
				i := strings.IndexByte(`ntb\"`, c)
				if i < 0 {
					return "", false
				}
				b = append(b, "\n\t\b\\\""[i])
			}
		default:
			b = append(b, c)
		}
		kept = len(b)
	}
}
