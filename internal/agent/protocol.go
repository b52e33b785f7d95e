package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// The events that we act on.
const (
	sessionStart = "SessionStart"
	preCompact   = "PreCompact"
	postCompact  = "PostCompact"
	stop         = "Stop"
)

const (
	afterCompaction = "compact" // the source of a SessionStart
	hookTimeout     = 10 * time.Second
	maxPayload      = 32 << 20 // bytes; a payload can hold a whole summary
)

// triggers are the documented causes of a compaction or a start. Any other value
// is dropped, so that no free text reaches a receipt.
var triggers = []string{"manual", "auto", "startup", "resume", "clear", afterCompaction, "fork", "new"}

// An event is what we take from a hook's input.
type event struct {
	name     string // "" if we do not act on it
	session  string
	dir      string
	trigger  string
	subagent bool
	stopping bool // the agent goes on only because a Stop hook asked it to
	cursor   bool // Cursor runs Claude Code's hooks, with a contract of its own
}

// readEvent is lenient: a field that is absent, null or of another type is empty.
func readEvent(in io.Reader) (event, error) {
	var fields map[string]any
	if err := json.NewDecoder(io.LimitReader(in, maxPayload)).Decode(&fields); err != nil {
		return event{}, fmt.Errorf("expected a JSON object of at most %d MiB on standard input: %w", maxPayload>>20, err)
	}
	text := func(keys ...string) (value string) {
		for _, key := range keys {
			s, _ := fields[key].(string)
			value = cmp.Or(value, s)
		}
		return value
	}
	e := event{
		session:  sessionID(text("session_id", "sessionId", "conversation_id")),
		dir:      text("cwd"),
		subagent: text("agent_id") != "",
		stopping: fields["stop_hook_active"] == true,
		cursor:   fields["cursor_version"] != nil,
	}
	for _, name := range []string{sessionStart, preCompact, postCompact, stop} {
		if strings.EqualFold(name, text("hook_event_name", "hookEventName")) {
			e.name = name
		}
	}
	if trigger := text("trigger", "source"); slices.Contains(triggers, trigger) {
		e.trigger = trigger
	}
	if roots, _ := fields["workspace_roots"].([]any); e.dir == "" && len(roots) > 0 {
		e.dir, _ = roots[0].(string)
	}
	return e, nil
}

// A reply must hold the documented keys only: Codex rejects all of it for one
// that it does not know.
type reply map[string]any

func contextReply(e event, text string) reply {
	if e.cursor {
		return reply{"additional_context": text}
	}
	return reply{"hookSpecificOutput": reply{"hookEventName": sessionStart, "additionalContext": text}}
}

func blockReply(reason string) reply { return reply{"decision": "block", "reason": reason} }

func (r reply) write(out io.Writer) error {
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	return enc.Encode(r)
}
