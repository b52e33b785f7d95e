package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"handoff-ls/parser"
)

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

// A Step is one thing that a refresh does.
type Step struct {
	Text    string
	Dropped string // the file that it takes out of the table, if any
	Marks   bool   // it marks a result stale
}

// Refresh makes the note's snapshot say s, and describes what that changes.
// If that is nothing but times and commits of notes, it makes no edit.
func (c *Change) Refresh(s *Snapshot, past Past) []Step {
	keepsBranch, keepsHead := c.doc.Source.Keeps(s.Branch, s.Head)
	r := c.planRefresh(s, past, keepsBranch, keepsHead)
	if len(r.steps) == 0 {
		return nil
	}
	// In a plain note, a new value may not read as the old one did, or may lose to another line.
	if !c.doc.Managed && !r.readsBack() {
		if added := c.planRefresh(s, past, true, true); added.readsBack() {
			r = added
		}
	}
	*c = *r.Change
	c.Touch(s.Time)
	return r.steps
}

func (c *Change) planRefresh(s *Snapshot, past Past, keepsBranch, keepsHead bool) *refresh {
	r := &refresh{Change: New(c.doc), src: &c.doc.Source, now: s, past: past, keepsBranch: keepsBranch, keepsHead: keepsHead}
	if s.Content != "" {
		r.branch()
		r.head()
		r.base()
		r.content()
		r.uncommitted()
	}
	r.worktree()
	table := r.table()
	r.hashes()
	for _, p := range c.doc.Problems {
		if p.InSource && len(r.steps) == 0 {
			r.say("replaced a malformed value")
		}
	}
	if len(r.steps) == 0 {
		return r
	}
	if r.src.Captured.Found() {
		r.setTime(r.src.Captured)
	}
	rewritten := *r.src
	if keepsBranch {
		rewritten.Branch = parser.Field{}
	}
	if keepsHead {
		rewritten.Head = parser.Field{}
	}
	r.add(s.fields(&rewritten), table)
	return r
}

// readsBack reports whether the refreshed note gives the new branch and HEAD.
func (r *refresh) readsBack() bool {
	if r.now.Content == "" {
		return true
	}
	src := parser.Parse(Apply(r.doc.Text, r.Edits()), parser.Options{}).Source
	return src.Branch.Text == r.now.Branch && (src.Head.Text == r.now.Head || Abbreviates(src.Head.Text, r.now.Head))
}

// A refresh is one rewriting of the snapshot.
type refresh struct {
	*Change
	src   *parser.Snapshot
	now   *Snapshot
	past  Past
	steps []Step

	keepsBranch, keepsHead bool // the old words stay, and a field is added
}

func (r *refresh) say(format string, args ...any) {
	r.steps = append(r.steps, Step{Text: fmt.Sprintf(format, args...)})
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
	switch {
	case r.sharesString(f):
		r.replace(f.Span, text)
	case f.Syntax >= parser.YAML:
		r.setRaw(f, "null")
	default:
		r.setRaw(f, text)
	}
}

func orNone(s string) string { return cmp.Or(s, "none") }

func (r *refresh) branch() {
	old := r.src.Branch
	if !old.Found() || old.Text == r.now.Branch && !r.hasProblem(old) {
		return
	}
	r.say("branch %s → %s", orNone(old.Text), orNone(r.now.Branch))
	if r.keepsBranch {
		return
	}
	if r.now.Branch == "" {
		r.setNone(old, noBranch)
	} else {
		r.setValue(old, r.now.Branch)
	}
	if old.Vouching != (parser.Span{}) {
		r.keepOld(old)
	}
}

func (r *refresh) hasProblem(f parser.Field) bool {
	return slices.ContainsFunc(r.doc.Problems, func(p parser.Problem) bool { return f.Outer.Contains(p.Span.Start) })
}

func (r *refresh) head() {
	old, head := r.src.Head, r.now.Head
	if Abbreviates(old.Text, head) || head == "" && old.Text == "" && !r.hasProblem(old) {
		return
	}
	if !r.past.HeadSettled {
		r.say("HEAD %.7s → %.7s", orNone(old.Text), orNone(head))
	}
	switch {
	case !old.Found() || r.keepsHead:
	case head == "":
		if old.Syntax == parser.Markdown && r.isSubject() {
			old.Outer.End = max(old.Outer.End, r.src.Subject.Span.End)
		}
		r.setNone(old, noHead)
	case old.Text == "" && old.Syntax == parser.Markdown:
		r.setRaw(old, r.now.headLine())
	case old.Text == "":
		r.setValue(old, head)
	default:
		r.setValue(old, abbreviate(head, len(old.Text)))
		if r.isVouchedFor() || r.mayBeSubject() {
			r.keepOld(old)
		} else {
			r.subject()
		}
	}
}

// keepOld puts a field's old value before its remark, so that "(pushed, tests
// pass)" does not come to vouch for the new one.
func (r *refresh) keepOld(f parser.Field) {
	old := f.Outer
	if f.Syntax >= parser.Verbatim { // its quotes hold the remark too
		old = f.Span
	}
	r.replace(point(old.End), "; was "+r.text(old))
}

// abbreviate cuts a commit to a length, but not so short that it reads as a number or a word.
func abbreviate(commit string, length int) string {
	mixed := max(strings.IndexAny(commit, "0123456789"), strings.IndexAny(commit, "abcdef")) + 1
	return commit[:min(len(commit), max(length, 7, mixed))]
}

// isSubject reports whether the words after the recorded commit are its
// subject, and not a remark of the author's. If the commit is gone, only
// their place in a managed note can tell.
func (r *refresh) isSubject() bool {
	head, words := r.src.Head, r.src.Subject.Text
	if r.past.Subject != "" {
		return sameSubject(words, r.past.Subject)
	}
	return words != "" && r.doc.Managed && head.Syntax == parser.Markdown && head.Line != parser.Span{}
}

// isVouchedFor reports whether words other than its subject vouch for the recorded commit.
func (r *refresh) isVouchedFor() bool {
	remark := r.src.Head.Vouching
	return remark != parser.Span{} && (!r.isSubject() || remark.Start >= r.src.Subject.Span.End)
}

// mayBeSubject reports whether the recorded commit is gone, and is followed by
// words that are neither known for its subject nor another field.
func (r *refresh) mayBeSubject() bool {
	words := r.src.Subject
	return r.past.Subject == "" && !r.isSubject() && strings.ContainsFunc(words.Text, unicode.IsLetter) &&
		!words.Span.Contains(r.src.Branch.Span.Start) && !words.Span.Contains(r.src.Uncommitted.Span.Start)
}

func (r *refresh) subject() {
	span := r.src.Subject.Span
	switch was := inline(r.past.Subject); {
	case was != "" && (strings.HasPrefix(r.text(span), was+" ") || r.text(span) == was+"."): // a remark or a full stop follows it
		r.replace(parser.Span{Start: span.Start, End: span.Start + len(was)}, inline(r.now.Subject))
	case !r.isSubject():
	case r.src.Head.Syntax == parser.Markdown && !strings.HasSuffix(r.doc.Text[:span.Start], " `"):
		r.replace(span, inline(r.now.Subject))
	default:
		r.replace(span, verbatim(r.now.Subject))
	}
}

// sameSubject allows for a subject that was cut short, or given a full stop, when it was written.
func sameSubject(written, subject string) bool {
	const telling = 20 // bytes
	written = OneLine(written)
	return written == OneLine(subject) || written == OneLine(subject)+"." || written == verbatim(subject) ||
		len(written) >= telling && strings.HasPrefix(OneLine(subject), written)
}

func (r *refresh) base() {
	old := r.src.Base
	if !old.Found() || r.now.BaseBranch != r.src.BaseBranch.Text || Abbreviates(old.Text, r.now.Base) {
		return
	}
	if !r.past.BaseSettled {
		r.say("base %.7s → %.7s", old.Text, r.now.Base)
	}
	r.setValue(old, r.now.Base[:min(len(r.now.Base), len(old.Text))])
}

func (r *refresh) content() {
	old := r.src.Content
	if Abbreviates(old.Text, r.now.Content) {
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
func (r *refresh) uncommitted() {
	old, count := r.src.Uncommitted, r.now.overflow()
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
	var list strings.Builder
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
			list.WriteString(f.item())
		}
	}
	at := r.src.After
	if list.Len() == 0 && table == "" {
		return
	}
	if at == 0 {
		at = r.sectionEnd(parser.Source)
	}
	for _, block := range [...]string{list.String(), table} {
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
