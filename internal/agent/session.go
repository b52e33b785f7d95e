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
}

// Tie remembers that the agent session named in the environment wrote a note,
// so that its hooks are about that note. Outside a session it does nothing.
func Tie(root, notePath string) error {
	sessions := sessionsInEnvironment()
	if len(sessions) == 0 {
		return nil
	}
	notePath = filepath.ToSlash(notePath)
	return extend(root, tiesFile, func(lines [][]byte) (added []sessionRecord) {
		ties := decode[sessionRecord](lines)
		for _, session := range innermost(sessions, ties) {
			if lastNote(ties, session) != notePath {
				added = append(added, sessionRecord{storeVersion, session, notePath})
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
	return extend(root, tiesFile, func(lines [][]byte) (added []sessionRecord) {
		ties := decode[sessionRecord](lines)
		seen := map[string]bool{}
		for _, tie := range slices.Backward(ties) {
			if !seen[tie.Session] && tie.Note == from && from != to {
				added = append(added, sessionRecord{storeVersion, tie.Session, to})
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

// tiedNote returns the note that a session last wrote, or "".
func tiedNote(root, session string) (string, error) {
	lines, err := load(root, tiesFile)
	return lastNote(decode[sessionRecord](mentioning(lines, session)), session), err
}

func lastNote(records []sessionRecord, session string) string {
	for _, r := range slices.Backward(records) {
		if r.Session == session {
			return r.Note
		}
	}
	return ""
}

// claimReminder returns true once per session, and only when that is on disk:
// a reminder that we could not remember would be repeated without end.
func claimReminder(root, session, note string) (claimed bool, err error) {
	err = extend(root, remindersFile, func(lines [][]byte) []sessionRecord {
		if claimed = lastNote(decode[sessionRecord](mentioning(lines, session)), session) == ""; !claimed {
			return nil
		}
		return []sessionRecord{{storeVersion, session, note}}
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
