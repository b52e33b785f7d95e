package parser

import (
	"slices"
	"strings"
)

// A scope is the stretch of lines under a heading, a tag or a label.
type scope struct {
	topic  // its own, completed from its parent's
	parent *scope
	depth  int
	parts  []Part // those that it is a section of

	kind       lineKind // of the line that opens it
	title      frag
	words      string
	level      int
	value      frag // the rest of a label's line
	first, end int  // lines, the title's too
	isTitle    bool // the note's own
	named      bool // its title is a name that we know, and says nothing else
	filled     bool
	old        bool // in a dated entry that is not the newest
	update     bool // in a dated entry that is newer than the top of the note
	tested     frag // the commit that its evidence was run on
	disputed   bool // it names several
	text       strings.Builder
}

func (s *scope) isLabel() bool { return s.parent != nil && s.kind != headingLine && s.kind != tagLine }

// readScopes gives each line its scope, and records the sections.
func (r *reader) readScopes() {
	title := r.readTitle()
	cur := &scope{kind: headingLine}
	for i := range r.lines {
		l := &r.lines[i]
		cur = r.enclosing(cur, i)
		switch {
		case l.kind == headingLine && l.item == nil:
			cur = r.openHeading(cur, i, i == title)
		case l.kind == tagLine && !strings.HasPrefix(l.s, "</"):
			w := words(l.s)
			if topics, named := r.classify(w, byKeyword); len(topics) > 0 && cur.depth < maxDepth {
				cur = r.open(cur, i, l.trim("<>"), w, topics)
				cur.named = named
			}
		case l.kind != codeLine && len(l.pairs) > 0:
			cur = r.openLabels(cur, i)
		}
		l.scope = cur
		r.extend(cur, i)
		if l.kind == tagLine && strings.HasPrefix(l.s, "</") {
			for s := cur; s.parent != nil; s = s.parent {
				if s.kind == tagLine && s.title.s == l.trim("</>").s {
					cur = s.parent
					break
				}
			}
		}
	}
	r.markOldEntries()
	r.recordSections()
	r.readSentences()
}

// readTitle returns the line of the note's title, or -1. A top-level heading
// with others like it is a section instead, unless it says "handoff".
func (r *reader) readTitle() int {
	first := slices.IndexFunc(r.lines, func(l line) bool { return l.kind == headingLine })
	if first < 0 {
		return -1
	}
	isTop := func(l line) bool { return l.level == 1 }
	i := slices.IndexFunc(r.lines, isTop)
	if i < 0 {
		i = first
	}
	title := r.lines[i].frag
	saysHandoff := handoffWords.in(words(title.s[:min(len(title.s), maxProse)]))
	if r.lines[i].level > 1 && !saysHandoff {
		return -1
	}
	r.doc.Title = r.value(title)
	if !saysHandoff && slices.ContainsFunc(r.lines[i+1:], isTop) {
		return -1
	}
	return i
}

// enclosing returns the innermost open scope that line i belongs to.
func (r *reader) enclosing(cur *scope, i int) *scope {
	l := &r.lines[i]
	for ; cur.parent != nil; cur = cur.parent {
		switch {
		case cur.isLabel():
			if r.continues(cur, l) {
				return cur
			}
		case l.kind == tagLine && !strings.HasPrefix(l.s, "</"):
			// A tag that was never closed ends at the next one.
			if _, known := r.topicNamed(words(l.s)); !known || cur.kind != tagLine && cur.part == "" {
				return cur
			}
		case cur.kind == tagLine || l.kind != headingLine || l.item != nil || l.level > cur.level:
			return cur
		}
	}
	return cur
}

// continues reports whether l still belongs to a label.
func (r *reader) continues(s *scope, l *line) bool {
	label, last := &r.lines[s.first], &r.lines[s.end-1]
	switch {
	case l.kind == headingLine || l.kind == tagLine || label.kind == rowLine:
		return false
	case l.item == label.item && l.kind == textLine && len(l.pairs) > 0 && (l.pairs[0].bold || r.isLabel(l.pairs[0])):
		return false
	case label.item != nil:
		return l.item.within(label.item)
	}
	return !s.filled || l.blockEnd == last.blockEnd || l.start <= last.stop
}

func (r *reader) openHeading(parent *scope, i int, isTitle bool) *scope {
	l := &r.lines[i]
	w := titleWords(l.s[:min(len(l.s), 3*maxLabel)])
	topics, named := r.classify(l.s, r.readingUnder(parent, l, isTitle))
	if isTitle && (r.doc.Managed || len(l.pairs) > 0 && l.pairs[0].value.s != "" && len(topics) > 0 && topics[0].part != Objective) {
		topics = nil
	}
	if !isTitle && !r.doc.Managed && isGitTitle(w) && (!named || topics[0].part == "") {
		topics = append([]topic{{part: Source}}, topics...)
	}
	if r.isCriteria(l) {
		topics = withoutRewritten(topics)
	}
	s := r.open(parent, i, l.frag, w, topics)
	if s.isTitle, s.named = isTitle, named; isTitle {
		s.topic = parent.topic
	}
	if len(l.pairs) > 0 && len(s.parts) > 0 {
		s.fill(l.pairs[0].value)
	}
	return s
}

// readingUnder returns how freely a heading is matched. The steps under Next
// may well mention tests or decisions, and so may the title of a dated entry.
func (r *reader) readingUnder(parent *scope, l *line, isTitle bool) reading {
	switch {
	case r.doc.Managed && parent.part == Evidence:
		return onlyPlanned
	case isTitle || r.doc.Managed && parent.part != "" || parent.part == Next:
		return byName
	case startsWithDate(l.s):
		return onlyAhead
	case parent.part == "" || parent.part == Progress || parent.part == Objective || parent.part == Source:
		return byKeyword
	}
	return onlyAhead
}

// openLabels opens a scope for each label of line i that names a topic, and
// returns the one that the following lines may continue.
func (r *reader) openLabels(parent *scope, i int) *scope {
	l := &r.lines[i]
	if l.item != nil && (l.item.depth > 1 && parent.part != "" || parent.part == Next ||
		r.doc.Managed && (parent.part == Evidence || parent.part == RunningWork || parent.part == ExternalEffects)) {
		return parent
	}
	cur := parent
	for n, p := range l.pairs {
		topics := r.labelTopics(p)
		if r.isCriteria(l) || r.doc.Managed && n == 0 && hasCriteriaLabel(l) {
			topics = withoutRewritten(topics)
		}
		if len(topics) == 0 || l.kind == rowLine && p.value.s == "" {
			continue
		}
		s := r.open(parent, i, p.label.trim("*_ "), p.words, topics)
		_, s.named = r.topicNamed(p.words)
		s.fill(p.value)
		if n == 0 {
			cur = s
		}
	}
	return cur
}

func (s *scope) fill(value frag) {
	if s.value = value; value.s != "" {
		s.filled = true
		s.text.WriteString(value.s + "\n")
	}
}

func (r *reader) open(parent *scope, i int, title frag, words string, topics []topic) *scope {
	l := &r.lines[i]
	s := &scope{topic: parent.topic, parent: parent, depth: parent.depth + 1, kind: l.kind, title: title, words: words, level: l.level, first: i, end: i + 1}
	for n, t := range topics {
		for _, part := range [...]Part{t.part, t.also} {
			if part != "" && part != parent.part && !slices.Contains(s.parts, part) {
				s.parts = append(s.parts, part)
			}
		}
		if n == 0 {
			s.narrow(t)
		}
		s.list = max(s.list, t.list)
	}
	r.scopes = append(r.scopes, s)
	return s
}

// narrow applies a scope's own topic to what it has from its parent.
func (s *scope) narrow(t topic) {
	if t.part != "" {
		s.part, s.list, s.commits = t.part, noList, false
	}
	s.aside = s.aside || t.aside
	s.commits = s.commits || t.commits
	s.planned = s.planned || t.planned || t.part == Next || t.part == Acceptance || t.part == Preconditions
}

// extend adds line i to a scope and to those around it. Its text goes to the
// innermost section only.
func (r *reader) extend(cur *scope, i int) {
	l := &r.lines[i]
	written := l.kind == tagLine
	for s := cur; s != nil; s = s.parent {
		s.end = i + 1
		if s.first != i || s.parent == nil {
			s.filled = s.filled || cur.filled || l.kind != headingLine && l.kind != tagLine
		}
		if len(s.parts) == 0 || written {
			continue
		}
		written = true
		if s.first != i {
			s.text.WriteString(r.verbatim(i))
		}
	}
}
