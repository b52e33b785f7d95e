package edit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"handoff-ls/parser"
)

// A Draft is what is known of a note that is about to be made.
type Draft struct {
	Task            string
	Objective, Next string // the author's own Markdown; a hint stands in for ""
	Short           bool

	Supersedes  string // the predecessor's path
	Predecessor *parser.Document
}

// carried are the parts that outlive a note, so that a fresh start resets no
// budget and forgets nothing that is still under way.
var carried = []parser.Part{parser.DeadEnds, parser.Blockers, parser.RunningWork, parser.ExternalEffects, parser.StopConditions}

// Template returns the text of a new managed note.
func Template(d Draft, s *Snapshot) string {
	var b strings.Builder
	fmt.Fprintf(&b, "---\nhandoff: 1\ntask: %s\nstatus: active\nupdated: %s\n", scalar(d.Task), Timestamp(s.Time))
	if d.Short {
		b.WriteString("required: [objective, progress, next]\n")
	}
	if old := d.Predecessor; old != nil {
		fmt.Fprintf(&b, "supersedes: %s\n", scalar(d.Supersedes))
		if old.Attempts.Limit > 0 {
			fmt.Fprintf(&b, "attempts: %d of %d\n", old.Attempts.Used, old.Attempts.Limit)
		}
	}
	fmt.Fprintf(&b, "---\n\n# %s\n", title(d.Task))

	for _, g := range Guides() {
		if body := d.body(g, s); body != "" {
			level := "##"
			if g.Part == parser.Acceptance {
				level = "###"
			}
			fmt.Fprintf(&b, "\n%s %s\n\n%s", level, g.Heading, body)
		}
	}
	return b.String()
}

// body returns "" for a part that the note does without.
func (d *Draft) body(g Guide, s *Snapshot) string {
	switch {
	case g.Part == parser.Objective && d.Objective != "":
		return paragraph(d.Objective) + "\n"
	case g.Part == parser.Next && d.Next != "":
		return "1. " + paragraph(d.Next) + "\n"
	case g.Part == parser.Source:
		return s.render()
	case d.Short && (g.Part == parser.Acceptance || g.Part == parser.Scope || g.Part == parser.Evidence):
		return ""
	case g.Main || g.Part == parser.Acceptance:
		return g.blank()
	case d.Predecessor == nil:
		return ""
	}
	var texts []string
	for _, old := range d.Predecessor.Sections {
		// A bare count has gone into the front matter.
		told := g.Part == parser.Attempts && old.Text != d.Predecessor.Attempts.Text
		if old.Part == g.Part && old.Text != "" && (told || slices.Contains(carried, g.Part)) {
			texts = append(texts, old.Text+"\n")
		}
	}
	return strings.Join(texts, "\n")
}

// title turns "upload-timeout" into "Upload timeout".
func title(task string) string {
	s := strings.NewReplacer("-", " ", "_", " ").Replace(task)
	first, size := utf8.DecodeRuneInString(s)
	return inline(string(unicode.ToUpper(first)) + s[size:])
}
