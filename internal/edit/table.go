package edit

import (
	"maps"
	"slices"
	"strings"

	"handoff-ls/parser"
)

func fileTable(files []File) string {
	if len(files) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("| File | State | Hash |\n| --- | --- | --- |\n")
	for _, f := range files {
		b.WriteString(f.row())
	}
	return b.String()
}

func (f File) row() string {
	state, hash := f.State, ""
	if f.Pinned {
		state += ", pinned"
	}
	if f.Hash != "" {
		hash = code(Digest(f.Hash)) + " "
	}
	return "| " + cell(Name(f.Path)) + " | " + state + " | " + hash + "|\n"
}

// table brings the table of files up to date row by row, so that remarks in
// the other rows survive. If the note has none yet, it returns the table to add.
func (r *refresh) table() string {
	var rows []parser.File
	kept := map[string]int{} // indexes rows
	for _, f := range r.src.Files {
		if f.InTable {
			kept[f.Path.Text], rows = len(rows), append(rows, f)
		}
	}
	span, wanted := r.src.Table, map[int]bool{}
	var added strings.Builder // rows that go above the next one that is kept
	for _, f := range r.now.Files {
		i, ok := kept[f.Path]
		if !ok {
			verb := "listed"
			if f.Pinned {
				verb = "pinned"
			}
			r.say("%s %s", verb, f.Path)
			added.WriteString(f.row())
			continue
		}
		wanted[i] = true
		if added.Len() > 0 {
			r.addLines(r.lineAt(rows[i].Path.Span.Start).Start, added.String())
			added.Reset()
		}
		r.updateRow(rows[i], f)
	}
	for i, row := range rows {
		if !wanted[i] {
			r.steps = append(r.steps, Step{Text: "dropped " + row.Path.Text, Dropped: row.Path.Text})
			if len(r.now.Files) > 0 {
				r.replaceLines(r.lineAt(row.Path.Span.Start), "")
			}
		}
	}
	switch {
	case span == parser.Span{}:
		return fileTable(r.now.Files)
	case len(r.now.Files) == 0 && len(rows) > 0:
		if above := lastLine(r.doc.Text[:span.Start]); blankLine(above) {
			span.Start -= len(above)
		}
		r.replaceLines(span, "")
	case added.Len() > 0:
		r.addLines(span.End, added.String())
	}
	return ""
}

func (r *refresh) updateRow(was parser.File, f File) {
	sameState := was.State == f.State && was.Pinned == f.Pinned
	switch {
	case sameState && (Abbreviates(was.Hash.Text, f.Hash) || f.Hash == "" && !was.Hash.Found()):
		return
	case sameState && f.Hash != "" && was.Hash.Found():
		r.replace(was.Hash.Span, Digest(f.Hash))
	default:
		line := r.lineAt(was.Path.Span.Start)
		r.replaceLines(line, strings.TrimSuffix(f.row(), "\n")+ownCells(r.doc.Text[was.Path.Span.End:line.End])+"\n")
	}
	if f.Pinned && !was.Pinned {
		r.say("pinned %s", f.Path)
	} else {
		r.say("updated %s", f.Path)
	}
}

// ownCells returns what the author has put after a row's hash, given the row from the end of its path.
func ownCells(rest string) string {
	bars := 0
	for i := 0; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '|':
			if bars++; bars == 3 {
				return strings.TrimRight(rest[i+1:], "\r\n")
			}
		}
	}
	return ""
}

// hashes updates the hashes that the author wrote outside the table.
func (r *refresh) hashes() {
	for _, i := range slices.Sorted(maps.Keys(r.past.Hashes)) {
		f := r.src.Files[i]
		hash := r.past.Hashes[i]
		digits := len(f.Hash.Text) - strings.IndexAny(f.Hash.Text, ":=") - 1
		if f.Hash.Vouching != (parser.Span{}) { // the old one may never have been this file's
			r.replace(point(f.Hash.Outer.End), " (was "+r.text(f.Hash.Outer)+")")
		}
		switch {
		case hash == "":
			r.say("dropped the hash of %s", f.Path.Text)
			r.replace(f.Hash.Span, "none")
			continue
		case strings.HasPrefix(f.Hash.Text, "sha256") || !strings.Contains(f.Hash.Text, ":") && digits != 40:
			hash = f.Hash.Text[:len(f.Hash.Text)-digits] + strings.TrimPrefix(cutDigits(hash, digits), "sha256:")
		default:
			hash = Digest(hash)
		}
		r.say("updated %s", f.Path.Text)
		r.replace(f.Hash.Span, hash)
	}
}
