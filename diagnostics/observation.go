package diagnostics

import "time"

// An Observation is what we see now of the things that one note records. It
// is plain data. A fact that could not be read has a reason in a field named
// Unreadable, and is never guessed. Paths are slash-separated and relative to
// Root, and no list includes the files that are left out of Content.
type Observation struct {
	Now  time.Time
	Root string // absolute
	Note string // the note's path; absolute if it is kept outside Root

	// Unreadable says why the repository, or the lack of one, tells us
	// nothing. Then only Files and the logs of Evidence are set.
	Unreadable string

	Branch        string // "" if HEAD is detached
	DefaultBranch string
	Head          string // "" on an unborn branch
	Operation     string // such as "merge", if one is under way

	Content     string // "tree:" and the full ID; "" if there are Gaps
	Gaps        []Gap
	Dirty       []DirtyFile
	DirtyNested []string // submodules and nested repositories with uncommitted changes

	Worktree     WorktreeFact
	BranchFact   BranchFact
	History      History
	BaseAdvanced int            // commits with work that the base branch has gained
	Files        []FileFact     // parallel to Document.Source.Files
	Evidence     []EvidenceFact // parallel to Document.Evidence

	Instructions bool     // the file is AGENTS.md or the like, and no note
	Archived     bool     // it lies in the archive
	SupersededBy string   // a note that names this one as its predecessor
	Duplicates   []string // other active notes for the same task
}

// A Gap is a file whose content could not be told.
type Gap struct{ Path, Reason string }

// A DirtyFile differs from HEAD.
type DirtyFile struct {
	Path        string
	ModeChanged bool // its executable bit or its type differs from HEAD's
}

// WorktreeFact says what the recorded worktree path is on this machine.
type WorktreeFact int

// The possible answers.
const (
	ThisWorktree WorktreeFact = iota // also if none is recorded
	OtherWorktree
	AbsentWorktree
)

// BranchFact describes the recorded branch, if another is checked out.
type BranchFact struct {
	Local, Remote bool // where it exists
	Contained     bool // its tip is HEAD or an ancestor
	Unused        bool // its tip is the recorded HEAD
	AtHead        bool // its tip is HEAD
}

// History relates the recorded HEAD to the present one.
type History struct {
	Commit     string // the recorded commit in full; "" if it was not found
	Subject    string // its subject, if HEAD has moved or it was rewritten
	Ambiguous  bool
	Unreadable string
	Rewritten  string // if it was not found: a commit with the recorded subject

	Ahead, Behind int      // commits only in the present HEAD; only in the recorded one
	Cut           bool     // a shallow clone hides part of the answer
	Commits       []Commit // the newest of those ahead, newest first
	Touched       []string // the files that differ between the two commits
	NotesOnly     bool     // all that happened is that notes were committed

	// Carrier is the commit, directly on top of the recorded one, that holds
	// a note without Content together with its work. If it is set, Ahead,
	// Commits, Touched and Changed count from it.
	Carrier string

	Changed []string // the files on disk that differ from the recorded commit
}

// A Commit is one step of history.
type Commit struct {
	ID, Subject, Author string
	Time                time.Time
}

// A FileFact describes a recorded path.
type FileFact struct {
	Paths      []string // what it resolves to: several for a glob, none if it is missing
	Skipped    bool     // left out of every comparison, or no path of this checkout
	Outside    bool     // it leaves the checkout and was not read
	Unreadable string

	Hash      string // "sha256:" and 64 digits, if the note has one to compare
	Matches   bool   // the recorded hash is one of this file's
	Covered   bool   // Content accounts for it
	Dirty     bool
	RenamedTo string // if it is missing: a file with the recorded hash
}

// An EvidenceFact describes what an entry was run on.
type EvidenceFact struct {
	Content    string // the present value of the entry's kind of Content, in full
	Unreadable string
	NoCommit   bool // it names only a commit, which is unknown or ambiguous here

	// Changed names the files that differ from what the entry was run on.
	// It is complete for an entry that names only a commit, and may be
	// empty for one with Content.
	Changed []string
	Hidden  []string // those of Observation.DirtyNested that it depends on

	LogMissing bool
	LogLocal   bool   // its log belongs in the folder that is never committed
	Manifest   bool   // the manifest of its run is here
	Disagrees  string // what the manifest says otherwise
	Alive      bool   // its run holds its lock
}
