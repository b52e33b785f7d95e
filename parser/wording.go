package parser

import "strings"

// A wording is how the branch or HEAD is given. It decides whether a refresh may rewrite it.
type wording struct {
	sentence int   // where its paragraph ends; 0 under a label
	claims   bool  // the words around it say more of it, such as that it is pushed or tested
	of       Value // the branch that a commit is said to head
}

// Keeps reports whether Branch and Head must stay as they are written, for a
// checkout that is now at another branch or commit. New values would make the
// words around them untrue, and belong in fields of their own.
func (s *Snapshot) Keeps(branch, commit string) (keepsBranch, keepsHead bool) {
	b, h := s.branch, s.head
	together := b.sentence != 0 && b.sentence == h.sentence
	if branch != s.Branch.Text {
		keepsBranch = b.claims || b.sentence != 0 && branch == "" || together && h.claims
	}
	if s.Head.Text == "" || !strings.HasPrefix(commit, strings.ToLower(s.Head.Text)) {
		keepsHead = h.claims || h.sentence != 0 && commit == ""
	}
	// In "Branch `wip` is at X", the two change together or not at all.
	renamed := h.of.Span == s.Branch.Span && !keepsBranch
	return keepsBranch, keepsHead || together && keepsBranch || h.of.Text != "" && h.of.Text != branch && !renamed
}

var (
	// onlyLocates is a sentence that says where the checkout is, and nothing else.
	onlyLocates = newPattern(`(^|period) ((now|latest|all)* work)? ` + locating + `* (ID ` + locating + `*)? IT ` + locating + `* (ID ` + locating + `*)? ($|period)`)
	// namesTip tells "HEAD is X" from "the session ended at commit X".
	namesTip = newPattern(`head | name | latest commit`)
	// tellsResults is a paragraph that goes on "It passes" or "Checks at this commit:".
	tellsResults = newPattern(`tested | (at|on) commit break`)
	// labelClaims is a label such as "Last pushed commit" or "Backend HEAD".
	labelClaims = newPattern(`pushed | ^ (OTHER|note)`)
	// goesOnListing is a value such as "X Add paging · Y Add a test".
	goesOnListing = newPattern(`^ ID .* (bar|comma|and) ID`)
	// tellsStanding is a remark such as "in sync with origin", "deployed" or "based on X".
	tellsStanding = newPattern(`tested | pushed | level | apart | role`)
)

// vouches reports whether the words after a commit or a branch would be untrue of another.
func vouches(remark frag) bool {
	remark = remark.trimLeft("`*")
	return tellsStanding.says(remark.s) || outcomeIn(remark) != ""
}

// vouchingForBranch returns the remark after a branch, if it vouches.
func (r *reader) vouchingForBranch(remark frag) Span {
	if old := oldValue(remark); !vouches(remark) || old != "" && !isGlossed(old) { // not "; was pushed"
		return Span{}
	}
	return r.spanOf(remark)
}

// vouchingForHead returns the remark that vouches for a labelled commit: the
// words after its subject if they do, else all that follow it.
func (r *reader) vouchingForHead(at site, commit, subject frag) Span {
	value := r.withWrappedRemark(at)
	switch remark := value.after(commit); {
	case isCommit(oldValue(remark)):
	case subject.s != "" && vouches(value.after(subject)):
		return r.spanOf(value.after(subject))
	case vouches(remark) || goesOnListing.says(value.s):
		return r.spanOf(remark)
	}
	return Span{}
}

// withWrappedRemark returns a value and the lines that plainly continue it.
func (r *reader) withWrappedRemark(at site) frag {
	value := at.pair.value
	if !at.alone || r.lines[at.line].kind != textLine {
		return value
	}
	end := r.paragraphEnd(at.line)
	if end == at.line+1 {
		return value
	}
	whole, next := r.joined(at.line, end), &r.lines[at.line+1]
	if len(whole.s) > maxProse || next.at == next.start && !strings.HasPrefix(next.s, "(") {
		return value
	}
	return whole.from(value.at - whole.at)
}

// oldValue returns the value that a refresh has left a remark with, or "".
func oldValue(remark frag) string {
	rest, ok := strings.CutPrefix(remark.trimLeft("`*").s, "; was ")
	if !ok {
		return ""
	}
	return frag{s: rest}.trimLeft("[`").token(punctuation).trimRight(".").s
}

const locating = `(head|commit|branch|checkout|name|now|latest|all|clean|is|on|and|comma|bar|open|close)`

// wordingOf returns the wording of a mention that has a shape.
func wordingOf(m mention, shape string) wording {
	w := wording{sentence: m.passage.endsAt, claims: !onlyLocates.in(m.senses)}
	if m.term().sense == commitID {
		w.claims = w.claims || !namesTip.in(shape) || tellsResults.in(m.senses)
	} else {
		// Another name might not be read as a branch, unless it is quoted and called one.
		w.claims = w.claims || m.term().sense == bareName || !namesBranch.in(shape)
	}
	return w
}
