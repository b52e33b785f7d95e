package diagnostics

import (
	"fmt"

	"handoff-ls/internal/edit"
	"handoff-ls/parser"
)

// A Report is the judgement of one note.
type Report struct {
	Verdict  Freshness
	Reason   string    // why the verdict is what it is, as a phrase
	Retired  bool      // closed, archived or superseded, so drift is not reported
	Findings []Finding // in order of position; none that is silenced
	Evidence []Status  // parallel to Document.Evidence

	// SameContent is set if the files are shown to be those of the snapshot.
	SameContent bool
}

// A Status is the freshness of one evidence entry.
type Status struct {
	Freshness Freshness
	Reason    string // why it is not current, as a phrase
}

// A Finding is what a rule reports.
type Finding struct {
	Rule     string
	Severity Severity
	Message  string // stands alone, on one line, with secrets masked
	Span     parser.Span
	Paths    []string // the files that caused it, relative to the checkout's root
	Fixes    []Fix

	// Refresh is set if refreshing the snapshot answers the finding. That fix
	// reads files, so it is made on demand: see [Refresh].
	Refresh bool
}

// A Fix is a change to the note.
type Fix struct {
	Title string
	Safe  bool // it only weakens a claim
	Edits []Edit
}

// An Edit replaces a span of the note. The edits of one fix are ordered and
// do not overlap.
type Edit = edit.Edit

// Freshness says whether a claim still holds. It is also a note's verdict.
type Freshness int

// The zero Freshness is Unknown, so nothing is current by omission.
const (
	Unknown Freshness = iota
	Stale
	Current
)

func (f Freshness) String() string { return [...]string{"unknown", "stale", "current"}[f] }

// Severity orders findings.
type Severity int

// The severities, least first.
const (
	Off Severity = iota
	Info
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"off", "info", "warning", "error"}[s] }

// ParseSeverity is the inverse of [Severity.String].
func ParseSeverity(name string) (Severity, error) {
	for s := Off; s <= Error; s++ {
		if s.String() == name {
			return s, nil
		}
	}
	return Off, fmt.Errorf("unknown severity %q: want off, info, warning or error", name)
}
