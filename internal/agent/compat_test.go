package agent

import (
	"path"
	"strings"
	"testing"

	"handoff-ls/internal/disk"
)

// TestReadsRelease1 reads files as release 1 wrote them. Every later release must
// pass it, with neither the files nor the expectations changed.
func TestReadsRelease1(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"receipts.jsonl", "sessions.jsonl", "reminders.jsonl"} {
		must(t, disk.Create(root, path.Join(".handoff/local", name), []byte(read(t, "../../testdata/compat/1", name))))
	}
	all, err := Chains(root)
	if err != nil || len(all) != 3 || len(all[0].Receipts) != 4 || len(all[0].Compactions) != 1 || len(all[1].Compactions) != 1 {
		t.Fatalf("got %+v, %v", all, err)
	}
	if r := all[0].Receipts[1]; r.Session != "session-one" || r.Event != "PreCompact" || r.Note != "HANDOFF.md" || r.Hash != "sha256:cdfd35f67d144a42" {
		t.Errorf("the seal is %+v", r)
	}
	if c := all[0].Compactions[0]; c.Trigger != "auto" || c.Sealed.IsZero() || !c.Compacted.After(c.Sealed) || !c.Resumed.After(c.Compacted) {
		t.Errorf("the whole compaction is %+v", c)
	}
	if c := all[1].Compactions[0]; c.Trigger != "manual" || c.Note != ".handoff/search.md" || !c.Resumed.IsZero() {
		t.Errorf("the compaction with no resume is %+v", c)
	}
	if note, err := tieOf(root, "session-two"); note.Note != ".handoff/search.md" {
		t.Errorf("session-two is tied to %q, %v", note.Note, err)
	}
	if again, err := claimReminder(root, "session-one", "HANDOFF.md"); again || err != nil {
		t.Errorf("session-one is reminded again: %v, %v", again, err)
	}

	old := read(t, root, receiptsFile)
	must(t, addReceipt(root, all[0].Receipts[1]))
	if got := read(t, root, receiptsFile); !strings.HasPrefix(got, old) || got == old {
		t.Errorf("adding a receipt gave:\n%s", got)
	}
	if got := digest([]byte("note\r\n")); got != "sha256:389ed6887e49a315" {
		t.Errorf("a note is now hashed as %s", got)
	}
}
