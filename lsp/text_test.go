package lsp

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"handoff-ls/diagnostics"
	"handoff-ls/parser"
)

// awkward draws from pieces with a fixed seed, so that every run tests the same texts.
func awkward(seed int, pieces ...string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 24).Example(seed), "")
}

func TestPositionsAgreeWithCounting(t *testing.T) {
	ending := regexp.MustCompile(`\r\n|\r|\n`)
	for seed := range 200 {
		content := awkward(seed, "a", "é", "語", "🚀", "\n", "\r\n", "\r", byteOrderMark, strings.Repeat("x🚀é", 700))
		text := bufferText(content)
		for offset := 0; offset <= len(content); offset += 1 + len(content)/40 {
			if offset < len(content) && !utf8.RuneStart(content[offset]) || offset > 0 && strings.HasPrefix(content[offset-1:], "\r\n") {
				continue
			}
			lines := ending.Split(content[:offset], -1)
			want := protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
			if got := text.position(offset); got != want || text.offset(want) != offset {
				t.Fatalf("seed %d: offset %d is %v, want %v, which is offset %d", seed, offset, got, want, text.offset(want))
			}
		}
	}
}

func TestOffsetOutOfRange(t *testing.T) {
	text := bufferText("a🚀\r\nb")
	for position, want := range map[protocol.Position]int{
		{Line: 0, Character: 2}:  1, // between the halves of a pair
		{Line: 0, Character: 99}: 5,
		{Line: 1, Character: 99}: 8,
		{Line: 9, Character: 0}:  8,
	} {
		if got := text.offset(position); got != want {
			t.Errorf("%v is offset %d, want %d", position, got, want)
		}
	}
}

func TestEditsOfAFileMeanTheSameInItsBuffer(t *testing.T) {
	const shown = "ab\r\ncd"
	file := byteOrderMark + shown
	for _, e := range []diagnostics.Edit{
		{Span: parser.Span{Start: 4, End: 5}, New: "X"},
		{Span: parser.Span{Start: 3, End: 6}, New: "up to the CR"},
		{Span: parser.Span{Start: 6, End: 8}, New: "from the LF"},
		{Span: parser.Span{Start: 0, End: 4}, New: byteOrderMark + "over the mark"},
	} {
		converted := fileText(file).textEdits([]diagnostics.Edit{e})[0]
		got := byteOrderMark + bufferText(shown).replace(converted.Range, converted.NewText).content
		if want := file[:e.Span.Start] + e.New + file[e.Span.End:]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
