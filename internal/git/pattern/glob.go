// Package pattern matches paths against git's ignore and attribute files.
package pattern

import "strings"

// Glob reports whether a slash-separated path matches a pattern in git's
// dialect, in which only ** crosses a slash. With fold, ASCII case is ignored.
// It takes time proportional to the product of the two lengths at worst.
func Glob(pattern, path string, fold bool) bool {
	// On a mismatch the latest * takes one more byte. If it cannot, the latest
	// **/ takes one more folder. Earlier stars never need to be retried.
	type retry struct{ p, t int }
	star, stars := retry{p: -1}, retry{p: -1}
	for p, t := 0, 0; p < len(pattern) || t < len(path); {
		if p < len(pattern) && pattern[p] == '*' {
			rest := strings.TrimLeft(pattern[p:], "*")
			end := len(pattern) - len(rest)
			whole := end-p > 1 && (p == 0 || pattern[p-1] == '/')
			switch {
			case whole && rest == "":
				return true
			case whole && rest[0] == '/':
				p = end + 1
				star, stars = retry{p: -1}, retry{p, t}
			case whole && strings.HasPrefix(rest, `\/`): // as **/, but at least one folder
				p = end
				star, stars = retry{p, t}, retry{p - 1, t}
			default:
				p = end
				star = retry{p, t}
			}
			continue
		}
		if p < len(pattern) && t < len(path) {
			if n := matchByte(pattern[p:], path[t], fold); n > 0 {
				p, t = p+n, t+1
				continue
			}
		}
		if star.p >= 0 && star.t < len(path) && path[star.t] != '/' {
			star.t++
			p, t = star.p, star.t
			continue
		}
		slash := strings.IndexByte(path[stars.t:], '/')
		if stars.p < 0 || slash < 0 {
			return false
		}
		stars.t += slash + 1
		p, t, star.p = stars.p, stars.t, -1
	}
	return true
}

// matchByte returns the length of pattern's first element if that matches c, else 0.
func matchByte(pattern string, c byte, fold bool) int {
	first := pattern[0]
	if fold {
		c, first = lower(c), lower(first)
	}
	switch {
	case first == '\\':
		if len(pattern) > 1 && pattern[1] == c {
			return 2
		}
	case first == '[':
		if c != '/' {
			return matchSet(pattern, c, fold)
		}
	case first == c, first == '?' && c != '/':
		return 1
	}
	return 0
}

// matchSet is matchByte for a bracket expression. A malformed one matches nothing.
func matchSet(pattern string, c byte, fold bool) int {
	i, found := 1, false
	negated := i < len(pattern) && (pattern[i] == '!' || pattern[i] == '^')
	if negated {
		i++
	}
	var low byte // the previous member, if it can start a range
	for start := i; i < len(pattern); i++ {
		member := pattern[i]
		switch {
		case member == ']' && i > start:
			if found == negated {
				return 0
			}
			return i + 1
		case member == '\\' && i+1 < len(pattern):
			i++
			member = pattern[i]
		case member == '-' && low != 0 && i+1 < len(pattern) && pattern[i+1] != ']':
			if i++; pattern[i] == '\\' && i+1 < len(pattern) {
				i++
			}
			high := pattern[i]
			found = found || low <= c && c <= high || fold && low <= upper(c) && upper(c) <= high
			low = 0
			continue
		case strings.HasPrefix(pattern[i:], "[:"):
			inner, _, _ := strings.Cut(pattern[i+2:], "]")
			if name, ok := strings.CutSuffix(inner, ":"); ok {
				in, known := inClass(name, c, fold)
				if !known {
					return 0
				}
				found, low, i = found || in, 0, i+2+len(inner)
				continue
			}
		}
		found, low = found || member == c, member
	}
	return 0
}

func inClass(name string, c byte, fold bool) (in, known bool) {
	digit, letter, graphic := '0' <= c && c <= '9', lower(c) != upper(c), '!' <= c && c <= '~'
	switch name {
	case "alnum":
		return letter || digit, true
	case "alpha":
		return letter, true
	case "blank":
		return c == ' ' || c == '\t', true
	case "cntrl":
		return c < ' ' || c == 0x7f, true
	case "digit":
		return digit, true
	case "graph":
		return graphic, true
	case "lower":
		return letter && c == lower(c), true
	case "print":
		return graphic || c == ' ', true
	case "punct":
		return graphic && !letter && !digit, true
	case "space":
		return c == ' ' || c == '\t' || c == '\n' || c == '\r', true
	case "upper":
		return letter && (fold || c == upper(c)), true
	case "xdigit":
		return digit || 'a' <= lower(c) && lower(c) <= 'f', true
	}
	return false, false
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func upper(c byte) byte {
	if 'a' <= c && c <= 'z' {
		return c - 'a' + 'A'
	}
	return c
}

// Fold returns s with its ASCII letters in lower case, which is all the
// folding that git does.
func Fold(s string) string {
	b := []byte(s)
	for i, c := range b {
		b[i] = lower(c)
	}
	return string(b)
}
