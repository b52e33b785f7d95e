package parser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"handoff-ls/parser"
)

const samples = "../testdata/notes"

// A sample is a note in testdata/notes with its row of expected.tsv.
type sample struct {
	name, text   string
	record       bool
	head, branch string
	parts        []string
}

func readSamples(t testing.TB) []sample {
	t.Helper()
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(samples, name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	var all []sample
	for row := range strings.Lines(read("expected.tsv")) {
		if cells := strings.Split(row, "\t"); cells[1] == "yes" {
			all = append(all, sample{
				name: cells[0], text: read(cells[0]), record: !strings.HasSuffix(cells[0], ".md"),
				head: strings.Trim(cells[2], "-"), branch: strings.Trim(cells[3], "-"), parts: strings.Split(cells[4], ","),
			})
		}
	}
	return all
}

func TestSamples(t *testing.T) {
	for _, s := range readSamples(t) {
		t.Run(s.name, func(t *testing.T) {
			doc := parser.Parse(s.text, parser.Options{Record: s.record})
			wantSource(t, doc, s.head, s.branch)
			for _, part := range s.parts {
				if !doc.Has(parser.Part(part)) {
					t.Errorf("the %s part is not found", part)
				}
			}
			if wantProblem := strings.HasPrefix(s.name, "placeholder/"); (len(doc.Problems) > 0) != wantProblem {
				t.Errorf("problems: %+v", doc.Problems)
			}
		})
	}
}
