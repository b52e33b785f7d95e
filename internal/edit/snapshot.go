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

// How many hex digits are written.
const (
	commitDigits = 12
	digestDigits = 16
)

// Digest shortens a value such as "tree:..." to the length that notes hold.
func Digest(full string) string { return cutDigits(full, digestDigits) }

// Abbreviates reports whether a written digest or commit is the start of a full one.
func Abbreviates(written, full string) bool {
	return written != "" && strings.HasPrefix(full, strings.ToLower(written))
}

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

func (f sourceField) item() string { return "- " + f.label + ": " + f.text + "\n" }

// fields returns the lines of Source in their order, each with the old one.
func (s *Snapshot) fields(src *parser.Snapshot) []sourceField {
	var worktree, branch, head, base, content string
	if s.Worktree != "" {
		worktree = Name(s.Worktree)
	}
	if s.Content != "" {
		branch, head, content = noBranch, noHead, code(Digest(s.Content))
	}
	if s.Branch != "" {
		branch = code(s.Branch)
	}
	if s.Head != "" {
		head = s.headLine()
	}
	if s.Base != "" {
		base = code(s.BaseBranch) + " at " + code(cutDigits(s.Base, commitDigits))
	}
	return []sourceField{
		{"Worktree", src.Worktree, worktree},
		{"Branch", src.Branch, branch},
		{"HEAD", src.Head, head},
		{"Base", src.Base, base},
		{"Content", src.Content, content},
		{"Captured", src.Captured, Timestamp(s.Time)},
		{"Uncommitted", src.Uncommitted, s.overflow()},
	}
}

// These read back as absent.
const (
	noBranch = "none (detached HEAD)"
	noHead   = "none (no commits yet)"
)

func (s *Snapshot) headLine() string {
	return strings.TrimSpace(code(s.Head) + " " + inline(s.Subject))
}

// overflow counts the uncommitted files if the table cannot list them all.
func (s *Snapshot) overflow() string {
	listed := 0
	for _, f := range s.Files {
		if f.State != "clean" && f.State != "ignored" {
			listed++
		}
	}
	if listed == s.Uncommitted {
		return ""
	}
	return fmt.Sprintf("%d files, %d listed", s.Uncommitted, listed)
}

func (s *Snapshot) render() string {
	var b strings.Builder
	for _, f := range s.fields(&parser.Snapshot{}) {
		if f.text != "" {
			b.WriteString(f.item())
		}
	}
	if table := fileTable(s.Files); table != "" {
		b.WriteString("\n" + table)
	}
	return b.String()
}
