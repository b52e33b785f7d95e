package parser_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"handoff-ls/parser"
)

const maxBytes = 2 << 20

// hostile are inputs that make a careless parser slow: a head, and then a
// piece repeated up to some size.
var hostile = []struct{ name, head, piece, refused string }{
	{"nested lists on a line", "", "- ", "100 levels"},
	{"nested quotes", "", ">", "100 levels"},
	{"deep lists", "", strings.Repeat("- ", 90) + "a\n", ""},
	{"deep quotes", "", strings.Repeat(">", 90) + " a\n\n", ""},
	{"blank lines in a deep list", strings.Repeat("- ", 90) + "a\n", "\n", ""},
	{"lazy lines in a deep list", strings.Repeat("- ", 90) + "a\n", "b\n", ""},
	{"brackets", "", "[", ""},
	{"links", "", "[a](b/c.go", ""},
	{"emphasis", "", "*a **b ", ""},
	{"backticks", "", "` `` ``` ```` ", ""},
	{"escaped backticks", "", "\\` ", ""},
	{"one word", "", "a", ""},
	{"one line", "## Evidence\n", "`make test` passed, ", ""},
	{"one heading", "# ", "2026 next & ", ""},
	{"one label", "HEAD: ", "`abc1234` ", ""},
	{"pairs on a line", "", "**HEAD:** abc1234 · ", ""},
	{"spaces", "a", " ", ""},
	{"headings", "", "## Next steps\n", ""},
	{"bare headings", "", "# a\n", ""},
	{"dated headings", "", "## 2026-03-04\nHEAD: abc1234\n", ""},
	{"underlined headings", "", "a\n-\n", ""},
	{"items", "", "- a\n", ""},
	{"lines", "", "a\n", ""},
	{"results", "## Evidence\n", "- `make test`: passed\n", ""},
	{"typed results", "## Tests\n", "- `make` ok at abc1234\n", ""},
	{"results with details", "## Tests\n- `make` and `make a` ok\n", "  - Log: a\n", ""},
	{"nested results", "## Tests\n" + strings.Repeat("- ", 90) + "a: passed\n", strings.Repeat("  ", 90) + "- Ran: x\n", ""},
	{"workers", "## Running work\n", "- a: running\n", ""},
	{"rows", "## Tests\n|a|b|\n|-|-|\n", "|`make`|ok|\n", ""},
	{"cells", "|a|b|\n|-|-|\n", "|a", ""},
	{"wide table", "## Tests\n" + strings.Repeat("|a", 20_000) + "|\n|-|\n", "|a|b|\n", ""},
	{"labels", "", "HEAD: abc1234\n", ""},
	{"unknown labels", "", "a b: c\n", ""},
	{"sections by label", "", "Next: a\n", ""},
	{"commits in prose", "", "x abc1234 on `a/b` ", ""},
	{"lines of commits", "", strings.Repeat("a abc1234 on `a/b` ", 100) + "\n", ""},
	{"struck-out text", "", strings.Repeat("~~a~~ ", 600) + "\n\n", ""},
	{"shapes", "## Status\n", strings.Repeat("on main, HEAD abc1234 ", 150) + "\n\n", ""},
	{"sentences", "", strings.Repeat("a. ", 1000) + "\n", ""},
	{"fences", "", "```\na\n```\n", ""},
	{"records", "", "```yaml\na: b\n```\n", ""},
	{"tags", "", "<next>\n", ""},
	{"closing tags", strings.Repeat("<goal>\n## a\n", 200), "</b>\n", ""},
	{"comments", "", "a <!-- handoff-ls: ignore a --> ", ""},
	{"open comments", "a ", "<!-- ", ""},
	{"placeholders", "", "Goal: <a>\n", ""},
	{"paths", "## Files changed\n", "- a/b.go\n", ""},
	{"mentions", "", "`a/b.go` ", ""},
	{"accents", "", "e\u0301", ""},
	{"combining marks", "e", "\u0301", ""},
	{"Chinese", "## 验证\n", "- 测试：通过\n", ""},
	{"carriage returns", "", "a\r\n", ""},
	{"YAML depth", "---\na: ", "[", ""},
	{"YAML keys", "---\n", "a: b\n", ""},
}

func hostileText(head, piece string, size int) string {
	count := max(0, size-len(head)) / len(piece)
	// Stay under the limit on lines, which would cut the work short.
	if lines := strings.Count(piece, "\n") + strings.Count(piece, "- - ")*2 + strings.Count(piece, ">>")*2; lines > 0 && piece != "\n" {
		count = min(count, size/22/lines)
	}
	return head + strings.Repeat(piece, count)
}

func TestHostileInput(t *testing.T) {
	for _, c := range hostile {
		t.Run(c.name, func(t *testing.T) {
			doc := parser.Parse(hostileText(c.head, c.piece, 64<<10), parser.Options{})
			wantRefusal(t, doc, c.refused)
			checkSpans(t, doc)
		})
	}
}

func TestLimits(t *testing.T) {
	lines := func(n int, line func(i int) string) string {
		var b strings.Builder
		for i := range n {
			b.WriteString(line(i) + "\n")
		}
		return b.String()
	}
	laughs := "a0: &a0 [x, x]\n" + lines(59, func(i int) string { return fmt.Sprintf("a%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]", i+1, i) })
	stairs := lines(120, func(i int) string { return strings.Repeat("  ", i) + "- a" })
	yamlStairs := lines(120, func(i int) string { return strings.Repeat(" ", i) + "a:" })
	paths := func(n int) string { return "## Files changed\n" + strings.Repeat("- a/b.go\n", n) }
	for _, c := range []struct {
		name, text, refused string
		record              bool
	}{
		{name: "at the size limit", text: strings.Repeat("a", maxBytes)},
		{name: "past the size limit", text: strings.Repeat("a", maxBytes+1), refused: "2 MiB"},
		{name: "at the depth limit", text: strings.Repeat("> ", 100) + "a"},
		{name: "past the depth limit", text: strings.Repeat("> ", 101) + "a", refused: "100 levels"},
		{name: "depth by indentation", text: stairs, refused: "100 levels"},
		{name: "at the limit of paths", text: paths(5000)},
		{name: "past the limit of paths", text: paths(5001), refused: "5000 paths"},
		{name: "past the limit of lines", text: strings.Repeat("a\n", 100_001), refused: "100000 lines"},
		{name: "blank lines do not count", text: strings.Repeat("\n", 200_000)},
		{name: "nested items count", text: strings.Repeat("- - - - a\n", 25_001), refused: "100000 lines"},
		{name: "past the limit of results", text: "## Tests\n" + strings.Repeat("- a: passed\n", 5001), refused: "5000 results"},
		{name: "aliases", text: laughs + "next: *a59\n", record: true},
		{name: "aliases in front matter", text: "---\n" + laughs + "next: *a59\n---\n"},
		{name: "an alias of itself", text: "next: &a [*a]\n", record: true},
		{name: "deep brackets", text: strings.Repeat("[", 20_000), record: true, refused: "100 levels"},
		{name: "deep keys", text: "---\n" + yamlStairs + "---\n", refused: "100 levels"},
		{name: "a long record", text: strings.Repeat("- a\n", 200_000), record: true, refused: "KiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantRefusal(t, parser.Parse(c.text, parser.Options{Record: c.record}), c.refused)
		})
	}
}

// wantRefusal checks that a note is refused for the named limit, or not at all.
func wantRefusal(t *testing.T, doc *parser.Document, limit string) {
	t.Helper()
	switch {
	case doc.Refused == nil && limit != "":
		t.Errorf("not refused; want the limit of %s", limit)
	case doc.Refused != nil && (limit == "" || !strings.Contains(doc.Refused.Message, limit)):
		t.Errorf("refused: %s; want the limit %q", doc.Refused.Message, limit)
	}
}

// BenchmarkHostile shows linear time as equal MB/s at both sizes.
func BenchmarkHostile(b *testing.B) {
	for _, c := range hostile {
		for _, size := range []int{maxBytes / 8, maxBytes} {
			b.Run(fmt.Sprintf("%s/%dKiB", c.name, size>>10), func(b *testing.B) {
				text := hostileText(c.head, c.piece, size)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					parser.Parse(text, parser.Options{})
				}
			})
		}
	}
}

// BenchmarkHostileRecord parses YAML and JSON files of the largest size allowed.
func BenchmarkHostileRecord(b *testing.B) {
	for name, c := range map[string]struct{ head, piece, tail string }{
		"elements":      {"next:\n", "- a\n", ""},
		"keys":          {"", "head: a\n", ""},
		"repeated keys": {"{", "task: a,", "}"},
		"deep elements": {"next: " + strings.Repeat("[", 90), "a,", strings.Repeat("]", 90)},
		"deep keys":     {"next: " + strings.Repeat("{a: ", 90) + "[", "a,", "]" + strings.Repeat("}", 90)},
		"results":       {"evidence: [", "{check: a, result: ok},", "]"},
		"aliases":       {"a: &a b\nnext: [", "*a,", "]"},
	} {
		b.Run(name, func(b *testing.B) {
			text := c.head + strings.Repeat(c.piece, (500<<10)/len(c.piece)) + c.tail
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parser.Parse(text, parser.Options{Record: true})
			}
		})
	}
}

// BenchmarkNote parses a plain note of the usual length, about 150 lines.
func BenchmarkNote(b *testing.B) {
	data, err := os.ReadFile(samples + "/long/docs/handoffs/2026-03-04-export.md")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	b.SetBytes(int64(len(data)))
	for text := string(data); b.Loop(); {
		parser.Parse(text, parser.Options{})
	}
}
