package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// withProse adds the terms of text that has no code spans.
func (g gloss) withProse(f frag) gloss {
	for rest := f.trimLeft(unglossed); rest.s != ""; rest = rest.trimLeft(unglossed) {
		c, size := utf8.DecodeRuneInString(rest.s)
		if (unicode.IsUpper(c) || isUnspaced(c)) && endsLine(f.before(rest).s) {
			g = append(g, term{rest.to(0), stopMark})
		}
		var t term
		switch {
		case strings.HasPrefix(rest.s, "]("): // a link's target
			t = term{rest.to(min(len(rest.token(")").s)+1, len(rest.s))), fillerWord}
		case strings.HasPrefix(rest.s, "https://") || strings.HasPrefix(rest.s, "http://"):
			t = term{rest.token(" \n)）,，"), otherWord}
		case c == '-' && f.before(rest).s == "" && len(rest.s) > 1 && rest.s[1] >= 'A': // "`main`-HEAD"
			t = term{rest.to(1), fillerWord}
		case !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '#':
			t = leadingMark(rest, size)
		case isUnspaced(c):
			midWord := rest.at > f.at && len(g) > 0 && g[len(g)-1].sense == otherWord && g[len(g)-1].end() == rest.at
			if t = leadingUnspaced(rest, midWord); midWord && t.sense == otherWord {
				g[len(g)-1].frag = f.slice(g[len(g)-1].at-f.at, t.end()-f.at)
				rest = rest.after(t.frag)
				continue
			}
		default:
			t = leadingWords(rest, f.before(rest).s, len(g) > 0 && isLink.in(g[len(g)-1:].String()))
		}
		g, rest = append(g, t), rest.after(t.frag)
	}
	return g
}

// unglossed are spaces, emphasis and quotes.
const unglossed = " \t\n*_`\"“”「」~>"

// endsLine reports whether text ends in a line break that no sentence runs across.
func endsLine(text string) bool {
	line := strings.TrimRight(text, unglossed)
	last, _ := utf8.DecodeLastRuneInString(line)
	return strings.Contains(text[len(line):], "\n") && !unicode.IsLetter(last) && !strings.ContainsRune(",，、:：=@(（", last)
}

func leadingMark(f frag, size int) term {
	mark := f.to(size)
	if strings.HasPrefix(f.s, "'s ") {
		return term{f.to(len("'s")), fillerWord}
	}
	for _, arrow := range [...]string{"->", "<-", "=>", "→", "←", ".."} {
		if strings.HasPrefix(f.s, arrow) {
			return term{f.to(len(arrow)), arrowMark}
		}
	}
	for _, m := range [...]struct {
		marks string
		sense sense
	}{
		{":：", colonMark}, {"=", equalMark}, {"@", linkWord}, {",，、", commaMark}, {"(（", openMark}, {")）", closeMark},
		{"&+", andWord}, {"—–-", dashMark}, {".。!?", stopMark}, {";；·•・|｜/", barMark},
	} {
		if strings.Contains(m.marks, mark.s) {
			return term{mark, m.sense}
		}
	}
	return term{mark, fillerWord}
}

// leadingUnspaced reads a word of a script that has no spaces, or else one
// letter. Inside an unknown word, one letter alone is taken for part of it.
func leadingUnspaced(f frag, midWord bool) term {
	_, size := utf8.DecodeRuneInString(f.s)
	if n, sense := glossary.leading(f.s); n > size || n > 0 && !midWord {
		return term{f.to(n), sense}
	}
	return term{f.to(size), otherWord}
}

// leadingWords reads the commit, name, word or phrase that f begins with.
// After a link such as "is", a commit may be all digits.
func leadingWords(f frag, before string, linked bool) term {
	first := leadingWord(f)
	if id := first.to(len(strings.TrimSuffix(first.s, "-dirty"))); isCommit(id.s) && standsAlone(before, id.s, linked && isNumber(id.s)) {
		return term{id, commitID}
	}
	name := senseOfName(first.s, bareName)
	switch {
	case first.s == "HEAD" && strings.IndexAny(f.after(first).s, "~^") == 0:
		return term{first, formerWord}
	case first.s == "HEAD":
		return term{first, headWord}
	case trunks.has(first.s) && strings.HasSuffix(before, "the ") && isUnknownWord(f.after(first)): // "the dev machine"
		return term{first, otherWord}
	case name == branchName || name == remoteName:
		return term{first, name}
	case trunks.has(strings.TrimSuffix(first.s, "'s")):
		return term{first.token("'"), branchName}
	case first.s[0] >= '0' && first.s[0] <= '9' && words(strings.Trim(first.s, "0123456789-./")) == "":
		return term{first, number}
	}

	t, phrase := term{first, otherWord}, words(first.s)
	if stem := first.token("'’").s; stem != first.s && isGlossed(stem) { // "we're" is not "were"
		phrase = words(stem)
	}
	if strings.ContainsAny(first.s, "-_/") {
		if !isStatus(first.s, before) {
			t.sense = name
		}
		// "pre-handoff" and "Feature-Head" are two words; "retry-upload" is a name.
		if piece := first.token("-/"); piece.s != first.s && isGlossed(piece.s) && isGlossed(first.after(piece).s) {
			sense, _ := glossary.exact(words(piece.s))
			t = term{first.to(len(piece.s) + 1), sense}
		}
	}
	for last, n := first, glossary.longestFrom(phrase); ; n-- {
		if sense, ok := glossary.exact(phrase); ok {
			t = term{f.to(last.end() - f.at), sense}
		}
		if last = leadingWord(f.after(last).trimLeft(space)); n <= 1 || last.s == "" {
			return t
		}
		phrase += " " + words(last.s)
	}
}

func isGlossed(word string) bool {
	_, ok := glossary.exact(words(word))
	return ok
}

// isStatus reports whether a word is a value such as "WIP-BLOCKED": in capitals, and right after a label.
func isStatus(word, before string) bool {
	return strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") == "" && strings.HasSuffix(strings.TrimRight(before, "* "), ":")
}

// isUnknownWord reports whether f goes on with a word that the glossary lacks.
func isUnknownWord(f frag) bool {
	word := leadingWord(f.trimLeft(space))
	return word.s != "" && !isCommit(word.s) && !isGlossed(word.s)
}

// leadingWord returns the word or name that f begins with, in a script that has spaces.
func leadingWord(f frag) frag {
	end := strings.IndexFunc(f.s, func(c rune) bool {
		if c < utf8.RuneSelf {
			return !isNameByte(byte(c)) && c != '\''
		}
		return isUnspaced(c) || !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) && c != '’'
	})
	if end >= 0 {
		f = f.to(end)
	}
	return withoutUpstream(f).trimRight("._-/'’")
}
