package engine_test

import "testing"

func TestRunLine(t *testing.T) {
	v := look(project(t))
	const prefix = "handoff-ls run --note "
	for entry, want := range map[string]string{
		"`go test ./...`: passed": prefix + "HANDOFF.md -- go test ./...",
		"`npm test`: passed\n  - In: `web/`\n  - Inputs: `web/`, `go.sum`": prefix + "../HANDOFF.md --inputs . --inputs ../go.sum -- npm test",
		"`make && rm x; $(id)`: passed":                                    prefix + "HANDOFF.md -- sh -c 'make && rm x; $(id)'",
		"`make\n  install\x1b`: passed":                                    prefix + `HANDOFF.md -- sh -c $'make\n  install\033'`,
		"`make`: passed\n  - In: `../`":                                    "",
		"`make`: passed\n  - By: attested":                                 "",
		"`curl --token REDACTED`: passed":                                  "",
		"Look at it: passed":                                               "",
	} {
		r := checkText(v, managed+"\n## Evidence\n\n- "+entry+"\n")
		if got, _, ok := r.RunLine(&r.Note.Doc.Evidence[0]); got != want || ok != (want != "") {
			t.Errorf("%q gives %q, want %q", entry, got, want)
		}
	}
}
