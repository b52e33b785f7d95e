package parser

import (
	"strconv"
	"strings"
	"time"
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
	if w := words(inner); strings.ContainsAny(s[:1], "<[") && (isAbsent(inner) || bracketedValues.has(w) || trunks.has(w) || strings.HasPrefix(w, "this ")) {
		return false
	}
	switch s[:1] + s[len(s)-1:] {
	case "<>":
		return !strings.ContainsAny(inner, "<>@") && !strings.Contains(inner, "://")
	case "[]":
		return !strings.ContainsAny(inner, "[]") && len(inner) > 1
	case "{}":
		return !strings.ContainsAny(inner, `":`)
	}
	return placeholderWords.has(words(s))
}

func isHex(s string) bool {
	for i := range len(s) {
		if c := s[i]; (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'f') {
			return false
		}
	}
	return s != ""
}

func isNumber(s string) bool { return s != "" && strings.TrimLeft(s, "0123456789") == "" }

// isDigest reports whether s is one of the prefixes and 8 to 64 hex digits.
func isDigest(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if digits, ok := strings.CutPrefix(s, prefix); ok && len(digits) >= 8 && len(digits) <= 64 && isHex(digits) {
			return true
		}
	}
	return false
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
