package parser

import (
	"iter"
	"strings"
	"time"
)

// punctuation separates a commit or a branch from the text around it.
const punctuation = " \t\n`*\"'“”‘’()[]（）,，;；:：、。!?=@|<>—–·→←"

// isCommit reports whether s can abbreviate a commit.
func isCommit(s string) bool { return len(s) >= 7 && len(s) <= 64 && isHex(s) }

// sameCommit reports whether one of two IDs abbreviates the other.
func sameCommit(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

// findCommit returns the first commit in f.
func findCommit(f frag) (frag, bool) {
	for commit := range f.commits() {
		return commit, true
	}
	return frag{}, false
}

// commits yields what may be commits in f. Unless it is first or quoted, one
// must have both digits and letters, so that run numbers and "defaced" are not taken.
func (f frag) commits() iter.Seq[frag] {
	return func(yield func(frag) bool) {
		first := true
		for i := 0; i < len(f.s); i++ {
			start := i
			for i < len(f.s) && isNameByte(f.s[i]) {
				i++
			}
			if i == start {
				continue
			}
			token := f.slice(start, i).trimRight(".")
			token.s = strings.TrimSuffix(token.s, "-dirty")
			if isCommit(token.s) && standsAlone(f.s[:start], token.s, first) && !yield(token) {
				return
			}
			first = false
		}
	}
}

// isNameByte reports whether c continues a branch, a path, a UUID or a range.
func isNameByte(c byte) bool {
	return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c == '-' || c == '_' || c == '/' || c == '.' || c == '#'
}

func standsAlone(before, digits string, first bool) bool {
	for _, prefix := range [...]string{"sha256:", "tree:", "inputs:", "blob:"} {
		if strings.HasSuffix(before, prefix) {
			return false
		}
	}
	if isNumber(digits) {
		// A run or a date has the wrong length for a commit, or reads as a date.
		if len(digits) == 8 && isDated(digits) || len(digits) > 12 && len(digits) < 40 {
			return false
		}
	} else if strings.ContainsAny(digits, "0123456789") {
		return true
	}
	return first || strings.HasSuffix(before, "`") || strings.HasSuffix(before, "HEAD ") || strings.HasSuffix(before, "@ ") ||
		strings.HasSuffix(before, "(at ") || strings.HasSuffix(before, "commit ")
}

// commitIn returns the commit that a HEAD field gives, unless the words
// around it give it another role.
func (r *reader) commitIn(value frag) (frag, bool) {
	if struck, ok := struckIn(value); ok && struck.at == value.at {
		value = value.after(struck)
	}
	commit, ok := findCommit(value)
	if short := value.bare(); !ok && r.doc.Managed && len(short.s) >= 4 && len(short.s) < 7 && isHex(short.s) {
		return short, true
	}
	if !ok {
		return frag{}, false
	}
	before, after := value.before(commit), value.after(commit).trimLeft("`* ")
	if !r.doc.Managed && (strings.HasPrefix(after.s, "→") || strings.HasPrefix(after.s, "->")) {
		_, isRange := findCommit(after.to(min(len(after.s), 50)))
		return commit, !isRange
	}
	if remark := words(after.token(")").s); !r.doc.Managed && strings.HasPrefix(after.s, "(") && strings.Count(remark, " ") < 4 && namesStart.says(remark) {
		return frag{}, false
	}
	if strings.HasSuffix(strings.TrimRight(before.s, "`"), "(") && (before.s[0] == '"' || before.s[0] == '`' || strings.Contains(before.token(" ").s, ":")) {
		return commit, true // it follows its subject
	}
	if quoted := before.trimRight("`* "); len(quoted.s) > 1 && quoted.s[0] == '"' && strings.HasSuffix(quoted.s, `"`) {
		return commit, true
	}
	w := words(before.prose())
	return commit, strings.Count(w, " ") < 4 && !otherTimes.in(w) && !isAbsent(w+" x") && !givesRole.says(strings.TrimRight(before.s, "`"))
}

// subjectOf returns the words that follow a commit, less the marks around them.
func subjectOf(value, commit frag, managed bool) frag {
	if isCommit(oldValue(value.after(commit))) {
		return frag{}
	}
	for c := range value.codes() {
		if c.at <= commit.at && commit.end() < c.end() {
			return c.after(commit).trim(" —–-:")
		}
	}
	rest := value.after(commit).trimLeft("`").trimRight(" ")
	if !managed {
		if strings.HasPrefix(rest.s, "](") {
			rest = rest.after(rest.token(")")).trimLeft(")")
		}
		rest = rest.trimLeft("* —–-:")
		for _, marks := range [...]string{"()", `""`, "``"} {
			if inner := rest.trimLeft(marks[:1]); inner.at == rest.at+1 {
				if i := strings.LastIndex(inner.s, marks[1:]); i >= 0 {
					rest = inner.to(i)
				}
			}
		}
	}
	return rest.trimLeft(" ")
}

// textIn returns the value of words that are written in a syntax.
func (r *reader) textIn(syntax Syntax, f frag) Value {
	v := r.value(f)
	if syntax != Verbatim {
		v.Text = unescape(v.Text)
	}
	return v
}

// isDated reports whether a name begins with a date, as "20260304a" does.
func isDated(name string) bool {
	const layout = "20060102"
	_, err := time.Parse(layout, name[:min(len(name), len(layout))])
	return err == nil
}

// isMistyped reports whether a value that is no commit was meant to be one.
func isMistyped(s string) bool {
	stray := 0
	for i := range len(s) {
		if c := s[i]; c == '-' || c == '_' || c == '.' || c == '/' || !isNameByte(c) {
			return false
		} else if !isHex(s[i : i+1]) {
			stray++
		}
	}
	return len(s) >= 4 && stray <= 3 && !isNumber(s) && strings.ContainsAny(s, "0123456789")
}
