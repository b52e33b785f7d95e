package agent

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"handoff-ls/editors/agents"
	"handoff-ls/internal/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, root, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, name))
	must(t, err)
	return string(data)
}

// setup applies a plan and returns its actions.
func setup(t *testing.T, root string, c Client, opts SetupOptions) string {
	t.Helper()
	steps, err := Plan(root, c, opts)
	must(t, err)
	var actions []string
	for _, step := range steps {
		must(t, step.Apply(root))
		actions = append(actions, string(step.Action))
	}
	return strings.Join(actions, " ")
}

func TestSetupFromNothing(t *testing.T) {
	const group = `[{"hooks":[{"type":"command","command":"handoff-ls hook || true","timeout":10}]}]`
	const hooks = `"SessionStart":` + group + `,"PreCompact":` + group + `,"PostCompact":` + group
	for _, c := range clients {
		root := t.TempDir()
		for _, step := range []struct {
			opts           SetupOptions
			actions, hooks string
		}{
			{SetupOptions{Remove: true}, "keep keep", ""},
			{SetupOptions{}, "create create", hooks},
			{SetupOptions{}, "keep keep", hooks},
			{SetupOptions{Remind: true}, "update keep", hooks + `,"Stop":` + group},
			{SetupOptions{}, "keep keep", hooks + `,"Stop":` + group},
			{SetupOptions{Remove: true}, "delete delete", ""},
		} {
			if got := setup(t, root, c, step.opts); got != step.actions {
				t.Errorf("%s %+v: did %s, want %s", c.Name, step.opts, got, step.actions)
			}
			if got := remindsAtStop(root); got != strings.Contains(step.hooks, "Stop") {
				t.Errorf("%s %+v: reminds: %v", c.Name, step.opts, got)
			}
			if step.hooks == "" {
				if left, _ := os.ReadDir(root); len(left) > 0 {
					t.Errorf("%s: left %v", c.Name, left)
				}
				continue
			}
			want, err := json.MarshalIndent(json.RawMessage(`{"hooks":{`+step.hooks+`}}`), "", "  ")
			must(t, err)
			if diff := cmp.Diff(string(want)+"\n", read(t, root, c.Settings)); diff != "" {
				t.Errorf("%s %+v: %s", c.Name, step.opts, diff)
			}
			if read(t, root, c.Skill) != agents.Skill() {
				t.Errorf("%s: the skill differs", c.Name)
			}
		}
	}
}

func TestSetupKeepsEveryByte(t *testing.T) {
	const theirs = `{"matcher": "startup", "hooks": [{"type": "command", "command": "make <all> && handoff-ls hook"}]}`
	for _, before := range []string{
		`{}`,
		`{"z":1e999,"a":["\u00e9",12345678901234567890]}`,
		"\ufeff{\r\n\t\"model\": \"x\"\r\n}\r\n",
		"{\n    \"hooks\": {\n        \"SessionStart\": [" + theirs + ", 7, {}],\n        \"Stop\": [" + theirs + "]\n    },\n    \"env\": {}\n}\n",
		`{"hooks": 1, "hooks": {"Other": null}}`,
	} {
		root, c := t.TempDir(), clients[0]
		must(t, disk.Create(root, c.Settings, []byte(before)))
		setup(t, root, c, SetupOptions{Remind: true})
		after := read(t, root, c.Settings)
		if !json.Valid([]byte(strings.TrimPrefix(after, "\ufeff"))) || strings.Count(after, hookCommand) != 4 {
			t.Errorf("%s became %s", before, after)
		}
		if strings.Contains(before, "\r") && (strings.Count(after, "\r\n") != strings.Count(after, "\n") || strings.Contains(after, "  ")) {
			t.Errorf("the layout of %q became %q", before, after)
		}
		setup(t, root, c, SetupOptions{Remove: true})
		if got := read(t, root, c.Settings); got != before {
			t.Errorf("removing gave %q, want %q", got, before)
		}
	}
}

func TestRemoveHandWrittenHooks(t *testing.T) {
	const ours, theirs = `{"command":"/opt/bin/handoff-ls hook"}`, `{"command":"handoff-ls check"}`
	got, err := withoutHook(`{"hooks":{"Stop":[{"matcher":"","hooks":[`+ours+`]},{"hooks":[`+ours+`,`+theirs+`]}]}}`, stop)
	if want := `{"hooks":{"Stop":[{"hooks":[` + theirs + `]}]}}`; got != want || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestSetupRefuses(t *testing.T) {
	for settings, want := range map[string]string{
		"{\n// mine\n}": "line 2", `{"a":1,}`: "line 1", "{": "unexpected end", "{} {}": "after top-level", "[]": "not a JSON object",
		"null": "not a JSON object", `{"hooks":[]}`: `"hooks" is not`, `{"hooks":{"PostCompact":{}}}`: `"hooks.PostCompact" is not`,
	} {
		root, c := t.TempDir(), clients[1]
		must(t, disk.Create(root, c.Settings, []byte(settings)))
		for _, remove := range []bool{false, true} {
			if _, err := Plan(root, c, SetupOptions{Remove: remove}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), c.Settings) {
				t.Errorf("%s: got %v, want %s", settings, err, want)
			}
		}
	}
}

func TestEditedSkillStays(t *testing.T) {
	root, c := t.TempDir(), clients[0]
	must(t, disk.Create(root, c.Skill, []byte("mine")))
	setup(t, root, c, SetupOptions{})
	setup(t, root, c, SetupOptions{Remove: true})
	if got := read(t, root, c.Skill); got != "mine" {
		t.Errorf("the skill became %q", got)
	}
}

func TestSkillFrontMatter(t *testing.T) {
	var skill struct{ Name, Description string }
	must(t, yaml.Unmarshal([]byte(strings.Split(agents.Skill(), "---\n")[1]), &skill))
	for _, c := range clients {
		if filepath.Base(filepath.Dir(c.Skill)) != skill.Name {
			t.Errorf("%s is not in a folder named %s", c.Skill, skill.Name)
		}
	}
	if n := len(skill.Description); n == 0 || n > 1024 {
		t.Errorf("the description has %d bytes", n)
	}
}
