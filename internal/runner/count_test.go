package runner

import (
	"bytes"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// count feeds output to a counter in pieces that split lines and escapes.
func count(command string, output []byte) string {
	c := newCounter(command)
	for piece := range slices.Chunk(output, 7) {
		c.write(piece)
	}
	if n, known := total(&c); known {
		return strconv.Itoa(n)
	}
	return "?"
}

func TestCountCapturedOutput(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("no captured output")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			want, command, _ := strings.Cut(f.Name, " ")
			for _, output := range [][]byte{f.Data, bytes.ReplaceAll(f.Data, []byte("\n"), []byte("\r\n"))} {
				if got := count(command, output); got != want {
					t.Errorf("%s: %s: counted %s, want %s", name, command, got, want)
				}
			}
		}
	}
}

func TestCountMixedOutput(t *testing.T) {
	for output, want := range map[string]string{
		"": "?",
		"built 3 files in 0.2s\nall 4 tests passed\n":     "?",
		"2 passed in 0.1s\nTests: 3 passed, 3 total":      "5",
		"2 passed in 0.1s\nok  \tshop\t0.1s\n":            "?",
		"?   \tshop\t[no test files]\n2 passed in 0.1s\n": "2",
		"2 passed in 0.1s\n=== RUN   TestCutOff\n":        "?",
		"99999999999999999999 passed in 0.1s\n":           "?",
		"✔ a.js (1ms)\nℹ tests 1\nℹ pass 1\nℹ fail 0\n":   "?",
		"# pass 2\n# fail 0\n":                            "?",
		"Ran 2 tests in 0.1s\nof some kind\n":             "?",
	} {
		if got := count("make", []byte(output)); got != want {
			t.Errorf("%q: counted %s, want %s", output, got, want)
		}
	}
}

func TestCountKeepsLittle(t *testing.T) {
	var c counter
	c.write(make([]byte, 1<<20))
	if len(c.line) > maxLine {
		t.Errorf("kept %d bytes", len(c.line))
	}
	c.write([]byte("\n2 passed in 0.1s\n"))
	if n, _ := total(&c); n != 2 {
		t.Errorf("counted %d after a long line", n)
	}
}
