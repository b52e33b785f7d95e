package parser

import (
	"slices"
	"strings"
)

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
	inProse  rank = 10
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
		name = inferField(strings.Fields(spaced(w)))
	}
	_, remark, _ := strings.Cut(strings.ReplaceAll(label, "（", "("), "(")
	switch remark = words(remark); {
	case name.kind == headField && (remark == "tested" || remark == "validated"):
		return fieldName{kind: testedField, rank: likely}
	case name.kind == headField && (isEarlier(remark) || copyWords.in(remark) && !strings.Contains(label, "=")):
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
	case len(pieces) < 2 || branch >= 0 && otherRoles.in(words(label)):
		return fieldName{}, false
	case branch >= 0 && head >= 0:
		return fieldName{branchHeadField, certain, branch}, true
	case branch >= 0:
		return fieldName{branchField, likely, branch}, true
	}
	return fieldName{kind: headField, rank: likely}, head == 0 && !testedWords.in(words(label))
}

// inferField judges a label that is a noun with words around it, as in
// "last local commit before this handoff".
func inferField(all []string) fieldName {
	noun, moment := all, ""
	if i := slices.IndexFunc(all, momentWords.has); i > 0 {
		noun, moment = all[:i], strings.Join(all[i:], " ")
	}
	if len(noun) > 5 || len(all) > 10 {
		return fieldName{}
	}
	phrase, last := strings.Join(noun, " "), noun[len(noun)-1]
	isHead := slices.ContainsFunc(noun, headNouns.has)
	switch {
	case branchNouns.has(last):
		if otherRoles.in(phrase) || otherBranches.in(phrase) || isEarlier(moment) || moment != "" && !presentWords.in(moment) {
			return fieldName{}
		}
		return fieldName{kind: branchField, rank: fair}
	case !isHead && !commitNouns.has(last):
		return fieldName{}
	case testedWords.in(phrase) || testedWords.in(moment):
		return fieldName{kind: testedField, rank: likely}
	case otherRoles.in(phrase) || isEarlier(moment) || copyWords.in(moment):
		return fieldName{}
	}

	plain := !slices.ContainsFunc(noun, func(w string) bool {
		return !neutralWords.has(w) && !recentWords.has(w) && !headNouns.has(w) && !commitNouns.has(w)
	})
	recent, atHandoff := slices.ContainsFunc(noun, recentWords.has), presentWords.in(moment)
	name := fieldName{kind: headField}
	switch {
	case plain && (isHead || recent && (moment == "" || !strings.HasPrefix(moment, "for") || atHandoff) || atHandoff):
		name.rank = likely
	case headNouns.has(last) || isHead && commitNouns.has(last) || recent && atHandoff,
		recent && moment == "" && len(noun) == 3 && noun[1] == "code":
		name.rank = fair
	case plain && moment == "":
		name.rank = possible
	default:
		return fieldName{}
	}
	return name
}

// isEarlier reports whether words place a commit before the work. One from
// "before this handoff" is HEAD: the note cannot name its own commit.
func isEarlier(words string) bool {
	return startWords.in(words) || beforeWords.in(words) && !noteItself.in(words)
}
