package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A kind is what a file's name suggests.
type kind int

const (
	ordinary     kind = iota
	tooling           // a template, prompt or index that has a note's name
	instructions      // AGENTS.md and the like
	nearNotes         // in a folder where agents keep all kinds of things
	maybeNote         // a name that other documents have too
	namedNote
	configured // listed under "notes" in the configuration
)

// These are lower case.
var (
	noteWords = []string{
		"handoff", "hand-off", "hand_off", "hand off", "handover", "hand-over", "交接", "引き継ぎ", "引継", "인수인계", "übergabe", "uebergabe",
	}
	maybeStems   = []string{"current", "latest", "session", "continue"}
	maybePhrases = []string{
		"checkpoint", "whats-next", "next-session", "current-session", "current-task", "session-state", "session-notes",
		"session-summary", "resume-here", "continue-here", "continuation",
	}
	agentDirs = []string{".agent", ".agents", ".ai", ".claude", ".codex", ".cursor", "sessions", "checkpoints"}

	toolingDirs = []string{"commands", "skills", "prompts", "templates", "template", "_templates", "examples"}
	// These hold tooling in a dot-folder such as .github, and anything elsewhere.
	agentToolingDirs = []string{"agents", "rules", "workflows"}
	// A name that ends in one of these is tooling.
	blankWords = []string{"template", "templates", "example", "sample"}
	// So is one made only of these and of words for a handoff.
	toolingWords = []string{"readme", "index", "skill", "protocol", "guide", "schema", "spec", "format", "policy", "rules", "conventions"}
	fillerWords  = []string{"session", "agent", "ai", "context", "hand", "off", "over"}

	archiveDirs = []string{"archive", "archives", "archived", "_archive", ".archive"}
	historyDirs = []string{"completed", "closed", "history", "milestones", "done", "old"}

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

func hasNoteWord(s string) bool { return containsAny(s, noteWords) }

func containsAny(s string, pieces []string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(s, piece) })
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

// kindByName runs on every Markdown, YAML and JSON file of a checkout.
func kindByName(name string) kind {
	if path.IsAbs(name) || filepath.IsAbs(name) { // outside a checkout, far folders say nothing
		name = path.Join(path.Base(path.Dir(name)), path.Base(name))
	}
	lower := norm.NFC.String(strings.ToLower(name))
	dir, base := path.Split(lower)
	stem := stemOf(base)

	var k kind
	switch {
	case isInstructions(base):
		return instructions
	case hasNoteWord(lower) || stem == ".continue-here":
		k = namedNote
	case slices.Contains(maybeStems, stem) || containsAny(stem, maybePhrases) || strings.HasPrefix(dir, ".agent/tasks/") || strings.Contains(dir, "/.agent/tasks/"):
		k = maybeNote
	case slices.Contains(agentDirs, path.Base(dir)) && isMarkdown(lower):
		k = nearNotes
	default:
		return ordinary
	}
	if isToolingName(stem) || isToolingDir(lower) {
		return tooling
	}
	return k
}

// stemOf returns a file's name in lower case, without its extension and with dashes between its words.
func stemOf(name string) string {
	base := strings.ToLower(path.Base(name))
	return strings.Map(func(c rune) rune {
		if c == '_' || c == ' ' {
			return '-'
		}
		return c
	}, strings.TrimSuffix(base, path.Ext(base)))
}

// isToolingName tells "handoff-format" from "handoff-date-format", which is about a task.
func isToolingName(stem string) bool {
	words := strings.FieldsFunc(stem, func(c rune) bool { return c == '-' || c == '.' })
	words = slices.DeleteFunc(words, func(word string) bool { return hasNoteWord(word) || slices.Contains(fillerWords, word) })
	if len(words) == 0 || dateIn(stem) != "" {
		return false
	}
	return slices.Contains(blankWords, words[len(words)-1]) || !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(toolingWords, word) })
}

func isToolingDir(name string) bool {
	return inFolder(name, toolingDirs) || containsAny(name, []string{"design_handoff", "design-handoff"}) ||
		strings.HasPrefix(name, ".") && slices.Contains(agentToolingDirs, path.Base(path.Dir(name)))
}
