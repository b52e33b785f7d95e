package parser

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// Stored notes hold this digest, so what it covers is frozen with format 1.
// It must not follow the vocabulary, which keeps growing.
const (
	criteriaTitles phrases = "objective|goal|acceptance|acceptance criteria"
	otherTitles    phrases = "scope|source|progress|evidence|next"
)

// criteria returns the digest of the objective and acceptance text, without
// its white space, comments, list markers and ticks.
func criteria(lines []line) string {
	sum := sha256.New()
	add := func(s string) {
		for _, box := range [...]string{"[ ]", "[x]", "[X]"} {
			s = strings.TrimPrefix(s, box)
		}
		for word := range strings.FieldsSeq(s) {
			sum.Write([]byte(word))
		}
	}
	level := 0     // of the heading that is being read
	labelEnd := -1 // where the next line of a labelled objective would start
	titled := false
	for i := range lines {
		l := &lines[i]
		if l.kind == headingLine {
			title := titleWords(l.s)
			isTitle := l.level == 1 && !titled && i+1 < len(lines) && lines[i+1].kind == headingLine
			titled = true
			if l.level <= level || otherTitles.has(title) {
				level = 0
			}
			if criteriaTitles.has(title) {
				if level == 0 && !isTitle {
					level = l.level
				}
				continue
			}
		}
		switch {
		case level > 0:
			add(l.s)
		case l.kind != codeLine && len(l.pairs) > 0 && criteriaTitles.has(l.pairs[0].words) && !l.taken:
			add(l.pairs[0].value.s)
			labelEnd = l.stop
		case l.start == labelEnd && l.kind == textLine && len(l.pairs) == 0:
			add(l.s)
			labelEnd = l.stop
		}
	}
	return "sha256:" + hex.EncodeToString(sum.Sum(nil))
}
