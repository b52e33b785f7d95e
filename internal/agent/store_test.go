package agent

import (
	"bytes"
	"testing"
)

func TestMentioningSeesThroughEscapes(t *testing.T) {
	lines := bytes.Fields([]byte(`
		{"version":1,"session":"a<b","note":"plain"}
		{"version":1,"session":"other","note":"dropped"}
		{"version":1,"session":"a\u003cb","note":"escaped"}`))
	got := decode[sessionRecord](mentioning(lines, "a<b"))
	if len(got) != 2 || got[0].Note != "plain" || got[1].Note != "escaped" || len(lines[2]) == 0 {
		t.Errorf("got %v", got)
	}
}
