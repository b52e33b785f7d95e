package parser

import "strings"

// consider reads a labelled value as a candidate for its field.
func (r *reader) consider(name fieldName, at site) {
	if len(r.candidates) >= maxCandidates {
		return
	}
	value := at.pair.value
	strict := r.doc.Managed && r.placeOf(at) == inSource
	switch name.kind {
	case headField:
		r.considerHead(name, at)
	case branchField, branchHeadField:
		r.considerBranch(name, at)
	case baseField:
		if branch, ok := branchIn(value); ok {
			if commit, ok := findCommit(value.after(branch)); ok {
				r.addCandidate(name, at, commit).beside = r.value(branch)
			}
		}
	case contentField:
		if token := value.bare(); isDigest(token.s, "tree:") {
			r.addCandidate(name, at, token)
		} else if strict || strings.HasPrefix(token.s, "tree:") {
			r.addUnusable(name, at, "Content", "`tree:` and 8 to 64 hex digits", true)
		}
	case capturedField:
		if token := value.bare(); isTime(token.s) {
			r.addCandidate(name, at, token)
		} else if strict {
			r.addUnusable(name, at, "Captured", wantTime, true)
		}
	case worktreeField:
		if path := value.bare(); isAbsolute(path.s) {
			if !strings.Contains(value.s, "`") && at.node == nil {
				path = path.token("(,;").trimRight(" ")
			}
			r.addCandidate(name, at, path).field.Text = unquote(path.s)
		}
	case supersedesField:
		if isAbsent(value.s) {
			return
		}
		if paths := mentionedPaths(value); len(paths) > 0 {
			r.addCandidate(name, at, paths[0])
		} else if at.node != nil || looksLikePath(value.s) {
			r.addCandidate(name, at, value)
		}
	}
}

func (r *reader) considerHead(name fieldName, at site) {
	value := at.pair.value
	commit, ok := r.commitIn(value)
	if !ok {
		r.addUnusable(name, at, "HEAD", "a commit ID of 7 to 64 hex digits", isMistyped(strings.Trim(value.s, "`* ")))
		return
	}
	if r.isTested(commit) || name.rank == possible && isListed.says(value.s) {
		return
	}
	c := r.addCandidate(name, at, commit)
	subject := subjectOf(value, commit, r.doc.Managed)
	c.beside, c.field.Vouching = r.textIn(c.field.Syntax, subject), r.vouchingForHead(at, commit, subject)
	if at.node != nil || r.doc.Managed {
		return
	}
	_, labelRemark, _ := strings.Cut(at.pair.label.s, "(")
	c.claims = vouches(frag{s: labelRemark}) || vouches(value.before(commit)) ||
		name.rank < certain && (labelClaims.says(at.pair.words) || r.opensLog(at.line) || goesOnListing.says(value.s))
	remark := c.field.Vouching
	branch, ok := branchOfLabel(at.pair.label)
	if ok {
		c.of = Value{branchOf(term{branch, quotedName}), r.spanOf(branch)}
	} else {
		branch, ok = branchBeside(value, commit)
	}
	if ok && branch.at >= r.lines[at.line].at && isQuoted(r.lines[at.line].frag, branch) || ok && branch.at >= value.at {
		b := r.addCandidate(fieldName{kind: branchField, rank: min(name.rank, fair) - 1}, site{line: at.line}, branch)
		b.claims = remark.Contains(b.field.Span.Start) // "X on main (pushed)"
	}
}

// branchOfLabel returns the branch in a label such as "`main` HEAD".
func branchOfLabel(label frag) (frag, bool) {
	for token := range label.tokens(punctuation) {
		if trunks.has(strings.ToLower(token.s)) || isQuoted(label, token) && looksLikeBranch(token.s, true) {
			return token, true
		}
	}
	return frag{}, false
}

func (r *reader) considerBranch(name fieldName, at site) {
	value, both := at.pair.value, name.kind == branchHeadField
	name.kind = branchField
	branch, ok := branchIn(slotOf(value, name.slot))
	if !ok || both && isCommit(branch.s) { // "Branch HEAD: abc1234"
		branch, ok = value.to(0), false
	}
	named := ok && branch.s != "HEAD" && (name.rank == certain || looksLikeBranch(branch.s, isQuoted(value, branch) || branch == value))
	if !named && !both {
		r.addUnusable(name, at, "the branch", "the name of a branch", false)
		return
	}
	if !r.doc.Managed && at.node == nil && isCommit(branch.s) && !isNumber(branch.s) && !isDated(branch.s) {
		r.addCandidate(name, at, branch).orHead = true
		if !r.isEvidence(at) {
			r.addCandidate(fieldName{kind: headField, rank: fair}, at, branch).claims = true
		}
		return
	}

	remark := r.considerTip(name, at, branch, both)
	if named {
		r.addCandidate(name, at, branch).field.Vouching = r.vouchingForBranch(remark)
	}
}

// considerTip reads the commit beside a branch, as in "main @ abc1234", under a
// label that names the branch or both. It returns the words that are left to the branch.
func (r *reader) considerTip(name fieldName, at site, branch frag, both bool) (remark frag) {
	value := at.pair.value
	rest := value.after(branch).trimLeft("`* ")
	if both && name.slot > 0 && branch.end() >= value.trimRight("`* .").end() { // "HEAD / branch"
		rest = value
	}
	if lead := "at merge "; strings.HasPrefix(rest.s, lead) { // the branch stands there, whatever made the commit
		rest = rest.from(len(lead))
	}
	commit, ok := r.commitIn(rest)
	if !ok || r.isTested(commit) {
		return value.after(branch)
	}
	name.kind = headField
	link := rest.before(commit)
	if !both {
		if !isBranchLink(link.s) || r.isEvidence(at) || namesNoTip.says(at.pair.label.s) {
			return value.after(branch)
		}
		name.rank = min(name.rank, fair)
	}
	c := r.addCandidate(name, at, commit)
	subject := subjectOf(rest, commit, r.doc.Managed)
	c.field.Vouching = r.vouchingForHead(at, commit, subject)
	if r.doc.Managed { // where the words after a commit would pass for its subject, whatever they say
		return frag{}
	}
	c.beside = r.textIn(c.field.Syntax, subject)
	c.claims = !both && at.node == nil && tellsStanding.says(link.s)
	if c.claims { // "main (pushed) @ X"
		return link
	}
	return frag{}
}

func (r *reader) isEvidence(at site) bool {
	return at.node == nil && r.lines[at.line].scope.part == Evidence
}

// addUnusable adds a field that is there but says nothing.
func (r *reader) addUnusable(name fieldName, at site, what, want string, malformed bool) {
	if none := at.pair.value; strings.HasPrefix(none.s, "none (") && (!r.doc.Managed || name.rank == certain) { // as a refresh writes it
		if reason, _, ok := strings.Cut(none.s, ")"); ok && strings.Count(reason, "(") == 1 {
			none = none.to(len(reason) + 1) // a remark may follow
		}
		r.addCandidate(name, at, none).field.Text = ""
		return
	}
	if name.rank != certain || !r.doc.Managed && r.placeOf(at) == elsewhere && name.kind != contentField && !isPlaceholder(at.pair.value.s) {
		return
	}
	// Outside a managed Source, a sentence in place of the value is the author's to keep.
	const maxValueWords = 5 // "see git log for it"
	value := at.pair.value
	isSentence := at.node == nil && strings.Count(words(value.s), " ") >= maxValueWords && !isPlaceholder(value.s)
	if !r.doc.Managed {
		name.rank = possible + 1
	} else if isSentence && r.placeOf(at) != inSource {
		return
	}
	c := r.addCandidate(name, at, value)
	c.field.Text, c.claims = "", isSentence && !r.doc.Managed
	if isPlaceholder(value.s) || !isAbsent(value.s) && (malformed || r.doc.Managed) {
		c.problem = new(r.invalid(value, what, want))
		c.problem.InSource = true
	}
}
