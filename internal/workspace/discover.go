package workspace

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/internal/lazyregexp"
	"handoff-ls/parser"
)

// Notes returns the active notes of the checkout, or all of them, by name.
func (v *View) Notes(all bool) []*Note {
	var notes []*Note
	shown := map[string]bool{} // the series whose newest note has been found
	for _, c := range slices.Backward(v.catalog().files) {
		if c.kind == instructions || !all && (!v.isActive(c) || shown[c.series]) {
			continue
		}
		if n := c.note(); n.IsNote {
			notes = append(notes, n)
			shown[c.series] = c.series != ""
		}
	}
	slices.SortFunc(notes, func(a, b *Note) int { return strings.Compare(a.Name, b.Name) })
	return notes
}

// Instructions returns the checkout's AGENTS.md and CLAUDE.md files.
func (v *View) Instructions() []*Note {
	var files []*Note
	for _, c := range v.catalog().files {
		if c.kind == instructions && c.note().Doc.Refused == nil {
			files = append(files, c.note())
		}
	}
	return files
}

// A catalog lists the files whose names suggest a note.
type catalog struct {
	files        []*listing          // oldest first within a series
	supersededBy map[string]string   // by name
	claims       map[string][]string // the active notes of each task
}

type listing struct {
	name string
	kind kind

	// opening is the start of the file, parsed. It tells how notes relate
	// without making one wait for all of another.
	opening *parser.Document
	note    func() *Note

	// Of dated or numbered plain notes in one folder, only the last is active.
	series, order string
}

const openingBytes = 4 << 10

func (v *View) catalog() *catalog {
	return remember(v, key{kind: "catalog"}, func() *catalog {
		cat := &catalog{supersededBy: map[string]string{}, claims: map[string][]string{}}
		for _, name := range v.candidates() {
			if c := v.list(name); c != nil {
				cat.files = append(cat.files, c)
			}
		}
		slices.SortStableFunc(cat.files, func(a, b *listing) int { return strings.Compare(a.order, b.order) })
		for _, c := range cat.files {
			if old := c.opening.Front.Supersedes.Text; old != "" {
				// A predecessor that had the same name is not this note.
				if old = path.Clean(old); old != c.name && path.Join(path.Dir(c.name), old) != c.name {
					cat.supersededBy[old], cat.supersededBy[path.Join(path.Dir(c.name), old)] = c.name, c.name
				}
			}
		}
		for _, c := range cat.files {
			if task := c.opening.Front.Task.Text; task != "" && c.opening.Managed && cat.isActive(c) && v.recognizes(c.name, c.opening, false) {
				cat.claims[task] = append(cat.claims[task], c.name)
			}
		}
		return cat
	})
}

// list returns nil for a name that is a link to another file of the checkout,
// such as LATEST.md, or that is gone.
func (v *View) list(name string) *listing {
	v.touch(name)
	n := v.noteAt(v.Path(name))
	f, err := readNoteFile(v.Root, name)
	if target, ok := v.Name(resolved(n.Path)); isAbsent(err) || err == nil && ok && target != name && v.kindOf(target) > instructions {
		return nil
	}
	c := &listing{name: name, kind: v.kindOf(name)}
	c.note = sync.OnceValue(func() *Note {
		v.fill(n, f, err)
		n.IsNote = v.recognizes(name, n.Doc, false)
		return n
	})
	switch {
	case c.kind == instructions:
		c.opening = &parser.Document{}
	// The usual note will be parsed whole anyway.
	case err != nil || len(f.text) <= openingBytes || name == usualNote && len(f.text) <= 4*openingBytes:
		c.opening = c.note().Doc
	default:
		c.opening = v.parse(name, f.text[:strings.LastIndexAny(f.text[:openingBytes], "\r\n")+1])
	}
	if !c.opening.Managed {
		c.series, c.order = seriesOf(name)
	}
	return c
}

func (v *View) isActive(c *listing) bool { return v.catalog().isActive(c) }

func (cat *catalog) isActive(c *listing) bool {
	return !diagnostics.Closed(c.opening) && cat.supersededBy[c.name] == "" &&
		!inFolder(c.name, archiveDirs) && (c.opening.Managed || !inFolder(c.name, historyDirs))
}

var (
	datePattern   = lazyregexp.New(`20\d\d[-_.]?[01]\d[-_.]?[0-3]\d`)
	numberPattern = lazyregexp.New(`\d+`)
)

// dateIn returns the text from the first date in s onwards, or "".
func dateIn(s string) string {
	if !strings.Contains(s, "20") {
		return ""
	}
	if at := datePattern().FindStringIndex(s); at != nil {
		return s[at[0]:]
	}
	return ""
}

// seriesOf returns what a dated or numbered note has in common with the
// others of its series, and a string that sorts them by age.
func seriesOf(name string) (series, order string) {
	if !strings.ContainsAny(name, "0123456789") {
		return "", ""
	}
	padded := func(s string) string {
		return numberPattern().ReplaceAllStringFunc(s, func(n string) string { return strings.Repeat("0", max(0, 12-len(n))) + n })
	}
	dir, base := path.Split(strings.TrimSuffix(name, path.Ext(name)))
	dated := dateIn(base)
	if inDir := dateIn(path.Base(dir)); dated == "" && inDir != "" {
		dir, dated = path.Dir(path.Dir(dir))+"/", inDir+"/"+base
	}
	if dated != "" {
		date := datePattern().FindString(dated)
		return dir + "dated", strings.Join(numberPattern().FindAllString(date, -1), "") + padded(dated[len(date):])
	}
	// "session-12" counts sittings, while "task-12" and "issue-12" are tasks of their own.
	stem := strings.ToLower(strings.Trim(numberPattern().ReplaceAllString(base, ""), "-_ v"))
	if slices.Contains([]string{"handoff", "handover", "session", "session-handoff", "session_handoff", "handoff-session"}, stem) && stem != strings.ToLower(base) {
		return dir + stem, padded(base)
	}
	return "", ""
}

// candidates returns the names that suggest a note, ignored ones included.
func (v *View) candidates() []string {
	found := map[string]bool{}
	add := func(name string) {
		if k := v.kindOf(name); k == configured || k != ordinary && !inFolder(name, foreignDirs) && (k != tooling || under(name, notesDir)) {
			found[name] = true
		}
	}
	if v.scan == nil {
		// This may be a home folder, which is walked again at every change.
		v.explore(".", 2000, add)
		return slices.Sorted(maps.Keys(found))
	}
	for name := range v.suspects() {
		add(name)
	}
	// Git lists no pipe or device, and one in the place of the usual note must not pass for no note.
	if info, err := os.Lstat(v.Path(usualNote)); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeDevice|os.ModeSocket) != 0 {
		add(usualNote)
	}
	budget := 100 // ignored folders, of which a build may leave thousands
	for _, name := range v.scan.Ignored {
		dir, isDir := strings.CutSuffix(name, "/")
		switch lower := strings.ToLower(path.Base(dir)); {
		case !isDir:
			add(name)
		case hasNoteWord(lower) || v.configuredBelow(dir):
			v.explore(dir, 20_000, add)
		case budget > 0 && !slices.Contains(foreignDirs, lower) && !slices.Contains(outputDirs, lower):
			budget--
			v.explore(dir, 500, add)
		}
	}
	return slices.Sorted(maps.Keys(found))
}

const usualNote = "HANDOFF.md"

// outputDirs hold what a build makes, if they are ignored.
var outputDirs = []string{"build", "dist", "out", "target", "bin", "obj", "coverage", "__pycache__", ".cache", ".next", ".gradle"}

// configuredBelow reports whether the configuration names notes in a folder.
func (v *View) configuredBelow(dir string) bool {
	return slices.ContainsFunc(v.Config.Notes, func(glob string) bool { return under(glob, dir) })
}

// explore visits the files below a folder that git does not list, shallow
// ones first, until it has seen about budget entries. It enters no link and
// no other repository.
func (v *View) explore(top string, budget int, visit func(name string)) {
	for queue := []string{top}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		promising := hasNoteWord(strings.ToLower(dir)) || v.configuredBelow(dir)
		if budget <= 0 && !promising || dir == disk.LocalDir {
			continue
		}
		limit := budget
		if promising {
			limit = 10_000
		}
		entries := readDir(v.Path(dir), limit)
		budget -= len(entries)
		if dir != "." && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == ".git" }) {
			continue
		}
		if promising || dir == top && strings.HasPrefix(path.Base(dir), ".") {
			v.touch(path.Join(dir, "new.md")) // a note may appear here
		}
		for _, e := range entries {
			switch name := path.Join(dir, e.Name()); {
			case !e.IsDir():
				visit(name)
			case !slices.Contains(foreignDirs, strings.ToLower(e.Name())) && strings.Count(name, "/")-strings.Count(top, "/") < 6:
				queue = append(queue, name)
			}
		}
	}
}

// readDir returns up to limit entries of a folder, or none if it cannot be read.
func readDir(dir string, limit int) []os.DirEntry {
	f, err := os.Open(dir + string(os.PathSeparator))
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	entries, err := f.ReadDir(limit)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return cmp.Compare(a.Name(), b.Name()) })
	return entries
}
