package parser

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// isAbsent reports whether a value says that there is nothing to record.
func isAbsent(s string) bool {
	w := words(s[:min(len(s), maxLabel)])
	return w == "" && len(s) < maxLabel || w == "none" || strings.HasPrefix(w, "none ") || absentWords.has(w) || strings.HasPrefix(w, "n a ")
}

// isPlaceholder reports whether a whole value is still to be filled in.
func isPlaceholder(s string) bool {
	s = strings.Trim(s, "`*\"' .")
	if len(s) < 3 || len(s) > 2*maxLabel {
		return false
	}
	inner := s[1 : len(s)-1]
	switch s[:1] + s[len(s)-1:] {
	case "<>":
		return !strings.ContainsAny(inner, "<>@") && !strings.Contains(inner, "://")
	case "[]":
		return !strings.ContainsAny(inner, "[]") && len(inner) > 1
	case "{}":
		return !strings.ContainsAny(inner, `":`)
	}
	return phrases("todo|tbd|fixme|xxx|replace me|replaceme|changeme|change me|fill me in|fill in|placeholder").has(words(s))
}

func isHex(s string) bool {
	return s != "" && strings.Trim(s, "0123456789abcdefABCDEF") == ""
}

// isCommit reports whether s can abbreviate a commit.
func isCommit(s string) bool { return len(s) >= 7 && len(s) <= 64 && isHex(s) }

// punctuation separates a commit or a branch from the text around it.
const punctuation = " \t\n`*\"'“”‘’()[]（）,，;；:：、。!?=@|<>"

// findCommit returns the first commit in f. Among words, one must have both
// digits and letters, so that run numbers and "defaced" are not taken.
func findCommit(f frag) (frag, bool) {
	first := true
	for token := range f.tokens(punctuation) {
		token = token.trimRight(".…")
		quoted := token.at > f.at && f.s[token.at-f.at-1] == '`'
		mixed := strings.ContainsFunc(token.s, unicode.IsDigit) && strings.ContainsFunc(token.s, unicode.IsLetter)
		if isCommit(token.s) && (first || quoted || mixed) {
			return token, true
		}
		first = false
	}
	return frag{}, false
}

// isDigest reports whether s is one of the prefixes and 8 to 64 hex digits.
func isDigest(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if digits, ok := strings.CutPrefix(s, prefix); ok && len(digits) >= 8 && len(digits) <= 64 && isHex(digits) {
			return true
		}
	}
	return false
}

// isRefName approximates git's rules for the name of a branch.
func isRefName(s string) bool {
	return s != "" && !strings.ContainsAny(s, " \t\n~^:?*[\\") && !strings.Contains(s, "..") &&
		!strings.HasPrefix(s, "-") && !strings.HasPrefix(s, "/") && !strings.HasSuffix(s, "/")
}

func isTime(s string) bool {
	s = strings.TrimSuffix(strings.Replace(s, " ", "T", 1), " UTC")
	for _, clock := range [...]string{"T15:04:05", "T15:04", ""} {
		for _, zone := range [...]string{"Z07:00", "", "Z0700", " Z07:00", " Z0700"} {
			if _, err := time.Parse(time.DateOnly+clock+zone, s); err == nil {
				return true
			}
		}
	}
	return false
}

const wantTime = "a time such as 2026-03-04T10:04:00Z"

// readBudget reads "2 of 3" or "2/3".
func (r *reader) readBudget(f frag) bool {
	w := strings.Fields(words(strings.Replace(f.s, "/", " of ", 1)))
	if len(w) < 3 || w[1] != "of" {
		return false
	}
	used, err1 := strconv.Atoi(w[0])
	limit, err2 := strconv.Atoi(w[2])
	if err1 != nil || err2 != nil || limit == 0 {
		return false
	}
	if r.doc.Attempts.Limit == 0 {
		r.doc.Attempts = Budget{r.value(f), used, limit}
	}
	return true
}

// quote shows a value in a message. A long one is left out rather than cut,
// because half a secret can no longer be recognised and masked.
func quote(s string) string {
	if len(s) > maxLabel {
		return "a long text"
	}
	return "`" + strings.Trim(strings.Join(strings.Fields(s), " "), "`") + "`"
}
