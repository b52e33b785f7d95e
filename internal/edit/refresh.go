package edit

import (
	"fmt"
	"strings"
	"time"

	"handoff-ls/parser"
)

// A Snapshot is the state of a checkout, as a refresh writes it.
type Snapshot struct {
	Time     time.Time
	Worktree string // set only for a note that is kept outside the checkout

	// These are all empty without a repository.
	Branch, Head, Subject string
	BaseBranch, Base      string
	Content               string // in full

	Uncommitted int // Files may list fewer
	Files       []File
}

// A File is a row of the table.
type File struct {
	Path, State string
	Hash        string // in full; "" for a deleted file, a credential or a submodule
	Pinned      bool
}

// A Past is what the caller has learned of the snapshot that is being replaced.
type Past struct {
	Subject       string // of the recorded HEAD
	HeadSettled   bool   // only notes have been committed since
	BaseSettled   bool   // likewise on the base branch
	OtherWorktree bool

	// Hashes gives the present hash of each file outside the table that no
	// longer matches, by its index; "" if the file is gone.
	Hashes map[int]string
}

// How many hex digits are written.
const (
	commitDigits = 12
	digestDigits = 16
)

// Digest shortens a value such as "tree:..." to the length that notes hold.
func Digest(full string) string { return cutDigits(full, digestDigits) }

func cutDigits(full string, digits int) string {
	return full[:min(len(full), strings.IndexByte(full, ':')+1+digits)]
}

// Timestamp writes a time as notes hold it.
func Timestamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

// A sourceField is one line of Source.
type sourceField struct {
	label string
	old   parser.Field
	text  string // the whole value, for a new line; "" if there is none to add
}

func (s *Snapshot) fields(src *parser.Snapshot) []sourceField {
	var worktree, branch, head, base, content, uncommitted string
	if s.Worktree != "" {
		worktree = Name(s.Worktree)
	}
	if s.Content != "" {
		branch, head, content = "none (detached HEAD)", "none (no commits yet)", code(Digest(s.Content))
	}
	if s.Branch != "" {
		branch = code(s.Branch)
	}
	if s.Head != "" {
		head = strings.TrimSpace(code(s.Head) + " " + inline(s.Subject))
	}
	if s.Base != "" {
		base = code(s.BaseBranch) + " at " + code(cutDigits(s.Base, commitDigits))
	}
	if listed := s.listed(); listed < s.Uncommitted {
		uncommitted = fmt.Sprintf("%d files, %d listed", s.Uncommitted, listed)
	}
	return []sourceField{
		{"Worktree", src.Worktree, worktree},
		{"Branch", src.Branch, branch},
		{"HEAD", src.Head, head},
		{"Base", src.Base, base},
		{"Content", src.Content, content},
		{"Captured", src.Captured, Timestamp(s.Time)},
		{"Uncommitted", src.Uncommitted, uncommitted},
	}
}

func (s *Snapshot) listed() int {
	n := 0
	for _, f := range s.Files {
		if f.State != "clean" && f.State != "ignored" {
			n++
		}
	}
	return n
}

// Refresh makes the note's snapshot say s, and describes what that changes.
// If that is nothing but times and commits of notes, it makes no edit.
func (c *Change) Refresh(s *Snapshot, past Past) (changes []string) {
	r := &refresh{Change: New(c.doc), src: &c.doc.Source, now: s, past: past}
	fields := s.fields(r.src)
	if s.Content != "" {
		r.branch(fields[1].text)
		r.head(fields[2].text)
		r.base()
		r.content()
		r.uncommitted(fields[6].text)
	}
	r.worktree()
	table := r.table()
	r.hashes()
	for _, p := range c.doc.Problems {
		if p.InSource && len(r.changes) == 0 {
			r.say("replaced a malformed value")
		}
	}
	if len(r.changes) == 0 {
		return nil
	}
	if r.src.Captured.Found() {
		r.setTime(r.src.Captured)
	}
	r.add(fields, table)
	*c = *r.Change
	c.Touch(s.Time)
	return r.changes
}

// A refresh is one rewriting of the snapshot.
type refresh struct {
	*Change
	src     *parser.Snapshot
	now     *Snapshot
	past    Past
	changes []string
}

func (r *refresh) say(format string, args ...any) {
	r.changes = append(r.changes, fmt.Sprintf(format, args...))
}

func (r *refresh) setTime(f parser.Field) {
	if f.Text == "" {
		r.setRaw(f, Timestamp(r.now.Time))
	} else {
		r.replace(f.Span, Timestamp(r.now.Time))
	}
}

// setNone says in a field that there is no such thing.
func (r *refresh) setNone(f parser.Field, text string) {
	if f.Syntax >= parser.YAML {
		text = "null"
	}
	r.setRaw(f, text)
}

func orNone(s string) string {
	if s == "" {
		return "none"
	}
	return s
}

func (r *refresh) branch(none string) {
	old := r.src.Branch
	if !old.Found() || old.Text == r.now.Branch && !r.hasProblem(old) {
		return
	}
	r.say("branch %s → %s", orNone(old.Text), orNone(r.now.Branch))
	if r.now.Branch == "" {
		r.setNone(old, none)
	} else {
		r.setValue(old, r.now.Branch)
	}
}

func (r *refresh) hasProblem(f parser.Field) bool {
	for _, p := range r.doc.Problems {
		if f.Outer.Contains(p.Span.Start) {
			return true
		}
	}
	return false
}

func (r *refresh) head(text string) {
	old, subject, head := r.src.Head, r.src.Subject, r.now.Head
	if hasDigits(head, old.Text) || head == "" && old.Text == "" && !r.hasProblem(old) {
		return
	}
	if !r.past.HeadSettled {
		r.say("HEAD %.7s → %.7s", orNone(old.Text), orNone(head))
	}
	if !old.Found() {
		return
	}
	plain := old.Syntax != parser.Markdown
	switch {
	case head == "":
		r.setNone(old, text)
	case old.Text == "" && !plain:
		r.setRaw(old, text)
	case old.Text == "":
		r.setValue(old, head)
	default:
		r.setValue(old, head[:min(len(head), max(len(old.Text), 7))])
	}

	// The words after the commit go with it only if they are its subject.
	ours := r.doc.Managed && !plain && old.Line != parser.Span{} && r.past.Subject == ""
	switch {
	case head == "" && subject.Text != "" && !plain:
		r.replace(parser.Span{Start: old.Outer.End, End: max(subject.Span.End, old.Outer.End)}, "")
	case subject.Text == "" || head == "":
	case !ours && !sameSubject(subject.Text, r.past.Subject) && (r.past.Subject != "" || old.Syntax != parser.Verbatim):
	case old.Syntax == parser.Markdown && !strings.HasSuffix(r.doc.Text[:subject.Span.Start], " `"):
		r.replace(subject.Span, inline(r.now.Subject))
	default:
		r.replace(subject.Span, verbatim(r.now.Subject))
	}
}

func sameSubject(written, subject string) bool {
	return subject != "" && (OneLine(written) == OneLine(subject) || written == verbatim(subject))
}

// verbatim reduces text to what is safe inside a code span, a cell or quotes.
func verbatim(s string) string {
	return OneLine(strings.Map(func(c rune) rune {
		if strings.ContainsRune("`|\"'\\#:<>{}[]*", c) {
			return -1
		}
		return c
	}, s))
}

// hasDigits reports whether written abbreviates full.
func hasDigits(full, written string) bool {
	return written != "" && strings.HasPrefix(full, strings.ToLower(written))
}

func (r *refresh) base() {
	old := r.src.Base
	if !old.Found() || r.now.BaseBranch != r.src.BaseBranch.Text || hasDigits(r.now.Base, old.Text) {
		return
	}
	if !r.past.BaseSettled {
		r.say("base %.7s → %.7s", old.Text, r.now.Base)
	}
	r.setValue(old, r.now.Base[:min(len(r.now.Base), len(old.Text))])
}

func (r *refresh) content() {
	old := r.src.Content
	if hasDigits(r.now.Content, old.Text) {
		return
	}
	r.say("content %s → %s", orNone(old.Text), Digest(r.now.Content))
	if old.Found() {
		r.setValue(old, Digest(r.now.Content))
	}
}

func (r *refresh) worktree() {
	old := r.src.Worktree
	switch {
	case r.now.Worktree != "" && old.Text != r.now.Worktree:
		r.say("worktree %s → %s", orNone(old.Text), r.now.Worktree)
		if old.Found() {
			r.setValue(old, r.now.Worktree)
		}
	case r.past.OtherWorktree:
		r.say("dropped the worktree %s", old.Text)
		if r.doc.Managed && old.Line != (parser.Span{}) {
			r.replaceLines(old.Line, "")
		} else {
			r.setValue(old, ".")
		}
	}
}

// uncommitted keeps a count, or a claim that the tree is clean, true.
func (r *refresh) uncommitted(count string) {
	old := r.src.Uncommitted
	wasCount := old.Text != "" && old.Text[0] >= '0' && old.Text[0] <= '9'
	switch {
	case !old.Found(), count == "" && r.now.Uncommitted == 0 && !wasCount:
		return
	case count == "" && r.src.Truncated && old.Line != parser.Span{}:
		r.say("dropped the count of uncommitted files")
		r.replaceLines(old.Line, "")
		return
	case r.now.Uncommitted == 0:
		count = "clean"
	case r.now.Uncommitted == 1:
		count = "1 uncommitted file"
	case count == "":
		count = fmt.Sprintf("%d uncommitted files", r.now.Uncommitted)
	}
	if count != old.Text {
		r.say("%s → %s", old.Text, count)
		r.setRaw(old, count)
	}
}

// add writes the fields that the note lacks, beside those that it has and in
// their style if it can, and then the table if that is new.
func (r *refresh) add(fields []sourceField, table string) {
	var list string
	for i, f := range fields {
		if f.old.Found() || f.text == "" || f.label == "Base" && !r.doc.Managed {
			continue
		}
		like, at := neighbour(fields, i)
		if like.Syntax == parser.Cell {
			f.text = cell(f.text)
		}
		if like.Found() {
			r.addLines(at, like.Lead+f.label+like.Sep+f.text+like.Tail+"\n")
		} else {
			list += "- " + f.label + ": " + f.text + "\n"
		}
	}
	at := r.src.After
	if list == "" && table == "" {
		return
	}
	if at == 0 {
		at = r.sectionEnd(parser.Source)
	}
	for _, block := range [...]string{list, table} {
		if block != "" {
			r.addBlock(at, block)
		}
	}
}

// neighbour returns the field that a new one goes next to, and where.
func neighbour(fields []sourceField, i int) (parser.Field, int) {
	usable := func(f sourceField) bool {
		return f.old.Line != parser.Span{} && f.label != "Worktree" && f.label != "Uncommitted"
	}
	for j := i - 1; j >= 0; j-- {
		if usable(fields[j]) {
			return fields[j].old, fields[j].old.Line.End
		}
	}
	for _, f := range fields[i+1:] {
		if usable(f) {
			return f.old, f.old.Line.Start
		}
	}
	return parser.Field{}, 0
}
