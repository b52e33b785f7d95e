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
		b.WriteString("| " + cell(Name(f.Path)) + " | " + f.State)
		if f.Pinned {
			b.WriteString(", pinned")
		}
		b.WriteString(" | ")
		if f.Hash != "" {
			b.WriteString(code(Digest(f.Hash)) + " ")
		}
		b.WriteString("|\n")
	}
	return b.String()
}

// table rewrites the table of files if a row differs. If the note has none
// yet, it returns the table to add.
func (r *refresh) table() string {
	old := map[string]parser.File{}
	for _, f := range r.src.Files {
		if f.InTable {
			old[f.Path.Text] = f
		}
	}
	before := len(r.changes)
	for _, f := range r.now.Files {
		switch was, ok := old[f.Path]; {
		case f.Pinned && !was.Pinned:
			r.say("pinned %s", f.Path)
		case !ok:
			r.say("listed %s", f.Path)
		case was.State != f.State || (was.Hash.Found() || f.Hash != "") && !hasDigits(f.Hash, was.Hash.Text):
			r.say("updated %s", f.Path)
		}
		delete(old, f.Path)
	}
	for _, path := range slices.Sorted(maps.Keys(old)) {
		r.say("dropped %s", path)
	}

	span, table := r.src.Table, fileTable(r.now.Files)
	if span == (parser.Span{}) {
		return table
	}
	if len(r.changes) > before {
		if above := lastLine(r.doc.Text[:span.Start]); table == "" && blankLine(above) {
			span.Start -= len(above)
		}
		r.replaceLines(span, table)
	}
	return ""
}

// hashes updates the hashes that the author wrote outside the table.
func (r *refresh) hashes() {
	for _, i := range slices.Sorted(maps.Keys(r.past.Hashes)) {
		f := r.src.Files[i]
		hash := r.past.Hashes[i]
		digits := len(f.Hash.Text) - strings.IndexAny(f.Hash.Text, ":=") - 1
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
