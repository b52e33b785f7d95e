package pattern

import (
	"slices"
	"strings"
)

// Ignore is the content of one ignore file.
type Ignore []rule

// ParseIgnore reads an ignore file. With fold, its rules ignore case.
func ParseIgnore(text string, fold bool) Ignore {
	var rules Ignore
	for line := range strings.SplitSeq(strings.TrimPrefix(text, bom), "\n") {
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		if line != "" && line[0] != '#' {
			rules = append(rules, parseRule(trimSpaces(line), fold))
		}
	}
	return rules
}

// Match reports whether the file ignores path, which is relative to the file's
// folder, and whether it has any say about it. It does not look at the folders
// above path: the caller must not descend into ignored ones.
func (ig Ignore) Match(path string, isDir bool) (ignored, decided bool) {
	if len(ig) == 0 {
		return false, false // as in most folders
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	for i := range slices.Backward(ig) {
		if ig[i].match(path, name, isDir) {
			return !ig[i].negated, true
		}
	}
	return false, false
}

const bom = "\xef\xbb\xbf"

// trimSpaces drops trailing spaces, except one that a backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return line[:len(trimmed)+1]
	}
	return trimmed
}

// A rule is one pattern, split so that most paths are settled without Glob.
type rule struct {
	prefix   string // the literal start
	glob     string // the rest
	suffix   bool   // glob is a star and a literal
	anchored bool   // it applies to the whole path, not to the last name
	dirOnly  bool
	negated  bool
	fold     bool
}

func parseRule(text string, fold bool) rule {
	const special = `*?[\`
	r := rule{fold: fold}
	text, r.negated = strings.CutPrefix(text, "!")
	text, r.dirOnly = strings.CutSuffix(text, "/")
	r.anchored = strings.Contains(text, "/")
	text = strings.TrimPrefix(text, "/")
	n := strings.IndexAny(text, special)
	if n < 0 {
		n = len(text)
	} else if n > 0 && text[n] == '*' {
		n-- // Glob must see what precedes a ** to know whether it crosses folders.
	}
	r.prefix, r.glob = text[:n], text[n:]
	r.suffix = !r.anchored && strings.HasPrefix(r.glob, "*") && !strings.ContainsAny(r.glob[1:], special)
	return r
}

func (r *rule) match(path, name string, isDir bool) bool {
	if r.anchored {
		name = path
	}
	n := len(r.prefix)
	if r.dirOnly && !isDir || len(name) < n || !r.equal(name[:n], r.prefix) {
		return false
	}
	switch name = name[n:]; {
	case r.glob == "":
		return name == ""
	case r.suffix:
		start := len(name) - len(r.glob[1:])
		return start >= 0 && r.equal(name[start:], r.glob[1:])
	}
	return Glob(r.glob, name, r.fold)
}

// equal compares strings of one length.
func (r *rule) equal(a, b string) bool {
	if !r.fold {
		return a == b
	}
	for i := range len(a) {
		if lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}
