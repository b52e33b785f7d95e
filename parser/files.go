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
		if l.taken || l.scope.old || l.scope.aside || l.kind == tagLine || l.kind == headingLine {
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
	ours := slices.Equal(t.header, []string{"file", "state", "hash"}) && r.doc.Source.Table == Span{}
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
		if name.s == "" || !ours && !looksLikePath(name.s) {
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
		if cell := row.cell(hashes); !isAbsent(cell.s) {
			f.Hash = r.hash(cell.bare(), f.Path.Text, ours)
		}
		r.addFile(f, list)
	}
	return true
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

// hash reads a file's hash. A malformed one leaves Text empty.
func (r *reader) hash(f frag, path string, inSource bool) Field {
	field := Field{Value: r.value(f), Outer: r.spanOf(f), Syntax: Verbatim}
	if field.Text = strings.ToLower(f.s); !isDigest(field.Text, "sha256:", "sha256=", "blob:", "sha1:", "") {
		p := r.invalid(f, "the hash of "+quote(path), "`sha256:` and 8 to 64 hex digits")
		p.InSource = inSource
		r.report(p)
		field.Text = ""
	}
	return field
}

// readHashed reads a line that gives a file's hash: as sha256sum prints it,
// beside the path, or as the "SHA-256:" of the path on the line before.
func (r *reader) readHashed(i int) bool {
	l := &r.lines[i]
	var digest, path frag
	for token := range l.to(min(len(l.s), 1000)).tokens(" \t`*()=,") {
		token = token.trimRight(":.")
		before := l.before(token).s
		named := strings.Contains(strings.ToLower(before[max(0, len(before)-14):]), "sha") && strings.Contains(before, "256") ||
			strings.HasSuffix(strings.TrimRight(before, " `:"), "blob")
		switch {
		case digest.s == "" && (isDigest(token.s, "sha256:", "blob:") || isDigest(token.s, "") && (len(token.s) == 64 || named)):
			digest = token
		case path.s == "" && looksLikePath(token.s):
			path = token
		}
	}
	if digest.s == "" || len(l.pairs) > 0 && fieldOf(l.pairs[0]).kind != noField || strings.Contains(l.s, "@sha256") {
		return false
	}
	if path.s == "" && i > 0 && len(l.pairs) > 0 && hashColumns.has(l.pairs[0].words) {
		if paths := mentionedPaths(r.lines[i-1].frag); len(paths) == 1 {
			path = paths[0]
		}
	}
	if path.s == "" {
		return false
	}
	name := r.path(path, l.kind == rowLine).Value
	files := &r.doc.Source.Files
	if n := len(*files); n > 0 && (*files)[n-1].Path == name {
		*files = (*files)[:n-1]
	}
	r.addFile(File{Path: name, Hash: r.hash(digest, name.Text, false)}, l.scope.list)
	return true
}

// readListed reads a line of a list of files, or a claim that none is dirty.
func (r *reader) readListed(i int) {
	l := &r.lines[i]
	if l.scope.planned {
		return
	}
	for _, p := range l.pairs {
		if t, _ := r.topicNamed(p.words); t.list != noList || p.words == "worktree" {
			at := site{line: i, pair: p, alone: len(l.pairs) == 1}
			if t.list == noList || t.list == dirtyList {
				if r.readUncommitted(at) {
					continue
				}
			}
			r.addPaths(p.value, t.list, p.words)
			if t.list != noList && len(l.pairs) == 1 {
				return
			}
		}
	}
	w := ""
	if strings.Contains(l.s, "lean") || l.scope.list != noList {
		w = words(l.to(min(len(l.s), 500)).prose())
	}
	if l.scope.part != Evidence && cleanClaims.in(w) || l.scope.list == dirtyList && w == "clean" {
		r.doc.Source.Listed = true
		return
	}
	if l.scope.list == noList || l.scope.first == i {
		return
	}

	list, rest := l.scope.list, l.frag
	if status := rest.token(" "); l.kind == codeLine && len(status.s) <= 2 && strings.Trim(status.s, "MADRCU?") == "" {
		rest = rest.after(status).trimLeft(" ")
		if w = ""; strings.ContainsAny(status.s, "DR") {
			w = "deleted"
		}
	} else if len(l.pairs) > 0 && (stateOf(l.pairs[0].words) != "" || phrases("new|created|staged|unstaged|changed").has(l.pairs[0].words)) {
		r.addPaths(l.pairs[0].value, list, l.pairs[0].words)
		return
	}
	rest = rest.trimLeft("*[")
	name := rest.token(" :*]")
	if c, ok := rest.leadingCode(); ok {
		name = c.frag
	}
	if looksLikePath(name.s) && (l.item != nil || l.kind != textLine || len(rest.s) <= len(name.s)+2) {
		f := File{Path: r.path(name, l.kind == rowLine).Value}
		if stateOf(w) == "deleted" {
			f.State = "deleted"
		}
		r.addFile(f, list)
	}
}

var cleanClaims = newWordSet("working tree clean|working tree is clean|worktree is clean|worktree clean|clean working tree|" +
	"working directory is clean|working directory clean|clean worktree")

// addPaths adds the paths in the value of a label.
func (r *reader) addPaths(value frag, list listKind, label string) {
	if list == noList {
		return
	}
	paths := mentionedPaths(value)
	if len(paths) == 0 {
		for token := range value.tokens(" ,;，、()") {
			if token = token.trimRight("."); looksLikePath(token.s) {
				paths = append(paths, token)
			}
		}
	}
	for _, path := range paths {
		r.addFile(File{Path: r.path(path, false).Value, State: stateOf(label)}, list)
	}
}

// readUncommitted reads "clean", "none" or a count, and reports whether the
// value was one of those.
func (r *reader) readUncommitted(at site) bool {
	value, src := at.pair.value, &r.doc.Source
	w := words(value.s[:min(len(value.s), maxLabel)])
	first, rest, _ := strings.Cut(w, " ")
	count := strings.Trim(first, "0123456789") == "" && (rest == "uncommitted file" || rest == "uncommitted files" || strings.HasSuffix(rest, " listed"))
	if !count && (value.s == "" || first != "clean" && first != "false" && first != "干净" && !isAbsent(value.s)) {
		return false
	}
	src.Listed = src.Listed || !count && !strings.HasPrefix(at.pair.words, "untracked")
	src.Truncated = src.Truncated || strings.HasSuffix(rest, " listed")
	if (count || rest == "") && !src.Uncommitted.Found() && at.node == nil && !phrases("dirty|untracked|untracked files").has(at.pair.words) {
		src.Uncommitted = r.candidateAt(at, value).field
	}
	return true
}
