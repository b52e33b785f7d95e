package agent

import (
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"handoff-ls/internal/disk"
)

var morning = time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC)

func TestChainsTolerateOrderRepeatsAndGaps(t *testing.T) {
	// Events are Pre, Post, a start after Compaction, a Resume and a Startup; "." is an hour.
	// A compaction is shown by the receipts that it has: sealed, compacted, resumed.
	for events, want := range map[string]string{
		"S R":                       "",
		"S Pre Post C":              "scr",
		"Pre C Post":                "scr",
		"Pre Pre Post Post C C":     "scr",
		"Pre Post":                  "sc",
		"Pre Post . R":              "scr",
		"Pre Post Pre Post C":       "sc scr",
		"Pre C Post Pre C Post Pre": "scr scr s",
		"Pre . Pre C":               "s sr",
		"C . C . Post C":            "r r cr",
		"Post C Post C":             "cr cr",
		"C Pre":                     "r s",
		"Pre C Later Post":          "scr",
	} {
		var receipts []Receipt
		now := morning
		for name := range strings.FieldsSeq(events) {
			if now = now.Add(time.Second); name == "." {
				now = now.Add(time.Hour)
				continue
			}
			r := map[string]Receipt{
				"Pre": {Event: preCompact}, "Post": {Event: postCompact}, "C": {Event: sessionStart, Trigger: "compact"},
				"R": {Event: sessionStart, Trigger: "resume"}, "S": {Event: sessionStart, Trigger: "startup"}, "Later": {Event: "Later"},
			}[name]
			r.Time = now
			receipts = append(receipts, r, Receipt{Time: now, Session: "other", Event: preCompact})
		}
		var got []string
		for _, c := range chains(receipts)[0].Compactions {
			var shown []byte
			for i, at := range []time.Time{c.Sealed, c.Compacted, c.Resumed} {
				if !at.IsZero() {
					shown = append(shown, "scr"[i])
				}
			}
			got = append(got, string(shown))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", events, got, want)
		}
	}
}

func TestReceiptsAreBounded(t *testing.T) {
	root := t.TempDir()
	const foreign = "not JSON\n" + `{"version":2,"session":"later"}` + "\n"
	must(t, disk.Create(root, receiptsFile, []byte(strings.Repeat(`{"version":1,"session":"old"}`+"\n", 3*maxRecords)+foreign)))
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			if err := addReceipt(root, Receipt{Version: storeVersion, Session: strconv.Itoa(i)}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if text := read(t, root, receiptsFile); strings.Count(text, "\n") != maxRecords || !strings.Contains(text, foreign) {
		t.Errorf("%d lines, ending in %s", strings.Count(text, "\n"), text[len(text)-900:])
	}
	if all, err := Chains(root); len(all) != 1+8 || err != nil {
		t.Errorf("%d chains, %v", len(all), err)
	}
}

func inSession(t *testing.T, claude, codex, thread string) {
	t.Setenv("CLAUDE_CODE_SESSION_ID", claude)
	t.Setenv("CODEX_SESSION_ID", codex)
	t.Setenv("CODEX_THREAD_ID", thread)
}

func TestTie(t *testing.T) {
	root := t.TempDir()
	inSession(t, "", "", "")
	must(t, Tie(root, "a.md"))
	if left, _ := os.ReadDir(root); len(left) > 0 {
		t.Errorf("wrote %v outside a session", left)
	}
	odd := "../\x1b\n" + strings.Repeat("x", 5000)
	for _, write := range [][4]string{
		{"claude", "", "", "first.md"}, {"claude", "", "", "a.md"}, {"", "root", "subagent", "b.md"}, {"", "", "thread", "c.md"},
		{"claude", "nested", "", "first.md"}, {"claude", "nested", "", "d.md"}, {odd, "", "", "e.md"},
	} {
		inSession(t, write[0], write[1], write[2])
		must(t, Tie(root, write[3]))
	}
	for session, want := range map[string]string{
		"claude": "a.md", "root": "b.md", "subagent": "", "thread": "c.md", "nested": "d.md", odd: "e.md", "": "",
	} {
		if got, err := tieOf(root, sessionID(session)); got.Note != want || err != nil {
			t.Errorf("%.20q is tied to %q, %v; want %q", session, got.Note, err, want)
		}
	}
	if n := len(read(t, root, tiesFile)); n > 1000 {
		t.Errorf("stored %d bytes", n)
	}
}
