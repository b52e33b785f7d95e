package diagnostics

import (
	"slices"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/phrase"
	"handoff-ls/parser"
)

// freshness decides whether an entry still covers the files on disk. It is
// the only place that says Current of one.
func (p *pass) freshness(i int) Status {
	e, fact := &p.doc.Evidence[i], &p.obs.Evidence[i]
	switch {
	case e.Marked():
		return Status{Stale, "it is marked stale (" + clip(e.Stale.Text) + ")"}
	case p.outrun(i):
		return Status{Stale, changes(p.changedSince(i), nil) + " changed"}
	case p.criteriaChanged(e):
		return Status{Stale, "the objective or acceptance text changed"}
	case e.Malformed:
		return Status{Unknown, "its Content or Criteria is malformed"}
	case e.Content.Text == "" && e.Commit.Text == "":
		return Status{Unknown, "it names no revision"}
	case fact.Unreadable != "":
		return Status{Unknown, fact.Unreadable}
	case fact.Disagrees != "":
		return Status{Unknown, "it disagrees with the record of its run"}
	case len(fact.Hidden) > 0:
		return Status{Unknown, "there are uncommitted changes inside " + phrase.Names(fact.Hidden)}
	case e.Content.Text == "" && p.listsWork():
		return Status{Unknown, "it names only a commit, and there was uncommitted work on top of it"}
	}
	return Status{Freshness: Current}
}

// outrun reports whether the files have changed since an entry was run.
func (p *pass) outrun(i int) bool {
	e, fact := &p.doc.Evidence[i], &p.obs.Evidence[i]
	if e.Content.Text != "" {
		return fact.Unreadable == "" && !edit.Abbreviates(e.Content.Text, fact.Content)
	}
	return len(p.changedSince(i)) > 0
}

// changedSince names the files that make an entry stale, where they are
// known. One that names only a commit may have been run with the uncommitted
// work that the note lists, so those files do not count.
func (p *pass) changedSince(i int) []string {
	e, changed := &p.doc.Evidence[i], p.obs.Evidence[i].Changed
	if len(changed) == 0 {
		return nil
	}
	// Entries that ran on the same files share one list, which may be long.
	key := changeKey{&changed[0], len(changed), e.Content.Text == ""}
	if _, ok := p.changed[key]; !ok {
		p.changed[key] = slices.DeleteFunc(lockfilesFirst(changed), func(path string) bool { return key.byCommit && p.listedWork()[path] })
	}
	return p.changed[key]
}

type changeKey struct {
	first    *string
	length   int
	byCommit bool
}

// listedWork returns the files that the note says were uncommitted.
func (p *pass) listedWork() map[string]bool {
	if p.work != nil {
		return p.work
	}
	p.work = map[string]bool{}
	for i, file := range p.src.Files {
		if fact := &p.obs.Files[i]; file.Dirty && !fact.Skipped {
			p.work[file.Path.Text] = true
			for _, path := range fact.Paths {
				p.work[path] = true
			}
		}
	}
	if p.src.Truncated {
		for _, file := range p.obs.Dirty {
			p.work[file.Path] = true
		}
	}
	return p.work
}

// listsWork reports whether the note was written over uncommitted work.
func (p *pass) listsWork() bool {
	return len(p.listedWork()) > 0 || p.src.Truncated || p.obs.History.Carrier != ""
}

func (p *pass) criteriaChanged(e *parser.Entry) bool {
	return e.Criteria.Text != "" && !p.doc.Record && !edit.Abbreviates(e.Criteria.Text, p.doc.Criteria)
}

// changes names the files that have changed, where they are known.
func changes(paths []string, quote func(string) string) string {
	if len(paths) == 0 {
		return "the files that it ran on"
	}
	return phrase.QuotedNames(paths, quote)
}
