package parser

import (
	"slices"
	"strings"
)

// readRecordFile reads a note that is YAML or JSON throughout.
func (r *reader) readRecordFile() {
	text := frag{s: r.text}
	root, err := r.decode(text)
	if err != nil {
		r.undecodable(text, "the file", err)
		return
	}
	for _, n := range root.distinct() {
		switch {
		case n.key.s == "task":
			r.doc.Front.Task = r.frontField(n)
		case n.key.s == "handoff" && n.text == "false":
			r.doc.OptedOut = true
		}
	}
	r.keepCriteria(root)
	r.readRecord(root, site{}, "")
}

// readFencedRecord reads the first code block that holds the note's parts as
// YAML or JSON. Blocks that merely have a "commit" in them are left alone.
func (r *reader) readFencedRecord() {
	budget := maxRecord
	for i := range r.lines {
		l := &r.lines[i]
		f := l.fence
		if f == nil || f.first != i || !phrases("yaml|yml|json").has(f.info) || l.scope.old || l.scope.aside || r.isExample(f) {
			continue
		}
		text := frag{r.text[l.start:r.lines[f.end-1].stop], l.start}
		if budget -= max(len(text.s), 1<<10); budget < 0 {
			return
		}
		root, err := r.decode(text)
		if err != nil {
			if r.countParts(salvage(text)) >= 2 {
				r.undecodable(text, "the record", err)
				return
			}
			continue
		}
		if len(root.kids) == 1 && root.kids[0].isMap && r.countParts(root.kids[0]) >= 2 {
			root = root.kids[0]
		}
		if r.countParts(root) >= 2 || l.scope.part == Source {
			r.keepCriteria(root)
			r.readRecord(root, site{after: r.shifts.original(l.blockEnd)}, "")
			r.take(f.first, f.end)
			return
		}
	}
}

// countParts counts the keys that only a handoff would have.
func (r *reader) countParts(n *node) int {
	count := 0
	for _, kid := range n.kids {
		if t, _ := r.topicNamed(kid.words); t.part != "" && !phrases("status|state|source|summary|tests|scope|metadata").has(kid.words) {
			count++
		} else if name, _ := fieldNames.exact(kid.words); name.rank == certain && (name.kind == headField || name.kind == branchField) {
			count++
		}
	}
	return count
}

// readRecord reads the keys of a mapping, which lies under a key for the
// given part, or under none.
func (r *reader) readRecord(n *node, at site, under Part) {
	for _, kid := range n.kids {
		if kid.key.s == "" {
			continue
		}
		t, _ := r.topicNamed(kid.words)
		// These keys describe the note, not the work.
		if phrases("task|status|state").has(kid.words) && (at.front && (r.doc.Managed || kid.words != "task") || !strings.Contains(kid.text, " ")) && !kid.isMap {
			t = topic{}
		}
		if t.part != "" && (under == "" || under == "other" && t.part != Progress) {
			r.addKeySection(kid, t.part)
		}
		at.node, at.pair = kid, pair{label: kid.key, words: kid.words, value: kid.raw}

		switch name := nameField(kid.words, kid.words); {
		case t.part == Evidence && under == "":
			r.readRecordEntries(kid, Evidence)
		case t.part == RunningWork || t.part == ExternalEffects && under != Scope:
			r.readRecordEntries(kid, t.part)
		case t.part == Attempts:
			r.readBudget(kid.raw)
		case t.list != noList:
			r.readRecordFiles(at, t.list)
		case kid.isMap && (t.part == Source || phrases("repository|repo|workspace|checkout|handoff").has(kid.words)):
			r.readRecord(kid, at, Source)
		case kid.isMap && under == "" && t.part == "":
			r.readRecord(kid, at, "other")
		case len(kid.kids) > 0 || !kid.exact() || under == "other":
		case name.kind == testedField:
			r.tested, _ = findCommit(kid.raw)
		case name.kind != noField:
			if _, known := fieldNames.exact(kid.words); known && name.rank == possible {
				name.rank = certain // "commit" as a key is HEAD
			}
			r.consider(name, at)
		}
	}
}

func (r *reader) addKeySection(n *node, part Part) {
	text := n.flatten()
	r.doc.Sections = append(r.doc.Sections, Section{
		Part: part, Title: r.value(n.key), Span: r.span(n.key.at, n.end()), Text: text, Empty: text == "" && !n.flow,
	})
	if r.isBlank(n.words, text) {
		r.report(r.invalid(n.outer, quote(n.key.s), "the real text"))
	}
}

func (r *reader) readRecordFiles(at site, list listKind) {
	n := at.node
	if list == dirtyList && len(n.kids) == 0 {
		r.doc.Source.Listed = r.doc.Source.Listed || n.flow && !strings.HasPrefix(n.words, "untracked")
		if r.readUncommitted(at) {
			return
		}
	}
	r.addPaths(n.raw, list, n.words)
	for _, kid := range n.kids {
		var f File
		switch {
		case kid.isMap && kid.key.s == "":
			for _, field := range kid.kids {
				if fileColumns.has(field.words) {
					f.Path = Value{field.text, r.spanOf(field.raw)}
				} else if hashColumns.has(field.words) && !isAbsent(field.text) {
					f.Hash = r.hash(field.raw, f.Path.Text, false)
				}
			}
		case kid.key.s != "" && isDigest(kid.text, "sha256:", ""):
			f.Path, f.Hash = r.value(kid.key), r.hash(kid.raw, kid.key.s, false)
		case looksLikePath(kid.text):
			f.Path = r.path(kid.raw, false).Value
		}
		if f.Path.Text != "" {
			r.addFile(f, list)
		}
	}
}

// readRecordEntries reads the evidence, work or effects under a key.
func (r *reader) readRecordEntries(list *node, part Part) {
	names := &stateNames
	if part == Evidence {
		names = &outcomeNames
	} else if e := r.workTold(list.raw, list.words == "active writer"); e.Outcome != "" {
		r.addWork(e, part)
	}
	for _, n := range list.kids {
		e := Entry{Check: r.value(n.key), Span: r.span(n.outer.at, n.outer.at)}
		if !n.isMap {
			e = r.scalarEntry(n, part)
		}
		for _, field := range n.kids {
			key, ok := entryFields.exact(field.words)
			switch {
			case !ok:
			case key == checkKey && (!e.Command || field.words == "command"):
				e.Check, e.Span = Value{field.text, r.spanOf(field.raw)}, r.spanOf(field.outer)
				e.Command = isCommand(field.text, false) || field.words == "command"
			case key == outcomeKey || key == resultKey && e.Outcome == "":
				if e.Outcome, ok = names.exact(words(field.text)); !ok && part == Evidence {
					e.Outcome = outcomeIn(field.raw)
				}
			default:
				r.setField(&e, key, field.raw)
				for _, element := range field.kids {
					r.setField(&e, key, element.raw)
				}
			}
		}
		switch {
		case e.Outcome == "" || e.Check.Text == "":
		case part == Evidence:
			if n.isMap {
				e.Mark = r.keySlot(n)
			}
			r.addEvidence(e, nil)
		default:
			r.addWork(e, part)
		}
	}
}

// scalarEntry reads an entry that is told in one string.
func (r *reader) scalarEntry(n *node, part Part) Entry {
	if part != Evidence {
		return r.workTold(n.raw, false)
	}
	text, mark, marked := cutStale(n.raw)
	e := Entry{Check: r.value(text), Outcome: outcomeIn(text), Span: r.spanOf(n.outer), Commit: r.value(revisionIn(text))}
	if n.key.s != "" {
		e.Check = r.value(n.key)
	}
	if marked {
		r.setField(&e, staleKey, mark)
	}
	if !n.exact() {
		return Entry{} // there would be no safe place to mark it
	}
	e.Mark = Slot{At: r.shifts.original(n.raw.end()), Before: " (stale: ", After: ")", Syntax: Verbatim}
	if n.raw == n.outer { // a plain scalar cannot hold ": "
		e.Mark.Before = " (stale "
	}
	return e
}

// keySlot returns the place for a "stale" key in a mapping: after a line that
// is known to end a value, or else in front.
func (r *reader) keySlot(n *node) Slot {
	if i := slices.IndexFunc(n.kids, func(kid *node) bool { return kid.words == "stale" }); i >= 0 {
		old := n.kids[i].outer
		return Slot{At: r.shifts.original(old.at), Replaces: len(old.s), Syntax: n.syntax}
	}
	first, last := n.kids[0], n.kids[len(n.kids)-1]
	if n.flow {
		return Slot{At: r.shifts.original(n.outer.at + 1), Before: `"stale": `, After: ", ", Syntax: JSON}
	}
	start := first.key.at - (len(r.text[:first.key.at]) - len(strings.TrimRight(r.text[:first.key.at], `"'`)))
	indent := strings.Repeat(" ", start-lineStart(r.text, start))
	if len(last.kids) == 0 && last.exact() {
		end := frag{r.text[last.end():], last.end()}.token("\n").end()
		return Slot{At: r.shifts.original(end), Before: "\n" + indent + "stale: ", Syntax: YAML}
	}
	return Slot{At: r.shifts.original(start), Before: "stale: ", After: "\n" + indent, Syntax: YAML}
}
