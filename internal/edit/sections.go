package edit

import (
	"slices"
	"strings"

	"handoff-ls/parser"
)

// A Guide says what belongs in a part.
type Guide struct {
	Part    parser.Part
	Heading string
	Hint    string
	Main    bool // one of the six that are required unless configured otherwise
}

// Guides returns the guide to every part, in the order of a note.
func Guides() []Guide {
	return []Guide{
		{parser.Objective, "Objective", "What must be true when the task is done, in a sentence or two.", true},
		{parser.Acceptance, "Acceptance", "The cases that decide whether the objective is met.", false},
		{parser.Scope, "Scope", "What may be changed, what may not, and which outside actions are allowed.", true},
		{parser.Source, "Source", "The branch, commit and files that this note describes. `handoff-ls snapshot` writes them.", true},
		{parser.Progress, "Progress", "What is confirmed, and what is changed but not yet verified.", true},
		{parser.Evidence, "Evidence", "Record each check with `handoff-ls run -- COMMAND`.", true},
		{parser.Next, "Next", "The one action to take first, then whatever else is open.", true},
		{parser.Preconditions, "Preconditions", "What must hold before the next action is taken.", false},
		{parser.Decisions, "Decisions", "What has been settled, and why, so that nobody reopens it.", false},
		{parser.DeadEnds, "Dead ends", "What was tried and did not work, and why.", false},
		{parser.OpenQuestions, "Open questions", "What is not known yet, and who could tell.", false},
		{parser.Blockers, "Blockers", "What stops the work, and what would lift it.", false},
		{parser.RunningWork, "Running work", "Each worker or job as `- name: running`, with `- Job: ID` under it.", false},
		{parser.ExternalEffects, "External effects", "Each outside action as `- name: pending`, with `- Key: ID` under it.", false},
		{parser.StopConditions, "Stop conditions", "When to stop and ask instead of going on.", false},
		{parser.Attempts, "Attempts", "How much of the budget is used, as `2 of 3`.", false},
	}
}

// Required returns the parts that a note must have: those that it names, else
// the configured ones, else the main ones.
func Required(doc *parser.Document, configured []parser.Part) []Guide {
	parts := configured
	if own := doc.Front.Required; own != nil {
		parts = []parser.Part{}
		for _, name := range own {
			parts = append(parts, parser.Part(name.Text))
		}
	}
	return slices.DeleteFunc(Guides(), func(g Guide) bool {
		return parts == nil && !g.Main || parts != nil && !slices.Contains(parts, g.Part)
	})
}

func guideTo(part parser.Part) Guide {
	guides := Guides()
	return guides[slices.IndexFunc(guides, func(g Guide) bool { return g.Part == part })]
}

func (g Guide) comment() string { return "<!-- " + g.Hint + " -->" }

const noEvidence = "None yet."

// blank returns the body of a part that is yet to be written.
func (g Guide) blank() string {
	if g.Part == parser.Evidence {
		return noEvidence + " " + g.comment() + "\n"
	}
	return g.comment() + "\n"
}

// AddSection adds a part that the note lacks, with a hint for its body.
func (c *Change) AddSection(part parser.Part) {
	c.addBlock(c.addHeading(part), guideTo(part).blank())
}

// heading returns the section that the tool writes a part's content into. A
// heading that only mentions the part, like "Test plan", is the author's.
func (c *Change) heading(part parser.Part) *parser.Section {
	var found *parser.Section
	for i := range c.doc.Sections {
		s := &c.doc.Sections[i]
		if s.Part != part || s.Level == 0 || s.Old {
			continue
		}
		if strings.EqualFold(s.Title.Text, guideTo(part).Heading) {
			return s
		}
		if part == parser.Evidence && slices.ContainsFunc(c.doc.Evidence, func(e parser.Entry) bool { return s.Span.Contains(e.Span.Start) }) {
			found = s
		}
	}
	return found
}

// sectionEnd returns where a block can be added to a part, adding its
// heading if need be.
func (c *Change) sectionEnd(part parser.Part) int {
	s := c.heading(part)
	if s == nil {
		return c.addHeading(part)
	}
	// What followed a "### Summary" inside it would be read as the summary's.
	for _, inner := range c.doc.Sections {
		if inner.Part != part && inner.Span.Start > s.Span.Start && inner.Span.End <= s.Span.End && (inner.Level > 0 || inner.Span.End == s.Span.End) {
			return inner.Span.Start
		}
	}
	return s.Span.End
}

// addHeading adds a part's heading above the first part that usually follows
// it, or else at the end, and returns that offset.
func (c *Change) addHeading(part parser.Part) int {
	level, journal := 0, false
	for _, s := range c.doc.Sections {
		journal = journal || s.Old
		if s.Level > 0 && s.Title.Span != c.doc.Title.Span && (level == 0 || s.Level < level) {
			level = s.Level
		}
	}
	if level == 0 || journal {
		level = 2
	}
	guides := Guides()
	later := guides[slices.IndexFunc(guides, func(g Guide) bool { return g.Part == part })+1:]
	at := c.end()
	for _, s := range c.doc.Sections {
		if !journal && s.Level == level && s.Span.Start > 0 && slices.ContainsFunc(later, func(g Guide) bool { return g.Part == s.Part }) {
			at = s.Span.Start
			break
		}
	}
	c.addBlock(at, strings.Repeat("#", level)+" "+guideTo(part).Heading+"\n")
	return at
}
