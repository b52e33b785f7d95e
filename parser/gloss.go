package parser

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A term is a word, a phrase, a name or a mark of punctuation.
type term struct {
	frag
	sense sense
}

// A gloss is a text reduced to what it says of a checkout.
type gloss []term

// String returns the senses, a byte for each term.
func (g gloss) String() string {
	senses := make([]byte, len(g))
	for i, t := range g {
		senses[i] = byte(t.sense)
	}
	return string(senses)
}

// A pattern is a regular expression over the String of a gloss.
type pattern func() *regexp.Regexp

// newPattern reads an expression whose letters are the keys of senseNames.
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

// says reports whether text has the pattern in it.
func (p pattern) says(text string) bool { return p.in(glossOf(frag{s: text}).String()) }

func glossOf(f frag) gloss {
	if struck, ok := struckIn(f); ok {
		return append(append(glossOf(f.before(struck)), term{struck, formerWord}), glossOf(f.after(struck))...)
	}
	var g gloss
	rest := f
	for c := range f.codes() {
		g = g.withProse(rest.before(c.outer)).withCode(c.frag)
		rest = rest.after(c.outer)
	}
	g = g.withProse(rest)
	for i, t := range g {
		if t.sense == localWord && !pairsRemote.in(g[i:min(len(g), i+3)].String()) {
			g[i].sense = fillerWord
		}
	}
	g = slices.DeleteFunc(g, func(t term) bool { return t.sense == fillerWord })

	for i, t := range g {
		if isPresent(g, i) {
			g[i] = term{t.frag, nowWord}
		}
	}
	return g
}

// struckIn returns the first text that is struck out, with its tildes.
func struckIn(f frag) (frag, bool) {
	const tildes = "~~"
	before, rest, _ := strings.Cut(f.s, tildes)
	inner, _, ok := strings.Cut(rest, tildes)
	if !ok {
		return frag{}, false
	}
	return f.from(len(before)).to(len(inner) + 2*len(tildes)), true
}

// isPresent reports whether the term at i tells the moment of the note by its
// neighbours. A note cannot name its own commit, so "before this handoff" does.
func isPresent(g gloss, i int) bool {
	letter, _ := utf8.DecodeRuneInString(g[i].s)
	switch {
	case g[i].sense == noteWord:
		return datesByNote.in(g[max(0, i-1):min(len(g), i+2)].String())
	case g[i].sense != beforeWord:
		return false
	case isUnspaced(letter): // it follows its noun
		return i > 0 && g[i-1].sense == nowWord
	}
	return theNote.in(g[i+1 : min(len(g), i+3)].String())
}

var (
	pairsRemote = newPattern(`local (and|stop|level) remote`)
	isLink      = newPattern(`is`)
	theNote     = newPattern(`^(word? (now|note|commit) | dated)`)
	datesByNote = newPattern(`(now|at|asof|head|commit) note | ^ note (now|asof)`)
)

// withCode adds the terms of a code span.
func (g gloss) withCode(c frag) gloss {
	first := c.token(" ")
	commit, hasCommit := findCommit(c)
	switch {
	case hasCommit && commit.at == c.at && !strings.ContainsAny(c.s, "=@"): // the rest is its subject
		return append(g, term{commit, commitID})
	case first.s == "git" || strings.Contains(c.s, "&& git "):
		return g.withCommand(c)
	case first.s == "##" && (strings.Contains(c.s, "...") || trunks.has(strings.TrimPrefix(c.s, "## "))): // as "git status -sb" prints the branch
		return append(g, term{first, branchWord}).withCode(c.after(first).trimLeft(" ").token(" "))
	case hasCommit && strings.ContainsAny(c.s, "=@") || strings.HasPrefix(c.s, "HEAD"):
		return g.withProse(c)
	}
	name := withoutUpstream(c)
	return append(g, term{name, senseOfName(name.s, quotedName)})
}

// withCommand adds what a git command says: that it shows HEAD, or goes to a branch.
func (g gloss) withCommand(c frag) gloss {
	if headQueries.has(words(c.s)) {
		return append(g, term{c, headWord})
	}
	if c.s == "git branch --show-current" {
		return append(g, term{c, branchWord})
	}
	for _, verb := range [...]string{"git checkout ", "git switch "} {
		if i := strings.Index(c.s, verb); i >= 0 {
			name := c.from(i + len(verb)).token(" ;")
			return append(g, term{c.to(i + len(verb)), switchWord}, term{name, senseOfName(name.s, quotedName)})
		}
	}
	return append(g, term{c, otherWord})
}

// senseOfName tells what a name is. One that may be any branch has the sense given.
func senseOfName(name string, unsure sense) sense {
	switch {
	case strings.HasPrefix(name, "origin/") || name == "origin":
		return remoteName
	case trunks.has(strings.ToLower(name)) || hasBranchPrefix(name):
		return branchName
	case looksLikeBranch(name, true) && !strings.ContainsAny(name, "()=@#'\"") && name[0] != '.' && !isConstant(name):
		return unsure
	}
	return otherWord
}

func isConstant(name string) bool {
	return strings.Contains(name, "_") && name == strings.ToUpper(name)
}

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
			inWord := rest.at > f.at && len(g) > 0 && g[len(g)-1].sense == otherWord && g[len(g)-1].end() == rest.at
			if t = leadingUnspaced(rest, inWord); inWord && t.sense == otherWord {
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
		{"&+", andWord}, {"—–-", dashMark}, {".。;；!?·•|｜/", stopMark},
	} {
		if strings.Contains(m.marks, mark.s) {
			return term{mark, m.sense}
		}
	}
	return term{mark, fillerWord}
}

// leadingUnspaced reads a word of a script that has no spaces, or else one
// letter. Inside an unknown word, one letter alone is taken for part of it.
func leadingUnspaced(f frag, inWord bool) term {
	_, size := utf8.DecodeRuneInString(f.s)
	if n, sense := glossary.leading(f.s); n > size || n > 0 && !inWord {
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
	switch name := senseOfName(first.s, bareName); {
	case first.s == "HEAD" && strings.IndexAny(f.after(first).s, "~^") == 0:
		return term{first, formerWord}
	case first.s == "HEAD":
		return term{first, headWord}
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
		t.sense = senseOfName(first.s, bareName)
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
