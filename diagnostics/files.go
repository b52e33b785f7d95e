package diagnostics

import (
	"cmp"
	"slices"

	"handoff-ls/internal/edit"
	"handoff-ls/parser"
)

// accountedFor reports whether the recorded HEAD and hashes, without the help
// of Content, show the files to be those that the note was written over.
func (p *pass) accountedFor() bool {
	if p.obs.History.Commit == "" || p.obs.History.Unreadable != "" || p.obs.History.Carrier != "" || p.obs.Content == "" || p.src.Truncated {
		return false
	}
	proven := map[string]bool{}
	for i, file := range p.src.Files {
		switch fact := &p.obs.Files[i]; {
		case fact.Skipped:
		case fact.Matches:
			proven[fact.Paths[0]] = true
		case file.Dirty && file.State == "deleted" && len(fact.Paths) == 0:
			proven[file.Path.Text] = true
		case file.Dirty:
			return false
		}
	}
	return !slices.ContainsFunc(p.obs.History.Changed, func(path string) bool { return !proven[path] })
}

// unchanged reports whether nothing that the snapshot covers has changed.
func (p *pass) unchanged() bool {
	for i, file := range p.src.Files {
		if fact := &p.obs.Files[i]; file.Hash.Text != "" && !fact.Matches && !p.settled(fact) {
			return false
		}
	}
	return p.same && len(p.obs.DirtyNested) == 0
}

// settled reports whether a file needs no comparing of its own.
func (p *pass) settled(fact *FileFact) bool { return fact.Skipped || p.equal && fact.Covered }

// eachFile calls f for the recorded files that are inside the checkout and
// can be read, and that Content has not settled.
func (p *pass) eachFile(f func(*parser.File, *FileFact)) {
	for i := range p.src.Files {
		if fact := &p.obs.Files[i]; !p.settled(fact) && !fact.Outside && fact.Unreadable == "" {
			f(&p.src.Files[i], fact)
		}
	}
}

var fileChanged = &Rule{
	Name:     "file-changed",
	Severity: Warning,
	Summary:  "A file differs from its recorded hash or state.",
	Doc: "The message says so if the uncommitted work is absent here, because it was discarded or never pushed. " +
		"Line endings do not count. Review the file, then refresh.",
	Fails:    `echo '// more' >> upload/client.go`,
	Clean:    `touch upload/client.go`,
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		p.eachFile(func(file *parser.File, fact *FileFact) {
			if len(fact.Paths) == 0 {
				return
			}
			path := fact.Paths[0]
			f := Finding{Span: cmp.Or(file.Hash.Span, file.Path.Span), Paths: fact.Paths, Refresh: true}
			const absent = "it was discarded, stashed or never pushed; recover it, or refresh the snapshot if it is not wanted"
			switch {
			case file.InTable && file.State == "deleted":
				p.report(f, "%s was recorded as deleted, but it is here; review it, then refresh the snapshot", path)
			case fact.Matches:
			case file.Hash.Text == "":
				// Once there is Content, the table has taken over from the author's list.
				if (file.InTable || p.src.Content.Text == "") && !p.equal && !file.Preserve && file.State != "deleted" && p.workIsAbsent(file, fact) {
					p.report(f, "%s is listed as uncommitted, but that work is absent here: %s", path, absent)
				}
			case p.workIsAbsent(file, fact):
				p.report(f, "%s is back to its committed version, so the recorded uncommitted work is absent here: %s", path, absent)
			default:
				p.report(f, "%s has changed since the snapshot (recorded %s, now %s); review it, then refresh the snapshot",
					path, edit.Digest(file.Hash.Text), cmp.Or(edit.Digest(fact.Hash), "not a file"))
			}
		})
	},
}

// workIsAbsent reports whether a file that was dirty is as the recorded HEAD has it.
func (p *pass) workIsAbsent(file *parser.File, fact *FileFact) bool {
	h := &p.obs.History
	if !file.Dirty || fact.Dirty || !fact.Covered || h.Commit == "" || h.Carrier != "" || h.Unreadable != "" {
		return false
	}
	return !slices.ContainsFunc(fact.Paths, func(path string) bool {
		_, changed := slices.BinarySearch(h.Changed, path)
		return changed
	})
}

var fileMissing = &Rule{
	Name:     "file-missing",
	Severity: Error,
	Summary:  "A hashed or to-be-preserved file is gone.",
	Doc:      "An untracked file exists nowhere else, so find it before you refresh. If it was renamed, the message gives the new path. Info for other listed paths.",
	Fails:    `rm notes/repro.txt`,
	Clean:    `git add notes/repro.txt`,
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		p.eachFile(func(file *parser.File, fact *FileFact) {
			if len(fact.Paths) > 0 || file.State == "deleted" {
				return
			}
			path := file.Path.Text
			f := Finding{Span: file.Path.Span, Paths: []string{path}, Refresh: true}
			switch {
			case fact.RenamedTo != "":
				f.Paths = append(f.Paths, fact.RenamedTo)
				p.report(f, "%s is gone, and its content is now at %s; refresh the snapshot if it was renamed", path, fact.RenamedTo)
			case file.Hash.Text != "" || file.Preserve && !p.equal:
				p.report(f, "%s is recorded but not here: it was deleted, stashed or never pushed; recover it, or refresh the snapshot if it is not wanted", path)
			default:
				f.Refresh = file.InTable
				p.inform(f, "%s is listed, but there is no such file in this checkout", path)
			}
		})
	},
}

var pathOutside = &Rule{
	Name:     "path-outside",
	Severity: Error,
	Summary:  "A hashed path leaves the checkout.",
	Doc:      "It does so by `..`, by an absolute path or through a linked folder. The file is not read, so a note cannot be used to probe the rest of the disk.",
	Fails:    "sed -i.bak 's|`notes/repro.txt`|`../repro.txt`|' HANDOFF.md",
	Clean:    "sed -i.bak 's|`notes/repro.txt`|`upload/../notes/repro.txt`|' HANDOFF.md",
	onBranch: true,
	check: func(p *pass) {
		for i, file := range p.src.Files {
			if p.obs.Files[i].Outside {
				p.report(Finding{Span: file.Path.Span, Refresh: file.InTable}, "%s leads outside the checkout, so it was not read; record only files inside it", file.Path.Text)
				p.doubt("%s is outside the checkout", file.Path.Text)
			}
		}
	},
}
