package parser

import (
	"regexp"
	"strings"
	"sync"
)

// A pattern is a regular expression over the String of a gloss.
type pattern func() *regexp.Regexp

// newPattern reads an expression that is written in the words of senseNames.
// Spaces in it mean nothing.
func newPattern(expr string) pattern {
	return sync.OnceValue(func() *regexp.Regexp {
		var b strings.Builder
		for rest := (frag{s: strings.ReplaceAll(expr, "(", "(?:")}); rest.s != ""; {
			name := rest.token(" ()[]|?*+^$.:{},0123456789")
			if senses, ok := senseNames[name.s]; ok {
				b.WriteString("[" + string(senses) + "]")
			} else if name.s != "" {
				panic("no sense is called " + name.s)
			} else {
				name = rest.to(1)
				b.WriteString(strings.TrimSpace(name.s))
			}
			rest = rest.after(name)
		}
		return regexp.MustCompile(b.String())
	})
}

func (p pattern) in(senses string) bool { return p().MatchString(senses) }

const maxContext = 160 // bytes of a label or a remark that are read

// says reports whether a label or a remark has the pattern in it.
func (p pattern) says(text string) bool {
	return text != "" && p.in(glossOf(frag{s: text[:min(len(text), maxContext)]}).String())
}
