package parser

// inClause is a term that leaves a word's meaning open: "based on X, and" has spent it on X.
const inClause = `word|spare|now|latest|head|commit|branch|checkout|is|was|on|to|role|earlier|unreal|not|tested|expected|after|dated|atop|apart|level|open`

// These are tried on the terms that lead up to a shape.
var (
	// "the deployed HEAD is X", "the upstream library (HEAD X)", "ahead of main (X)"
	vetoInClause = newPattern(`(role|earlier|unreal|not|tested) (` + inClause + `|NAME)* open? $ | (apart|atop|to) $`)
	// "On staging, HEAD is X", "In the web repo, HEAD is X"
	vetoOfPlace = newPattern(`(^|stop) on (word* role word* | word+ checkout | OTHER) comma $`)
	// "When I started, HEAD was X", "At the start: on main, HEAD X"
	vetoInSentence = newPattern(`(earlier|unreal) (` + inClause + `|comma|and)* open? $ | start colon (` + inClause + `) (` + inClause + `|NAME|clean|comma|and)* $`)
	// "Merged PR 12, branch `wip`"
	vetoOfMerged = newPattern(`merged (word|copy)+ comma $`)

	// A remote that is pushed to, or level with it, does not own what follows.
	pushedTo = newPattern(`(pushed|level) (at|to|on)* remote | remote level+ $`)
)

// These are tried on all the terms around a mention, or on its paragraph.
var (
	// "X when I started", "X → Y", "X or newer", "branch `wip` was merged", "the first commit on main is X", "`deploy`: X"
	vetoAround = newPattern(`IT (open? (word|at|on){0,2} start (word|at){0,2} ($|stop|comma|close) | (arrow word? | and word? to) ID | open unreal close |` +
		`and dirty | (at|was)+ not | (at|was|OTHER){0,2} (merged|unreal) | copy colon) | word commit on (name is IT | IT is ID) | ^ QUOTED colon IT`)
	// "X, Y and Z"
	isListed = newPattern(`(^ ID|IT) (open .*? close | word)? (comma|and) ID`)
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
)

// isVetoed reports whether the words around the shape at senses[start:end] give
// its mention another role, or place it at another time.
func (m mention) isVetoed(start, end int) bool {
	if opensClause.in(m.senses[start:end]) {
		start++
	}
	lead, shape := pushedTo().ReplaceAllString(m.senses[:start], ""), m.senses[start:end]
	switch {
	case vetoInClause.in(lead) || vetoOfPlace.in(lead) || vetoAround.in(m.senses):
		return true
	case !namesHead.in(shape) && m.term().sense == commitID && isListed.in(m.senses):
		return true
	case saysNow.in(shape):
		return false
	case namesBranch.in(shape):
		return vetoInSentence.in(lead) || vetoOfMerged.in(lead)
	}
	return vetoInSentence.in(lead) || saysPast.in(shape) || m.aside
}
