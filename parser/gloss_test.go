package parser

import (
	"strings"
	"testing"
)

// A phrase that words would spell otherwise, or that has two senses, would silently do nothing.
func TestGlossary(t *testing.T) {
	senses := map[string]sense{}
	for _, row := range glossary.rows {
		for phrase := range strings.SplitSeq(string(row.phrases), "|") {
			if words(phrase) != phrase {
				t.Errorf("%q is never looked up; write %q", phrase, words(phrase))
			}
			if first, ok := senses[phrase]; ok {
				t.Errorf("%q has the senses %c and %c", phrase, first, row.meaning)
			}
			senses[phrase] = row.meaning
		}
	}
}
