package report

import (
	"encoding/json"
	"io"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// Programs rely on these keys: add to them, but never rename or remove one.
// Lists are never null.
const jsonVersion = 1

type jsonNote struct {
	Path     string         `json:"path"`
	Root     string         `json:"root"`
	Managed  bool           `json:"managed"`
	Verdict  string         `json:"verdict"`
	Reason   string         `json:"reason"`
	Recorded jsonRecorded   `json:"recorded"`
	Evidence []jsonEvidence `json:"evidence"`
	Findings []jsonFinding  `json:"findings"`
}

type jsonRecorded struct {
	Head   string        `json:"head"`
	Branch string        `json:"branch"`
	Parts  []parser.Part `json:"parts"`
}

type jsonEvidence struct {
	Check     string         `json:"check"`
	Outcome   parser.Outcome `json:"outcome"`
	Freshness string         `json:"freshness"`
	Attested  bool           `json:"attested"`
	Reason    string         `json:"reason"`
	Line      int            `json:"line"`
}

type jsonFinding struct {
	Rule      string   `json:"rule"`
	Severity  string   `json:"severity"`
	Message   string   `json:"message"`
	Paths     []string `json:"paths"`
	Line      int      `json:"line"`
	Column    int      `json:"column"`
	EndLine   int      `json:"endLine"`
	EndColumn int      `json:"endColumn"`
}

// JSON writes results for programs.
func JSON(w io.Writer, results []*engine.Result) error {
	notes := []jsonNote{}
	for _, r := range results {
		notes = append(notes, noteJSON(r))
	}
	return writeJSON(w, struct {
		Version int        `json:"version"`
		Notes   []jsonNote `json:"notes"`
	}{jsonVersion, notes})
}

func noteJSON(r *engine.Result) jsonNote {
	doc := r.Note.Doc
	lines := newLineIndex(doc.Text)
	note := jsonNote{
		Path: r.Note.Name, Root: r.View.Root, Managed: doc.Managed, Verdict: r.Verdict.String(), Reason: r.Reason,
		Recorded: jsonRecorded{Head: doc.Source.Head.Text, Branch: secret.Mask(doc.Source.Branch.Text), Parts: []parser.Part{}},
		Evidence: []jsonEvidence{}, Findings: []jsonFinding{},
	}
	for _, g := range edit.Guides() {
		if g.Main && doc.Has(g.Part) {
			note.Recorded.Parts = append(note.Recorded.Parts, g.Part)
		}
	}
	for i, status := range r.Evidence {
		e := &doc.Evidence[i]
		line, _ := lines.position(e.Span.Start)
		note.Evidence = append(note.Evidence, jsonEvidence{secret.Mask(e.Check.Text), e.Outcome, status.Freshness.String(), e.Attested, status.Reason, line})
	}
	for _, f := range r.Findings {
		finding := jsonFinding{Rule: f.Rule, Severity: f.Severity.String(), Message: f.Message, Paths: []string{}}
		for _, path := range f.Paths {
			finding.Paths = append(finding.Paths, secret.Mask(path))
		}
		finding.Line, finding.Column = lines.position(f.Span.Start)
		finding.EndLine, finding.EndColumn = lines.position(f.Span.End)
		note.Findings = append(note.Findings, finding)
	}
	return note
}

// Snapshot writes the state of a checkout for programs.
func Snapshot(w io.Writer, root string, s *edit.Snapshot) error {
	type file struct {
		Path   string `json:"path"`
		State  string `json:"state"`
		Hash   string `json:"hash"`
		Pinned bool   `json:"pinned"`
	}
	files := []file{}
	for _, f := range s.Files {
		files = append(files, file{f.Path, f.State, edit.Digest(f.Hash), f.Pinned})
	}
	return writeJSON(w, struct {
		Version     int    `json:"version"`
		Root        string `json:"root"`
		Branch      string `json:"branch"`
		Head        string `json:"head"`
		Subject     string `json:"subject"`
		BaseBranch  string `json:"baseBranch"`
		BaseCommit  string `json:"baseCommit"`
		Content     string `json:"content"`
		Tree        string `json:"tree"`
		Captured    string `json:"captured"`
		Uncommitted int    `json:"uncommitted"`
		Files       []file `json:"files"`
	}{
		jsonVersion, root, s.Branch, s.Head, s.Subject, s.BaseBranch, s.Base,
		edit.Digest(s.Content), s.Content[len("tree:"):], edit.Timestamp(s.Time), s.Uncommitted, files,
	})
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
