package parser

import "slices"

// A Document is what a note says. Later releases may add fields to it and to
// the types below.
type Document struct {
	Text string // as given to Parse; every Span indexes it

	// Refused is set if the note is past a limit or in a newer format.
	// Nothing else has then been read, and the note must not be edited.
	Refused *Problem

	Record   bool // a YAML or JSON file, not Markdown
	Managed  bool // the front matter says "handoff: 1"
	OptedOut bool // it says "handoff: false"

	Front    FrontMatter
	Title    Value
	Sections []Section // in order of their starts; they may nest
	Source   Snapshot
	Evidence []Entry
	Work     []Entry // running work
	Effects  []Entry // external effects
	Attempts Budget
	Criteria string // the digest of the objective and acceptance text

	Paths    []Path  // everything that looks like a path
	Claims   []Value // the lines of prose that report progress or results
	Ignores  []Ignore
	Problems []Problem
}

// Has reports whether the note has the part, even if it is empty.
func (d *Document) Has(part Part) bool {
	if s := &d.Source; part == Source && (s.Head.Found() || s.Branch.Found() || s.Content.Found()) {
		return true
	}
	return slices.ContainsFunc(d.Sections, func(s Section) bool { return s.Part == part })
}

// A Span is a half-open range of bytes. The zero Span is nowhere.
type Span struct{ Start, End int }

// Contains reports whether offset is in the span or at its end.
func (s Span) Contains(offset int) bool { return s != Span{} && s.Start <= offset && offset <= s.End }

// A Value is a piece of a note without its quotes and escapes.
type Value struct {
	Text string
	Span Span
}

// A Part is a topic that a note covers.
type Part string

// The six main parts.
const (
	Objective Part = "objective"
	Scope     Part = "scope"
	Source    Part = "source"
	Progress  Part = "progress"
	Evidence  Part = "evidence"
	Next      Part = "next"
)

// The optional parts.
const (
	Acceptance      Part = "acceptance"
	Preconditions   Part = "preconditions"
	Decisions       Part = "decisions"
	DeadEnds        Part = "dead-ends"
	OpenQuestions   Part = "open-questions"
	Blockers        Part = "blockers"
	RunningWork     Part = "running-work"
	ExternalEffects Part = "external-effects"
	StopConditions  Part = "stop-conditions"
	Attempts        Part = "attempts"
)

// A Section is one place that covers a part: a heading, a label, a key or a tag.
type Section struct {
	Part  Part
	Title Value
	Level int    // of a heading; 0 for the other forms
	Span  Span   // from the title's line to the end of the last line of the body
	Text  string // the body, without comments and without the sections of other parts inside it
	Empty bool   // nothing is under it at all
	Old   bool   // in a dated entry that is not the newest
}

// FrontMatter holds the keys that describe the note itself.
type FrontMatter struct {
	Span       Span // the lines between the two rules
	Format     Field
	Task       Field
	Status     Field
	Updated    Field
	Supersedes Field   // also read from a label in the body
	Required   []Value // nil unless the note sets its own required parts
}

// A Budget is a count such as "2 of 3". Limit is 0 if none is given.
type Budget struct {
	Value
	Used, Limit int
}

// A Snapshot is the state of the checkout as the note records it.
type Snapshot struct {
	Worktree    Field
	Branch      Field
	Head        Field
	Subject     Value // what follows the HEAD commit, usually its subject
	Base        Field // the commit
	BaseBranch  Value
	Content     Field
	Captured    Field
	Uncommitted Field // a count, or a claim that the working tree is clean

	Files     []File
	Listed    bool // the note lists its changed files, or says that there are none
	Truncated bool // the table leaves some uncommitted files out
	Table     Span // the lines of the File, State and Hash table
	After     int  // where a block can follow the fields; 0 if they are not in the body

	branch, head wording
}

// Syntax says how a value must be quoted where it stands.
type Syntax int

// The syntaxes.
const (
	Markdown Syntax = iota
	Cell            // of a Markdown table
	Verbatim        // in a code fence
	YAML
	JSON
)

// A Field is a value that an edit may rewrite. Text is empty if the field is
// there but says nothing usable: "none", a placeholder, a malformed value.
type Field struct {
	Value
	Outer  Span // the value with its quotes
	Syntax Syntax

	// Vouching is a remark beside the value that may be untrue of another, as
	// by saying that it is tested, pushed or deployed, or what it is the hash of.
	// It is zero if there is none.
	Vouching Span

	// Line is zero unless the field has whole lines to itself. Then
	// Lead + label + Sep + value + Tail is a line in the same style.
	Line            Span
	Lead, Sep, Tail string
}

// Found reports whether the note has the field.
func (f Field) Found() bool { return f.Outer != Span{} }

// A File is a path that the note records.
type File struct {
	Path     Value  // as written, less any ":line"; may be a glob
	State    string // "modified", "added", "deleted", "untracked", "ignored", "clean" or ""
	Hash     Field
	Dirty    bool // claimed to be uncommitted
	Pinned   bool
	Preserve bool // must not be lost
	InTable  bool // a row of Snapshot.Table
}

// A Path is a mention of a file.
type Path struct {
	Value     // Text has no ":line" suffix; Span includes it
	Line  int // from 1; 0 if none is given
}

// An Outcome is what happened to a check, a worker or an external action.
type Outcome string

// The outcomes. Pending and Done are for work and effects only.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Blocked Outcome = "blocked"
	NotRun  Outcome = "not-run"
	Running Outcome = "running"
	Unknown Outcome = "unknown"
	Pending Outcome = "pending"
	Done    Outcome = "done"
)

// An Entry is a check with its result, a worker or an external action.
type Entry struct {
	Check   Value
	Command bool // Check is written as code
	Outcome Outcome
	Span    Span // the check and its outcome

	// These are set if it is a list item that a rerun can replace.
	Block     Span   // the whole item
	Lines     []Span // its first line and those of its fields; the rest is the author's
	Annotated []Span // the text of the fields left out of Lines, because the author has written under them
	Lead      string // the item's indentation and marker

	Result, Ran, Commit, Content, Criteria, Log Value
	In, Env, Reason, Job, Key, Previously       Value
	Inputs                                      []Value
	Stale                                       Value // the mark; its Span is set even if it gives no reason
	Attested                                    bool
	NoTests                                     bool // its result counts zero tests
	Malformed                                   bool // its Content or Criteria cannot be read

	Mark Slot // where a stale mark goes
}

// HasResult reports whether the check ran to its end, so that it can be fresh or not.
func (e *Entry) HasResult() bool { return e.Outcome == Passed || e.Outcome == Failed }

// Marked reports whether someone has marked the entry stale.
func (e *Entry) Marked() bool { return e.Stale.Span != Span{} }

// A Slot is a place for a new value: Before, the value and After go at At.
// They end lines with LF, whatever the note does.
type Slot struct {
	At            int
	Replaces      int // bytes of an old value at At
	Before, After string
	Syntax        Syntax
}

// An Ignore is a comment that silences a rule within Span.
type Ignore struct {
	Rule Value
	Span Span
}

// A Problem is a value that could not be read.
type Problem struct {
	Span        Span
	Message     string
	Placeholder bool // never filled in, as opposed to malformed
	InSource    bool // a refresh rewrites it
}
