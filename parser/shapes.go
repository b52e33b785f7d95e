package parser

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
	linking    = ` (now|latest|commit|head|checkout|branch|name|work|clean|pushed|expected|both|is|on|now at* was|was at* now|after merged|` +
		`(level|and) is* (remote|NAME)|` + remark + `)* (open (commit is*)?)? `

	// "is clean and pushed to origin at"
	condition = `(clean|pushed|tested|now|both|all|and|is|comma|open|(pushed|level) at* remote)`
)

// headShapes are tried in order. The first namingHead of them say "HEAD" in so
// many words, and count even in a list of commits.
var headShapes = []shape{
	// "current HEAD on main is X", "current verified HEAD: X"
	{inProse + 3, elsewhere, newPattern(opening + `(` + attributes + `| now tested) head` + linking + `IT`)},
	// "X is HEAD", "X (HEAD)"
	{inProse + 2, elsewhere, newPattern(`IT (at|open|level) (now|latest|branch)* HEAD (on branch? name)?` + closing)},
	// "we stopped with HEAD at X", "the web app's tip at handoff was X"
	{inProse, inStatus, newPattern(`(HEAD | (now|latest) word* head | head at* now)` + linking + `IT`)},

	// "the latest commit is X", "commit at handoff: X", "the session ended at commit X"
	{inProse + 2, elsewhere, newPattern(opening + attributes + `((now|latest)` + attributes + `commit was? | commit at* (now|latest))` + linking + `IT`)},
	{inProse - 1, inStatus, newPattern(`(now at* latest? commit | latest commit | commit at* now)` + linking + `IT`)},
	// "in sync with origin/main at X", "main and origin/main are both at X"
	{inProse - 1, elsewhere, newPattern(`(level at* remote | (name|checkout|^|break) and? remote break? at* both | remote break (both | all level) | name and remote) (both|is|commit|open)* IT`)},
	// "main is at X", "on branch `wip`, clean and pushed at X"
	{inProse, elsewhere, newPattern(`(` + opening + `(now|checkout|work|latest)* | (on|branch) is*) name branch? (` + condition + `* | level remote) is merged? commit? IT`)},
	{inProse, elsewhere, newPattern(`branch is* name (open | (comma|open|stop)? commit is*) IT`)},
	{inProse - 2, inStatus, newPattern(opening + `(checkout|on|at|now)* NAME (open | (comma|open)? commit is*)? IT`)},
	// "the working tree is clean at X", "Git: X", "state at handoff (commit X)"
	{inProse, elsewhere, newPattern(`clean ` + condition + `* (on branch? name)? (at|asof|open) commit? IT`)},
	{inProse, inStatus, newPattern(opening + `(now|latest)* checkout (checkout|` + condition + `)* (is|asof|open) (commit is*)? IT`)},
	{inProse - 1, inStatus, newPattern(`checkout (colon word+)? (open|comma) commit is* IT`)},
	// "X (latest)", "(latest: X)"
	{inProse - 2, inStatus, newPattern(`IT open (now|latest) commit? close | (commit|pushed) .{0,3} (open|comma|stop) latest is* IT`)},
	// "uncommitted on top of X"
	{inProse - 2, elsewhere, newPattern(`dirty (word|at|on|checkout|and|comma)* atop (commit|head|name|at|open)* IT`)},
	// "As of commit X", "Last updated: Monday (commit X)"
	{inProse - 2, inPreamble, newPattern(`(^|stop) (checkout|now|latest|dated)* (asof work? commit? | (asof|dated) (word|is|comma|stop){0,8} (open|comma|at|stop) commit is*) IT`)},
	// "everything is committed and pushed (X)"
	{inProse - 3, inStatus, newPattern(opening + `(all work? at* pushed (and pushed)? | pushed and pushed) ((at|on) (remote|name))? (at|open) commit? IT`)},
}

const namingHead = 3

// branchShapes are tried in order. The first namingBranch of them say enough to
// make a branch of any name; the others need one such as "main" or "fix/upload".
var branchShapes = []shape{
	// "the current branch is `wip`", "Branch `wip`, two commits"
	{inProse + 3, elsewhere, newPattern(opening + `(now|checkout|work|at)* now (checkout|work)* branch (now|work|checkout|is|was|stop)* IT`)},
	{inProse - 2, elsewhere, newPattern(opening + `branch IT colon`)}, // what follows may dismiss it
	{inProse + 1, elsewhere, newPattern(opening + `(checkout|work|QUOTED)* branch (now|work|checkout|is)* IT`)},
	// "the work is on branch `wip`", "we are on the `wip` branch"
	{inProse + 1, elsewhere, newPattern(`(` + onBranch + ` word? | on) (now|work)* branch IT | ` + onBranch + ` IT word? branch`)},
	// "`wip` branch, clean"
	{inProse - 1, inStatus, newPattern(`(` + opening + `| (now|work|checkout) at*) IT branch`)},
	// "HEAD is X on `wip`", "HEAD on `wip` is X"
	{inProse + 1, elsewhere, newPattern(`(head|latest commit|checkout) (now|is|commit)* (ID comma? on IT | on IT (is|open)* ID) | ID at HEAD on IT`)},
	// "`wip` at X (the working branch)", "`wip` is at X"
	{inProse + 1, inStatus, newPattern(`IT (at ID)? open ((now|work) branch | branch (now|work)) close`)},
	{inProse - 1, inPreamble, newPattern(`(^|stop) IT at+ commit? ID`)},
	// "Git: on `wip`", "all is pushed on `wip`"
	{inProse, inStatus, newPattern(`(checkout is* | all work? at* | pushed | clean | NUMBER word? commits) on IT` + closing)},
	// "git checkout wip"
	{inProse - 5, elsewhere, newPattern(`switch IT`)},

	// "everything is on main", "three commits on fix/upload"
	{inProse, elsewhere, newPattern(onBranch + ` IT`)},
	// "main is at X", "main HEAD is X", "HEAD X (main)"
	{inProse - 1, elsewhere, newPattern(opening + `(now|checkout|work)* IT (` + condition + `* | level remote) (is|head is*) commit? ID | (head|(latest|asof) work? commit|checkout) (now|is)* ID (open|comma) IT` + closing)},
	// "main is two commits ahead of origin", "main is clean", "Git: main"
	{inProse - 2, inStatus, newPattern(opening + `(now|checkout)* IT branch? (is|open|comma|now)* (word? commits? (apart|level) at* remote | clean | pushed | open? ID | HEAD $) | checkout is* IT` + closing)},
}

const (
	namingBranch = 10
	onBranch     = `(^|break|at|now|all|work|checkout|clean|pushed|dirty|word commits) on`
)

// These veto a shape. The first three are tried on the terms that lead up to it.
var (
	// "the deployed HEAD is X", "the upstream library (HEAD X)"
	vetoInClause = newPattern(`(role|earlier|unreal|tested) (` + inClause + `)* open? $`)
	// "When I started, HEAD was X", unless the shape itself says "now"
	vetoInSentence = newPattern(`(earlier|unreal) (` + inClause + `|comma|and)* open? $`)
	// "Production: all is well. Main is at X"
	vetoInLabel = newPattern(`^ (word|NAME)? (role|earlier) (word|NAME|stop|open|close)* colon`)
	// "X when I started", "X → Y", "X or newer", "branch `wip` was merged"
	vetoAfter = newPattern(`IT (open? (word|at|on){0,2} start (word|at){0,2} ($|stop|comma|close) | arrow ID | open? unreal ($|stop|close) | and dirty | (at|was)+ (merged|unreal))`)
)

// inClause is a term that leaves a word's meaning open: "based on X, and" has spent it on X.
const inClause = `word|spare|now|latest|head|commit|branch|checkout|is|was|on|role|earlier|unreal|tested|expected|after|dated|atop|apart|level|open`

// These tell of the terms that make a shape.
var (
	opensClause = newPattern(`^break`)
	saysNow     = newPattern(`now`)
	isCheckout  = newPattern(`HEAD|remote`) // whichever branch that is
	namesBranch = newPattern(`branch`)
	hedges      = newPattern(`expected`)
	resumes     = newPattern(`switch|now|head|ID|(all|work) at* on`)
	claimsMore  = newPattern(`remote|pushed|tested|expected|dirty|merged`)
)
