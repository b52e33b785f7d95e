package parser

import (
	"slices"
	"strings"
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

// glossOf returns the terms of f. Some take their sense from their neighbours.
func glossOf(f frag) gloss {
	var g gloss
	for struck, ok := struckIn(f); ok; struck, ok = struckIn(f) {
		g, f = append(g.with(f.before(struck)), term{struck, formerWord}), f.after(struck)
	}
	g = g.with(f)
	for i, t := range g {
		if t.sense == localWord && !pairsRemote.in(g[i:min(len(g), i+3)].String()) {
			g[i].sense = fillerWord
		}
	}
	g = slices.DeleteFunc(g, func(t term) bool { return t.sense == fillerWord })

	for i := range g {
		if isPresent(g, i) {
			g[i].sense = nowWord
		}
	}
	return g
}

// firstName returns the first term that may name a branch.
func (g gloss) firstName() (term, bool) {
	if i := slices.IndexFunc(g, func(t term) bool { return branchOf(t) != "" }); i >= 0 {
		return g[i], true
	}
	return term{}, false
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

// with adds the terms of f, each by itself.
func (g gloss) with(f frag) gloss {
	rest := f
	for c := range f.codes() {
		between := rest.before(c.outer)
		if rest.at > f.at && strings.Trim(between.s, " ") == "\n" { // no sentence has two spans side by side
			g = append(g, term{between, stopMark})
		}
		g = g.withProse(between).withCode(c.frag)
		rest = rest.after(c.outer)
	}
	return g.withProse(rest)
}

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
