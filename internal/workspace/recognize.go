package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/parser"
)

// MayBeNote reports whether a buffer is worth a look at its checkout. The
// configuration can still make a note of one that is not.
func MayBeNote(path, text string) bool {
	name := filepath.ToSlash(path)
	if root, ok := Holder(path); ok {
		name, _ = nameIn(root, filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path)))
	}
	if !isMarkdown(name) && !isRecord(name) {
		return false
	}
	if kindByName(name) > tooling {
		return true
	}
	if isRecord(name) || !strings.Contains(text, "handoff") && !hasHexRun(text) {
		return false
	}
	doc := parser.Parse(text, parser.Options{})
	return doc.Managed || isComplete(doc)
}

// hasHexRun reports whether text has enough hex digits in a row to name a commit.
func hasHexRun(text string) bool {
	const shortest = 7
	run := 0
	for i := 0; i < len(text) && run < shortest; i++ {
		if run++; strings.IndexByte("0123456789abcdefABCDEF", text[i]) < 0 {
			run = 0
		}
	}
	return run == shortest
}

// isComplete reports whether a document is a note by its content alone.
func isComplete(doc *parser.Document) bool {
	return doc.Has(parser.Objective) && doc.Source.Head.Text != "" && doc.Has(parser.Next)
}

// recognizes reports whether a file is a note. One that is open in an editor
// may be so by its content alone.
func (v *View) recognizes(name string, doc *parser.Document, open bool) bool {
	k := v.kindOf(name)
	switch {
	case doc.OptedOut || matchesAny(v.Config.Exclude, name):
		return false
	case k == configured, doc.Managed && (open || k != tooling || under(name, notesDir)):
		return true
	case k == instructions:
		return false
	case doc.Refused != nil:
		return k == namedNote && !doc.Record
	case open && !doc.Record && isComplete(doc):
		return true
	case k < nearNotes || isTemplate(doc) || isAboutNotes(doc) || isPointer(doc):
		return false
	}
	return hasEnough(doc, name, k)
}

// hasEnough reports whether a document says enough to be a note. The less its
// name tells, the more it must say.
func hasEnough(doc *parser.Document, name string, k kind) bool {
	parts := 0
	for _, part := range [...]parser.Part{parser.Objective, parser.Scope, parser.Source, parser.Progress, parser.Evidence, parser.Next} {
		if doc.Has(part) {
			parts++
		}
	}
	located := isLocated(doc)
	resumable := doc.Has(parser.Next) || located
	titled := hasNoteWord(strings.ToLower(doc.Title.Text))
	switch {
	case doc.Record:
		return resumable && parts >= 2
	case k == nearNotes:
		return titled && resumable
	case k == maybeNote:
		// The last page of a course is called "What's next" too.
		ahead := doc.Has(parser.Next) && (!strings.Contains(strings.ToLower(doc.Title.Text), "next") || strings.Contains(stemOf(name), "session"))
		return located && parts >= 2 || titled && resumable || doc.Has(parser.Progress) && (ahead || parts >= 3)
	case resumable || parts >= 2:
		return true
	}
	// The authors of a library write "handoffs.md" about a feature; those of a note shout or date it.
	base := path.Base(name)
	deliberate := containsAny(base, []string{"HANDOFF", "HANDOVER"}) || dateIn(base) != "" || strings.Contains(stemOf(name), "session") || dateIn(doc.Title.Text) != "" ||
		titled && stemOf(name) == "current"
	return parts == 1 && (titled || deliberate || hasNoteWord(stemOf(name))) || deliberate && len(doc.Text) > maxPointerBytes
}

// isLocated reports whether a document gives a HEAD or a branch.
func isLocated(doc *parser.Document) bool {
	return doc.Source.Head.Text != "" || doc.Source.Branch.Text != ""
}

// maxPointerBytes is the most that a file needs to say "see the newer note".
const maxPointerBytes = 400

var pointerPhrases = []string{"file is a pointer", "file is only a pointer", "file is just a pointer", "handoff pointer", "handover pointer"}

// isPointer reports whether a document opens by saying that the note is elsewhere.
func isPointer(doc *parser.Document) bool {
	opening := strings.ToLower(strings.ReplaceAll(doc.Text[:min(len(doc.Text), maxPointerBytes)], "*", ""))
	return !isLocated(doc) && containsAny(opening, pointerPhrases)
}

// isTemplate reports whether a document is mostly blanks to fill in.
func isTemplate(doc *parser.Document) bool {
	blanks := 0
	for _, p := range doc.Problems {
		if p.Placeholder {
			blanks++
		}
	}
	if doc.Source.Head.Text != "" {
		return false
	}
	return blanks >= 2 && blanks*2 >= len(doc.Sections) || doc.Source.Branch.Text == "" && (strings.Contains(doc.Title.Text, "{{") || isBlankForm(doc.Text) || isMostlyPrompts(doc.Text))
}

// isBlankForm reports whether many of a text's lines are items such as "- Date:" with nothing after or under them.
func isBlankForm(text string) bool {
	lines, blanks, open := 0, 0, false
	for line := range strings.Lines(text + "\n.") {
		trimmed := strings.TrimRight(line, "* \r\n")
		if trimmed == "" {
			continue
		}
		if open && line[0] != ' ' && line[0] != '\t' && line[0] != '`' {
			blanks++
		}
		lines++
		open = strings.HasPrefix(line, "- ") && strings.HasSuffix(trimmed, ":")
	}
	return blanks >= 3 && blanks*5 >= lines
}

// isMostlyPrompts reports whether half of a text's lines, headings aside, only
// ask for something, or whether its one entry is still to be dated.
func isMostlyPrompts(text string) bool {
	lines, prompts, undated := 0, 0, false
	for line := range strings.Lines(text) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "#"):
			undated = undated || strings.Contains(line, "YYYY-MM-DD")
		case strings.Trim(line, "-|: ") == "" && strings.Contains(line, "--"), line == "", strings.HasPrefix(line, "<!--"):
		case isPrompt(line):
			prompts++
			fallthrough
		default:
			lines++
		}
	}
	return prompts >= 3 && prompts*2 >= lines || undated && dateIn(text) == ""
}

// isPrompt reports whether a line is an empty item, or has a value that is all in brackets.
func isPrompt(line string) bool {
	const marks = "-*_`|>.… "
	value := strings.TrimPrefix(strings.TrimLeft(line, marks+"0123456789)"), "[ ]")
	if label, rest, ok := strings.Cut(value, ":"); ok && rest != "" && !strings.ContainsAny(label, "([<{") && strings.Trim(rest, marks) != "" {
		value = rest
	}
	value = strings.Trim(value, marks)
	if value == "" {
		return !strings.HasPrefix(line, "```")
	}
	return slices.Contains([]string{"()", "[]", "<>", "{}"}, value[:1]+value[len(value)-1:]) && !strings.Contains(value, "](") && !strings.Contains(value, "</") ||
		strings.HasPrefix(value, "（") && strings.HasSuffix(value, "）") || strings.HasPrefix(line, "- ") && strings.HasSuffix(value, "：")
}

// aboutNotes are the titles of documents that explain handoffs, with "handoff" for either word.
var aboutNotes = []string{
	"handoff template", "handoff protocol", "handoff format", "handoff system", "handoff process", "handoff workflow", "handoff command",
	"handoff convention", "handoff spec", "handoff policy", "handoff rules", "handoff skill", "handoff pattern", "handoff guidelines",
	"handoff index", "handoffs", "design handoff", "how to", " a handoff", "/handoff",
}

// isAboutNotes reports whether a document explains handoffs instead of being one.
func isAboutNotes(doc *parser.Document) bool {
	title := strings.ReplaceAll(strings.ToLower(doc.Title.Text), "handover", "handoff")
	// In "Handoff: how to page results", the rest is the task.
	for _, sep := range [...]string{":", " — ", " - "} {
		if head, _, _ := strings.Cut(title, sep); strings.HasSuffix(head, "handoff") {
			title = head
		}
	}
	return !isLocated(doc) && dateIn(doc.Title.Text) == "" && containsAny(title, aboutNotes)
}
