package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/parser"
)

// A kind is what a file's name suggests.
type kind int

const (
	ordinary     kind = iota
	tooling           // a template, prompt or index that has a note's name
	instructions      // AGENTS.md and the like
	maybeNote         // a name that other documents have too
	namedNote
	configured // listed under "notes" in the configuration
)

// These are lower case.
var (
	noteWords  = []string{"handoff", "hand-off", "hand_off", "handover", "交接", "引き継ぎ", "引継", "인수인계", "übergabe"}
	maybeStems = []string{
		"checkpoint", "whats-next", "next-session", "current", "latest", "current-session", "current-task", "session-state", "resume-here",
	}
	toolingDirs  = []string{"commands", "skills", "agents", "prompts", "templates", "template", "rules", "workflows", "examples"}
	toolingWords = []string{"template", "example", "sample", "readme", "index", "skill", "protocol", "guide", "schema", "spec", "format"}
	archiveDirs  = []string{"archive", "archives", "archived", "_archive", ".archive"}
	historyDirs  = []string{"completed", "closed", "history", "milestones", "done", "old"}

	// foreignDirs hold other people's files, or generated ones.
	foreignDirs = []string{
		".git", "node_modules", "vendor", "third_party", "third-party", "bower_components", "site-packages", ".venv", "venv",
		"testdata", "fixtures", "__fixtures__", "pods", ".terraform", ".tox", ".yarn", ".pnpm-store",
	}
)

func isMarkdown(name string) bool {
	ext := path.Ext(name)
	return strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")
}

func isRecord(name string) bool {
	ext := path.Ext(name)
	return strings.EqualFold(ext, ".yaml") || strings.EqualFold(ext, ".yml") || strings.EqualFold(ext, ".json")
}

func isInstructions(name string) bool {
	return slices.Contains([]string{"agents.md", "claude.md", "claude.local.md", "gemini.md"}, strings.ToLower(path.Base(name)))
}

func hasNoteWord(s string) bool {
	return slices.ContainsFunc(noteWords, func(word string) bool { return strings.Contains(s, word) })
}

// inFolder reports whether a name lies below a folder with one of the names.
func inFolder(name string, dirs []string) bool {
	for dir := range strings.SplitSeq(strings.ToLower(path.Dir(name)), "/") {
		if slices.Contains(dirs, dir) {
			return true
		}
	}
	return false
}

func (v *View) kindOf(name string) kind {
	switch {
	case !isMarkdown(name) && !isRecord(name), name == configName, under(name, notesDir+"/local"), matchesAny(v.Config.Exclude, name):
		return ordinary
	case matchesAny(v.Config.Notes, name):
		return configured
	}
	return kindByName(name)
}

func kindByName(name string) kind {
	if path.IsAbs(name) || filepath.IsAbs(name) { // outside a checkout, far folders say nothing
		name = path.Join(path.Base(path.Dir(name)), path.Base(name))
	}
	lower := strings.ToLower(name)
	dir, base := path.Split(lower)
	stem := strings.ReplaceAll(strings.TrimSuffix(base, path.Ext(base)), "_", "-")

	k := ordinary
	switch {
	case isInstructions(base):
		return instructions
	case hasNoteWord(lower) || stem == ".continue-here":
		k = namedNote
	case slices.Contains(maybeStems, stem) || strings.Contains("/"+dir, "/.agent/tasks/"):
		k = maybeNote
	default:
		return ordinary
	}
	words := strings.FieldsFunc(stem, func(c rune) bool { return c == '-' || c == '.' || c == ' ' })
	isTool := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(toolingWords, word) }) && dateIn(base) == ""
	if isTool || inFolder(lower, toolingDirs) || strings.Contains(lower, "design_handoff") || strings.Contains(lower, "design-handoff") {
		return tooling
	}
	return k
}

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
	if isRecord(name) {
		return false
	}
	doc := parser.Parse(text, parser.Options{})
	return doc.Managed || isComplete(doc)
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
	case k < maybeNote || isTemplate(doc):
		return false
	}

	parts := 0
	for _, part := range [...]parser.Part{parser.Objective, parser.Scope, parser.Source, parser.Progress, parser.Evidence, parser.Next} {
		if doc.Has(part) {
			parts++
		}
	}
	resumable := doc.Has(parser.Next) || doc.Source.Head.Text != ""
	if k == maybeNote || doc.Record {
		return resumable && parts >= 2
	}
	titled := hasNoteWord(strings.ToLower(doc.Title.Text)) || hasNoteWord(strings.ToLower(path.Base(name)))
	return !isAboutNotes(doc) && (resumable || parts >= 2 || parts == 1 && titled)
}

// isTemplate reports whether a document is mostly blanks to fill in.
func isTemplate(doc *parser.Document) bool {
	blanks := 0
	for _, p := range doc.Problems {
		if p.Placeholder {
			blanks++
		}
	}
	return doc.Source.Head.Text == "" && blanks >= 2 && blanks*2 >= len(doc.Sections)
}

// isAboutNotes reports whether a document explains handoffs instead of being one.
func isAboutNotes(doc *parser.Document) bool {
	title := strings.ToLower(doc.Title.Text)
	return doc.Source.Head.Text == "" && doc.Source.Branch.Text == "" && dateIn(title) == "" &&
		slices.ContainsFunc([]string{
			"template", "handoff protocol", "handoff format", "handoff guide", "handoff system", "handoff process", "handoff workflow",
			"handoff convention", "handoff spec", "how to", "design handoff", "create a handoff", "writing a handoff",
		}, func(phrase string) bool { return strings.Contains(title, phrase) })
}
