package pattern

import (
	"slices"
	"strconv"
	"strings"
)

// The states of an attribute other than having a value. No value holds a space.
const (
	Unspecified = " unspecified"
	Set         = " set"
	Unset       = " unset"
)

// Attributes is the content of one attribute file.
type Attributes struct {
	dir    string
	lines  []attributeLine
	macros map[string][]assignment
}

type attributeLine struct {
	rule
	assignments []assignment
}

type assignment struct{ name, value string }

// ParseAttributes reads the attribute file of dir, which is "" or ends in a
// slash. As in git, malformed lines are skipped, and only files that apply to
// the whole tree may define macros.
func ParseAttributes(text, dir string, fold bool) *Attributes {
	const maxLine = 2048
	a := &Attributes{dir: dir, macros: map[string][]assignment{}}
	for line := range strings.SplitSeq(strings.TrimPrefix(text, bom), "\n") {
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		if len(line) >= maxLine {
			continue
		}
		if line = strings.TrimLeftFunc(line, isBlank); line == "" || line[0] == '#' {
			continue
		}
		glob, rest := cutPattern(line)
		assignments, ok := parseAssignments(rest)
		switch macro, isMacro := strings.CutPrefix(glob, "[attr]"); {
		case !ok:
		case isMacro && macro != "":
			if dir == "" {
				a.macros[macro] = assignments
			}
		case !strings.HasPrefix(glob, "!"):
			a.lines = append(a.lines, attributeLine{parseRule(glob, fold), assignments})
		}
	}
	return a
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || r == '\r' }

func cutPattern(line string) (glob, rest string) {
	if glob, rest, ok := Unquote(line); ok {
		return glob, rest
	}
	if i := strings.IndexFunc(line, isBlank); i >= 0 {
		return line[:i], line[i:]
	}
	return line, ""
}

// Unquote decodes the C-style string at the start of s, and returns what follows it.
func Unquote(s string) (text, rest string, ok bool) {
	if rest, ok = strings.CutPrefix(s, `"`); !ok {
		return "", "", false
	}
	var b []byte
	for rest != "" {
		switch {
		case rest[0] == '"':
			return string(b), rest[1:], true
		case rest[0] != '\\':
			b, rest = append(b, rest[0]), rest[1:]
		default:
			c, _, tail, err := strconv.UnquoteChar(rest, '"')
			if err != nil || strings.IndexByte("xuU", rest[1]) >= 0 {
				return "", "", false
			}
			b, rest = append(b, byte(c)), tail
		}
	}
	return "", "", false
}

func parseAssignments(text string) (list []assignment, ok bool) {
	const nameBytes = "-._0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for field := range strings.FieldsFuncSeq(text, isBlank) {
		name, value, hasValue := strings.Cut(field, "=")
		switch {
		case field[0] == '-':
			name, value = name[1:], Unset
		case field[0] == '!':
			name, value = name[1:], Unspecified
		case !hasValue:
			value = Set
		}
		if name == "" || name[0] == '-' || strings.Trim(name, nameBytes) != "" {
			return nil, false
		}
		list = append(list, assignment{name, value})
	}
	return list, true
}

// Values holds a file's attributes by name.
type Values map[string]string

// Get returns the value of an attribute, or Set, Unset or Unspecified.
func (v Values) Get(name string) string {
	if value, ok := v[name]; ok {
		return value
	}
	return Unspecified
}

// Lookup returns the attributes of the file at path. The files come in falling
// order of precedence, and each must belong to a folder above path.
func Lookup(files []*Attributes, path string) Values {
	values := Values{}
	name := path[strings.LastIndexByte(path, '/')+1:]
	for _, file := range files {
		for _, line := range slices.Backward(file.lines) {
			if line.match(path[len(file.dir):], name, false) {
				values.fill(line.assignments, files)
			}
		}
	}
	return values
}

// fill applies the assignments that nothing of higher precedence has made.
// That also ends the recursion of a macro that refers to itself.
func (v Values) fill(assignments []assignment, files []*Attributes) {
	for _, a := range slices.Backward(assignments) {
		if _, done := v[a.name]; done {
			continue
		}
		if v[a.name] = a.value; a.value == Set {
			v.fill(macro(files, a.name), files)
		}
	}
}

func macro(files []*Attributes, name string) []assignment {
	for _, file := range files {
		if assignments, ok := file.macros[name]; ok {
			return assignments
		}
	}
	if name == "binary" {
		return []assignment{{"diff", Unset}, {"merge", Unset}, {"text", Unset}}
	}
	return nil
}
