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
	line   int
	terms  gloss  // those around it
	senses string // theirs, with the focus in place of its own
	at     int    // its index in both
	aside  bool   // the paragraph's label gives it to something else, as "Production:" does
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
			m := mention{line: first, terms: g[from:to], senses: senses[from:at] + string(focus) + senses[at+1:to], at: at - from, aside: aside}
			for m.line+1 < end && r.lines[m.line+1].at <= t.at {
				m.line++
			}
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
	if !r.isFact(l) || r.doc.Managed && (l.taken || l.scope.part == Evidence) || l.kind == codeLine && isShell(l.fence) && l.scope.part != Next {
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

// match returns the first of the shapes that a mention has, and the terms that make it.
func (r *reader) match(m mention, shapes []shape) (shape, gloss, bool) {
	place := r.placeOf(site{line: m.line})
	for _, s := range shapes {
		if place < s.needs {
			continue
		}
		if at := s.pattern().FindStringIndex(m.senses); at != nil {
			return s, m.terms[at[0]:at[1]], !m.isVetoed(at[0], at[1])
		}
	}
	return shape{}, nil, false
}

// isVetoed reports whether the words around the shape at senses[start:end] give
// its mention another role, or place it at another time.
func (m mention) isVetoed(start, end int) bool {
	if opensClause.in(m.senses[start:end]) {
		start++
	}
	lead, shape := pushedTo().ReplaceAllString(m.senses[:start], ""), m.senses[start:end]
	if vetoInClause.in(lead) || vetoAfter.in(m.senses) {
		return true
	}
	return !saysNow.in(shape) && (saysPast.in(shape) || vetoInSentence.in(lead) || m.aside && !namesBranch.in(shape))
}

func (r *reader) readHeadMention(m mention) {
	shapes := headShapes
	scope, tested := r.lines[m.line].scope, r.testedAt[m.term().at]
	if scope.commits || scope.part == Evidence || tested {
		shapes = explicitHeads
	}
	s, terms, ok := r.match(m, shapes)
	senses := terms.String()
	// Among results, "HEAD" alone is the commit that they were run on.
	if !ok || scope.part == Evidence && !scope.planned && !saysNow.in(senses) && !expects.in(senses) || isListed.in(m.senses) && !namesHead.in(senses) {
		return
	}
	c := r.addCandidate(fieldName{kind: headField, rank: s.rank}, site{line: m.line}, m.term().frag)
	c.field.Fixed = tested || scope.part == Evidence || claimsMore.in(senses)
	if hedges.in(senses) {
		c.rank -= 4
	}
	if i := slices.IndexFunc(terms, func(t term) bool { return branchOf(t) != "" }); i >= 0 {
		c.of = Value{branchOf(terms[i]), r.spanOf(terms[i].frag)}
		// A name that may as well be the repository's need not be the note's branch.
		c.needsBranch = !isCheckout.in(senses) && (introduces.in(senses) || c.place == elsewhere)
	}
}

func (r *reader) readBranchMention(m mention) {
	t, l := m.term(), &r.lines[m.line]
	shapes := branchShapes
	if t.sense != branchName {
		shapes = explicitBranches
	}
	s, terms, ok := r.match(m, shapes)
	if !ok && t.sense == branchName && m.at == 0 && l.scope.first == m.line-1 && isGitTitle(l.scope.words) && !l.scope.commits && l.scope.list == noList {
		s, ok = shape{rank: inProse - 1}, true // it is the first word under "Git state"
	}
	senses := terms.String()
	if !ok || l.scope.planned && !resumes.in(senses) || !l.scope.planned && terms != nil && terms[0].sense == switchWord {
		return
	}
	c := r.addCandidate(fieldName{kind: branchField, rank: s.rank}, site{line: m.line}, t.frag)
	if t.sense == branchName {
		c.field.Text = branchOf(t)
	}
	c.field.Fixed = t.sense == bareName || !namesBranch.in(senses) || claimsMore.in(senses)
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
