package parser

import "slices"

// This file has the shapes of sentence that give HEAD or the branch, in the
// words of senseNames. IT is the commit or the name that is being judged, and X
// stands for a commit in the examples.

// A shape is one way to say it.
type shape struct {
	rank    rank
	needs   place // the least telling place where it counts
	pattern pattern
}

func newShape(rank rank, needs place, expr string) shape { return shape{rank, needs, newPattern(expr)} }

const (
	opening = ` (^|break) `
	closing = ` ($|break) `
	remark  = ` open (word|now|at|level|remote|clean|pushed|comma)* close `

	// owner begins a clause, perhaps with the branch that it tells of.
	owner = `(on NAME comma at? | NAME (word|on|at){0,3} open | (NAME | branch name? | (^|divider) checkout) (at|now|branch|inuse|clean|pushed|OTHER? NUMBER commits){0,4} (and|comma|divider)+ its |` + opening + `)`
	// What may stand before the noun, and between it and the commit.
	attributes = ` (now|latest|checkout|branch and?|name|work|clean|pushed|expected|asof now|at|on)* `
	linking    = ` (now|latest|commit|head|checkout|branch|name|work|clean|pushed|expected|both|all|level|is|was|on | after merged |` +
		`(level|and|comma|stop) is* remote (and remote)? | (level|and) is* NAME |` + remark + `)* (open (commit is*)? | dash | arrow | comma at)? `

	// "is clean and pushed to origin at"
	condition = ` (was? clean|dirty|pushed|tested|now|both|all|and|is|comma|open | (pushed|level) (at|to)* remote)* `
	// ours begins a clause about the work or the checkout: "everything is", "three commits".
	ours  = ` (^|break | (now|all|work|checkout|clean|pushed|dirty) at* | NUMBER word? (commit|commits)) `
	count = ` (NUMBER (commit|commits)?)? `
)

// The first shape that matches counts, so the explicit ones come first.
var (
	headShapes   = slices.Concat(explicitHeads, impliedHeads)
	branchShapes = slices.Concat(explicitBranches, impliedBranches)
)

// explicitHeads say it in so many words, and count even in a list of commits.
var explicitHeads = []shape{
	// "current HEAD on main is X", "current verified HEAD: X"
	newShape(outright, elsewhere, owner+`(`+attributes+`| now tested) head`+linking+`IT`),
	// "the current HEAD, X, has it"
	newShape(stated, elsewhere, `(now|level) HEAD comma IT (comma|divider)`),
	// "we moved HEAD from Y to X"
	newShape(stated, elsewhere, `HEAD word? (earlier|is)* ID (arrow|to) IT`),
	// "X is HEAD", "X (HEAD)", "X is the latest commit"
	newShape(stated, elsewhere, `IT ((comma? at|open|comma|level) (now|latest|branch|NAME)* HEAD | dash now branch? HEAD | at (now|branch)* (tip|latest commit)) (on? branch? name|now|latest|commit)*`+closing),
	// "X Add retries ← tip"
	newShape(stated, elsewhere, `^ IT .* arrow (now|latest|branch)* head`),
	// "the latest commit is X", "commit at handoff: X", "the session ended at commit X"
	newShape(stated, elsewhere, owner+attributes+`((now|latest)`+attributes+`commit comma? | commit at* (now|latest))`+linking+`IT`),
	// "we paused with HEAD at X", "the shop's tip at handoff was X"
	newShape(implied, inStatus, `(HEAD | (now|latest) word* head | head at* now)`+linking+`IT`),
}

var impliedHeads = []shape{
	// "the exact shop SHA at handoff: X"
	newShape(suggested, inStatus, `commit at+ now is+ IT`),
	// "in sync with origin/main at X"
	newShape(suggested, elsewhere, `(`+ours+`| name at*) level+ at* remote comma? (both|is|commit|open)* IT`),
	// "main and origin/main are both at X", "tracks origin/main; both at X"
	newShape(suggested, elsewhere, `((name and | local (and|stop|level)) remote head? (at* level)? | remote (level NAME | and at* level | .{0,3} (break|OTHER) (both | all level)))`+
		`(both|was|is|commit|open)* IT`),
	// "everything is committed and pushed at X"
	newShape(hinted, inStatus, `all (work|at)* pushed (and pushed)* (to (remote|name))? (at|open) (latest|commit|is)* IT | pushed open (latest is* IT | IT tip close)`),
	// "main is at X", "on branch `wip`, clean and pushed at X"
	newShape(implied, elsewhere, `(`+opening+`(now|checkout|work|latest|clean)* |`+ours+`on | branch is* | pushed to) name branch?`+
		`(`+condition+`| level (remote|name)) is merged? commit? IT`),
	// "main is now on the merge commit (X)"
	newShape(suggested, elsewhere, opening+`NAME at now (on|at) word* merged? commit open? IT`),
	// "`wip` (checked out), clean, commit X"
	newShape(hinted, inStatus, opening+`OURS (is|now|inuse|branch|clean|pushed|commit|head|latest|and|open|close|comma|bar|arrow){1,8} IT (break|$)`),
	// "branch `wip` (X)", "branch `wip`, commit X", "on branch wip at X"
	newShape(implied, elsewhere, `(branch is* name (word? open | arrow | (comma|open|stop)? word? commit is* | comma (state | latest is+)) | on name branch at commit?) IT | on branch word comma? at commit? IT`),
	// "State: retry-upload @ X", "retry-upload @ X, tree clean"
	newShape(suggested, inStatus, `(^ | divider | state colon?) BARE at IT`),
	newShape(hinted, elsewhere, `(name|BARE) (at+|open) IT (close|comma|open|and|pushed|all|checkout){0,5} clean`),
	// "the working tree is clean at X"
	newShape(implied, elsewhere, `clean checkout?`+condition+`(on branch? name)? (at|asof|open) commit? IT`),
	// "Git: X", "state at handoff (commit X)"
	newShape(implied, inStatus, opening+`(now|latest|work)* checkout+`+condition+`(is|asof|open) (commit is*)? IT`),
	newShape(suggested, inStatus, `checkout (colon word+)? (open|comma) commit is* IT`),
	// "we are at X", "work stopped at X", "Checkpoint: X"
	newShape(suggested, inStatus, `(^|stop|ID and) ((all|work)* now work? | all | branch now?) at+ commit? IT (break|on|$|at pushed) | ^ now (at | open now close)? colon IT`),
	// "main (X)", "done on fix/upload (now X)"
	newShape(hinted, inStatus, `(`+ours+`on?) NAME branch? (open|is|on|comma|bar|now|latest|commit|clean|level)* IT (break|is|clean|pushed|level|$)`),
	// "three commits (latest: X)"
	newShape(hinted, inStatus, `(commit|commits|pushed|branch name|level|apart) .{0,2} (open|comma|stop) latest is* IT | (^|stop) latest (pushed work? | at* now) colon IT`),
	// "uncommitted on top of X"
	newShape(hinted, elsewhere, `dirty (word|at|on|checkout|and|comma)* atop (commit|head|name|at|open)* IT`),
	// "As of commit X", "Last updated: Monday (commit X)"
	newShape(hinted, inStatus, `(^|stop) (checkout|now|latest|dated)* asof work? commit? colon? IT`),
	newShape(hinted, inPreamble, `(^|stop) ((checkout|now|latest)* (asof|dated) | now NUMBER) (word|is|comma|stop){0,8} (open|comma|at|stop) commit is* IT`),
	// "Commit X on main"
	newShape(guessed, inPreamble, `^ at? commit? IT comma? on (branch name | NAME)`),
}

// explicitBranches say enough to make a branch of any name.
var explicitBranches = []shape{
	// "the current branch is `wip`", "Checked out: `wip`"
	newShape(outright, elsewhere, opening+`(now|checkout|work|at)* now (checkout|work)* branch (now|work|checkout|expected|is|was|stop|comma)* IT | ^ inuse is IT`),
	// "Branch `wip`: ...", which may go on to dismiss it
	newShape(hinted, elsewhere, opening+`branch IT colon`),
	// "Branch `wip`, two commits"
	newShape(stated, elsewhere, opening+`(checkout at*|work|QUOTED)* branch (now|work|checkout|is|word at)* IT | ^ branch (dash|arrow) IT`),
	// "the work is on branch `wip`", "we are on the `wip` branch"
	newShape(stated, elsewhere, ours+`(on word? (now|work)* branch IT | on IT word? branch | at IT branch on)`),
	// "`wip` (checked out)", "`wip` is the current branch", "| `wip` (current) | X |"
	newShape(implied, elsewhere, `IT (open (inuse|now branch) close | (at|comma) now branch | open now close bar ID)`),
	// "paging is on branch `wip`"
	newShape(suggested, inStatus, `on word? (now|work)* branch IT`),
	// "`wip` branch, clean"
	newShape(suggested, inStatus, `(`+opening+`| (now|work|checkout) at* | pushed to) IT branch`),
	// "HEAD is X on `wip`", "HEAD on `wip` is X", "X is HEAD on `wip`"
	newShape(stated, elsewhere, `(head|latest commit|checkout) (now|is|commit)* (ID comma? on IT | on IT (is|open|dash)* ID) | HEAD is* IT is* ID | ID at (head|latest commit) on IT`),
	// "on `wip` at X"
	newShape(stated, elsewhere, `(`+ours+`| checkout word) on IT at+ commit? ID`),
	// "`wip` at X (the working branch)", "`wip` (current HEAD)"
	newShape(stated, inStatus, `IT (branch | at ID)? open ((now|work)+ branch | branch (now|work) | now HEAD) | ^ IT arrow HEAD`),
	// "`wip` is at X", "State: `wip`, clean"
	newShape(suggested, inStatus, `(^ | divider | pushed to | state (now|at|word)* colon) IT (equal|at)+ commit? ID | state (now|at)* colon IT comma? (clean|pushed|level|HEAD)`),
	// "Git: on `wip`", "all is pushed on `wip`"
	newShape(implied, inStatus, `(checkout is* | all work? at* | pushed | clean | NUMBER word? (commit|commits)) upon IT`+closing),
	// "git checkout wip"
	newShape(guessed-1, elsewhere, `switch IT`),
}

// impliedBranches need a name such as "main" or "fix/upload".
var impliedBranches = []shape{
	// "everything is on main", "three commits on fix/upload"
	newShape(implied, elsewhere, `(`+ours+`| at ID) on IT`),
	// "目前在 fix/upload 上开发", "fix/upload で作業中", "fix/upload (current)", "fix/upload is checked out"
	newShape(implied, elsewhere, opening+`((all|now|work)+ at IT (on|work|open ID) | IT branch? on work | IT open now close | IT at inuse (break|at|$))`),
	// "Paging (shop branch fix/upload)", "all is pushed to main"
	newShape(hinted, inStatus, `open word? branch IT | all (word|at){0,3} pushed (and pushed)* to IT`),
	// "main is at X", "main HEAD is X"
	newShape(suggested, elsewhere, opening+`(now|checkout|work)* IT (`+condition+`| level remote) (is|head is*) commit? ID`),
	// "HEAD X (main)"
	newShape(suggested, elsewhere, `(head | (latest|asof) work? commit | checkout) (now|is)* ID (open|comma) IT`+closing),
	// "main is two commits ahead of origin", "main is clean"
	newShape(hinted, elsewhere, opening+`(now|checkout|work)* IT branch? (is|open|comma|now|tested and)*`+
		`(`+count+`(apart|level) at* remote | NUMBER (commit|commits)? apart | and remote | was? clean (break|at|on|$) | pushed)`),
	// "Git: main", "Repo: shop (main)"
	newShape(hinted, inStatus, `checkout (is|clean|comma)* IT (level|at|branch|`+closing+`) | ^ checkout colon word+ (open|on)? IT`+closing),
	// "main, latest commit X", "main (X)"
	newShape(hinted, inStatus, opening+`now* IT (comma|bar)? (head | latest commit | open? ID)`),
	// "the shop's main is at X, clean", "(main, clean)"
	newShape(guessed, inStatus, `IT (at|equal)+ ID (comma|open|checkout)+ clean | (break|on) IT branch? (close|comma|stop|open|at|checkout|all|work){0,4} (clean|pushed|level at* remote)`),
}
