package parser

import (
	"slices"
	"strings"
)

// inClause is a term that leaves a word's meaning open: "based on X, and" has spent it on X.
const inClause = `word|spare|now|latest|head|commit|branch|checkout|is|was|on|to|role|earlier|unreal|not|tested|expected|after|dated|atop|apart|level|open`

// These are tried on the terms that lead up to a shape.
var (
	// "the deployed HEAD is X", "the upstream library (HEAD X)", "ahead of main (X)"
	vetoInClause = newPattern(`(role|earlier|unreal|not|tested) (` + inClause + `|NAME)* open? $ | (apart|atop|to|its) $`)
	// "On staging, HEAD is X", "In the web repo, HEAD is X"
	vetoOfPlace = newPattern(`(^|stop) on (word* role word* | word+ checkout | OTHER) comma $`)
	// "When I started, HEAD was X", "At the start: on main, HEAD X"
	vetoInSentence = newPattern(`(earlier|unreal) (` + inClause + `|comma|and)* open? $ | start colon (` + inClause + `) (` + inClause + `|NAME|clean|comma|and)* $`)
	// "the port (cloned to /tmp, HEAD X)", "the app (another team's) latest commit: X"
	vetoInRemark = newPattern(`OTHER open (OTHER|QUOTED) (word|name|to|on|comma)* close? $`)
	// "Merged PR 12, branch `wip`"
	vetoOfMerged = newPattern(`merged (word|copy)+ comma $`)

	// What is "uncommitted on top of" a commit leaves HEAD there.
	isDirtyAtop = newPattern(`dirty atop $`)
	// A remote that is pushed to, or level with it, does not own what follows.
	pushedTo = newPattern(`(pushed|level) (at|to|on)* remote | (remote level+ | pushed to) $`)
)

// These are tried on all the terms around a mention, or on its paragraph.
var (
	// "X when I started", "X or newer", "branch `wip` was merged", "the first commit on main is X", "`deploy`: X"
	vetoAround = newPattern(`IT (open? (word|at|on){0,2} start (word|at){0,2} ($|stop|comma|close) | open unreal close |` +
		`(at|was)+ not | (at|was|OTHER){0,2} (merged|unreal) | copy colon) | word commit on (name is IT | IT is ID) | ^ QUOTED colon IT`)
	// In "the retry-path error branch" and "Review-only branch: `wip`", the dashed word is no name.
	isAdjective = newPattern(`IT (word branch | branch (colon|name) | on work) | on IT and? OTHER`)
	// "X → Y" and "X and uncommitted work" name what was done, not where the checkout is.
	isPartOfWork = newPattern(`IT ((arrow word? | and word? to) ID | and dirty)`)
	// "X, Y and Z"
	isListed = newPattern(`(^ ID|IT) (open .*? close | word)? (comma|and) ID`)
	// "shop-api main: the tip is X", "`v3`: old code. The tip is X"
	vetoOfOwner = newPattern(`^ (word NAME | QUOTED | NAME) colon .* tip is* IT`)
	// "Production: all is well. Main is at X"
	vetoInLabel = newPattern(`^ (word|NAME)? role (word|NAME|stop|open|close)* colon`)
)

// These tell of the terms that make a shape.
var (
	opensClause = newPattern(`^ break`)
	saysNow     = newPattern(`now`)
	saysPast    = newPattern(`head .* was`)
	namesHead   = newPattern(`head|latest`)
	namesBranch = newPattern(`branch`)
	namesMerge  = newPattern(`merged NAME | NAME (was|at)* merged`)
	// claimsBranch says that a branch is in use, as "we are on main" does and "main is at X" does not.
	claimsBranch = newPattern(`HEAD|branch|checkout|now|all|work|clean|on|level|pushed|apart|remote`)
)

// isVetoed reports whether the words around the shape at senses[start:end] give
// its mention another role, or place it at another time.
func (m mention) isVetoed(start, end int) bool {
	if opensClause.in(m.senses[start:end]) {
		start++
	}
	lead, shape := pushedTo().ReplaceAllString(m.senses[:start], ""), m.senses[start:end]
	if isDirtyAtop.in(lead) {
		lead = ""
	}
	switch {
	case vetoInClause.in(lead) || vetoOfPlace.in(lead) || vetoAround.in(m.senses) || m.place == elsewhere && vetoOfOwner.in(m.senses):
		return true
	case m.term().sense == bareName && isAdjective.in(m.senses), !namesBranch.in(shape) && namesTag(m.terms[start:end]):
		return true
	case m.term().sense == commitID && (isPartOfWork.in(m.senses) || !namesHead.in(shape) && isListed.in(m.senses)):
		return true
	case namesHead.in(shape) && vetoInRemark.in(lead):
		return true
	case saysNow.in(shape):
		return false
	case namesBranch.in(shape):
		return vetoInSentence.in(lead) || vetoOfMerged.in(lead)
	}
	return vetoInSentence.in(lead) || saysPast.in(shape) || vetoInLabel.in(m.passage.senses)
}

// hasRival reports whether a shape only says where a trunk stands, in a
// paragraph that names another that is not merged. The work is then likelier on that one.
func (m mention) hasRival(shape gloss) bool {
	i := slices.IndexFunc(shape, func(t term) bool { return t.sense == branchName && trunks.has(branchOf(t)) })
	return i >= 0 && !claimsBranch.in(shape.String()) && !standing.in(m.senses) && !namesMerge.in(m.passage.senses) &&
		slices.ContainsFunc(m.passage.terms, func(t term) bool { return t.sense == branchName && branchOf(t) != branchOf(shape[i]) })
}

// namesTag reports whether the first name in a shape is a version, such as "v1.2.0".
func namesTag(shape gloss) bool {
	name, ok := shape.firstName()
	return ok && strings.Count(name.s, ".") == 2 && strings.TrimRight(name.s, "0123456789.") == "v"
}
