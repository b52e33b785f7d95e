package parser

import "strings"

// recordSections makes a Section of each part that a scope covers.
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
				Empty: r.isEmpty(s),
				Old:   s.old,
			})
		}
		if len(s.parts) == 0 || s.old || s.aside || text == "" {
			continue
		}
		body := s.value
		if body.s == "" {
			body = r.lines[min(s.first+1, s.end-1)].frag
		}
		if s.part == Attempts {
			r.readBudget(body)
		}
		if s.end-s.first <= 2 && strings.HasSuffix(text, body.s) && r.isBlank(s.words, body.s) && (r.doc.Managed || s.named) {
			r.report(r.invalid(body, quote(s.title.s), "the real text"))
		}
	}
}

// isBlank reports whether the whole body under a title is a placeholder.
// In a plain note, "Status: TODO" is a status.
func (r *reader) isBlank(title, body string) bool {
	return isPlaceholder(body) && (r.doc.Managed || !statusTitles.has(title) || strings.ContainsAny(body, "<{"))
}

// isEmpty reports whether a section has nothing under it. In a plain note that
// takes more: its title may say all there is, and what seems to be the next
// section may be its body, as when a template's levels were flattened.
func (r *reader) isEmpty(s *scope) bool {
	if s.filled || r.doc.Managed {
		return !s.filled
	}
	if !s.named || s.isTitle {
		return false
	}
	if s.kind == tagLine || s.end == len(r.lines) {
		return true
	}
	next := r.lines[s.end].scope
	return s.end > s.first+1 && s.kind != headingLine || next.first == s.end && next.named && next.part != "" && next.part != s.part && next.level >= s.level-1 &&
		(s.kind == headingLine) == (next.kind == headingLine)
}

// stopOf returns the end of a scope's last line, or of the fence that holds it.
func (r *reader) stopOf(s *scope) int {
	if last := &r.lines[s.end-1]; last.kind == codeLine && last.item == nil {
		return last.blockEnd
	}
	return r.lines[s.end-1].stop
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

// readSentences looks in the prose of a plain note for an objective and a next
// step that have no heading or label of their own.
func (r *reader) readSentences() {
	missing := map[Part]bool{Objective: !r.doc.Has(Objective), Next: !r.doc.Has(Next)}
	for i := 0; i < len(r.lines) && !r.doc.Managed && (missing[Objective] || missing[Next]); i++ {
		l := &r.lines[i]
		if l.kind == tagLine || l.kind == headingLine || l.scope.old || l.scope.aside || len(l.s) > maxProse || l.kind == codeLine && !r.isFactual(l.fence) {
			continue
		}
		for rest := l.frag; rest.s != ""; rest = rest.after(rest.token(".;。|")).trimLeft(".;。|* ") {
			title, part := announced(rest)
			if missing[part] {
				missing[part] = false
				end := r.paragraphEnd(i)
				body := r.joined(i, end).after(title).trimLeft("*:： ")
				r.doc.Sections = append(r.doc.Sections, Section{
					Part: part, Title: r.value(title), Span: r.span(l.start, r.lines[end-1].stop), Text: strings.TrimPrefix(body.s, "is "),
				})
			}
		}
	}
}

// announced returns the part that a sentence opens by naming, as in "The next
// step is to..." or "Goal: ...", and the words that name it.
func announced(sentence frag) (title frag, part Part) {
	if strings.HasPrefix(sentence.s, "##") { // the note is one block of text to paste
		title = sentence.trimLeft("# ")
		part, _ = labelKeywords.within(words(title.s))
		return title, part
	}
	head := sentence.to(min(len(sentence.s), maxLabel/2)).trimLeft("*_ ")
	end := -1
	for _, link := range [...]string{": ", ":*", "：", " is ", " are ", " was to ", "是"} {
		if i := strings.Index(head.s, link); i > 0 && (end < 0 || i < end) {
			end = i
		}
	}
	if end < 0 || strings.ContainsAny(head.s[:end], ".`") {
		return frag{}, ""
	}
	title = head.to(end).trimRight("* ")
	part, _ = labelKeywords.within(words(title.s))
	return title, part
}
