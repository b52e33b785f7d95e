package cli_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/report"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

// TestRuleExamples runs the examples that the rule reference shows.
func TestRuleExamples(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, rule := range diagnostics.Rules() {
		for name, example := range map[string]struct{ script, want string }{
			"fails": {rule.Fails, `stdout '` + rule.Severity.String() + `\[` + rule.Name + `\]'`},
			"clean": {rule.Clean, `! stdout '\[` + rule.Name + `\]'`},
		} {
			if example.script == "" {
				t.Errorf("%s has no example that is %s", rule.Name, name)
			}
			archive := "start\nexec sh -e $WORK/example.sh\nsh 'handoff-ls check || test $? = 1'\n" + example.want + "\n-- example.sh --\n" + example.script + "\n"
			if err := os.WriteFile(filepath.Join(dir, rule.Name+"-"+name+".txtar"), []byte(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	testscript.Run(t, params(t, dir))
}

func TestRuleReference(t *testing.T) {
	const (
		path   = "../../docs/rules.md"
		marker = "<!-- Generated from the rule list by: go test ./internal/cli -run RuleReference -update -->\n"
	)
	have, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	intro, _, _ := strings.Cut(string(have), marker)
	var want strings.Builder
	want.WriteString(intro + marker + "\n| Rule | Default | When |\n| --- | --- | --- |\n")
	for _, r := range diagnostics.Rules() {
		want.WriteString("| [" + r.Name + "](#" + r.Name + ") | " + r.Severity.String() + " | " + r.Summary + " |\n")
	}
	for _, r := range diagnostics.Rules() {
		want.WriteString("\n" + report.RulePage(r))
	}
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(have), want.String()); diff != "" {
		t.Errorf("docs/rules.md is out of date; rerun with -update:\n%s", diff)
	}
}
