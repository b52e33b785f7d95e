package edit

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"handoff-ls/parser"
)

// An Entry is a result to write down. Digests and the commit are in full.
type Entry struct {
	Check   string
	Command bool // Check is a command line, and is written as code
	Outcome parser.Outcome

	Attested                       bool
	In                             string
	Inputs                         []string
	Result, Reason, Job, Env       string
	Ran                            time.Time
	Commit, Content, Criteria, Log string
	Stale                          string // from [StaleText]
}

const earlierRun = "Earlier run"

// PutEntry writes e in place of the old entries for the same check, keeping
// one line of their history and whatever else the author put beside or under them.
func (c *Change) PutEntry(e Entry, old []*parser.Entry) {
	var history string
	if len(old) > 0 {
		history = c.previously(old[len(old)-1])
	}
	old = slices.DeleteFunc(slices.Clone(old), func(e *parser.Entry) bool { return e.Lines == nil })
	if len(old) == 0 {
		c.appendEntry(e, history)
	}
	var remarks []string
	for _, was := range old {
		remarks = append(remarks, c.remark(was))
	}
	for i, was := range old {
		for j, lines := range was.Lines {
			text := ""
			if i == 0 && j == 0 {
				text = e.render(was.Lead, history, remarks...)
			}
			c.replaceLines(lines, text)
		}
		// Under its own label, such a field would be read as the new result's.
		for _, field := range was.Annotated {
			c.replace(point(field.Start), earlierRun+": ")
		}
	}
}

func (c *Change) appendEntry(e Entry, history string) {
	for _, last := range slices.Backward(c.doc.Evidence) {
		if s := c.heading(parser.Evidence); s != nil && s.Span.Contains(last.Span.Start) && len(last.Lead) == 2 {
			c.addLines(last.Block.End, e.render(last.Lead, history))
			return
		}
	}
	text := e.render("- ", history)
	if s := c.heading(parser.Evidence); s != nil {
		line := lastLine(c.doc.Text[:s.Span.End])
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, "- "), noEvidence); ok && (blankLine(rest) || strings.TrimSpace(rest) == guideTo(parser.Evidence).comment()) {
			c.replaceLines(parser.Span{Start: s.Span.End - len(line), End: s.Span.End}, text)
			return
		}
	}
	c.addBlock(c.sectionEnd(parser.Evidence), text)
}

// previously returns the line of history that an entry leaves behind. A run
// that never ended has no result, and passes on its own.
func (c *Change) previously(old *parser.Entry) string {
	if old.Outcome == parser.Running {
		return old.Previously.Text
	}
	s := string(old.Outcome)
	if old.Attested {
		s += " (attested)"
	}
	if old.Content.Text != "" {
		s += " at " + code(old.Content.Text)
	} else if old.Commit.Text != "" {
		s += " at " + code(old.Commit.Text)
	}
	if old.Ran.Text != "" {
		s += ", " + inline(old.Ran.Text)
	}
	return s
}

// remark returns the words after an entry's check, less its stale mark, or ""
// if they tell no more than its outcome and commit.
func (c *Change) remark(old *parser.Entry) string {
	text := c.doc.Text[old.Check.Span.End:old.Span.End]
	if strings.HasSuffix(text, ")") { // or the author has written past the mark
		text, _, _ = strings.Cut(text, "(stale: ")
	}
	lines := strings.FieldsFunc(strings.TrimLeft(text, " `"), func(c rune) bool { return c == '\n' || c == '\r' })
	for i := range lines {
		lines[i] = strings.TrimLeft(lines[i], "> \t")
	}
	text = strings.TrimLeft(strings.Join(lines, " "), ":： ")

	known := strings.Fields("at on commit pass fail " + strings.ReplaceAll(string(old.Outcome), "-", " ") + " " + old.Commit.Text)
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
		if !slices.Contains(known, strings.ToLower(word)) {
			return text
		}
	}
	return ""
}

func (e *Entry) render(lead, history string, remarks ...string) string {
	check := paragraph(inline(e.Check))
	if e.Command {
		check = code(e.Check)
	}
	var b strings.Builder
	b.WriteString(lead + check + ": " + string(e.Outcome) + "\n")

	indent := strings.Map(func(c rune) rune {
		if c == '>' || c == '\t' {
			return c
		}
		return ' '
	}, lead)
	field := func(label, value string, write func(string) string) {
		if value != "" {
			b.WriteString(indent + "- " + label + ": " + write(value) + "\n")
		}
	}
	digest := func(digits int) func(string) string {
		return func(s string) string { return code(cutDigits(s, digits)) }
	}
	var inputs []string
	for _, path := range e.Inputs {
		inputs = append(inputs, Name(path))
	}
	if e.Attested {
		field("By", "attested", inline)
	}
	field("Result", e.Result, OneLine)
	field("Reason", e.Reason, paragraph)
	field("Job", e.Job, Name)
	if !e.Ran.IsZero() {
		field("Ran", Timestamp(e.Ran), inline)
	}
	field("In", e.In, Name)
	field("Inputs", strings.Join(inputs, ", "), strings.Clone)
	field("Commit", e.Commit, digest(commitDigits))
	field("Content", e.Content, digest(digestDigits))
	field("Criteria", e.Criteria, digest(8))
	field("Env", e.Env, paragraph)
	field("Log", e.Log, Name)
	field("Stale", e.Stale, OneLine)
	field("Previously", history, OneLine)
	for _, remark := range remarks {
		field(earlierRun, remark, OneLine)
	}
	return b.String()
}

// StaleText returns the text of a stale mark. The reason is one line of
// Markdown, with names written by [Name].
func StaleText(now time.Time, reason string) string {
	return now.UTC().Format(time.DateOnly) + ", " + reason
}

// MarkStale adds a stale mark to an entry. Its outcome stays.
func (c *Change) MarkStale(e *parser.Entry, text string) {
	slot := e.Mark
	span := parser.Span{Start: slot.At, End: slot.At + slot.Replaces}
	// The entries of one line share a mark.
	if slot.At == 0 || len(c.replaced) > 0 && c.replaced[len(c.replaced)-1].Span == span {
		return
	}
	switch text = OneLine(text); slot.Syntax {
	case parser.Cell:
		text = cell(text)
	case parser.Verbatim:
		text = strings.ReplaceAll(verbatim(text), ",", "")
	case parser.YAML, parser.JSON:
		text = jsonString(text)
	}
	c.replace(span, slot.Before+text+slot.After)
}
