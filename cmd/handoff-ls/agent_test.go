package main_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"handoff-ls/internal/gittest"
)

// An agentClient stands in for a coding agent, by its documented contract.
type agentClient struct {
	name     string
	variable string         // names the session in the agent's shell
	common   map[string]any // what every payload holds besides the session and the folder
}

var agentClients = []agentClient{
	{"claude", "CLAUDE_CODE_SESSION_ID", map[string]any{"transcript_path": "/home/dev/PRIVATE.jsonl", "permission_mode": "default"}},
	{"codex", "CODEX_THREAD_ID", map[string]any{"transcript_path": nil, "model": "PRIVATE", "turn_id": "turn-1"}},
}

// An agentSession is one conversation of a client in a checkout.
type agentSession struct {
	agentClient
	t    *testing.T
	repo *gittest.Repo
	id   string
}

func agentStart(t *testing.T, client agentClient) agentSession {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write("upload/client.go", "package upload\n")
	repo.Commit("Start")
	return agentSession{client, t, repo, "session-one"}
}

func (s agentSession) as(id string) agentSession {
	s.id = id
	return s
}

// command has a clean environment, so that the developer's own agent stays out.
func (s agentSession) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.repo.Dir
	cmd.Env = append(gittest.Env(s.t.TempDir()), "GORACE="+os.Getenv("GORACE"),
		"PATH="+filepath.Dir(binary(s.t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	return cmd
}

// run gives a command in the agent's shell.
func (s agentSession) run(args ...string) string {
	s.t.Helper()
	cmd := s.command(binary(s.t), args...)
	cmd.Env = append(cmd.Env, s.variable+"="+s.id)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("handoff-ls %s: %v\n%s", args, err, out)
	}
	return string(out)
}

// payload holds an event's own fields, given as keys and values.
func (s agentSession) payload(event string, fields ...any) string {
	payload := map[string]any{"hook_event_name": event, "session_id": s.id, "cwd": s.repo.Dir}
	maps.Copy(payload, s.common)
	for pair := range slices.Chunk(fields, 2) {
		payload[pair[0].(string)] = pair[1]
	}
	data, _ := json.Marshal(payload)
	return string(data)
}

// hook sends a payload from a folder that is not the checkout, and requires exit code 0.
func (s agentSession) hook(payload string, flags ...string) string {
	s.t.Helper()
	cmd := s.command(binary(s.t), append([]string{"hook"}, flags...)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stdin, cmd.Stderr = s.t.TempDir(), strings.NewReader(payload), &stderr
	out, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "internal error") {
		s.t.Errorf("hook %s < %.200s: %v\n%s", flags, payload, err, &stderr)
	}
	return string(out)
}

func (s agentSession) silent(event string, fields ...any) {
	s.t.Helper()
	if out := s.hook(s.payload(event, fields...)); out != "" {
		s.t.Errorf("%s %v printed %s", event, fields, out)
	}
}

// start returns the context that SessionStart injects.
func (s agentSession) start(source string) string {
	s.t.Helper()
	reply := agentKeys(s.t, s.hook(s.payload("SessionStart", "source", source)), "hookSpecificOutput")
	inner := agentKeys(s.t, string(reply["hookSpecificOutput"]), "additionalContext", "hookEventName")
	var context string
	if json.Unmarshal(inner["additionalContext"], &context) != nil || string(inner["hookEventName"]) != `"SessionStart"` || len(context) > 6000 {
		s.t.Fatalf("SessionStart replied %s", reply)
	}
	return context
}

func (s agentSession) compact() {
	s.t.Helper()
	s.silent("PreCompact", "trigger", "auto", "custom_instructions", "PRIVATE")
	s.silent("PostCompact", "trigger", "auto", "compact_summary", "PRIVATE")
}

// files returns what the checkout holds outside .git.
func (s agentSession) files() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(s.repo.Dir), ".", func(name string, d fs.DirEntry, _ error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if files[name] = ""; !d.IsDir() {
			files[name] = s.repo.Read(name)
		}
		return nil
	})
	return files
}

// agentKeys requires one JSON object with exactly these keys, given in sorted order.
func agentKeys(t *testing.T, text string, keys ...string) map[string]json.RawMessage {
	t.Helper()
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &object); err != nil || !slices.Equal(slices.Sorted(maps.Keys(object)), keys) {
		t.Fatalf("got %q, want an object with the keys %s", text, keys)
	}
	return object
}

// agentWant requires each phrase, or its absence if it begins with "!".
func agentWant(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if sought, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, sought) == absent {
			t.Errorf("want %q in:\n%s", phrase, text)
		}
	}
}

func agentEach(t *testing.T, test func(*testing.T, agentSession)) {
	for _, client := range agentClients {
		t.Run(client.name, func(t *testing.T) { test(t, agentStart(t, client)) })
	}
}

func TestAgentWholeLife(t *testing.T) {
	agentEach(t, func(t *testing.T, s agentSession) {
		s.run("setup", s.name)
		s.run("new", "--objective", "Abort idle uploads.", "--next", "Try the proxy.")
		s.repo.Write("upload/client.go", "package upload // with a timer\n")
		s.run("run", "--", "git", "version")
		agentWant(t, s.start("startup"), "Verdict: current", "## Evidence that holds\n- `git version` passed", "!sealed")

		s.compact()
		agentWant(t, s.run("receipts"), "Session session-one", "Compaction 1 of 1", "has no resume")
		s.repo.Write("upload/retry.go", "package upload\n")
		s.repo.Git("add", "upload/retry.go")
		s.repo.Git("commit", "--message", "Retry failed chunks")
		commit := s.repo.Git("rev-parse", "HEAD")[:7]

		before := s.files()
		asked := s.run("resume")
		agentKeys(t, s.run("resume", "--format", "json"), "branch", "head", "path", "reason", "sections", "time", "verdict", "version")
		if !maps.Equal(before, s.files()) {
			t.Error("resume wrote something")
		}
		injected := s.start("compact")
		for _, brief := range []string{asked, injected} {
			agentWant(t, brief, "Verdict: stale", commit+" “Retry failed chunks”", "> Abort idle uploads.", "> 1. Try the proxy.",
				"`git version` passed, but that is stale: upload/retry.go changed", "!Evidence that holds", "!reset", "!discard")
		}
		agentWant(t, injected, "is unchanged since it was sealed", "!restart")
		agentWant(t, s.run("receipts"), "!no resume")

		s.compact()
		s.run("snapshot")
		agentWant(t, s.start("compact"), "has changed since it was sealed", "Verdict: stale", "!Evidence that holds", "!restart")
		s.run("run", "--", "git", "version")
		s.compact()
		agentWant(t, s.start("compact"), "Verdict: current", "Evidence that holds", "3 compactions", "restart")
		agentWant(t, s.as("restarted").start("startup"), "> Abort idle uploads.", "another session's compaction", "!restart")

		for name, text := range s.files() {
			agentWant(t, name+text, "!PRIVATE")
		}
		agentWant(t, s.repo.Git("status", "--porcelain", "--untracked-files=all"), "!.handoff")
		s.run("close")
		s.silent("SessionStart", "source", "resume")
	})
}

func TestAgentSessionsStayApart(t *testing.T) {
	agentEach(t, func(t *testing.T, a agentSession) {
		b := a.as("../../session two")
		a.run("new", "--objective", "Abort idle uploads.")
		a.compact()
		b.run("new", "search", "--objective", "Page the results.")
		b.compact()
		agentWant(t, a.start("compact"), "Abort idle", "--note HANDOFF.md", "!Page the", "!search")
		agentWant(t, b.start("compact"), "Page the", "!Abort idle", "!HANDOFF.md")
		agentWant(t, a.as("three").start("startup"), "HANDOFF.md", ".handoff/search.md", "!Abort idle", "!Page the")
		agentWant(t, a.run("receipts"), "Session session-one", "Session ../../session two", "Session three", "!no resume")

		// Neither the one note that is left nor the next of the same name is a's.
		a.run("close", "--note", "HANDOFF.md")
		agentWant(t, a.start("resume"), "is closed or gone", "!Page the")
		a.as("four").run("new", "--objective", "Rename the flags.")
		agentWant(t, a.start("resume"), "is closed or gone", "!Rename the")

		a.run("record", "Read it through", "--outcome", "passed", "--note", ".handoff/search.md")
		agentWant(t, a.start("resume"), "Page the")
		a.run("new", "search-2", "--supersedes", ".handoff/search.md", "--objective", "Page by cursor.")
		agentWant(t, b.start("resume"), "Page by cursor.")
	})
}

func TestAgentHookWithoutNote(t *testing.T) {
	agentEach(t, func(t *testing.T, s agentSession) {
		s.run("setup", s.name, "--remind")
		before := s.files()
		s.compact()
		s.silent("SessionStart", "source", "compact")
		s.silent("Stop")
		agentWant(t, s.run("receipts", "--format", "json"), `"sessions": []`)
		if !maps.Equal(before, s.files()) {
			t.Errorf("the hooks wrote something: %v", slices.Sorted(maps.Keys(s.files())))
		}
	})
}

func TestAgentReminderCannotLoop(t *testing.T) {
	agentEach(t, func(t *testing.T, s agentSession) {
		s.run("new")
		s.repo.Write("upload/client.go", "package changed\n")
		s.silent("Stop") // not asked for
		s.run("setup", s.name, "--remind")
		s.run("snapshot")
		s.silent("Stop") // not stale
		s.repo.Write("upload/client.go", "package again\n")
		s.silent("Stop", "stop_hook_active", true)
		s.silent("Stop", "cursor_version", "2.0")
		s.as("").silent("Stop")

		replies := make([]string, 4)
		var wg sync.WaitGroup
		for i := range replies {
			wg.Go(func() { replies[i] = s.hook(s.payload("Stop", "stop_hook_active", false)) })
		}
		wg.Wait()
		reply := agentKeys(t, strings.Join(replies, ""), "decision", "reason")
		agentWant(t, string(reply["decision"])+string(reply["reason"]), `"block"`, "HANDOFF.md is stale")
		s.silent("Stop")
		agentKeys(t, s.hook(s.as("two").payload("Stop")), "decision", "reason")

		// Where nothing can be remembered, the brief still comes and the reminder never.
		s.repo.Remove(".handoff/local")
		s.repo.Write(".handoff/local", "in the way")
		s.as("three").silent("Stop")
		agentWant(t, s.start("startup"), "Verdict: stale")
	})
}

func TestAgentHookSurvivesBadInput(t *testing.T) {
	s := agentStart(t, agentClients[0])
	s.run("new", "--objective", "Abort idle uploads.")
	for _, payload := range []string{
		"", "{", "null", "[]", "\x00\xff", strings.Repeat("[", 1<<20), `{"hook_event_name":7}`,
		s.payload("PreToolUse", "tool_name", "Edit"), s.payload("SessionStart", "cwd", s.repo.Path("../absent")),
		s.payload("PreCompact", "agent_id", "helper"),
	} {
		if out := s.hook(payload); out != "" {
			t.Errorf("%.80q printed %s", payload, out)
		}
	}
	agentWant(t, s.run("receipts"), "No receipts")
	start := s.payload("SessionStart", "source", "PRIVATE", "model", []int{1})
	for _, flags := range [][]string{{"--repo"}, {"--remind=maybe"}, {"--repo", "absent"}} {
		agentWant(t, s.hook(start, flags...), "!{")
	}
	agentWant(t, s.hook(start, "--from-a-later-version", "-x", "extra"), "Abort idle")
	agentWant(t, s.run("receipts"), "!PRIVATE")

	s.repo.Write(".handoff/config.yaml", "nonsense: 1\n")
	s.repo.Write(".handoff/local/receipts.jsonl", "{\"version\":1,\"time\":7}\n\x00{")
	agentWant(t, s.start("compact"), "Abort idle", "nonsense", "was not sealed")
}

// Cursor and VS Code also run the hooks in Claude Code's settings.
func TestAgentOtherClients(t *testing.T) {
	s := agentStart(t, agentClient{name: "claude", variable: "UNUSED"})
	s.run("new", "--objective", "Abort idle uploads.")
	dir, _ := json.Marshal(s.repo.Dir)
	cursor := s.hook(`{"hook_event_name":"sessionStart","conversation_id":"c","cursor_version":"2.0","workspace_roots":[` + string(dir) + `]}`)
	agentWant(t, string(agentKeys(t, cursor, "additional_context")["additional_context"]), "Abort idle")
	code := s.hook(`{"hookEventName":"SessionStart","sessionId":"v","source":"new","cwd":` + string(dir) + `}`)
	agentWant(t, string(agentKeys(t, code, "hookSpecificOutput")["hookSpecificOutput"]), "Abort idle")
}

func TestAgentSetup(t *testing.T) {
	agentEach(t, func(t *testing.T, s agentSession) {
		name := map[string]string{"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}[s.name]
		s.repo.Write(name, `{"mine": true`)
		before := s.files()
		cmd := s.command(binary(t), "setup", s.name)
		out, _ := cmd.CombinedOutput()
		if agentWant(t, string(out), name); cmd.ProcessState.ExitCode() != 2 || !maps.Equal(before, s.files()) {
			t.Errorf("broken settings: %v", cmd.ProcessState)
		}

		s.repo.Write(name, `{"mine": true}`)
		before = s.files()
		if agentWant(t, s.run("setup", s.name, "--dry-run"), name, "SKILL.md"); !maps.Equal(before, s.files()) {
			t.Error("a dry run wrote something")
		}
		agentWant(t, s.run("setup", s.name), "/hooks", "handoff-ls resume", "!PATH")
		var settings struct {
			Hooks map[string][]struct{ Hooks []struct{ Command string } }
		}
		if err := json.Unmarshal([]byte(s.repo.Read(name)), &settings); err != nil {
			t.Fatal(err)
		}
		if s.run("setup", s.name, "--remove"); !maps.Equal(before, s.files()) {
			t.Errorf("removing left %v", s.files())
		}

		if _, err := exec.LookPath("sh"); err != nil && os.Getenv("CI") != "true" {
			t.Skip("no sh to run the installed command")
		}
		s.run("new", "--objective", "Abort idle uploads.")
		cmd = s.command("sh", "-c", settings.Hooks["SessionStart"][0].Hooks[0].Command)
		cmd.Stdin = strings.NewReader(s.payload("SessionStart", "source", "startup"))
		out, _ = cmd.Output()
		agentWant(t, string(out), "Abort idle")
	})
}
