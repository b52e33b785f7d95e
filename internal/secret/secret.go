// Package secret finds credentials in notes and command lines.
//
// It is best effort: it knows the common token formats and the places where a
// password usually stands, and prefers a miss to a false alarm in prose.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Redacted stands in for a secret.
const Redacted = "REDACTED"

// A Match locates one secret.
type Match struct {
	Start, End int    // bytes of the secret alone, without enclosing quotes
	Kind       string // a noun phrase, such as "a GitHub token"
}

// Find returns the secrets in text, in order and disjoint. It takes linear
// time, and finds nothing in the output of [Mask].
func Find(text string) []Match {
	lower := lowerASCII(text)
	found, seen := privateKeys(text), pairsOf(lower)
	for _, r := range rules() {
		found = r.find(found, text, lower, &seen)
	}
	// The sort is stable so that the earlier, more specific rule names the kind.
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var merged []Match
	for _, m := range found {
		if n := len(merged); n > 0 && m.Start <= merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, m.End)
		} else {
			merged = append(merged, m)
		}
	}
	return merged
}

// Mask replaces each secret in text with [Redacted].
func Mask(text string) string {
	found := Find(text)
	if len(found) == 0 {
		return text
	}
	var b strings.Builder
	end := 0
	for _, m := range found {
		b.WriteString(text[end:m.Start])
		b.WriteString(Redacted)
		end = m.End
	}
	b.WriteString(text[end:])
	return b.String()
}

// find appends the rule's matches. The pattern sees only lines that pass the
// hint, so most text compiles no regular expression at all.
func (r rule) find(found []Match, text, lower string, seen *pairs) []Match {
	if !r.hint.passes(lower, seen) {
		return found
	}
	end := 0
	for line := range strings.Lines(text) {
		start := end
		end += len(line)
		if !r.hint.passes(lower[start:end], seen) {
			continue
		}
		line = strings.TrimRight(line, "\r\n")
		for _, groups := range r.pattern().FindAllStringSubmatchIndex(line, -1) {
			from, to := firstGroup(groups)
			c := candidate{line: line, lead: line[groups[0]:from], value: line[from:to], rest: line[to:]}
			if !isPlaceholder(c.value) && (r.accept == nil || r.accept(c)) {
				found = append(found, Match{start + from, start + to, r.kind})
			}
		}
	}
	return found
}

// firstGroup returns the first group that took part in a match.
func firstGroup(groups []int) (start, end int) {
	for i := 2; i < len(groups); i += 2 {
		if groups[i] >= 0 {
			return groups[i], groups[i+1]
		}
	}
	return groups[0], groups[1]
}

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(text, w) })
}

// lowerASCII keeps byte offsets, which strings.ToLower does not.
func lowerASCII(text string) string {
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}
