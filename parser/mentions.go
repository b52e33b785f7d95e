package parser

import (
	"slices"
	"strings"
)

const (
	maxProse    = 4 << 10   // longer lines are data, and are not searched for sentences
	maxGlossed  = 256 << 10 // bytes of a note that are searched for them
	maxMentions = 2000      // commits and names that are judged
	maxContext  = 160       // bytes read around a word

	md5Digits = 32

	termsBefore, termsAfter = 24, 16 // a mention
)

// A mention is a commit or a name in a sentence.
type mention struct {
	line         int
	place        place
	paragraphEnd int    // an offset
	terms        gloss  // those around it
	senses       string // theirs, with the focus in place of its own
	at           int    // its index in both
	aside        bool   // the paragraph's label gives it to something else, as "Production:" does
}

func (m mention) term() term { return m.terms[m.at] }

// readMentions looks in sentences for HEAD and the branch, unless labels give them.
func (r *reader) readMentions() {
	lacks := func(kind fieldKind) bool {
		return !slices.ContainsFunc(r.candidates, func(c candidate) bool {
			return c.kind == kind && c.rank >= likely && c.place != elsewhere && c.of.Text == ""
		})
	}
	wantsHead, wantsBranch := lacks(headField), lacks(branchField)
	for i, bytes, judged := 0, 0, 0; i < len(r.lines) && (wantsHead || wantsBranch) && bytes < maxGlossed; {
		first, end := i, r.paragraphEnd(i)
		text := r.joined(first, end)
		if i = end; !r.tellsState(&r.lines[first]) || len(text.s) > maxProse {
			continue
		}
		bytes += len(text.s)
		g := r.glossParagraph(first, text)
		senses := g.String()
		aside := vetoInLabel.in(senses)
		for at, t := range g {
			isHead := wantsHead && t.sense == commitID && len(t.s) != md5Digits
			if !isHead && (!wantsBranch || !mayBeBranch(senses, at)) {
				continue
			}
			if judged++; judged > maxMentions {
				return
			}
			from, to := max(0, at-termsBefore), min(len(g), at+1+termsAfter)
			m := mention{line: first, paragraphEnd: text.end(), terms: g[from:to], senses: senses[from:at] + string(focus) + senses[at+1:to], at: at - from, aside: aside}
			for m.line+1 < end && r.lines[m.line+1].at <= t.at {
				m.line++
			}
			m.place = placeOfSentence(r.lines[m.line].scope)
			if isHead {
				r.readHeadMention(m)
			} else {
				r.readBranchMention(m)
			}
		}
	}
}

// tellsState reports whether a line may describe the checkout as it is.
func (r *reader) tellsState(l *line) bool {
	if !r.isFact(l) || r.doc.Managed && l.scope.part == Evidence || l.kind == codeLine && isShell(l.fence) && l.scope.part != Next {
		return false
	}
	return !slices.Contains([]Part{Acceptance, Decisions, DeadEnds, RunningWork, ExternalEffects, StopConditions}, l.scope.part)
}

// glossParagraph returns the terms of the paragraph that begins on line i.
func (r *reader) glossParagraph(i int, text frag) gloss {
	switch l := &r.lines[i]; {
	case l.kind == rowLine && (len(l.pairs) == 1 || len(l.cells) == 2):
		return slices.Concat(glossOf(l.cell(0)), gloss{{sense: colonMark}}, glossOf(l.cell(1)))
	case l.kind == codeLine && strings.HasPrefix(strings.TrimLeft(l.s, "$ "), "git "):
		return gloss{}.withCommand(l.frag)
	}
	return glossOf(text)
}

// mayBeBranch is a quick test of the term at an index, since most code spans name other things.
func mayBeBranch(senses string, at int) bool {
	near := senses[max(0, at-4):min(len(senses), at+4)]
	switch sense(senses[at]) {
	case branchName:
		return true
	case quotedName, bareName:
		return strings.ContainsAny(near, string([]sense{branchWord, switchWord, commitID, stateWord, repoWord, headWord, pushedWord}))
	}
	return false
}

// placeOfSentence is lenient with a managed note, so that adopting the format loses no sentence.
func placeOfSentence(s *scope) place {
	if s.update {
		return inUpdate
	}
	return placeIn(s)
}

// A match is the shape that a mention has.
type match struct {
	rank   rank
	terms  gloss
	senses string
}

// match returns the first of the shapes that a mention has, unless it is vetoed.
func (m mention) match(shapes []shape) (match, bool) {
	for _, s := range shapes {
		if m.place < s.needs {
			continue
		}
		if at := s.pattern().FindStringIndex(m.senses); at != nil {
			terms := m.terms[at[0]:at[1]]
			return match{s.rank, terms, terms.String()}, !m.isVetoed(at[0], at[1])
		}
	}
	return match{}, false
}

var (
	expects = newPattern(`expected`)
	// A bareTip may be a pull request's, unless its sentence ownsTip.
	bareTip = newPattern(`^ break? tip is* ID`)
	ownsTip = newPattern(`(branch|NAME|checkout|pushed|commits) .* IT | ^ tip | IT (on name | comma (clean|pushed))`)
	// isCheckout tells of this checkout, whichever branch the note is for.
	isCheckout = newPattern(`HEAD | (level|and|stop) at* remote | remote .* (level|both)`)
	// introduces leaves no doubt that a name is a branch's.
	introduces = newPattern(`(branch|on) is* name | NAME`)

	switches = newPattern(`switch`)
	resumes  = newPattern(`switch|now|head|ID | (all|work) at* on`)
	standing = newPattern(`IT .{0,4} (clean|pushed|apart)`)
)

func (r *reader) readHeadMention(m mention) {
	shapes := headShapes
	scope, tested := r.lines[m.line].scope, r.isTested(m.term().frag)
	if scope.commits || scope.part == Evidence || tested {
		shapes = explicitHeads
	}
	s, ok := m.match(shapes)
	// Among results, "HEAD" alone is the commit that they were run on.
	if !ok || scope.part == Evidence && !scope.planned && !saysNow.in(s.senses) && !expects.in(s.senses) {
		return
	}
	if bareTip.in(s.senses) && !ownsTip.in(m.senses) {
		return
	}
	if expects.in(s.senses) || bareTip.in(s.senses) {
		s.rank = min(s.rank, suggested)
	}
	c := r.addMention(headField, m, s)
	c.claims = c.claims || tested || scope.part == Evidence || r.isUnderResult(m.line)
	if i := slices.IndexFunc(s.terms, func(t term) bool { return branchOf(t) != "" }); i >= 0 {
		c.of = Value{branchOf(s.terms[i]), r.spanOf(s.terms[i].frag)}
		// A name that may as well be the repository's need not be the note's branch.
		c.needsBranch = !isCheckout.in(s.senses) && (introduces.in(s.senses) || m.place == elsewhere)
	}
}

// isUnderResult reports whether line i is in an item nested under a result.
func (r *reader) isUnderResult(i int) bool {
	it := r.lines[i].item
	return it != nil && it.parent != nil && r.lines[it.parent.first].taken
}

func (r *reader) readBranchMention(m mention) {
	t, scope := m.term(), r.lines[m.line].scope
	shapes := explicitBranches
	if t.sense == branchName {
		shapes = branchShapes
	}
	s, ok := m.match(shapes)
	if !ok && t.sense == branchName && m.at == 0 && scope.first == m.line-1 && isGitTitle(scope.words) && !scope.commits && scope.list == noList {
		s, ok = match{rank: suggested}, true // it is the first word under "Git state"
	}
	// Steps to come name branches to come, unless they say where to resume.
	if !ok || scope.planned && !resumes.in(s.senses) && !standing.in(m.senses) || !scope.planned && switches.in(s.senses) {
		return
	}
	r.addMention(branchField, m, s).field.Text = branchOf(t)
}

func (r *reader) addMention(kind fieldKind, m mention, s match) *candidate {
	return r.addInSentence(fieldName{kind: kind, rank: s.rank}, m.line, m.term().frag, wordingOf(m, s.senses))
}

// addInSentence adds a candidate that has no label.
func (r *reader) addInSentence(name fieldName, line int, token frag, w wording) *candidate {
	c := r.addCandidate(name, site{line: line}, token)
	c.wording = w
	if c.place == elsewhere || r.lines[line].scope.planned {
		c.after = 0 // fields would be out of place here
	}
	return c
}

// branchOf returns the local branch that a term may name, or "".
func branchOf(t term) string {
	name := t.s
	switch t.sense {
	case remoteName:
		_, name, _ = strings.Cut(name, "/")
	case branchName, quotedName, bareName:
	default:
		return ""
	}
	if lower := strings.ToLower(name); trunks.has(lower) {
		return lower // "Main is at"
	}
	return name
}
