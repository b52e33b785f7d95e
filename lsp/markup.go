package lsp

import (
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"handoff-ls/internal/printable"
	"handoff-ls/internal/secret"
)

// A page is the text of a hover. Whatever is put on it stays text: a note, a
// file name or a commit subject cannot add a link, an image or HTML.
type page struct {
	plain  bool // the client shows no Markdown
	blocks []string
}

// heading adds a paragraph that opens with a few bold words of our own.
func (p *page) heading(lead, text string) {
	if !p.plain {
		lead = "**" + lead + "**"
	}
	if text != "" {
		lead += ": " + p.inline(text)
	}
	p.blocks = append(p.blocks, lead)
}

// paragraph adds text in which only `code` is formatted.
func (p *page) paragraph(text string) {
	if text != "" {
		p.blocks = append(p.blocks, p.inline(text))
	}
}

// listing adds lines as they are, and a count of those left out.
func (p *page) listing(lines []string, more int) {
	if len(lines) == 0 {
		return
	}
	shown := make([]string, len(lines), len(lines)+1)
	for i, line := range lines {
		shown[i] = oneLine(line)
	}
	if more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	body := strings.Join(shown, "\n")
	if !p.plain {
		fence := "```"
		for strings.Contains(body, fence) {
			fence += "`"
		}
		body = fence + "text\n" + body + "\n" + fence
	}
	p.blocks = append(p.blocks, body)
}

func (p *page) inline(text string) string {
	text = strings.TrimSpace(oneLine(text))
	if p.plain {
		return text
	}
	// No piece holds a backtick, and no two that we write are adjacent, so
	// the renderer pairs them as we do.
	pieces := strings.Split(text, "`")
	var out strings.Builder
	for i := 0; i < len(pieces); i++ {
		if i > 0 && i+1 < len(pieces) && pieces[i] != "" && (pieces[i+1] != "" || i+2 == len(pieces)) {
			out.WriteString("`" + pieces[i] + "`")
			i++
		} else if i > 0 {
			out.WriteByte('\'')
		}
		out.WriteString(escape(pieces[i], i == 0))
	}
	return out.String()
}

// escape keeps text from being read as Markdown, bare addresses included.
func escape(text string, startsLine bool) string {
	var out strings.Builder
	for i, r := range text {
		special := strings.ContainsRune(`\*_[]<>&~|#$@`, r) ||
			r == ':' && strings.HasPrefix(text[i:], "://") ||
			r == '.' && i >= 3 && strings.EqualFold(text[i-3:i], "www") ||
			startsLine && strings.ContainsRune("-+=.)", r) && strings.Trim(text[:i], "0123456789") == ""
		if special {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func (p *page) content() *protocol.MarkupContent {
	kind := protocol.MarkupKindMarkdown
	if p.plain {
		kind = protocol.MarkupKindPlainText
	}
	return &protocol.MarkupContent{Kind: kind, Value: strings.Join(p.blocks, "\n\n")}
}

// maxLine bounds, in characters, what oneLine keeps.
const maxLine = 400

// oneLine makes text safe to show: secrets are masked, and nothing in it can
// break the line, move the cursor or reverse the direction of writing.
func oneLine(text string) string {
	text = strings.ReplaceAll(secret.Mask(text), "\t", " ")
	if runes := []rune(text); len(runes) > maxLine {
		text = string(runes[:maxLine]) + "…"
	}
	return printable.Line(text)
}

func shortID(commit string) string { return commit[:min(len(commit), 7)] }
