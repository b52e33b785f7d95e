package parser

import "strings"

type fieldKind int

const (
	noField fieldKind = iota
	headField
	branchField
	branchHeadField // both, as in "Branch / HEAD"
	baseField
	contentField
	capturedField
	worktreeField
	testedField
	supersedesField
)

// A rank is how sure we are that a value is the field that we take it for.
type rank int

const (
	// These are for sentences.
	guessed   rank = 7
	hinted    rank = 8
	suggested rank = 9
	implied   rank = 10
	stated    rank = 12
	outright  rank = 13

	possible rank = 20 // counts only among the fields that describe the checkout
	fair     rank = 24
	likely   rank = 30
	certain  rank = 40
)

// A fieldName is the meaning of a label.
type fieldName struct {
	kind fieldKind
	rank rank
	slot int // of the branch in a label that names several things
}

// nameField returns the meaning of a label without its code spans, whose
// titleWords are w. Few authors spell a label alike, so one that is not in the
// vocabulary is judged by its words.
func nameField(label, w string) fieldName {
	name, known := fieldNames.exact(w)
	if !known {
		if !fieldNouns.in(spaced(w)) {
			return fieldName{}
		}
		if name, known = nameCompound(label); known {
			return name
		}
		name = inferField(w)
	}
	_, remark, _ := strings.Cut(strings.ReplaceAll(label, "（", "("), "(")
	switch remark = words(remark); {
	case name.kind == headField && (remark == "tested" || remark == "validated"):
		return fieldName{kind: testedField, rank: likely}
	case name.kind == headField && remark != "" && (namesEarlier.says(remark) || namesOther.says(remark) && !strings.Contains(label, "=")):
		return fieldName{}
	}
	return name
}

// nameCompound reads a label such as "Repo / branch / commit".
func nameCompound(label string) (name fieldName, ok bool) {
	pieces := splitTitle(label, "/&@=+,|·")
	branch, head := -1, -1
	for i, piece := range pieces {
		switch name, _ := fieldNames.exact(titleWords(piece)); name.kind {
		case branchField:
			branch = i
		case headField:
			head = i
		}
	}
	switch {
	case len(pieces) < 2 || branch > 0 && namesRole.says(label):
		return fieldName{}, false
	case branch >= 0 && head >= 0:
		return fieldName{branchHeadField, certain, branch}, true
	case branch >= 0:
		return fieldName{branchField, likely, branch}, true
	}
	return fieldName{kind: headField, rank: likely}, head == 0 && !namesTested.says(label)
}

// labelShapes give the meaning of a label that is a noun with words around it,
// as in "last local commit before this handoff". The first that matches counts.
var labelShapes = []struct {
	fieldName
	pattern pattern
}{
	{fieldName{}, newPattern(`.{9} | unreal | ID`)},
	{fieldName{kind: branchField, rank: fair}, newPattern(`^(now|latest|checkout|work|word)* branch (work|checkout|now+|at+ now (now|word)*)? $`)},
	{fieldName{kind: testedField, rank: likely}, newPattern(`tested .* (head|commit) (` + moment + `|$) | (head|commit) .* tested`)},
	{fieldName{}, newPattern(`earlier | copy | role .* (head|commit) | (head|commit) (on | at latest)? role`)},
	// Newer commits may follow "the last pushed" and "the last code" one, so a sentence on HEAD outranks them.
	{fieldName{kind: headField, rank: stated}, newPattern(`latest pushed commit | (now|latest) ` + plain + ` (work ` + plain + ` commit+ | commit work) $`)},
	{fieldName{kind: headField, rank: likely}, newPattern(`^` + plain + `(head | (now|latest) ` + plain + ` commit | commit (at|on)* (now|latest)) (head|commit|now|latest|checkout)* (` + moment + `|$)`)},
	{fieldName{kind: headField, rank: fair}, newPattern(`head commit? (` + moment + `|$) | latest .* commit (at|on)* now`)},
	{fieldName{kind: headField, rank: possible}, newPattern(`^` + plain + `commit+ $`)},
}

const (
	plain  = ` (now|latest|checkout|branch|NAME|pushed)* `
	moment = `(at|on|after|asof|now)`
)

func inferField(words string) fieldName {
	senses := glossOf(frag{s: words}).String()
	for _, s := range labelShapes {
		if s.pattern.in(senses) {
			return s.fieldName
		}
	}
	return fieldName{}
}

// These tell of the words in and beside a label.
var (
	namesRole    = newPattern(`role|earlier`)
	namesEarlier = newPattern(`earlier`)
	namesStart   = newPattern(`start`)
	namesNoTip   = newPattern(`start|commits`)
	namesTested  = newPattern(`tested`)
	namesOther   = newPattern(`^ (on|word|role)? copy`)
	givesRole    = newPattern(`earlier | parent | copy ($|at|open|colon|head|commit)`)
)
