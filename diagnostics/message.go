package diagnostics

import (
	"strings"

	"handoff-ls/internal/inputs"
	"handoff-ls/internal/printable"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// safe makes a message fit to show anywhere: on one line, with no control
// character and no secret, even one that has lost its telltale context.
func (p *pass) safe(message string) string {
	for _, m := range p.secrets[:min(len(p.secrets), maxRepeats)] {
		message = strings.ReplaceAll(message, p.doc.Text[m.Start:m.End], secret.Redacted)
	}
	return printable.Line(secret.Mask(message))
}

// lockfilesFirst puts first the files that can change a result with no line of code.
func lockfilesFirst(paths []string) []string {
	var first, rest []string
	for _, path := range paths {
		if inputs.IsLockfile(path) {
			first = append(first, path)
		} else {
			rest = append(rest, path)
		}
	}
	return append(first, rest...)
}

// short abbreviates a commit.
func short(commit string) string { return commit[:min(len(commit), 7)] }

// clip masks text before it cuts it, since half a secret is not recognised.
func clip(text string) string {
	const most = 100
	text = secret.Mask(text)
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// checkName quotes an entry's check.
func checkName(e *parser.Entry) string {
	if e.Command {
		return "`" + clip(e.Check.Text) + "`"
	}
	return "“" + clip(e.Check.Text) + "”"
}

// firstLine returns the span of the first line that is not blank.
func firstLine(text string) parser.Span {
	start := len(text) - len(strings.TrimLeft(text, "\ufeff \t\r\n"))
	if start == len(text) {
		return parser.Span{}
	}
	end := strings.IndexAny(text[start:], "\r\n")
	if end < 0 {
		end = len(text) - start
	}
	return parser.Span{Start: start, End: start + end}
}
