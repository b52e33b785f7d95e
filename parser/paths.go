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
	s, _, _ = strings.Cut(s, "#L")
	s, _, _ = strings.Cut(s, ":")
	if strings.ContainsAny(s, `/\`) {
		return strings.Trim(s, `/\0123456789.`) != ""
	}
	if dot := strings.LastIndexByte(s, '.'); dot >= 0 {
		ext := s[dot+1:]
		return ext != "" && ext[0] >= 'a' && (dot == 0 || len(ext) <= 8 && ext == strings.ToLower(ext))
	}
	return bareFileNames.has(s)
}

// looksLikeFile is looksLikePath for a list, where a wrong guess is reported
// as a missing file. It turns down routes, branches, packages and symbols.
func looksLikeFile(s string) bool {
	if !looksLikePath(s) || strings.HasPrefix(s, "@") || notFiles.has(strings.ToLower(s)) {
		return false
	}
	name := baseName(s)
	switch {
	case hasFileExtension(s) || bareFileNames.has(name) || strings.HasPrefix(name, ".") && len(name) > 2:
		return true
	case isAbsolute(s) || !strings.ContainsAny(s, `/\`):
		return false
	}
	return name == "" || strings.Contains(name, "*") || looksLikePath(name) || strings.Count(s, "/") > 1
}

// baseName returns the last element of a path, less any ":line".
func baseName(s string) string {
	return frag{s: s[strings.LastIndexAny(s, `/\`)+1:]}.token(":#").s
}

func extension(s string) string {
	name := baseName(s)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		return strings.ToLower(name[dot+1:])
	}
	return ""
}

func hasFileExtension(s string) bool { return fileExtensions.has(extension(s)) }

// isPackage reports whether a name is an archive's, an installer's or a binary's.
func isPackage(s string) bool { return outputExtensions.has(extension(s)) }

// isOutput reports whether a path names something that a build makes.
func isOutput(s string) bool {
	top := frag{s: s}.trimLeft(`./\`).token(`/\`)
	return outputDirs.has(top.s) && top.end() < len(s) || isPackage(s)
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
