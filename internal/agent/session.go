package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"handoff-ls/internal/disk"
	"handoff-ls/internal/secret"
	"handoff-ls/internal/workspace"
	"handoff-ls/parser"
)

const (
	tiesFile      = disk.LocalDir + "/sessions.jsonl"
	remindersFile = disk.LocalDir + "/reminders.jsonl"
)

// A sessionRecord says that an agent session wrote a note, or was reminded of one.
type sessionRecord struct {
	Version int    `json:"version"`
	Session string `json:"session"`
	Note    string `json:"note"`
	Task    string `json:"task,omitempty"` // on another branch, the path may hold another task
}

// pathOf returns the path of a tied note, which may lie outside the checkout.
func pathOf(root, note string) string {
	if path := filepath.FromSlash(note); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(root, note)
}

// taskAt returns the task that a note names, or "".
func taskAt(root, note string) string {
	text, _ := workspace.ReadNote(pathOf(root, note)) // a tie to the path alone still helps
	return taskOf(parser.Parse(text, parser.Options{}))
}

func taskOf(doc *parser.Document) string { return sessionID(doc.Front.Task.Text) }

// Tie remembers that the agent session named in the environment wrote a note,
// so that its hooks are about that note. Outside a session it does nothing.
func Tie(root, notePath string) error {
	sessions := sessionsInEnvironment()
	if len(sessions) == 0 {
		return nil
	}
	notePath = filepath.ToSlash(notePath)
	task := taskAt(root, notePath)
	return extend(root, tiesFile, func(lines [][]byte) (added []sessionRecord) {
		ties := decode[sessionRecord](lines)
		for _, session := range innermost(sessions, ties) {
			if last := lastRecord(ties, session); last.Note != notePath || last.Task != task {
				added = append(added, sessionRecord{storeVersion, session, notePath, task})
			}
		}
		return added
	})
}

// Retie moves the sessions of a note to its archived copy or its successor, so
// that they do not inherit the next task that takes its name.
func Retie(root, from, to string) error {
	if lines, err := load(root, tiesFile); len(lines) == 0 {
		return err
	}
	task := taskAt(root, to)
	return extend(root, tiesFile, func(lines [][]byte) (added []sessionRecord) {
		ties := decode[sessionRecord](lines)
		seen := map[string]bool{}
		for _, tie := range slices.Backward(ties) {
			if !seen[tie.Session] && tie.Note == from && from != to {
				added = append(added, sessionRecord{storeVersion, tie.Session, to, task})
			}
			seen[tie.Session] = true
		}
		return added
	})
}

func sessionsInEnvironment() []string {
	sessions := []string{
		sessionID(os.Getenv("CLAUDE_CODE_SESSION_ID")),
		// Hooks name Codex's root session, which is the thread unless a subagent runs.
		sessionID(cmp.Or(os.Getenv("CODEX_SESSION_ID"), os.Getenv("CODEX_THREAD_ID"))),
	}
	return slices.DeleteFunc(sessions, func(id string) bool { return id == "" })
}

// innermost picks the writer when one agent was started by another and has
// inherited its ID: the session that appeared last. It returns all that are new.
func innermost(sessions []string, ties []sessionRecord) []string {
	var fresh []string
	newest := 0
	for _, session := range sessions {
		first := slices.IndexFunc(ties, func(t sessionRecord) bool { return t.Session == session })
		if first < 0 {
			fresh = append(fresh, session)
		}
		newest = max(newest, first)
	}
	if fresh != nil {
		return fresh
	}
	return []string{ties[newest].Session}
}

// tieOf returns the note that a session last wrote, or the zero record.
func tieOf(root, session string) (sessionRecord, error) {
	lines, err := load(root, tiesFile)
	return lastRecord(decode[sessionRecord](mentioning(lines, session)), session), err
}

func lastRecord(records []sessionRecord, session string) sessionRecord {
	for _, r := range slices.Backward(records) {
		if r.Session == session {
			return r
		}
	}
	return sessionRecord{}
}

// claimReminder returns true once per session, and only when that is on disk:
// a reminder that we could not remember would be repeated without end.
func claimReminder(root, session, note string) (claimed bool, err error) {
	err = extend(root, remindersFile, func(lines [][]byte) []sessionRecord {
		if claimed = lastRecord(decode[sessionRecord](mentioning(lines, session)), session).Note == ""; !claimed {
			return nil
		}
		return []sessionRecord{{Version: storeVersion, Session: session, Note: note}}
	})
	return claimed && err == nil, err
}

// sessionID returns an ID that is safe to store and print: the one given, or
// else its hash.
func sessionID(id string) string {
	if len(id) > 128 || secret.Find(id) != nil ||
		strings.ContainsFunc(id, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
		return digest([]byte(id))
	}
	return id
}
