package parser

import (
	"iter"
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
	paragraphEnd int // an offset
	paragraph    gloss
	terms        gloss  // those around it
	senses       string // theirs, with the focus in place of its own
	at           int    // its index in both
	aside        bool   // the paragraph's label gives it to something else, as "Production:" does
}

func (m mention) term() term { return m.terms[m.at] }

// A passage is a paragraph that may describe the checkout.
type passage struct {
	first, end int // lines
	endsAt     int // an offset
	terms      gloss
}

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
	if branch := r.best(branchField, candidate{}); branch.rank >= implied {
		for _, p := range passages {
			p.terms.markOwn(branch.field.Text)
		}
	}
	for m := range r.mentions(passages, func(senses string, at int) bool { return sense(senses[at]) == commitID }) {
		if len(m.term().s) != md5Digits {
			r.readHeadMention(m)
		}
	}
}

func (r *reader) passages() []passage {
	var passages []passage
	for i, bytes := 0, 0; i < len(r.lines) && bytes < maxGlossed; {
		first, end := i, r.paragraphEnd(i)
		text := r.joined(first, end)
		if i = end; r.tellsState(&r.lines[first]) && len(text.s) <= maxProse {
			bytes += len(text.s)
			passages = append(passages, passage{first, end, text.end(), r.glossParagraph(first, text)})
		}
	}
	return passages
}

// mentions yields the terms that are wanted, each with those around it.
func (r *reader) mentions(passages []passage, wanted func(senses string, at int) bool) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		judged := 0
		for _, p := range passages {
			senses := p.terms.String()
			for at := range p.terms {
				if !wanted(senses, at) {
					continue
				}
				if judged++; judged > maxMentions || !yield(r.mentionAt(p, senses, at)) {
					return
				}
			}
		}
	}
}

func (r *reader) mentionAt(p passage, senses string, at int) mention {
	from, to := max(0, at-termsBefore), min(len(p.terms), at+1+termsAfter)
	m := mention{
		line: p.first, paragraph: p.terms, paragraphEnd: p.endsAt, aside: vetoInLabel.in(senses),
		terms: p.terms[from:to], senses: senses[from:at] + string(focus) + senses[at+1:to], at: at - from,
	}
	for m.line+1 < p.end && r.lines[m.line+1].at <= m.term().at {
		m.line++
	}
	m.place = placeOfSentence(r.lines[m.line].scope)
	return m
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
		return strings.ContainsAny(near, string([]sense{branchWord, switchWord, commitID, stateWord, inUseWord, repoWord, headWord, pushedWord, onWord, nowWord}))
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
	saysWhere := resumes.in(s.senses) || standing.in(m.senses) || m.place != elsewhere && m.line <= scope.first+2 && namesBranch.in(s.senses)
	if !ok || scope.planned && !saysWhere || !scope.planned && switches.in(s.senses) {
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
	case branchName, ownName, quotedName, bareName:
	default:
		return ""
	}
	if lower := strings.ToLower(name); trunks.has(lower) {
		return lower // "Main is at"
	}
	return name
}
