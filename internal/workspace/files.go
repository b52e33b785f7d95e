package workspace

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/git"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// file observes one recorded path.
func (o *observer) file(f *parser.File) diagnostics.FileFact {
	var fact diagnostics.FileFact
	hashed := f.Hash.Text != ""
	names, err := o.lookUp(o.note, f.Path.Text, f.InTable)
	switch {
	case errors.Is(err, disk.ErrOutside):
		fact.Outside, fact.Skipped = hashed, !hashed
		return fact
	case err != nil:
		fact.Unreadable = err.Error()
		return fact
	case len(names) == 0:
		return o.missing(f)
	case len(names) == 1 && o.note.leftOutFor(names[0]):
		fact.Skipped = true
		return fact
	}

	fact.Paths = names
	if o.scan != nil {
		fact.Covered = o.scan.Entry(names[0]) != git.Entry{}
		state := o.stateFor(o.note)
		for _, name := range names {
			_, dirty := state.find(name)
			fact.Dirty = fact.Dirty || dirty
		}
	}
	info, err := o.lstat(names[0])
	switch isDir := err == nil && info.IsDir(); {
	case isDir && f.InTable && f.State == "deleted":
		fact.Paths = nil // a folder has taken the file's place
	case isDir && !hashed && !fact.Covered:
		for _, d := range o.obs.Dirty {
			if under(d.Path, names[0]) {
				fact.Paths, fact.Dirty = append(slices.Clip(fact.Paths), d.Path), true
			}
		}
	case f.InTable && f.State == "deleted" && !fact.Covered && o.scan != nil:
		fact.Paths = nil // it is ignored now, so Content is still without it
	case !hashed || isDir:
	case len(names) > 1:
		fact.Unreadable = fmt.Sprintf("it could be any of %d files; write its path from the top of the checkout", len(names))
	case isAbsent(err):
		fact.Unreadable = "a sparse checkout leaves it out"
	default:
		o.compare(&fact, f.Hash.Text)
	}
	return fact
}

func (o *observer) compare(fact *diagnostics.FileFact, written string) {
	name := fact.Paths[0]
	hash, err := o.hashOf(name)
	if err != nil {
		fact.Unreadable = err.Error()
		return
	}
	fact.Hash, fact.Matches = hash, o.matches(name, written)
	if secret.IsCredentialFile(name) {
		fact.Hash = "withheld" // a short secret can be guessed from its hash
	}
}

// maxRenames bounds the files that are hashed in search of a missing one.
const maxRenames = 200

// missing observes a recorded path that names no file.
func (o *observer) missing(f *parser.File) diagnostics.FileFact {
	name := path.Clean(f.Path.Text)
	if o.note.leftOutFor(name) {
		return diagnostics.FileFact{Skipped: true}
	}
	if f.Hash.Text == "" || o.scan == nil {
		return diagnostics.FileFact{}
	}
	candidates := o.obs.History.Changed
	if o.obs.History.Commit == "" {
		for _, d := range o.obs.Dirty {
			candidates = append(candidates, d.Path)
		}
	}
	for _, other := range candidates[:min(len(candidates), maxRenames)] {
		if hash, err := o.hashOf(other); err == nil && edit.Abbreviates(f.Hash.Text[strings.IndexAny(f.Hash.Text, ":=")+1:], hash[len("sha256:"):]) &&
			!slices.ContainsFunc(o.note.Doc.Source.Files, func(f parser.File) bool { return f.Path.Text == other }) {
			return diagnostics.FileFact{RenamedTo: other}
		}
	}
	return diagnostics.FileFact{}
}

// Resolve returns the file that a path in a note stands for.
func (v *View) Resolve(n *Note, written string) (path string, ok bool) {
	names, err := v.lookUp(n, written, false)
	if err != nil || len(names) != 1 {
		return "", false
	}
	path = v.Path(names[0])
	_, ok = nameIn(v.Root, resolved(path))
	return path, ok
}

// lookUp returns the files that a written path stands for. Unless it is
// literal, it may be a glob, relative to the note, or the end of a longer path.
func (v *View) lookUp(n *Note, written string, literal bool) ([]string, error) {
	if worktree := n.Doc.Source.Worktree.Text; worktree != "" && strings.HasPrefix(written, worktree+"/") {
		written = written[len(worktree)+1:]
	}
	dir := path.Dir(n.Name)
	if literal || n.outside {
		dir = "."
	}
	return rememberOrFail(v, key{fmt.Sprint("look up ", literal), written, dir}, func() ([]string, error) {
		name := written
		if !literal {
			name = strings.ReplaceAll(name, `\`, "/")
		}
		if strings.HasPrefix(name, "~/") && !literal {
			return nil, disk.ErrOutside
		}
		if path.IsAbs(name) || filepath.IsAbs(name) {
			var inside bool
			if name, inside = nameIn(v.Root, filepath.FromSlash(name)); !inside {
				return nil, disk.ErrOutside
			}
		}
		var outside error
		for _, try := range slices.Compact([]string{path.Clean(name), path.Join(dir, name)}) {
			switch _, err := v.lstat(try); {
			case err == nil, isAbsent(err) && v.scan != nil && v.scan.Entry(try) != git.Entry{}:
				return []string{try}, nil
			case errors.Is(err, disk.ErrOutside):
				outside = err
			case !isAbsent(err):
				return nil, err
			default:
				outside = nil
			}
		}
		if outside != nil {
			return nil, outside
		}
		return v.search(path.Clean(name), literal), nil
	})
}

// search finds a name that is not there as written.
func (v *View) search(name string, literal bool) []string {
	var found []string
	if !literal && strings.ContainsAny(name, "*?{") && doublestar.ValidatePattern(name) && strings.Count(name, "*")+strings.Count(name, "{") <= 6 {
		// Matching is slow, so first rule out what lacks the glob's plain ends.
		start, end := name[:strings.IndexAny(name, "*?{[")], name[strings.LastIndexAny(name, "*?}]/")+1:]
		for _, other := range remember(v, key{kind: "names"}, func() []string { return slices.Collect(v.Names("")) }) {
			if strings.HasSuffix(other, end) && strings.Contains(other, strings.TrimSuffix(start, "/")) && doublestar.MatchUnvalidated("**/"+name, other) {
				found = append(found, other)
			}
		}
		return found
	}
	// The parser composes accents, while a file system may not.
	byBase := remember(v, key{kind: "base names"}, func() map[string][]string {
		index := map[string][]string{}
		for other := range v.Names("") {
			base := norm.NFC.String(path.Base(other))
			index[base] = append(index[base], other)
		}
		return index
	})
	for _, other := range byBase[path.Base(name)] {
		if composed := norm.NFC.String(other); composed == name || !literal && strings.HasSuffix(composed, "/"+name) {
			found = append(found, other)
		}
	}
	return found
}

// maxShownBytes bounds the files that Recorded returns.
const maxShownBytes = 8 << 20

// Recorded returns a file as the recorded HEAD has it, or "" if it has none.
// That is exactly what the snapshot saw, unless the file was uncommitted.
func (v *View) Recorded(n *Note, name string) (text string, exact bool, err error) {
	src := &n.Doc.Source
	if v.err != nil {
		return "", false, v.err
	}
	if src.Head.Text == "" {
		return "", false, fmt.Errorf("%s records no commit", n.Name)
	}
	commit, err := v.resolve(src.Head.Text)
	if err != nil {
		return "", false, fmt.Errorf("the recorded %w", err)
	}
	exact = !src.Truncated && !slices.ContainsFunc(src.Files, func(f parser.File) bool { return f.Dirty && f.Path.Text == name })
	entry, err := v.repo.EntryAt(commit, name)
	if err != nil || entry.Mode == 0 || entry.Mode == git.Gitlink {
		return "", exact, err
	}
	data, err := v.repo.Blob(entry.ID, maxShownBytes)
	return string(data), exact, err
}
