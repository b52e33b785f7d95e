package workspace

import (
	"cmp"
	"path"
	"slices"
	"sync"
	"time"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/git"
)

// Observe gathers what the rules need to know about a note.
func (v *View) Observe(n *Note) *diagnostics.Observation {
	o := &observer{View: v, note: n, blamed: map[string][]string{}, obs: &diagnostics.Observation{Now: time.Now(), Root: v.Root, Note: n.Name}}
	obs := o.obs
	o.sinceSnapshot = sync.OnceValue(func() []string { return SinceSnapshot(n.Doc, obs) })
	if obs.Instructions = !n.IsNote && isInstructions(n.Name); obs.Instructions || n.Doc.Refused != nil {
		obs.Files = make([]diagnostics.FileFact, len(n.Doc.Source.Files))
		obs.Evidence = make([]diagnostics.EvidenceFact, len(n.Doc.Evidence))
		return obs
	}
	o.peers()
	if v.err != nil {
		obs.Unreadable = v.err.Error()
	} else {
		o.checkout()
		o.branch()
		o.history()
		o.base()
	}
	for i := range n.Doc.Source.Files {
		obs.Files = append(obs.Files, o.file(&n.Doc.Source.Files[i]))
	}
	for i := range n.Doc.Evidence {
		obs.Evidence = append(obs.Evidence, o.evidence(&n.Doc.Evidence[i]))
	}
	return obs
}

// An observer fills in the observation of one note.
type observer struct {
	*View
	note *Note
	obs  *diagnostics.Observation

	blamed        map[string][]string // the files that have changed, by an entry's Content
	sinceSnapshot func() []string     // valid once the files have been observed
}

// peers notes what other notes mean for this one.
func (o *observer) peers() {
	n, cat := o.note, o.catalog()
	o.obs.Archived = inFolder(n.Name, archiveDirs) && !n.outside
	o.obs.SupersededBy = cat.supersededBy[n.Name]
	if n.Doc.Managed && !n.outside {
		o.obs.Duplicates = slices.DeleteFunc(slices.Clone(cat.claims[n.Doc.Front.Task.Text]), func(name string) bool { return name == n.Name })
	}
}

func (o *observer) checkout() {
	obs, state := o.obs, o.stateFor(o.note)
	obs.Branch, obs.Head = o.scan.Head.Branch, o.scan.Head.Commit
	obs.Operation = remember(o.View, key{kind: "operation"}, o.repo.Operation)
	obs.Content, obs.Gaps, obs.Dirty, obs.DirtyNested = state.content, state.gaps, state.summary, state.nested

	if recorded := o.note.Doc.Source.Worktree.Text; recorded != "" {
		obs.Worktree = remember(o.View, key{kind: "worktree", a: recorded}, func() diagnostics.WorktreeFact {
			switch root, ok := checkoutAt(recorded); {
			case !ok:
				return diagnostics.AbsentWorktree
			case root != o.Root:
				return diagnostics.OtherWorktree
			}
			return diagnostics.ThisWorktree
		})
	}
}

// A state is the scan as one note sees it, without the files that are left out.
type state struct {
	content string // "" if there are gaps
	without map[string]git.Entry
	gaps    []diagnostics.Gap
	nested  []string
	dirty   []git.Dirty
	summary []diagnostics.DirtyFile // of dirty
}

// ownKey is "" for the many notes that are left out anyway, which therefore
// share their answers.
func (n *Note) ownKey() string {
	if n.outside || n.Name == "" || leftOut(n.Name) {
		return ""
	}
	return n.Name
}

func (v *View) stateFor(n *Note) *state {
	return remember(v, key{kind: "state", a: n.ownKey()}, func() *state {
		s := &state{without: map[string]git.Entry{}}
		if n.ownKey() != "" {
			for name := range v.Names(path.Dir(n.Name)) {
				if n.leftOutFor(name) {
					s.without[name] = git.Entry{}
				}
			}
		}
		for _, gap := range v.scan.Unreadable {
			if !n.leftOutFor(gap.Path) {
				s.gaps = append(s.gaps, diagnostics.Gap(gap))
			}
		}
		for _, name := range v.scan.DirtyNested {
			if !leftOut(name) {
				s.nested = append(s.nested, name)
			}
		}
		for _, d := range v.scan.Dirty {
			if !n.leftOutFor(d.Path) {
				changed := d.From.Mode != 0 && d.To.Mode != 0 && d.From.Mode != d.To.Mode
				s.dirty, s.summary = append(s.dirty, d), append(s.summary, diagnostics.DirtyFile{Path: d.Path, ModeChanged: changed})
			}
		}
		if len(s.gaps) == 0 {
			s.content = "tree:" + v.scan.Content(s.without)
		}
		return s
	})
}

// find returns a file's difference from HEAD, if it has one.
func (s *state) find(name string) (git.Dirty, bool) {
	i, ok := slices.BinarySearchFunc(s.dirty, name, func(d git.Dirty, name string) int { return cmp.Compare(d.Path, name) })
	if !ok {
		return git.Dirty{}, false
	}
	return s.dirty[i], true
}
