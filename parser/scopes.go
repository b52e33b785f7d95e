package parser

import (
	"slices"
	"strings"
)

// A topic is what a stretch of a note is about.
type topic struct {
	part    Part
	list    listKind // it lists files
	planned bool     // its commands are still to be run
	aside   bool     // its commits and results are not this checkout's
}

// A scope is the stretch of lines under a heading, a tag or a label.
type scope struct {
	topic  // its own, completed from its parent's
	parent *scope
	parts  []Part // those that it is a section of

	kind       lineKind // of the line that opens it
	title      frag
	words      string
	level      int
	value      frag // the rest of a label's line
	first, end int  // lines, the title's too
	filled     bool
	old        bool // in a dated entry that is not the newest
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
			if topics := r.classify(w, true); len(topics) > 0 {
				cur = r.open(cur, i, l.trim("<>"), w, topics)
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
}

// readTitle returns the line of the note's title, or -1. A top-level heading
// with others like it is a section instead.
func (r *reader) readTitle() int {
	isTop := func(l line) bool { return l.level == 1 }
	i := slices.IndexFunc(r.lines, isTop)
	if i < 0 {
		return -1
	}
	r.doc.Title = r.value(r.lines[i].frag)
	if slices.ContainsFunc(r.lines[i+1:], isTop) && !strings.Contains(words(r.lines[i].s), "hand") {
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
	// The steps under Next may well mention tests or decisions.
	loose := !isTitle && (parent.part == "" || !r.doc.Managed && (parent.part == Progress || parent.part == Objective))
	topics := r.classify(l.s, loose)
	if isTitle && (r.doc.Managed || len(l.pairs) > 0 && l.pairs[0].value.s != "" && len(topics) > 0 && topics[0].part != Objective) {
		topics = nil
	}
	s := r.open(parent, i, l.frag, titleWords(l.s), topics)
	if isTitle {
		s.topic = parent.topic
	}
	if len(l.pairs) > 0 && len(s.parts) > 0 {
		s.fill(l.pairs[0].value)
	}
	return s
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
		var topics []topic
		if t, ok := r.topicNamed(p.words); ok {
			topics = []topic{t}
		} else if p.value.s == "" && l.kind == textLine && strings.Count(p.words, " ") < 5 && !r.doc.Managed && !r.isLabel(p) {
			topics = r.classify(p.label.s, true)
		}
		if len(topics) == 0 {
			continue
		}
		s := r.open(parent, i, p.label.trim("*_ "), p.words, topics)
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
	s := &scope{topic: parent.topic, parent: parent, kind: l.kind, title: title, words: words, level: l.level, first: i, end: i + 1}
	for n, t := range topics {
		if t.part != "" && t.part != parent.part && !slices.Contains(s.parts, t.part) {
			s.parts = append(s.parts, t.part)
		}
		if n == 0 && t.part != "" {
			s.part, s.list = t.part, noList
		}
		s.list = max(s.list, t.list)
		s.aside = s.aside || n == 0 && t.aside
		s.planned = s.planned || n == 0 && (t.planned || t.part == Next || t.part == Acceptance)
	}
	r.scopes = append(r.scopes, s)
	return s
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

// verbatim returns line i as Markdown, with the blank line or fence that goes with it.
func (r *reader) verbatim(i int) string {
	l, above := &r.lines[i], &r.lines[i-1]
	if above.start == l.start { // after a tag
		return l.s + "\n"
	}
	text := strings.TrimRight(r.text[l.start:l.stop], space) + "\n"
	if f := l.fence; f != nil && f.first == i {
		text = "~~~~" + f.info + "\n" + text
	}
	if f := l.fence; f != nil && f.end == i+1 {
		text += "~~~~\n"
	}
	if above.stop < l.start {
		text = "\n" + text
	}
	return text
}

// classify returns the topics of a title such as "Blockers and next steps".
// Only a loose reading looks for keywords.
func (r *reader) classify(title string, loose bool) []topic {
	if len(title) > 3*maxLabel {
		return nil
	}
	if t, ok := r.topicNamed(titleWords(title)); ok {
		return []topic{t}
	}
	for _, sep := range [...]string{":", "：", " — ", " – ", " - "} {
		if head, _, ok := strings.Cut(title, sep); ok {
			if t, ok := r.topicNamed(titleWords(head)); ok {
				return []topic{t}
			}
		}
	}
	if !loose {
		return nil
	}
	var topics []topic
	pieces := strings.FieldsFunc(strings.ReplaceAll(title, " and ", "&"), func(c rune) bool { return strings.ContainsRune("&/+,与與和", c) })
	for _, piece := range pieces {
		w := titleWords(piece)
		t, ok := r.topicNamed(w)
		if !ok {
			t, ok = topicKeywords.within(w)
		}
		if ok {
			topics = append(topics, t)
		}
	}
	return topics
}

func (r *reader) topicNamed(words string) (topic, bool) {
	if part, ok := r.aliases[words]; ok {
		return topic{part: part}, true
	}
	return topicNames.exact(words)
}

func (r *reader) recordSections() {
	for _, s := range r.scopes {
		text := strings.Trim(s.text.String(), "\n")
		for _, part := range s.parts {
			r.doc.Sections = append(r.doc.Sections, Section{
				Part:  part,
				Title: r.value(s.title),
				Level: s.level,
				Span:  r.span(r.lines[s.first].start, r.stopOf(s)),
				Text:  text,
				Empty: !s.filled && !r.flattened(s),
				Old:   s.old,
			})
		}
		if len(s.parts) == 0 || s.old || text == "" {
			continue
		}
		body := s.value
		if body.s == "" {
			body = r.lines[min(s.first+1, s.end-1)].frag
		}
		if s.part == Attempts {
			r.readBudget(body)
		}
		if s.end-s.first <= 2 && strings.HasSuffix(text, body.s) && isPlaceholder(body.s) {
			r.report(r.invalid(body, quote(s.title.s), "the real text"))
		}
	}
}

// stopOf returns the end of a scope's last line, or of the fence that holds it.
func (r *reader) stopOf(s *scope) int {
	if last := &r.lines[s.end-1]; last.kind == codeLine && last.item == nil {
		return last.blockEnd
	}
	return r.lines[s.end-1].stop
}

// flattened reports whether a plain note's heading has lost its subheadings
// to a template that put them all on one level.
func (r *reader) flattened(s *scope) bool {
	if r.doc.Managed || s.kind != headingLine || s.end != s.first+1 || s.end == len(r.lines) {
		return false
	}
	next := &r.lines[s.end]
	t, _ := r.topicNamed(next.scope.words)
	return next.level == s.level && (t.part == "" || t.part == s.part)
}
