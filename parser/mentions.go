package parser

import (
	"cmp"
	"slices"
	"strings"
)

const md5Digits = 32

// readMentions looks in sentences for the branch and HEAD, unless labels give
// them. The branch comes first, since a commit beside its name says more.
func (r *reader) readMentions() {
	lacks := func(kind fieldKind) bool {
		return !slices.ContainsFunc(r.candidates, func(c candidate) bool {
			return c.kind == kind && c.rank >= likely && c.place != elsewhere && c.of.Text == ""
		})
	}
	wantsHead, wantsBranch := lacks(headField), lacks(branchField)
	if !wantsHead && !wantsBranch {
		return
	}
	passages := r.passages()
	if wantsBranch {
		for m := range r.mentions(passages, mayBeBranch) {
			r.readBranchMention(m)
		}
	}
	if !wantsHead {
		return
	}
	if branch := r.best(branchField, candidate{}); branch.rank >= implied && branch.field.Text != "" {
		for _, p := range passages {
			p.markOwn(branch.field.Text)
		}
	}
	first := ""
	for m := range r.mentions(passages, func(senses string, at int) bool { return sense(senses[at]) == commitID }) {
		if len(m.term().s) != md5Digits {
			first = cmp.Or(first, m.term().s)
			r.readHeadMention(m, first)
		}
	}
}

// mayBeBranch is a quick test of the term at an index, since most code spans name other things.
func mayBeBranch(senses string, at int) bool {
	near := senses[max(0, at-4):min(len(senses), at+4)]
	switch sense(senses[at]) {
	case branchName:
		return true
	case quotedName, bareName:
		return strings.ContainsAny(near, string([]sense{branchWord, switchWord, commitID, stateWord, inUseWord, repoWord, headWord, pushedWord, nowWord}))
	}
	return false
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
	// isAnchored ties a commit to the checkout by more than its shape: "on `wip`, tip X", "clean at X".
	isAnchored = newPattern(`(OURS|inuse) .* IT | clean (and|comma|at|head)+ IT | (^|period) latest commit at IT | IT (comma|open) (checkout at?)? (clean|pushed)`)
	saysHead   = newPattern(`HEAD`)
	// isCheckout tells of this checkout, whichever branch the note is for.
	isCheckout = newPattern(`HEAD | (level|and|stop) at* remote | remote .* (level|both)`)
	// introduces leaves no doubt that a name is a branch's.
	introduces = newPattern(`(branch|on) is* name | NAME`)

	isByItself = newPattern(`(^|bar|dash|open) IT (bar|dash|close|$)`)
	switches   = newPattern(`switch`)
	resumes    = newPattern(`switch|now|head|ID | (all|work) at* on`)
	standing   = newPattern(`IT .{0,4} (clean|pushed|apart)`)
)

// readHeadMention judges a commit, given the first that the note's passages name.
func (r *reader) readHeadMention(m mention, first string) {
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
	c.inPassing = c.inPassing || m.place == elsewhere && r.isEpisode(m, s, first)
	c.claims = c.claims || tested || scope.part == Evidence || r.isUnderResult(m.line)
	if name, ok := s.terms.firstName(); ok {
		c.of = Value{branchOf(name), r.spanOf(name.frag)}
		// A name that may as well be the repository's need not be the note's branch.
		c.needsBranch = !isCheckout.in(s.senses) && (introduces.in(s.senses) || m.place == elsewhere)
	}
}

// isEpisode reports whether a commit that is far from the note's state belongs
// to one episode of the work, as it tends to if the note has named another first.
func (r *reader) isEpisode(m mention, s match, first string) bool {
	l := &r.lines[m.line]
	switch {
	case saysNow.in(s.senses) || expects.in(s.senses):
		return false
	case formerWords.in(l.scope.words):
		return true
	case saysHead.in(s.senses) && len(l.cells) <= 2: // a wider table compares several things
		return false
	}
	return !sameCommit(m.term().s, first) && !isAnchored.in(m.senses)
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
	if !ok && t.sense == branchName {
		s, ok = m.matchByPosition(scope)
	}
	if ok && m.isInUse(s, scope) {
		r.addMention(branchField, m, s).field.Text = branchOf(t)
	}
}

// matchByPosition ranks a name that has no shape but stands where the branch is looked for.
func (m mention) matchByPosition(s *scope) (match, bool) {
	if m.at == 0 && m.line == s.first+1 && isGitTitle(s.words) && !s.commits && s.list == noList {
		return match{rank: suggested}, true // it is the first word under "Git state"
	}
	return match{rank: guessed}, s.isTitle && m.line <= s.first+1 && isByItself.in(m.senses)
}

// isInUse reports whether a branch is the one to work on. Steps to come name
// branches to come, unless they say where to resume; a switch is only such a step.
func (m mention) isInUse(s match, in *scope) bool {
	if !in.planned {
		return !switches.in(s.senses)
	}
	return resumes.in(s.senses) || standing.in(m.senses) || m.place != elsewhere && m.line <= in.first+2 && namesBranch.in(s.senses)
}

func (r *reader) addMention(kind fieldKind, m mention, s match) *candidate {
	c := r.addInSentence(fieldName{kind: kind, rank: s.rank}, m.line, m.term().frag, wordingOf(m, s.senses))
	c.inPassing = m.hasRival(s.terms)
	return c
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
	case branchName, ownName, quotedName, bareName:
	default:
		return ""
	}
	if lower := strings.ToLower(name); trunks.has(lower) {
		return lower // "Main is at"
	}
	return name
}
