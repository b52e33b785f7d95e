package agent

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"handoff-ls/editors/agents"
	"handoff-ls/internal/disk"
)

// A Client is a coding agent that [Plan] knows. Its files are the project's.
type Client struct {
	Name         string
	Settings     string
	Skill        string
	Instructions string
	Approval     string // what only the user can do
}

var clients = []Client{
	{
		Name: "claude", Settings: ".claude/settings.json", Skill: ".claude/skills/handoff-ls/SKILL.md", Instructions: "CLAUDE.md",
		Approval: "Start a new Claude Code session here and accept its workspace trust prompt; /hooks then lists the hooks.",
	},
	{
		Name: "codex", Settings: ".codex/hooks.json", Skill: ".agents/skills/handoff-ls/SKILL.md", Instructions: "AGENTS.md",
		Approval: "Start a new Codex session here, trust the project, and approve each of the hooks in /hooks. None runs before that.",
	},
}

// Pointer is the line that we suggest for a client's instructions.
const Pointer = "Before you edit, run `handoff-ls resume`; keep task state in the handoff note, not here."

const maxSettingsSize = 4 << 20

// ClientNamed returns a client by its name on the command line.
func ClientNamed(name string) (Client, error) {
	if i := slices.IndexFunc(clients, func(c Client) bool { return c.Name == name }); i >= 0 {
		return clients[i], nil
	}
	return Client{}, fmt.Errorf("unknown agent %q; expected claude or codex", name)
}

// An Action is what a [Step] does to its file.
type Action string

// The actions.
const (
	Keep   Action = "keep"
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

// A Step is the change to one file.
type Step struct {
	Action   Action
	Path     string
	Detail   string
	old, new string
}

// SetupOptions say what [Plan] aims for.
type SetupOptions struct {
	Remove bool // take out all that setup installs
	Remind bool // add the Stop hook
}

// Plan works out how to install or remove the hooks and the skill. It only reads.
func Plan(root string, c Client, opts SetupOptions) ([]Step, error) {
	settings, err := planSettings(root, c.Settings, opts)
	if err != nil {
		return nil, err
	}
	skill, err := planSkill(root, c.Skill, opts.Remove)
	if err != nil {
		return nil, err
	}
	return []Step{settings, skill}, nil
}

// Apply carries out the step.
func (s Step) Apply(root string) error {
	switch s.Action {
	case Create:
		return disk.Create(root, s.Path, []byte(s.new))
	case Update:
		return disk.Replace(root, s.Path, []byte(s.old), []byte(s.new))
	case Delete:
		if err := disk.Remove(root, s.Path); err != nil {
			return err
		}
		// Folders go too, up to the first that holds something else.
		for dir := path.Dir(s.Path); dir != "."; dir = path.Dir(dir) {
			if info, err := disk.Lstat(root, dir); err != nil || !info.IsDir() || disk.Remove(root, dir) != nil {
				break
			}
		}
	}
	return nil
}

func planSettings(root, name string, opts SetupOptions) (Step, error) {
	old, exists, err := readOptional(root, name)
	if err != nil {
		return Step{}, err
	}
	events, edit, verb := []string{sessionStart, preCompact, postCompact}, withHook, "add"
	if opts.Remove {
		edit, verb = withoutHook, "remove"
	}
	if opts.Remove || opts.Remind {
		events = append(events, stop)
	}
	step := Step{Action: Update, Path: name, old: old, new: old}
	if strings.TrimSpace(old) == "" {
		step.new = "{}\n"
	}
	var changed []string
	for _, event := range events {
		before := step.new
		if step.new, err = edit(before, event); err != nil {
			return Step{}, fmt.Errorf("cannot use %s, so nothing was changed: %w", name, err)
		}
		if step.new != before {
			changed = append(changed, event)
		}
	}
	step.Detail = verb + " hooks for " + strings.Join(changed, ", ")
	switch {
	case changed == nil && opts.Remove:
		step.Action, step.Detail = Keep, "no hooks to remove"
	case changed == nil:
		step.Action, step.Detail = Keep, "the hooks are there already"
	case !exists:
		step.Action = Create
	case step.new == "{}\n" && !isLink(root, name):
		step.Action = Delete
	}
	return step, nil
}

// planSkill never overwrites or deletes a skill that the user may have edited.
func planSkill(root, name string, remove bool) (Step, error) {
	old, exists, err := readOptional(root, name)
	step := Step{Action: Keep, Path: name, Detail: "the skill", new: agents.Skill()}
	switch {
	case !exists && remove:
		step.Detail = "no skill to remove"
	case !exists:
		step.Action = Create
	case digest([]byte(old)) != digest([]byte(step.new)):
		step.Detail = "it differs from this version's skill; delete it yourself if you have not edited it"
	case remove:
		step.Action = Delete
	default:
		step.Detail = "the skill is there already"
	}
	return step, err
}

// LacksPointer reports whether the client's instructions do not mention us yet.
func (c Client) LacksPointer(root string) bool {
	text, _, _ := readOptional(root, c.Instructions)
	return !strings.Contains(text, "handoff-ls")
}

// remindsAtStop reports whether "setup --remind" was run in this checkout.
func remindsAtStop(root string) bool {
	return slices.ContainsFunc(clients, func(c Client) bool {
		settings, _, _ := readOptional(root, c.Settings)
		_, path, _ := findHook(settings, stop)
		return path != nil
	})
}

func readOptional(root, name string) (text string, exists bool, err error) {
	data, err := disk.Read(root, name, maxSettingsSize)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return string(data), true, err
}

func isLink(root, name string) bool {
	_, err := disk.Readlink(root, name)
	return err == nil
}
