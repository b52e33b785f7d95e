package cli_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"handoff-ls/internal/cli"
	"handoff-ls/internal/gittest"
)

const scripts = "../../testdata/script"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"handoff-ls": func() { os.Exit(cli.Main("1.2.3", os.Args[1:])) },
	})
}

// TestScripts runs the program as a user would, one txtar file for each case.
func TestScripts(t *testing.T) {
	for _, dir := range []string{"scenarios", "drift", "evidence", "commands"} {
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, params(t, filepath.Join(scripts, dir)))
		})
	}
}

func params(t *testing.T, dir string) testscript.Params {
	testdata, err := filepath.Abs(filepath.Dir(scripts))
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gittest.Env(filepath.Join(env.WorkDir, ".home"))...)
			env.Setenv("TESTDATA", testdata)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"start": start, "sh": sh, "exits": exits, "judge": judge, "quiet": quiet, "fingerprint": fingerprint,
		},
	}
}

// start makes the usual checkout in $WORK/repo, and goes there.
func start(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(os.Mkdir(ts.MkAbs("repo"), 0o777))
	ts.Check(ts.Chdir("repo"))
	ts.Check(ts.Exec("sh", filepath.Join(ts.Getenv("TESTDATA"), "script", "start.sh")))
}

// sh runs a line of shell.
func sh(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("sh", "-ec", strings.Join(args, " ")))
}

// exits CODE ARGS runs the program and wants that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("handoff-ls", args[1:]...); err != nil {
		got = err.Error()
	}
	if want := "exit status " + args[0]; got != want {
		ts.Fatalf("%s, want %s", got, want)
	}
}

type checked struct {
	Verdict  string
	Evidence []struct{ Outcome, Freshness string }
	Findings []struct {
		Rule, Severity string
		Paths          []string
	}
}

func check(ts *testscript.TestScript, args ...string) checked {
	_ = ts.Exec("handoff-ls", append([]string{"check", "--format=json"}, args...)...) // findings exit 1
	var out struct{ Notes []checked }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &out))
	if len(out.Notes) != 1 {
		ts.Fatalf("%d notes were checked, want 1", len(out.Notes))
	}
	return out.Notes[0]
}

// judge VERDICT EVIDENCE FINDING... wants exactly this judgement of the only
// note. EVIDENCE is "-" or "outcome:freshness,...". A FINDING is
// "severity:rule", and "=path,..." after it checks its paths too. Info about
// missing sections is not listed.
func judge(ts *testscript.TestScript, _ bool, args []string) {
	note := check(ts)
	var evidence, findings []string
	for _, e := range note.Evidence {
		evidence = append(evidence, e.Outcome+":"+e.Freshness)
	}
	for _, f := range note.Findings {
		finding := f.Severity + ":" + f.Rule
		if withPaths := finding + "=" + strings.Join(f.Paths, ","); !slices.Contains(args, finding) && len(f.Paths) > 0 {
			finding = withPaths
		}
		if finding != "info:missing-section" {
			findings = append(findings, finding)
		}
	}
	if evidence == nil {
		evidence = []string{"-"}
	}
	got := append([]string{note.Verdict, strings.Join(evidence, ",")}, slices.Sorted(slices.Values(findings))...)
	want := append(slices.Clone(args[:2]), slices.Sorted(slices.Values(args[2:]))...)
	if !slices.Equal(got, want) {
		ts.Fatalf("judged %s", strings.Join(got, " "))
	}
}

// quiet is judge for a current note with one current pass.
func quiet(ts *testscript.TestScript, neg bool, infos []string) {
	judge(ts, neg, append([]string{"current", "passed:current"}, infos...))
}

// fingerprint FILE writes down the name, mode, time and content of everything
// below the current folder.
func fingerprint(ts *testscript.TestScript, _ bool, args []string) {
	var b strings.Builder
	ts.Check(filepath.WalkDir(ts.MkAbs("."), func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := d.Info()
		if err != nil {
			return err
		}
		var data []byte
		if info.Mode().IsRegular() {
			data, err = os.ReadFile(path)
		}
		fmt.Fprintf(&b, "%s %v %d %x\n", path, info.Mode(), info.ModTime().UnixNano(), sha256.Sum256(data))
		return err
	}))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(b.String()), 0o666))
}
