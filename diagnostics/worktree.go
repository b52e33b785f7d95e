package diagnostics

import (
	"path"
	"slices"
	"strings"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/phrase"
	"handoff-ls/parser"
)

var worktreeChanged = &Rule{
	Name:     "worktree-changed",
	Severity: Warning,
	Summary:  "The working tree has changes that the note does not account for.",
	Doc: "These are uncommitted files that the note never names, or any difference in Content that no other rule explains, " +
		"such as an executable bit. A plain note is held to this only if it lists its files or says that the tree is clean.",
	Fails:    `echo news > NEWS`,
	Clean:    `echo news > debug.log # ignored`,
	onBranch: true,
	drift:    true,
	check: func(p *pass) {
		recorded := p.src.Content.Text
		if p.same || recorded == "" && !p.listsFiles() {
			return
		}
		f := Finding{Span: p.atSource(), Refresh: true}
		if !p.src.Truncated {
			f.Paths = lockfilesFirst(p.unaccounted())
		}
		if len(f.Paths) > 0 {
			p.report(f, "the note does not account for uncommitted changes to %s; review them, then refresh the snapshot", phrase.Names(f.Paths))
			return
		}
		explained := slices.ContainsFunc(p.drift, func(rule string) bool {
			return rule == headMoved.Name || rule == fileChanged.Name || rule == fileMissing.Name
		})
		if recorded == "" || p.obs.Content == "" || explained {
			return
		}
		where := ""
		if f.Paths = lockfilesFirst(p.suspects()); len(f.Paths) > 0 {
			where = " in " + phrase.Names(f.Paths)
		}
		p.report(f, "the working tree differs from the snapshot%s (recorded %s, now %s); review it, then refresh the snapshot",
			where, recorded, edit.Digest(p.obs.Content))
	},
}

// listsFiles reports whether a dirty file that the note never names contradicts it.
func (p *pass) listsFiles() bool { return p.src.Listed || p.doc.Managed && p.src.Head.Text != "" }

// unaccounted returns the dirty files that the note does not name.
func (p *pass) unaccounted() []string {
	exact := p.src.Content.Text != "" // then the table is the whole list
	named := map[string]bool{}
	for i, file := range p.src.Files {
		if fact := &p.obs.Files[i]; !exact || file.InTable || file.Hash.Text != "" {
			named[file.Path.Text], named[fact.RenamedTo] = true, true
			for _, path := range fact.Paths {
				named[path] = true
			}
		}
	}
	if !exact {
		p.addMentions(named)
	}
	h := &p.obs.History
	var paths []string
	for _, file := range p.obs.Dirty {
		// After a soft reset a file is dirty, yet as the recorded commit has it.
		_, changed := slices.BinarySearch(h.Changed, file.Path)
		if (changed || h.Commit == "") && !named[file.Path] && (exact || !isMentioned(file.Path, named)) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// addMentions adds each word of the note, except those of stale marks: a mark
// that names a file must not excuse it.
func (p *pass) addMentions(named map[string]bool) {
	text := []byte(p.doc.Text)
	for _, e := range p.doc.Evidence {
		clear(text[e.Stale.Span.Start:e.Stale.Span.End])
	}
	for word := range strings.FieldsFuncSeq(string(text), func(c rune) bool { return c <= ' ' || strings.ContainsRune("`*\"'()[],;:|，、：\u00a0", c) }) {
		if strings.ContainsAny(word, "./") {
			named[strings.TrimPrefix(strings.TrimRight(word, "."), "./")] = true
		}
	}
}

// isMentioned reports whether a file is named by its folder or by the end of its path.
func isMentioned(file string, named map[string]bool) bool {
	for rest, ok := file, true; ok; _, rest, ok = strings.Cut(rest, "/") {
		if named[rest] {
			return true
		}
	}
	return path.Dir(file) != "." && named[path.Dir(file)+"/"]
}

// suspects names the files behind a difference in Content that the table does not show.
func (p *pass) suspects() []string {
	for i, e := range p.doc.Evidence {
		if changed := p.obs.Evidence[i].Changed; e.Content.Text == p.src.Content.Text && len(changed) > 0 {
			return changed
		}
	}
	var paths []string
	for _, file := range p.obs.Dirty {
		if file.ModeChanged {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

var cannotVerify = &Rule{
	Name:     "cannot-verify",
	Severity: Warning,
	Summary:  "Something could not be compared.",
	Doc: "The message says what and why: no repository, a damaged one, an unreadable file, uncommitted changes in a submodule, " +
		"a note past a limit, or an entry that disagrees with the record of its run. The verdict is at best unknown. " +
		"Info for a dirty file that has no hash; a refresh covers it.",
	Fails:    `echo garbage > .git/index`,
	Clean:    `git add --all`,
	onBranch: true,
	check: func(p *pass) {
		if refused := p.doc.Refused; refused != nil {
			if !p.isNewerFormat() {
				p.report(Finding{Span: refused.Span}, "the note was not checked: %s", refused.Message)
			}
			return
		}
		p.verifyRepository()
		p.verifyFiles()
		for i, e := range p.doc.Evidence {
			fact := &p.obs.Evidence[i]
			switch {
			case p.evidence[i].Freshness == Stale:
			case fact.Disagrees != "":
				p.report(Finding{Span: e.Span}, "the entry for %s disagrees with the record of its run, which %s; rerun it", checkName(&e), fact.Disagrees)
				p.doubt("the entry for %s disagrees with the record of its run", checkName(&e))
			case fact.Unreadable != "" && p.obs.Content != "" && !fact.NoCommit:
				p.report(Finding{Span: e.Span}, "%s cannot be compared with the checkout: %s", checkName(&e), fact.Unreadable)
			}
		}
	},
}

func (p *pass) verifyRepository() {
	anchored := slices.ContainsFunc(p.doc.Evidence, func(e parser.Entry) bool { return e.Commit.Text != "" || strings.HasPrefix(e.Content.Text, "tree:") })
	if p.src.Head.Text == "" && p.src.Content.Text == "" && p.src.Branch.Text == "" && !anchored {
		return
	}
	cannot := func(paths []string, why string) {
		p.report(Finding{Span: p.atSource(), Paths: paths}, "the note cannot be compared with the checkout: %s", why)
		p.doubt("%s", why)
	}
	if p.obs.Unreadable != "" {
		cannot(nil, p.obs.Unreadable)
	}
	if why := p.obs.History.Unreadable; why != "" && !p.equal {
		cannot(nil, why)
	}
	if gaps := p.obs.Gaps; len(gaps) > 0 {
		var paths []string
		for _, gap := range gaps {
			paths = append(paths, gap.Path)
		}
		cannot(paths, "the content of "+phrase.Names(paths)+" cannot be told: "+gaps[0].Reason)
	}
	if nested := p.obs.DirtyNested; len(nested) > 0 {
		cannot(nested, "there are uncommitted changes inside "+phrase.Names(nested)+", a repository of its own; commit them there, or ignore the folder")
	}
}

func (p *pass) verifyFiles() {
	covered := map[string]bool{}
	for i, file := range p.src.Files {
		fact := &p.obs.Files[i]
		unhashed := file.Hash.Text == "" && len(fact.Paths) > 0 && file.State != "deleted"
		switch {
		case p.settled(fact):
			continue
		case fact.Unreadable != "":
			if !slices.ContainsFunc(p.obs.Gaps, func(g Gap) bool { return g.Path == file.Path.Text }) {
				p.report(Finding{Span: file.Path.Span, Paths: fact.Paths}, "%s cannot be compared: %s", file.Path.Text, fact.Unreadable)
			}
			p.doubt("%s cannot be read", file.Path.Text)
		case unhashed && !p.equal && (fact.Dirty && (file.InTable || p.src.Content.Text == "") || file.Dirty && !fact.Covered):
			p.inform(Finding{Span: file.Path.Span, Paths: fact.Paths, Refresh: true},
				"%s is uncommitted and has no hash, so it may have changed since the note was written; review it, then refresh the snapshot", file.Path.Text)
			p.doubt("%s is uncommitted and has no hash", file.Path.Text)
		}
		covered[file.Path.Text] = true
		for _, path := range fact.Paths {
			covered[path] = true
		}
	}

	if p.src.Content.Text != "" || p.src.Head.Text == "" || p.same {
		return
	}
	if p.listsFiles() {
		for _, path := range p.unaccounted() {
			covered[path] = true // worktree-changed has reported it
		}
	}
	var paths []string
	for _, file := range p.obs.Dirty {
		if !covered[file.Path] {
			paths = append(paths, file.Path)
		}
	}
	if len(paths) > 0 {
		p.inform(Finding{Span: p.atSource(), Paths: paths, Refresh: true},
			"the note has no hash for the uncommitted changes to %s, which may be newer than it; review them, then refresh the snapshot", phrase.Names(paths))
		p.doubt("it has no hash for the uncommitted changes to %s", phrase.Names(paths))
	}
}
