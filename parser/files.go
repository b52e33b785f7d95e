package parser

import (
	"slices"
	"strings"
)

// A listKind is what a list of files claims, weakest first.
type listKind int

const (
	noList       listKind = iota
	readingList           // they exist
	changedList           // the task has changed these, committed or not
	dirtyList             // these are uncommitted
	preserveList          // these are uncommitted and must not be lost
)

// readFiles collects the files that the note lists or hashes.
func (r *reader) readFiles() {
	for i := 0; i < len(r.lines) && len(r.doc.Source.Files) <= maxPaths; i++ {
		l := &r.lines[i]
		if l.taken || len(l.s) > maxProse && l.scope.list == noList && len(l.pairs) == 0 || l.scope.old || l.scope.aside || l.kind == tagLine || l.kind == headingLine {
			continue
		}
		if l.kind == rowLine && l.table.first == i && r.readFileTable(l.table) {
			i = l.table.end - 1
			continue
		}
		if l.kind == codeLine && r.isExample(l.fence) || !l.scope.planned && r.readHashed(i) {
			continue
		}
		r.readListed(i)
	}
}

func (r *reader) addFile(f File, list listKind) {
	f.Dirty = f.Dirty || list >= dirtyList
	f.Preserve = list == preserveList
	src := &r.doc.Source
	src.Listed = src.Listed || f.Dirty || list == changedList
	src.Files = append(src.Files, f)
}

// readFileTable reads a table with a column of files, and reports whether it is one.
func (r *reader) readFileTable(t *table) bool {
	header := &r.lines[t.first]
	files, states, hashes := t.column(fileColumns), t.column(stateColumns), t.column(hashColumns)
	ours := r.isOurs(t.header) && r.doc.Source.Table == Span{}
	if files < 0 || hashes < 0 && header.scope.list == noList {
		return false
	}
	if ours {
		r.doc.Source.Table = r.span(header.start, r.lines[t.end-1].stop)
		r.doc.Source.Listed = true
	}
	for i := t.first + 1; i < t.end && len(r.doc.Source.Files) <= maxPaths; i++ {
		row := &r.lines[i]
		name := row.cell(files).bare()
		if name.s == "" || !ours && !looksLikeFile(name.s) {
			continue
		}
		state := words(row.cell(states).s)
		f := File{Path: r.name(name, true), State: stateOf(state), Pinned: strings.Contains(state, "pinned"), InTable: ours}
		list := header.scope.list
		if ours {
			f.Dirty, list = f.State != "" && f.State != "ignored" && f.State != "clean", noList
		} else {
			f.Path = r.path(name, true).Value
		}
		if cell := row.cell(hashes); !isAbsent(cell.s) && (ours || r.pinsSource(row, f.Path.Text) && isFileHash(cell.bare().s, t.header[hashes])) {
			f.Hash = r.hash(cell.bare(), f.Path.Text, ours)
		}
		if ours || list != noList || f.Hash.Found() {
			r.addFile(f, list)
		}
	}
	return true
}

// isOurs reports whether a header is the one that a refresh writes. Once there
// has been one, the author may add columns at the end.
func (r *reader) isOurs(header []string) bool {
	ours := []string{"file", "state", "hash"}
	if len(header) > len(ours) && slices.ContainsFunc(r.candidates, func(c candidate) bool { return c.kind == contentField }) {
		header = header[:len(ours)]
	}
	return slices.Equal(header, ours)
}

func stateOf(words string) string {
	for word := range strings.FieldsSeq(words) {
		switch word {
		case "modified", "added", "deleted", "untracked", "ignored", "clean":
			return word
		case "removed", "renamed", "moved", "delete", "remove":
			return "deleted"
		}
	}
	return ""
}

// readListed reads a line of a list of files, or a claim that none is dirty.
func (r *reader) readListed(i int) {
	l := &r.lines[i]
	if l.scope.planned || r.readListLabels(i) {
		return
	}
	if r.claimsClean(l) {
		r.doc.Source.Listed = true
		return
	}
	if l.scope.list == noList || l.scope.first == i {
		return
	}
	rest, state := l.frag, ""
	if status := rest.token(" "); len(status.s) <= 2 && strings.Trim(status.s, "MADRCU?") == "" && (l.kind == codeLine || l.item != nil) {
		if rest = rest.after(status).trimLeft(" "); strings.ContainsAny(status.s, "DR") {
			state = "deleted"
		}
	} else if len(l.pairs) > 0 && (stateOf(l.pairs[0].words) != "" || phrases("new|created|staged|unstaged|changed").has(l.pairs[0].words)) {
		r.addPaths(l.pairs[0].value, l.scope.list, l.pairs[0].words)
		return
	} else if stateOf(words(l.to(min(len(l.s), maxContext)).prose())) == "deleted" {
		state = "deleted"
	}
	names, after := leadingFiles(rest)
	if l.item == nil && l.kind == textLine && words(after.s) != "" {
		return // a sentence that happens to begin with a file
	}
	for _, name := range names {
		r.addFile(File{Path: r.path(name, l.kind == rowLine).Value, State: state}, l.scope.list)
	}
}

// leadingFiles returns the files that f begins with, as in "a.go (new), b.go: why".
func leadingFiles(f frag) (names []frag, rest frag) {
	for len(names) <= maxPaths {
		f = f.trimLeft("*[ ")
		name := f.token(" ,]").trimRight(":.*")
		outer := name
		if c, ok := f.leadingCode(); ok {
			name, outer = c.frag, c.outer
		}
		if !looksLikeFile(name.s) {
			break
		}
		names, f = append(names, name), f.after(outer).trimLeft("* ")
		if strings.HasPrefix(f.s, "(") {
			f = f.after(f.token(")")).trimLeft(")")
		}
		if !strings.HasPrefix(f.s, ",") {
			break
		}
		f = f.from(1)
	}
	return names, f
}

// addPaths adds the files in the value of a label.
func (r *reader) addPaths(value frag, list listKind, label string) {
	if list == noList || list == dirtyList && saysCommitted(value) {
		return
	}
	paths := mentionedPaths(value)
	if len(paths) == 0 {
		for token := range value.tokens(" ,;，、()") {
			paths = append(paths, token.trimRight("."))
		}
	}
	for _, path := range paths {
		// A folder whose name has no ending is a file only where it is all there is.
		if len(r.doc.Source.Files) <= maxPaths && (looksLikeFile(path.s) || path == value.bare() && looksLikePath(path.s) && !isAbsolute(path.s) && !strings.Contains(label, "tree")) {
			r.addFile(File{Path: r.path(path, false).Value, State: stateOf(label)}, list)
		}
	}
}
