package parser

import (
	"cmp"
	"slices"
	"strings"
)

// A site is the place of a labelled value: a line, or a key of a record.
type site struct {
	pair  pair
	line  int
	alone bool // the pair has its line to itself

	node  *node // set for a key; then line and alone mean nothing
	front bool  // the key is in the front matter
	after int   // the end of the fence that holds the key
}

// A candidate is one reading of a field. A note may hold several for each.
type candidate struct {
	fieldName
	field   Field
	beside  Value    // HEAD's subject, or the base's branch
	problem *Problem // reported if the candidate is chosen

	wording
	needsBranch bool // it counts only if the branch that it is said to head is the note's
	inPassing   bool // it can dispute another candidate, but does not count by itself
	orHead      bool // "Branch: abc1234" is a detached HEAD, unless HEAD is given as another commit

	place place
	after int // where a block can follow the fields that it stands among
}

// A place is where a value stands, from the least telling to the most.
type place int

const (
	elsewhere place = iota
	inStatus
	inPreamble
	inFrontMatter
	inSource
	inUpdate // a dated entry that is newer than the top of the note
)

// maxCandidates bounds the work on a note that is nothing but fields.
const maxCandidates = 2000

// addCandidate adds the candidate whose value is token. The pointer holds
// until the next call.
func (r *reader) addCandidate(name fieldName, at site, token frag) *candidate {
	c := candidate{fieldName: name, field: r.fieldAt(at, token), place: r.placeOf(at), after: at.after}
	switch {
	case r.isEvidence(at): // fields that were added here would not be read
		c.field.Line = Span{}
	case at.node == nil:
		c.after = r.shifts.original(r.afterRun(at.line))
	}
	r.candidates = append(r.candidates, c)
	return &r.candidates[len(r.candidates)-1]
}

func (r *reader) placeOf(at site) place {
	switch {
	case at.front:
		return inFrontMatter
	case at.node != nil:
		return inPreamble
	}
	s := r.lines[at.line].scope
	switch p := placeIn(s); {
	case s.update && !r.doc.Managed:
		return inUpdate
	case p == inStatus && r.doc.Managed: // it has a Source for its state
		return elsewhere
	default:
		return p
	}
}

// placeIn returns the place that a scope's title gives.
func placeIn(s *scope) place {
	for s.isLabel() && s.part != Source {
		s = s.parent
	}
	switch {
	case s.part == Source:
		return inSource
	case s.parent == nil || s.isTitle:
		return inPreamble
	case statusWords.in(s.words):
		return inStatus
	}
	return elsewhere
}

// fieldAt returns the field whose value is token.
func (r *reader) fieldAt(at site, token frag) Field {
	f := Field{Value: Value{token.s, r.spanOf(token)}, Outer: r.spanOf(token)}
	if at.node != nil {
		f.Syntax, f.Outer = at.node.syntax, r.spanOf(at.node.outer)
		return f
	}
	l := &r.lines[at.line]
	for code := range l.codes() {
		if code.at > token.at {
			break
		}
		if code.frag == token {
			f.Outer = r.spanOf(code.outer)
		} else if token.end() <= code.end() {
			f.Syntax = Verbatim
		}
	}
	// A link to the old commit must not outlive it.
	if rest := l.after(token).trimLeft("`"); token.end() <= l.end() && strings.HasPrefix(rest.s, "](") {
		if before := l.before(token).trimRight("`"); strings.HasSuffix(before.s, "[") {
			f.Outer = r.span(before.end()-1, min(rest.token(")").end()+1, l.end()))
		}
	}
	switch l.kind {
	case codeLine:
		f.Syntax = Verbatim
	case rowLine:
		f.Syntax = Cell
	}
	r.style(&f, at)
	return f
}

// style notes how a field's line is written, if others can be written like it.
func (r *reader) style(f *Field, at site) {
	l, p := &r.lines[at.line], at.pair
	if !at.alone || l.kind != textLine && len(l.cells) != 2 || p.label.at < l.start || strings.Contains(r.text[l.start:p.label.at], "<") {
		return
	}
	end := r.paragraphEnd(at.line)
	if r.heads(at.line) {
		end = l.item.end
	}
	f.Line = r.span(l.start, r.lines[end-1].stop)
	label := p.label.trim("*")
	f.Lead, f.Sep = r.text[l.start:p.label.at], r.text[label.end():max(p.value.at, p.label.end())]
	switch {
	case l.kind == rowLine:
		f.Lead = r.text[l.start:label.at]
		f.Tail = strings.TrimRight(r.text[p.value.end():l.end()], " ")
	case p.value.s == "":
		f.Sep += " "
	case strings.HasPrefix(r.text[l.end():], "  \n"):
		f.Tail = "  "
	}
	if strings.Count(f.Lead+f.Sep, "**")%2 == 1 { // the value is inside the emphasis
		f.Tail = "**" + f.Tail
	}
}

// afterRun returns the first place past line i where a new block would
// separate nothing that belongs together.
func (r *reader) afterRun(i int) int {
	if run := r.lastRun; run.first <= i && i < run.end {
		return r.lines[run.end-1].blockEnd
	}
	r.lastRun.first = i
	for ; i+1 < len(r.lines); i++ {
		l, next := &r.lines[i], &r.lines[i+1]
		if next.blockEnd != l.blockEnd && (next.kind == headingLine || next.start > l.blockEnd && !isLeadIn(l.frag)) {
			break
		}
	}
	r.lastRun.end = i + 1
	return r.lines[i].blockEnd
}

// chooseSource settles each field of the snapshot.
func (r *reader) chooseSource() {
	r.dropStrays()
	src := &r.doc.Source
	content := r.best(contentField, candidate{})
	choose := func(c candidate) Field {
		if c.problem != nil {
			r.report(*c.problem)
		}
		if src.After == 0 || c.kind == headField && c.after != 0 {
			src.After = c.after
		}
		return c.field
	}
	branch := r.best(branchField, content)
	src.Branch = choose(branch)
	head := r.best(headField, content)
	src.Head, src.Subject = choose(head), head.beside
	src.branch, src.head = branch.wording, head.wording
	src.Content = choose(content)
	src.Captured = choose(r.best(capturedField, content))
	// In a log of top-level entries, a section at the end would belong to the last of them.
	if e := r.currentEntry(); src.After == 0 && e != nil && e.level == 1 {
		src.After = r.shifts.original(r.lines[e.first].stop)
	}
	base := r.best(baseField, content)
	src.Base, src.BaseBranch = base.field, base.beside
	src.Worktree = r.best(worktreeField, content).field
	r.doc.Front.Supersedes = r.best(supersedesField, content).field
}

// dropStrays drops the candidates that are too far from the other fields. A
// bare "Commit:" there tends to belong to one item of work.
func (r *reader) dropStrays() {
	inOwnSection := map[fieldKind]bool{}
	withBranch := map[int]bool{}
	inSentence := map[fieldKind][]int{}
	labelledHead := ""
	for _, c := range r.candidates {
		if c.kind == headField && c.rank >= likely {
			labelledHead = cmp.Or(labelledHead, c.field.Text)
		}
		if c.sentence != 0 {
			inSentence[c.kind] = append(inSentence[c.kind], c.field.Span.Start)
		}
		inOwnSection[c.kind] = inOwnSection[c.kind] || c.place == inSource
		withBranch[c.after] = withBranch[c.after] || c.kind == branchField && c.rank == certain
	}
	r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool {
		if r.doc.Managed && c.place == elsewhere && (inOwnSection[c.kind] || inOwnSection[headField] && c.kind != branchField) {
			return true
		}
		if c.orHead && sameCommit(labelledHead, c.field.Text) {
			return true
		}
		if c.field.Text == "" && !r.doc.Managed && slices.ContainsFunc(inSentence[c.kind], c.field.Span.Contains) {
			return true // "Branch: all work is on `main`"
		}
		return c.rank == possible && (c.place < inPreamble || c.place == inUpdate) && !withBranch[c.after]
	})
}

// best returns the first of the strongest candidates. If equals outside a
// managed Source disagree, they belong to several repositories or sittings. It
// then returns none, because a wrong HEAD is worse than no HEAD.
func (r *reader) best(kind fieldKind, content candidate) candidate {
	var best candidate
	disputed, branch := false, r.doc.Source.Branch.Text
	for _, c := range r.candidates {
		if c.kind != kind || c.of.Text != "" && c.of.Text != branch && (branch != "" || c.needsBranch) {
			continue
		}
		switch order := cmp.Compare(c.strength(content), best.strength(content)); {
		case order > 0:
			best, disputed = c, false
		case order < 0:
		case c.isBeside(content) && c.field.Outer.Start < content.field.Outer.Start && !r.doc.Managed:
			best = c // a refresh wrote it because the others would not do
		case c.agrees(best):
		default:
			disputed = !best.isBeside(content)
		}
	}
	if r.isDoubtful(best) {
		return candidate{}
	}
	if disputed && (!r.doc.Managed || best.place == elsewhere) && (kind == headField || kind == branchField && (best.place == elsewhere || best.rank < certain)) {
		return candidate{}
	}
	return best
}

// isDoubtful reports whether a value is only named in passing, or is the tip of one of
// several branches in a note that does not say which is its own.
func (r *reader) isDoubtful(c candidate) bool {
	inPassing := c.inPassing
	for _, other := range r.candidates {
		switch {
		case other.kind != c.kind || other.field.Text == "":
		case c.agrees(other):
			inPassing = inPassing && other.inPassing
		case r.doc.Source.Branch.Text == "" && c.of.Text != "" && other.of.Text != "" && other.of.Text != c.of.Text:
			return true
		}
	}
	return inPassing
}

// strength orders candidates: by rank, which counts for more among the fields
// that describe the checkout, and then by place.
func (c candidate) strength(content candidate) int {
	const anchored, refreshed, places = 15, 30, 8
	strength := int(c.rank)
	if c.place != elsewhere {
		strength += anchored
	}
	if c.isBeside(content) && c.rank == certain {
		strength += refreshed
	}
	return strength*places + int(c.place)
}

// agrees reports whether two readings of a field can both hold.
func (c candidate) agrees(other candidate) bool {
	a, b := c.field.Text, other.field.Text
	if c.kind == branchField && a != "" && b != "" {
		return a == b
	}
	return sameCommit(a, b)
}

// isBeside reports whether c stands among the fields that a refresh wrote.
func (c candidate) isBeside(content candidate) bool { return c.after != 0 && c.after == content.after }
