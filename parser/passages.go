package parser

import (
	"iter"
	"slices"
	"strings"
)

const (
	maxProse    = 4 << 10   // longer lines are data, and are not searched for sentences
	maxGlossed  = 256 << 10 // bytes of a note that are searched for them
	maxMentions = 2000      // commits that are judged, and as many names

	termsBefore, termsAfter = 24, 16 // a mention
)

// A passage is a paragraph that may describe the checkout.
type passage struct {
	first, end int // lines
	endsAt     int // an offset
	terms      gloss
	senses     string // theirs
}

// A mention is a commit or a name in a sentence.
type mention struct {
	passage *passage
	line    int
	place   place
	terms   gloss  // those around it
	senses  string // theirs, with the focus in place of its own
	at      int    // its index in both
}

func (m mention) term() term { return m.terms[m.at] }

func (r *reader) passages() []*passage {
	var passages []*passage
	for i, bytes := 0, 0; i < len(r.lines) && bytes < maxGlossed; {
		first, end := i, r.paragraphEnd(i)
		text := r.joined(first, end)
		if i = end; r.tellsState(&r.lines[first]) && len(text.s) <= maxProse {
			bytes += len(text.s)
			terms := r.glossParagraph(first, text)
			passages = append(passages, &passage{first, end, text.end(), terms, terms.String()})
		}
	}
	return passages
}

// markOwn marks where the note's branch is named.
func (p *passage) markOwn(branch string) {
	for i, t := range p.terms {
		if t.sense == otherWord && t.s == branch || t.sense != remoteName && branchOf(t) == branch {
			p.terms[i].sense = ownName
		}
	}
	p.senses = p.terms.String()
}

// mentions yields the terms that are wanted, each with those around it.
func (r *reader) mentions(passages []*passage, wanted func(senses string, at int) bool) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		judged := 0
		for _, p := range passages {
			for at := range p.terms {
				if !wanted(p.senses, at) {
					continue
				}
				if judged++; judged > maxMentions || !yield(r.mentionAt(p, at)) {
					return
				}
			}
		}
	}
}

func (r *reader) mentionAt(p *passage, at int) mention {
	from, to := max(0, at-termsBefore), min(len(p.terms), at+1+termsAfter)
	m := mention{
		passage: p, line: p.first, at: at - from,
		terms: p.terms[from:to], senses: p.senses[from:at] + string(focus) + p.senses[at+1:to],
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

// placeOfSentence is lenient with a managed note, so that adopting the format loses no sentence.
func placeOfSentence(s *scope) place {
	if s.update {
		return inUpdate
	}
	return placeIn(s)
}
