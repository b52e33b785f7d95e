package parser

import (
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
	of      string   // the branch that the label says this commit heads
	problem *Problem // reported if the candidate is chosen
	place   int
	after   int
}

// Where a value stands.
const (
	elsewhere = iota
	inPreamble
	inFrontMatter
	inSource
)

// candidateAt makes the candidate whose value is token.
func (r *reader) candidateAt(at site, token frag) candidate {
	c := candidate{field: Field{Value: Value{token.s, r.spanOf(token)}, Outer: r.spanOf(token)}}
	if at.node != nil {
		c.field.Syntax, c.field.Outer = at.node.syntax, r.spanOf(at.node.outer)
		c.place, c.after = inPreamble, at.after
		if at.front {
			c.place = inFrontMatter
		}
		c.rank = c.place
		return c
	}

	l := &r.lines[at.line]
	for code := range l.codes() {
		if code.frag == token {
			c.field.Outer = r.spanOf(code.outer)
			// A link to the old commit must not outlive it.
			if rest := l.after(code.outer); strings.HasPrefix(rest.s, "](") && strings.HasSuffix(l.before(code.outer).s, "[") {
				c.field.Outer = r.span(code.outer.at-1, min(rest.token(")").end()+1, l.end()))
			}
		} else if code.at <= token.at && token.end() <= code.end() {
			c.field.Syntax = Verbatim
		}
	}
	switch l.kind {
	case codeLine:
		c.field.Syntax = Verbatim
	case rowLine:
		c.field.Syntax = Cell
	}
	r.style(&c.field, at)

	switch s := l.scope; {
	case s.part == Source:
		c.place = inSource
	case s.part == "" && s.level <= 1 && !s.isLabel(), s.isLabel() && s.parent.level <= 1 && s.parent.part == "":
		c.place = inPreamble
	}
	c.rank, c.after = c.place, r.shifts.original(r.afterRun(at.line))
	return c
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
	f.Lead, f.Sep = r.text[l.start:p.label.at], r.text[p.label.end():max(p.value.at, p.label.end())]
	switch {
	case l.kind == rowLine:
		f.Lead, f.Sep = r.text[l.start:label.at], r.text[label.end():p.value.at]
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
	for ; i+1 < len(r.lines); i++ {
		l, next := &r.lines[i], &r.lines[i+1]
		leadIn := strings.HasSuffix(strings.TrimRight(l.s, "*"), ":")
		if next.blockEnd != l.blockEnd && (next.kind == headingLine || next.start > l.blockEnd && !leadIn) {
			break
		}
	}
	return r.lines[i].blockEnd
}

// maxCandidates bounds the work on a note that is nothing but fields.
const maxCandidates = 2000

// consider reads a labelled value as a candidate for its field.
func (r *reader) consider(name fieldName, at site) {
	if len(r.candidates) > maxCandidates {
		return
	}
	value := at.pair.value
	add := func(kind fieldKind, rank int, token frag) *candidate {
		c := r.candidateAt(at, token)
		c.kind, c.rank = kind, c.rank+rank
		if rank == possible && c.place == elsewhere {
			return &c
		}
		r.candidates = append(r.candidates, c)
		return &r.candidates[len(r.candidates)-1]
	}
	// unusable records a field that is there but says nothing.
	unusable := func(what, want string, malformed bool) {
		if name.rank != certain {
			return
		}
		c := add(name.kind, name.rank, value)
		c.field.Text = ""
		if !r.doc.Managed {
			c.rank -= certain - possible - inProse/2
		}
		if isPlaceholder(value.s) || !isAbsent(value.s) && (malformed || r.doc.Managed) {
			c.problem = new(r.invalid(value, what, want))
			c.problem.InSource = true
		}
	}

	switch name.kind {
	case headField:
		commit, ok := r.commitIn(value)
		if !ok {
			first := value.bare().token(punctuation).s
			unusable("HEAD", "a commit ID of 7 to 64 hex digits", first == value.bare().s && strings.ContainsAny(first, "0123456789"))
			return
		}
		c := add(headField, name.rank, commit)
		c.beside = r.subject(value, commit)
		if of, ok := at.pair.label.trimLeft("* ").leadingCode(); ok {
			c.of = of.s
		} else if first, _, _ := strings.Cut(at.pair.words, " "); first == "main" || first == "master" {
			c.of = first
		}
	case branchField, branchHeadField:
		branch, ok := branchIn(value)
		if !ok || branch.s == "HEAD" {
			if name.kind == branchField {
				unusable("the branch", "the name of a branch", false)
			}
			return
		}
		add(branchField, name.rank, branch)
		rest := value.after(branch).trimLeft("`* ")
		if commit, ok := r.commitIn(rest); ok && name.kind == branchHeadField {
			add(headField, name.rank, commit)
		} else if ok && phrases("|at|at commit").has(words(rest.before(commit).s)) || ok && strings.Trim(rest.before(commit).s, "`@( ") == "" {
			add(headField, inProse, commit)
		}
	case baseField:
		branch, ok := branchIn(value)
		if commit, found := findCommit(value.after(value.to(max(0, branch.end()-value.at)))); ok && found {
			add(baseField, name.rank, commit).beside = r.value(branch)
		}
	case contentField:
		if token := value.bare(); isDigest(token.s, "tree:") {
			add(contentField, name.rank, token)
		} else if r.doc.Managed && r.candidateAt(at, value).place == inSource || strings.HasPrefix(token.s, "tree:") {
			unusable("Content", "`tree:` and 8 to 64 hex digits", true)
		}
	case capturedField:
		if token := value.bare(); isTime(token.s) {
			add(capturedField, name.rank, token)
		} else if r.doc.Managed && r.candidateAt(at, value).place == inSource {
			unusable("Captured", wantTime, true)
		}
	case worktreeField:
		if path := value.bare(); isAbsolute(path.s) {
			if !strings.Contains(value.s, "`") && at.node == nil {
				path = path.token("(,;").trimRight(" ")
			}
			add(worktreeField, name.rank, path).field.Text = unquote(path.s)
		}
	case supersedesField:
		if paths := mentionedPaths(value); len(paths) > 0 {
			add(supersedesField, name.rank, paths[0])
		} else if !isAbsent(value.s) && (at.node != nil || looksLikePath(value.s)) {
			add(supersedesField, name.rank, value)
		}
	}
}

// commitIn returns the commit that a HEAD field gives, unless the words
// before it give it another role or it is one end of a range.
func (r *reader) commitIn(value frag) (frag, bool) {
	commit, ok := findCommit(value)
	if short := value.bare(); !ok && r.doc.Managed && len(short.s) >= 4 && len(short.s) < 7 && isHex(short.s) {
		return short, true
	}
	if !ok {
		return frag{}, false
	}
	before := value.before(commit)
	w := words(before.prose())
	return commit, !otherRoles.in(w) && !isAbsent(w+" x") && !strings.Contains(w, "pending") && strings.Count(w, " ") < 4
}

// subject returns the words that follow a commit.
func (r *reader) subject(value, commit frag) Value {
	for c := range value.codes() {
		if c.at <= commit.at && commit.end() < c.end() {
			return r.value(c.after(commit).trim(" —–-:"))
		}
	}
	rest := value.after(commit).trimLeft("`").trimRight(" ")
	if !r.doc.Managed {
		rest = rest.trimLeft("* —–-:")
		for _, marks := range [...]string{"()", `""`, "``"} {
			if inner := rest.trimLeft(marks[:1]); inner.at == rest.at+1 {
				if i := strings.LastIndex(inner.s, marks[1:]); i >= 0 {
					rest = inner.to(i)
				}
			}
		}
	}
	v := r.value(rest.trimLeft(" "))
	v.Text = unescape(v.Text)
	return v
}

// branchIn returns the branch that a value begins with.
func branchIn(value frag) (frag, bool) {
	if isPlaceholder(value.s) {
		return frag{}, false
	}
	value = value.trimLeft("*_[\"'“ ")
	if c, ok := value.leadingCode(); ok {
		name := c.token(" ")
		return name, isRefName(name.s)
	}
	name := value.token(" \t(（,，;；*\"'”]").trimRight(".。")
	rest := value.after(name).trimLeft("* ")
	oneOfWords := rest.s != "" && words(rest.s[:1]) != "" && !strings.HasPrefix(rest.s, "at ") &&
		!strings.ContainsAny(name.s, "/-_") && !phrases("main|master|develop|dev|trunk").has(name.s)
	return name, isRefName(name.s) && !oneOfWords && !isAbsent(name.s) && !phrases("unknown|detached|pending").has(words(name.s))
}

// chooseSource settles each field of the snapshot.
func (r *reader) chooseSource() {
	if r.doc.Managed && slices.ContainsFunc(r.candidates, func(c candidate) bool { return c.place == inSource }) {
		r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool { return c.place == elsewhere })
	}
	src := &r.doc.Source
	choose := func(kind fieldKind) candidate {
		c := r.best(kind)
		if c.problem != nil {
			r.report(*c.problem)
		}
		if src.After == 0 || kind == headField && c.after != 0 {
			src.After = c.after
		}
		return c
	}
	src.Branch = choose(branchField).field
	head := choose(headField)
	src.Head, src.Subject = head.field, head.beside
	src.Content = choose(contentField).field
	src.Captured = choose(capturedField).field
	base := r.best(baseField)
	src.Base, src.BaseBranch = base.field, base.beside
	src.Worktree = r.best(worktreeField).field
	r.doc.Front.Supersedes = r.best(supersedesField).field
}

// best returns the first candidate of the highest rank. If equals in the
// body of a plain note disagree on HEAD, it returns none: they belong to
// several repositories or sittings, and a wrong HEAD is worse than no HEAD.
func (r *reader) best(kind fieldKind) candidate {
	var best candidate
	disputed := false
	for _, c := range r.candidates {
		branch := r.doc.Source.Branch.Text
		switch {
		case c.kind != kind, c.of != "" && branch != "" && c.of != branch:
		case c.rank > best.rank:
			best, disputed = c, false
		case c.rank == best.rank && !strings.HasPrefix(c.field.Text, best.field.Text) && !strings.HasPrefix(best.field.Text, c.field.Text):
			disputed = true
		}
	}
	if disputed && kind == headField && best.place == elsewhere && !r.doc.Managed {
		return candidate{}
	}
	return best
}
