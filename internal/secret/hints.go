package secret

import (
	"slices"
	"strings"
)

// A hint is a quick test that a line, in lower case, must pass. It has one of its fields.
type hint struct {
	keywords []string
	test     func(lower string) bool
}

func holds(keywords ...string) hint { return hint{keywords: keywords} }

// passes tests part or all of the text that seen was made from.
func (h hint) passes(lower string, seen *pairs) bool {
	if h.test != nil {
		return h.test(lower)
	}
	return slices.ContainsFunc(h.keywords, func(word string) bool { return seen.mayHold(word) && strings.Contains(lower, word) })
}

// pairs is the set of adjacent bytes in a text, with some collisions. It rules
// out most keywords, each of which would cost a pass over the note at every keystroke.
type pairs [128]uint64

func pairsOf(text string) (p pairs) {
	for i := 1; i < len(text); i++ {
		p[text[i-1]&127] |= 1 << (text[i] & 63)
	}
	return p
}

func (p *pairs) mayHold(word string) bool {
	for i := 1; i < len(word); i++ {
		if p[word[i-1]&127]&(1<<(word[i]&63)) == 0 {
			return false
		}
	}
	return true
}

func holdsFlag(lower string) bool {
	for word := range strings.SplitSeq(lower, " ") {
		if strings.Contains(word, "-") && endsLikeCredential(word) {
			return true
		}
	}
	return false
}

func holdsAssignment(lower string) bool {
	for i := range len(lower) {
		if (lower[i] == ':' || lower[i] == '=') && endsLikeCredential(strings.TrimRight(lower[:i], " \t\"'`*\\")) {
			return true
		}
	}
	return false
}

// endsLikeCredential is true of all that credentialWord matches, and cheaper.
func endsLikeCredential(lower string) bool {
	return slices.ContainsFunc([]string{"pass", "password", "passwd", "passphrase", "pwd", "secret", "token", "key"},
		func(word string) bool { return strings.HasSuffix(lower, word) })
}
