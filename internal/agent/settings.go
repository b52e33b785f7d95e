package agent

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"handoff-ls/internal/lazyregexp"
)

// hookCommand must stay as it is: Codex asks for approval again when it changes.
// "|| true" covers a crash of the Go runtime, whose exit code 2 would block the agent.
const hookCommand = "handoff-ls hook || true"

// ourCommand also matches the forms that a user may have written by hand.
var ourCommand = lazyregexp.New(`^(?:"[^"]*[/\\]|\S*[/\\])?handoff-ls(?:\.exe)?"? hook(?: --remind)?(?: \|\| true)?$`)

type hookHandler struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"` // seconds
}

// withHook returns settings in which an event runs our command. Both clients
// use the shape {"hooks": {EVENT: [{"hooks": [HANDLER]}]}}.
func withHook(settings, event string) (string, error) {
	top, _, err := findHook(settings, event)
	if err != nil || slices.ContainsFunc(top.member("hooks").member(event).children(), alwaysRunsOurs) {
		return settings, err
	}
	group := map[string]any{"hooks": []hookHandler{{"command", hookCommand, int(hookTimeout / time.Second)}}}
	hooks := top.member("hooks")
	switch groups := hooks.member(event); {
	case hooks == nil:
		return top.withItem(settings, "hooks", map[string]any{event: []any{group}}), nil
	case groups == nil:
		return hooks.withItem(settings, event, []any{group}), nil
	default:
		return groups.withItem(settings, "", group), nil
	}
}

// withoutHook returns settings without our handlers for an event, and without
// the containers that held nothing else.
func withoutHook(settings, event string) (string, error) {
	for {
		_, path, err := findHook(settings, event)
		if err != nil || path == nil {
			return settings, err
		}
		const group = 3 // its place in path; a matcher is no reason to keep it
		i := len(path) - 1
		for i > 1 && (len(path[i-1].items) == 1 || i-1 == group) {
			i--
		}
		settings = path[i-1].withoutItem(settings, path[i])
	}
}

// findHook parses settings. If an event runs our command, path leads from the
// top to that handler.
func findHook(settings, event string) (top *node, path []*node, err error) {
	if top, err = parseJSON(settings); err != nil {
		return nil, nil, err
	}
	hooks := top.member("hooks")
	groups := hooks.member(event)
	switch {
	case !top.isObject():
		return nil, nil, errors.New("it is not a JSON object")
	case hooks != nil && !hooks.isObject():
		return nil, nil, errors.New(`"hooks" is not an object`)
	case groups != nil && !groups.isArray():
		return nil, nil, fmt.Errorf(`"hooks.%s" is not a list`, event)
	}
	for _, group := range groups.children() {
		handlers := group.member("hooks")
		if i := slices.IndexFunc(handlers.children(), isOurHandler); i >= 0 {
			return top, []*node{top, hooks, groups, group, handlers, handlers.items[i]}, nil
		}
	}
	return top, nil, nil
}

// alwaysRunsOurs is false for a group whose matcher would skip some events.
func alwaysRunsOurs(group *node) bool {
	matcher := group.member("matcher")
	return (matcher == nil || matcher.token == "" || matcher.token == "*") && slices.ContainsFunc(group.member("hooks").children(), isOurHandler)
}

func isOurHandler(handler *node) bool {
	command := handler.member("command")
	if command == nil {
		return false
	}
	text, _ := command.token.(string)
	return ourCommand().MatchString(text)
}
