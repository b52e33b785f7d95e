package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"handoff-ls/internal/phrase"
)

// Sizes of the brief, in bytes. Clients put longer context in a file and show
// the agent only its start.
const (
	briefSize       = 6000
	briefUrgentSize = 2000
	briefLeastLine  = 40 // a shorter start of a line says nothing
)

// A briefSection answers one question. Every line is safe to print.
type briefSection struct {
	Name   string   `json:"name"`
	Facts  []string `json:"facts"`  // our own words
	Quoted []string `json:"quoted"` // the note's
	Cut    int      `json:"cut"`    // lines left out, wholly or in part

	title     string
	continues bool // the lines that do not fit come in a later section
}

func (s briefSection) String() string {
	if s.lines() == 0 && s.Cut == 0 && !s.continues {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n## %s\n", s.title)
	for _, line := range s.Facts {
		fmt.Fprintf(&b, "- %s\n", line)
	}
	for _, line := range s.Quoted {
		fmt.Fprintf(&b, "> %s\n", line)
	}
	if s.continues {
		b.WriteString("[cut here; continued at the end]\n")
	} else if s.Cut > 0 {
		where := "the note"
		if s.Name == "changes" || s.Name == "faults" {
			where = "`handoff-ls check`"
		}
		fmt.Fprintf(&b, "[cut for length: %s; see %s]\n", phrase.Count(s.Cut, "more line"), where)
	}
	return b.String()
}

func (s briefSection) lines() int { return len(s.Facts) + len(s.Quoted) }

// fitBrief cuts the sections so that all the urgent ones end within
// briefUrgentSize. What they lose competes with the background for the rest.
func fitBrief(used int, urgent, background []briefSection) []briefSection {
	shown, overflow := shareRoom(urgent, briefUrgentSize-used)
	for i, rest := range overflow {
		if rest.lines() > 0 {
			shown[i].continues, shown[i].Cut = true, 0
			rest.title += ", continued"
			background = append(background, rest)
		}
		used += len(shown[i].String())
	}
	later, _ := shareRoom(background, briefSize-used)
	return slices.DeleteFunc(append(shown, later...), func(s briefSection) bool { return s.String() == "" })
}

// shareRoom gives each section an equal share, and passes on what the short
// ones leave, so that no long section crowds out another.
func shareRoom(sections []briefSection, room int) (shown, rest []briefSection) {
	order, sizes := make([]int, len(sections)), make([]int, len(sections))
	for i, s := range sections {
		order[i], sizes[i] = i, len(s.String())
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	shown, rest = make([]briefSection, len(sections)), make([]briefSection, len(sections))
	for n, i := range order {
		share := room / (len(order) - n)
		if shown[i] = sections[i]; sizes[i] > share {
			shown[i], rest[i] = sections[i].split(share)
		}
		room -= len(shown[i].String())
	}
	return shown, rest
}

// split returns as much of s as fits in room with its notice of the cut.
func (s briefSection) split(room int) (first, rest briefSection) {
	first, rest = s, s
	room -= len(briefSection{Name: s.Name, title: s.title, Cut: s.lines()}.String())
	first.Facts, rest.Facts, room = splitLines(s.Facts, room)
	first.Quoted, rest.Quoted, _ = splitLines(s.Quoted, room)
	first.Cut = rest.lines()
	return first, rest
}

func splitLines(lines []string, room int) (first, rest []string, left int) {
	const frame = len("> \n")
	whole := room
	for i, line := range lines {
		if len(line)+frame <= room {
			room -= len(line) + frame
			continue
		}
		first, rest = slices.Clone(lines[:i]), slices.Clone(lines[i:])
		// Break a line only if most of the room would go unused.
		if room >= briefLeastLine && room > whole/2 {
			start := shorten(line, room-frame)
			first, rest[0] = append(first, start), "…"+line[len(start)-len("…"):]
		}
		return first, rest, 0
	}
	return lines, []string{}, room
}

// shorten cuts text to at most n bytes, between words if it can.
func shorten(text string, n int) string {
	if len(text) <= n {
		return text
	}
	end := n - len("…")
	for !utf8.RuneStart(text[end]) {
		end--
	}
	if space := strings.LastIndexByte(text[:end], ' '); space > end/2 {
		end = space
	}
	return text[:end] + "…"
}
