package parser

import (
	"slices"
	"strconv"
	"strings"
)

// A stamp is a year, a month, a day, an hour, a minute and the number of a
// session. What a title does not give is 0.
type stamp [6]int

func (s stamp) compare(other stamp) int { return slices.Compare(s[:], other[:]) }

// An entry is a dated heading of a note that is kept as a log.
type entry struct {
	*scope
	stamp stamp
}

// markOldEntries marks all but the newest entry of a log as old.
func (r *reader) markOldEntries() {
	entries := r.entries(stampOf)
	if len(entries) < 2 {
		if sessions := r.entries(sessionOf); len(sessions) >= 2 {
			entries = sessions
		}
	}
	if len(entries) == 0 {
		return
	}
	newest := newestOf(entries)
	parts := map[Part]int{}
	for _, e := range entries {
		parts[e.part]++
	}
	for _, e := range entries {
		// "Goal (3 March)" is not outdated by "Next (4 March)", nor "Status" by "Done".
		e.old = e != newest && (len(e.parts) == 0 || startsWithDate(e.title.s) || parts[e.part] > 1 && (e.part != Progress || isSitting(e, newest)))
	}
	if len(entries) > 1 {
		r.newest = newest.scope
	}
	top := r.stampOfTop()
	newest.update = top[0] != 0 && slices.Compare(newest.stamp[:3], top[:3]) > 0
	for _, s := range r.scopes {
		s.old, s.update = s.old || s.parent.old, s.update || s.parent.update
	}
}

// isSitting reports whether a dated heading about progress tells of one sitting among others.
func isSitting(e, newest entry) bool {
	return sittingWords.in(e.words) || statusWords.in(e.words) == statusWords.in(newest.words)
}

// entries returns the headings of one level that have a stamp.
func (r *reader) entries(stampOf func(title string) stamp) []entry {
	var entries []entry
	for _, s := range r.scopes {
		// Dated subheadings only divide a part, unless the part is the log.
		if s.kind != headingLine || s.parent.part != "" && s.parent.part != Progress || s.parent.aside || len(s.title.s) > 3*maxLabel {
			continue
		}
		e := entry{s, stampOf(s.title.s)}
		if e.stamp == (stamp{}) {
			continue
		}
		if len(entries) > 0 && s.level != entries[0].level {
			// A lone dated heading over the whole note is its title.
			if first := entries[0]; s.level > first.level && (len(entries) > 1 || first.level > 1 || first.end < len(r.lines)) {
				continue
			}
			entries = nil
		}
		entries = append(entries, e)
	}
	return entries
}

// newestOf tells entries of one day apart by the direction of the whole log.
func newestOf(entries []entry) entry {
	newest := entries[0]
	ascending := newest.stamp.compare(entries[len(entries)-1].stamp) < 0
	for _, e := range entries[1:] {
		if order := e.stamp.compare(newest.stamp); order > 0 || order == 0 && (ascending || laterWords.in(words(e.title.s))) {
			newest = e
		}
	}
	return newest
}

// stampOfTop returns the latest date above the note's first section.
func (r *reader) stampOfTop() (top stamp) {
	for i := 0; i < len(r.lines) && i < 20 && (r.lines[i].kind != headingLine || r.lines[i].scope.isTitle); i++ {
		if s := stampOf(r.lines[i].to(min(len(r.lines[i].s), maxProse)).s); s.compare(top) > 0 {
			top = s
		}
	}
	return top
}

func startsWithDate(title string) bool {
	first, _, _ := strings.Cut(words(title[:min(len(title), maxLabel)]), " ")
	return first != "" && first[0] <= '9' && len(first) >= 4 && stampOf(title[:min(len(title), maxLabel)]) != stamp{}
}

// sessionOf returns a stamp for a title such as "Session 12".
func sessionOf(title string) stamp {
	w := strings.Fields(words(title))
	if i := slices.IndexFunc(w, func(word string) bool { return word == "session" || word == "handoff" }); i >= 0 && i+1 < len(w) {
		if n, err := strconv.Atoi(w[i+1]); err == nil && n < 2000 {
			return stamp{5: n}
		}
	}
	return stamp{}
}

// currentEntry returns the newest entry of a log, or else the first heading of
// a note that ends in a top-level section of history. It is nil for other notes.
func (r *reader) currentEntry() *scope {
	endsInHistory := slices.ContainsFunc(r.scopes, func(s *scope) bool { return s.aside && s.level == 1 && s.end == len(r.lines) })
	if r.newest == nil && endsInHistory {
		return r.scopes[slices.IndexFunc(r.scopes, func(s *scope) bool { return s.level == 1 })]
	}
	return r.newest
}
