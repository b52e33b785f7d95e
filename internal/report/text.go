// Package report renders results for terminals, programs, CI and agents. It
// knows nothing of the disk or git. Whatever it takes from a note, it masks
// and keeps from acting on the reader.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/phrase"
	"handoff-ls/internal/printable"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// A Style says how text output looks.
type Style struct {
	Color bool
	Path  func(absolute string) string // as the user would type it
}

// ANSI attributes.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
)

func (s Style) paint(attribute, text string) string {
	if !s.Color {
		return text
	}
	return "\x1b[" + attribute + "m" + text + "\x1b[0m"
}

// Safe makes any text fit for one line of a terminal.
func Safe(text string) string { return printable.Line(secret.Mask(text)) }

// Text writes findings as a compiler does, then one verdict line for each note.
func Text(w io.Writer, results []*engine.Result, s Style) error {
	out := bufio.NewWriter(w)
	for _, r := range results {
		if len(r.Findings) == 0 {
			continue
		}
		name, lines := Safe(s.Path(r.Note.Path)), newLineIndex(r.Note.Doc.Text)
		masked := maskInPlace(r.Note.Doc.Text)
		for _, f := range r.Findings {
			color := [...]string{diagnostics.Info: blue, diagnostics.Warning: yellow, diagnostics.Error: red}[f.Severity]
			line, column := lines.position(f.Span.Start)
			fmt.Fprintf(out, "%s %s %s\n", s.paint(bold, fmt.Sprintf("%s:%d:%d:", name, line, column)), s.paint(color, fmt.Sprintf("%s[%s]:", f.Severity, f.Rule)), f.Message)
			if text, indent, length := excerpt(masked, lines.span(line), f.Span); text != "" {
				number := strconv.Itoa(line)
				fmt.Fprintf(out, "  %s %s\n", s.paint(dim, number+" |"), text)
				fmt.Fprintf(out, "  %s %s%s\n", s.paint(dim, strings.Repeat(" ", len(number))+" |"), strings.Repeat(" ", indent), s.paint(color, strings.Repeat("^", length)))
			}
		}
		fmt.Fprintln(out)
	}
	for _, r := range results {
		if r.Note.IsNote {
			fmt.Fprintln(out, Verdict(r, s))
		}
	}
	return out.Flush()
}

// Verdict returns the line that sums up a note.
func Verdict(r *engine.Result, s Style) string {
	color := [...]string{diagnostics.Unknown: yellow, diagnostics.Stale: red, diagnostics.Current: green}[r.Verdict]
	line := fmt.Sprintf("%s %s (%s)", s.paint(bold, Safe(s.Path(r.Note.Path))+":"), s.paint(color, r.Verdict.String()), r.Reason)
	var passes, holding, attested, failed int
	for i, e := range r.Note.Doc.Evidence {
		switch e.Outcome {
		case parser.Passed:
			passes++
			if r.Evidence[i].Freshness == diagnostics.Current {
				holding++
			}
		case parser.Failed:
			failed++
		default:
			continue
		}
		if e.Attested {
			attested++
		}
	}
	var tally []string
	if passes > 0 {
		tally = append(tally, fmt.Sprintf("%d of %s still good", holding, phrase.Count(passes, "passed check")))
	}
	if failed > 0 {
		tally = append(tally, phrase.Count(failed, "failed check"))
	}
	if attested > 0 {
		tally = append(tally, fmt.Sprintf("%d attested, not observed", attested))
	}
	if len(tally) == 0 || r.Retired {
		return line
	}
	return line + "; " + strings.Join(tally, "; ")
}

// maskInPlace stars out secrets without moving anything, so that spans still hold.
func maskInPlace(text string) string {
	masked := []byte(text)
	for _, m := range secret.Find(text) {
		for i := m.Start; i < m.End; i++ {
			if masked[i] != '\n' && masked[i] != '\r' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// excerpt returns the part of a line around a span, and the terminal columns
// before and under the span.
func excerpt(text string, line, span parser.Span) (shown string, indent, length int) {
	const lead, room = 60, 160 // bytes before the span, and in all
	start := min(max(span.Start, line.Start), line.End)
	from := max(line.Start, start-lead)
	to := min(line.End, from+room)
	end := max(start, min(span.End, to))
	piece := func(i, j int) string {
		return printable.Line(strings.ReplaceAll(strings.ToValidUTF8(text[i:j], ""), "\t", " "))
	}
	before, under, after := piece(from, start), piece(start, end), piece(end, to)
	if from > line.Start {
		before = "…" + before
	}
	if to < line.End {
		after += "…"
	}
	return before + under + after, columns(before), max(1, columns(under))
}

func columns(s string) int {
	n := 0
	for _, c := range s {
		switch kind := width.LookupRune(c).Kind(); {
		case unicode.In(c, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
