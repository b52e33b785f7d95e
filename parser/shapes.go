package parser

import "slices"

// This file has the shapes of sentence that give HEAD or the branch, in the
// senses of the glossary. IT is the commit or the name that is being judged.

// A shape is one way to say it.
type shape struct {
	rank    rank
	needs   place // the least telling place where it counts
	pattern pattern
}

const (
	opening = `(^|break) `
	closing = ` ($|break)`
	remark  = `open (word|now|at|level|remote|clean|pushed|comma)* close`

	// What may stand before the noun, and between it and the commit.
	attributes = ` (now|latest|checkout|branch|name|work|clean|pushed|expected|at|on)* `
	linking    = ` (now|latest|commit|head|checkout|branch|name|work|clean|pushed|expected|both|all|level|is|was|on|after merged|` +
		`(level|and|comma|stop) is* remote (and remote)? | (level|and) is* NAME|` + remark + `)* (open (commit is*)? | dash | arrow)? `

	// "is clean and pushed to origin at"
	condition = `(was? clean|dirty|pushed|tested|now|both|all|and|is|comma|open|(pushed|level) (at|to)* remote)`
	// ", pushed, working tree clean"
	isClean = ` (close|comma|stop|open|and|pushed|all|checkout|at){0,5} clean`

	onBranch = `(^|break|at|now|all|work|checkout|clean|pushed|dirty|word commits|NUMBER commit) on`
)

// Shapes are tried in order, the explicit ones first.
var (
	headShapes   = slices.Concat(explicitHeads, impliedHeads)
	branchShapes = slices.Concat(explicitBranches, impliedBranches)
)

// explicitHeads say it in so many words, and count even in a list of commits.
var explicitHeads = []shape{
	// "current HEAD on main is X", "current verified HEAD: X"
	{inProse + 3, elsewhere, newPattern(`(NAME open |` + opening + `) (` + attributes + `| now tested) head` + linking + `IT`)},
	// "X is HEAD", "X (HEAD)", "X Add retries ← tip"
	{inProse + 2, elsewhere, newPattern(`IT ((at|open|level) (now|latest|branch|NAME)* HEAD | at (now|branch)* (tip|latest commit)) (on? branch? name|now|commit)*` + closing + `| ^ IT .* arrow (now|latest|branch)* head`)},
	// "the latest commit is X", "commit at handoff: X", "the session ended at commit X"
	{inProse + 2, elsewhere, newPattern(opening + attributes + `((now|latest)` + attributes + `commit | commit at* (now|latest))` + linking + `IT`)},
	// "we stopped with HEAD at X", "the web app's tip at handoff was X"
	{inProse, inStatus, newPattern(`(HEAD (word is)? | (now|latest) word* head | head at* now)` + linking + `IT`)},
}

var impliedHeads = []shape{
	{inProse - 1, inStatus, newPattern(`(now at* latest? commit | latest commit comma? | commit at* now)` + linking + `IT`)},
	// "in sync with origin/main at X", "main and origin/main are both at X"
	{inProse - 1, elsewhere, newPattern(`(level at* remote comma? | remote .{0,3} break (both | all level) | remote (level NAME | and at* level) | (name and | local (and|stop|level)) remote head? (at* level)?) (both|was|is|commit|open)* IT`)},
	// "main is at X", "on branch `wip`, clean and pushed at X"
	{inProse, elsewhere, newPattern(`(` + opening + `(now|checkout|work|latest|clean)* | (on|branch) is* | pushed to) name branch? (` + condition + `* | level (remote|name)) is merged? commit? IT`)},
	{inProse, elsewhere, newPattern(`branch is* name (word? open | (comma|open|stop)? word? commit is*) IT`)},
	{inProse - 1, inStatus, newPattern(`(^|stop|colon) BARE at IT`)},
	// "the working tree is clean at X", "Git: X", "state at handoff (commit X)"
	{inProse, elsewhere, newPattern(`clean ` + condition + `* (on branch? name)? (at|asof|open) commit? IT`)},
	{inProse, inStatus, newPattern(opening + `(now|latest|work)* checkout (checkout|` + condition + `)* (is|asof|open) (commit is*)? IT`)},
	{inProse - 1, inStatus, newPattern(`checkout (colon word+)? (open|comma) commit is* IT`)},
	// "we are at X", "work stopped at X", "on branch wip at X"
	{inProse - 1, inStatus, newPattern(`(^|stop) ((all|work)* now work? | all | branch now?) at+ commit? IT (break|on|$|at pushed) | ^ now at? colon IT | on branch word comma? at commit? IT`)},
	// "the shop's main (X)", "main, now X"
	{inProse - 2, inStatus, newPattern(`NAME branch? (open|is|on|comma|now|commit|clean|level)* IT`)},
	// "X (latest)", "(latest: X)"
	{inProse - 2, inStatus, newPattern(`IT open (latest commit? | now commit) close | (commit|commits|pushed|branch name|level|apart) .{0,2} (open|comma|stop) latest is* IT | (^|stop) latest (pushed work? | at* now) colon IT`)},
	// "uncommitted on top of X"
	{inProse - 2, elsewhere, newPattern(`dirty (word|at|on|checkout|and|comma)* atop (commit|head|name|at|open)* IT`)},
	// "As of commit X", "Last updated: Monday (commit X)"
	{inProse - 2, inStatus, newPattern(`(^|stop) (checkout|now|latest|dated)* asof work? commit? colon? IT`)},
	// "Commit X on main"
	{inProse - 3, inPreamble, newPattern(`^ at? commit? IT comma? on (branch name | NAME)`)},
	{inProse - 2, inPreamble, newPattern(`(^|stop) (checkout|now|latest)* (asof|dated) (word|is|comma|stop){0,8} (open|comma|at|stop) commit is* IT`)},
	// "everything is committed and pushed (X)"
	{inProse - 3, inStatus, newPattern(opening + `(all work? at* pushed (and pushed)? | pushed and pushed) ((to|on) (remote|name))? (at|open) commit? IT`)},
	// "Commit: X, tree clean"
	{inProse - 3, elsewhere, newPattern(`(is|commit|name comma?) IT` + isClean)},
}

// explicitBranches say enough to make a branch of any name.
var explicitBranches = []shape{
	// "the current branch is `wip`", "Branch `wip`, two commits"
	{inProse + 3, elsewhere, newPattern(opening + `(now|checkout|work|at)* now (checkout|work)* branch (now|work|checkout|is|was|stop)* IT`)},
	{inProse - 2, elsewhere, newPattern(opening + `branch IT colon`)}, // what follows may dismiss it
	{inProse + 1, elsewhere, newPattern(opening + `(checkout at*|work|QUOTED)* branch (now|work|checkout|is|word at)* IT | ^ branch dash IT`)},
	// "the work is on branch `wip`", "we are on the `wip` branch"
	{inProse + 1, elsewhere, newPattern(`(` + onBranch + ` word? | on) (now|work)* branch IT | ` + onBranch + ` IT word? branch`)},
	// "`wip` branch, clean"
	{inProse - 1, inStatus, newPattern(`(` + opening + `| (now|work|checkout) at* | pushed to) IT branch`)},
	// "HEAD is X on `wip`", "HEAD on `wip` is X"
	{inProse + 1, elsewhere, newPattern(`(head|latest commit|checkout) (now|is|commit)* (ID comma? on IT | on IT (is|open|dash)* ID) | HEAD is* IT is* ID | ID at HEAD on IT | on IT at+ commit? ID`)},
	// "`wip` at X (the working branch)", "`wip` (current HEAD)"
	{inProse + 1, inStatus, newPattern(`IT (branch | at ID)? open ((now|work)+ branch | branch (now|work) | now HEAD) | ^ IT arrow HEAD`)},
	// "`wip` is at X", "State: `wip`, clean"
	{inProse - 1, inStatus, newPattern(`(^|stop|pushed to|state (now|at|word)* colon) IT (level|at)+ commit? ID | state (now|at)* colon IT comma? (clean|pushed|level)`)},
	// "Git: on `wip`", "all is pushed on `wip`"
	{inProse, inStatus, newPattern(`(checkout is* | all work? at* | pushed | clean | NUMBER word? (commit|commits)) on IT` + closing)},
	// "git checkout wip"
	{inProse - 5, elsewhere, newPattern(`switch IT`)},
}

// impliedBranches need a name such as "main" or "fix/upload".
var impliedBranches = []shape{
	// "everything is on main", "three commits on fix/upload"
	{inProse, elsewhere, newPattern(`(` + onBranch + `| at ID on) IT`)},
	// "main is at X", "main HEAD is X", "HEAD X (main)"
	{inProse - 1, elsewhere, newPattern(opening + `(now|checkout|work)* IT (` + condition + `* | level remote) (is|head is*) commit? ID | (head|(latest|asof) work? commit|checkout) (now|is)* ID (open|comma) IT` + closing)},
	// "main is two commits ahead of origin", "main is clean"
	{inProse - 2, elsewhere, newPattern(opening + `(now|checkout|work)* IT branch? (is|open|comma|now|tested and)* (word? (commit|commits)? (apart|level) at* remote | NUMBER (commit|commits)? apart | and remote | was? clean (break|at|on|$) | pushed)`)},
	// "Git: main", "main, latest commit X", "Repo: shop (main)"
	{inProse - 2, inStatus, newPattern(`checkout (is|clean|comma)* IT (level|at|branch|` + closing + `) | ` + opening + `now* IT (comma? (head|latest commit) | comma? open? ID) | ^ checkout colon word+ (open|on)? IT` + closing)},
	// "the shop's main is at X", "it works on main, clean"
	{inProse - 3, inStatus, newPattern(`IT (is|on|open|now)* ID | IT branch? (close|comma|stop|open|at|checkout|all|work){0,4} (clean|pushed|level at* remote)`)},
}

// These veto a shape. The first two are tried on the terms that lead up to it.
var (
	// "the deployed HEAD is X", "the upstream library (HEAD X)"
	vetoInClause = newPattern(`(role|earlier|unreal|not|tested) (` + inClause + `|NAME)* open? $`)
	// "When I started, HEAD was X", "At the start: on main, HEAD X"
	vetoInSentence = newPattern(`(earlier|unreal) (` + inClause + `|comma|and)* open? $ | start colon (` + inClause + `) (` + inClause + `|NAME|clean|comma|and)* $`)
	// "Production: all is well. Main is at X"
	vetoInLabel = newPattern(`^ (word|NAME)? role (word|NAME|stop|open|close)* colon`)
	// "X when I started", "X → Y", "X or newer", "branch `wip` was merged"
	vetoAfter = newPattern(`IT (open? (word|at|on){0,2} start (word|at){0,2} ($|stop|comma|close) | arrow word? ID | unreal | open unreal close | ` +
		`and dirty | (at|was)+ (merged|unreal|not) | copy colon) | word commit on (name is IT | IT is ID)`)
	// A remote that is pushed to does not own what follows.
	pushedTo = newPattern(`(pushed|level) (at|to|on)* remote`)
	// "X, Y and Z"
	isListed = newPattern(`(^ ID|IT) (open .*? close | word)? (comma|and) ID`)
)

// inClause is a term that leaves a word's meaning open: "based on X, and" has spent it on X.
const inClause = `word|spare|now|latest|head|commit|branch|checkout|is|was|on|to|role|earlier|unreal|not|tested|expected|after|dated|atop|apart|level|open`

// These tell of the terms that make a shape.
var (
	opensClause = newPattern(`^break`)
	saysNow     = newPattern(`now`)
	isCheckout  = newPattern(`HEAD|remote`) // whichever branch that is
	saysPast    = newPattern(`head .* was`)
	namesHead   = newPattern(`head|latest`)
	namesBranch = newPattern(`branch`)
	hedges      = newPattern(`expected | ^ break? tip is* ID`)
	expects     = newPattern(`expected`)
	introduces  = newPattern(`(branch|on) is* name | NAME`)
	resumes     = newPattern(`switch|now|head|ID|clean|pushed|apart|(all|work) at* on`)
	claimsMore  = newPattern(`remote|pushed|tested|expected|dirty|merged`)
)
