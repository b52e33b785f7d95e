package parser_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"handoff-ls/parser"
)

// TestSamples holds each form in testdata/notes to expected.tsv.
func TestSamples(t *testing.T) {
	const dir = "../testdata/notes"
	table, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		if cells[1] != "yes" {
			continue
		}
		t.Run(cells[0], func(t *testing.T) {
			text, err := os.ReadFile(filepath.Join(dir, cells[0]))
			if err != nil {
				t.Fatal(err)
			}
			doc := parser.Parse(string(text), parser.Options{Record: !strings.HasSuffix(cells[0], ".md")})
			if got, want := doc.Source.Head.Text, strings.Trim(cells[2], "-"); got != want {
				t.Errorf("HEAD = %q, want %q", got, want)
			}
			if got, want := doc.Source.Branch.Text, strings.Trim(cells[3], "-"); got != want {
				t.Errorf("branch = %q, want %q", got, want)
			}
			for part := range strings.SplitSeq(cells[4], ",") {
				if !doc.Has(parser.Part(part)) {
					t.Errorf("the %s part is not found", part)
				}
			}
		})
	}
}
