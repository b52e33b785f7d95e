package parser

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// markOldEntries finds the dated entries of a note that is kept as a log, and
// marks all but the newest as old.
func (r *reader) markOldEntries() {
	var entries []*scope
	var stamps [][]int
	for _, s := range r.scopes {
		// Dated subheadings only divide a part, unless the part is the log.
		if s.kind != headingLine || s.parent.part != "" && s.parent.part != Progress {
			continue
		}
		stamp := stampOf(s.title.s)
		if stamp == nil || len(entries) > 0 && s.level > entries[0].level && r.isEntry(entries[0], entries) {
			continue
		}
		if len(entries) > 0 && s.level != entries[0].level {
			entries, stamps = nil, nil
		}
		entries, stamps = append(entries, s), append(stamps, stamp)
	}
	if len(entries) < 2 {
		return
	}

	// Entries of one day are told apart by the direction of the whole log.
	ascending := slices.Compare(stamps[0], stamps[len(stamps)-1]) < 0
	newest := 0
	for i := range entries {
		if c := slices.Compare(stamps[i], stamps[newest]); c > 0 || c == 0 && ascending {
			newest = i
		}
	}
	count := map[Part]int{}
	for _, s := range entries {
		count[s.part]++
	}
	for i, s := range entries {
		// "Goal (3 March)" is not outdated by "Next (4 March)".
		s.old = i != newest && (len(s.parts) == 0 || count[s.part] > 1)
	}
	for _, s := range r.scopes {
		s.old = s.old || s.parent.old
	}
}

// isEntry reports whether a dated heading is an entry, not the title over them.
func (r *reader) isEntry(s *scope, entries []*scope) bool {
	return len(entries) > 1 || s.level > 1 || s.end < len(r.lines)
}

var (
	numericDate = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(20\d\d)[-/.年년] ?(\d\d?)[-/.月월] ?(\d\d?)(?:\D{1,3}(\d\d?):(\d\d))?`)
	})
	namedDate = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:(\d\d?)\w* )?\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (?:(\d\d?)[a-z]* )?(20\d\d)`)
	})
)

// stampOf returns the year, month, day, hour and minute in a title, and then
// the number of its session. It returns nil if the title has no date.
func stampOf(title string) []int {
	if !strings.Contains(title, "20") {
		return nil
	}
	number := func(s string) int {
		n, _ := strconv.Atoi(s) // 0 if absent
		return n
	}
	w := words(title)
	_, session, _ := strings.Cut(w, "session ")
	session, _, _ = strings.Cut(session, " ")
	if m := numericDate().FindStringSubmatch(title); m != nil {
		return []int{number(m[1]), number(m[2]), number(m[3]), number(m[4]), number(m[5]), number(session)}
	}
	if m := namedDate().FindStringSubmatch(w); m != nil {
		day := number(m[3])
		if day == 0 {
			day = number(m[1])
		}
		return []int{number(m[4]), strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", m[2])/3 + 1, day, 0, 0, number(session)}
	}
	return nil
}
