package parser

import (
	"strconv"
	"strings"
)

// looksLikePath reports whether a code span or a word may name a file.
func looksLikePath(s string) bool {
	if s == "" || len(s) > 512 || strings.ContainsAny(s, " \t\n=<>|$\"'") || strings.Contains(s, "://") || strings.Contains(s, "...") ||
		strings.HasPrefix(s, "-") || strings.HasPrefix(s, "origin/") || strings.HasSuffix(s, ")") {
		return false
	}
	s, _, _ = strings.Cut(s, ":")
	if strings.ContainsAny(s, `/\`) {
		return strings.Trim(s, `/\0123456789.`) != ""
	}
	if dot := strings.LastIndexByte(s, '.'); dot >= 0 {
		ext := s[dot+1:]
		return ext != "" && ext[0] >= 'a' && (dot == 0 || len(ext) <= 8 && ext == strings.ToLower(ext))
	}
	return phrases("Makefile|Dockerfile|Justfile|Gemfile|LICENSE").has(s)
}

func isAbsolute(s string) bool {
	s = strings.TrimPrefix(s, `"`)
	return strings.HasPrefix(s, "/") || strings.HasPrefix(s, "~/") || len(s) > 2 && s[1] == ':' && (s[2] == '\\' || s[2] == '/')
}

// unquote reads a name that is written as a Go string because it has
// characters that a line of Markdown cannot hold.
func unquote(s string) string {
	if strings.HasPrefix(s, `"`) {
		if name, err := strconv.Unquote(s); err == nil {
			return name
		}
	}
	return s
}

// name reads a path that the tool may have written, and takes it literally.
func (r *reader) name(f frag, inCell bool) Value {
	v := r.value(f)
	if inCell {
		v.Text = strings.ReplaceAll(v.Text, `\|`, "|")
	}
	v.Text = unquote(v.Text)
	return v
}

// path reads a path as people write it, perhaps with ":12" or "#L12" after it.
func (r *reader) path(f frag, inCell bool) Path {
	p := Path{Value: r.name(f, inCell)}
	for _, mark := range [...]string{"#L", "::", ":"} {
		name, suffix, ok := strings.Cut(p.Text, mark)
		if !ok || len(name) < 2 {
			continue
		}
		suffix = strings.TrimPrefix(suffix, "L")
		p.Text = name
		p.Line, _ = strconv.Atoi(suffix[:len(suffix)-len(strings.TrimLeft(suffix, "0123456789"))]) // 0 after "file::symbol"
		break
	}
	return p
}
