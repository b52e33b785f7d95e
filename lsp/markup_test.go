package lsp

import (
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	source "github.com/yuin/goldmark/text"
)

func TestTextStaysTextInHovers(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser()
	for seed := range 3000 {
		text := awkward(seed, "`", "``", "```", "\\", "[a](b)", "![a](b)", "<b>", "<", ">", "*", "_", "~~", "a", " ", "    ", "\n", "\r",
			"# ", "- ", "+ ", "1. ", "---", "|", "https://example.com", "www.example.com", "a@example.com", "[a]: b", "\x1b[2J", "\u202e")
		p := &page{}
		p.heading("Lead", text)
		p.paragraph(text)
		p.listing([]string{text, text}, 0)
		value := p.content().Value
		if strings.ContainsFunc(value, func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }) {
			t.Fatalf("%q keeps a control character: %q", text, value)
		}

		kinds := map[ast.NodeKind]int{}
		_ = ast.Walk(markdown.Parse(source.NewReader([]byte(value))), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering {
				kinds[n.Kind()]++
			}
			return ast.WalkContinue, nil
		})
		for _, harmless := range []ast.NodeKind{ast.KindDocument, ast.KindParagraph, ast.KindText, ast.KindCodeSpan} {
			delete(kinds, harmless)
		}
		if len(kinds) != 2 || kinds[ast.KindEmphasis] != 1 || kinds[ast.KindFencedCodeBlock] != 1 {
			t.Fatalf("%q is rendered with %v:\n%s", text, kinds, value)
		}
	}
}

func TestInlineKeepsCodeAndProse(t *testing.T) {
	const text = "`go test ./...` passed before go.sum changed (2 files); rerun it"
	if got := (&page{}).inline(text); got != text {
		t.Errorf("got %q", got)
	}
}
