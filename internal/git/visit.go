package git

import (
	"cmp"
	"slices"
	"strings"
	"unsafe"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/index"
)

// A visitor is one worker of a walk. Its slices are reused from job to job.
type visitor struct {
	*walk
	job       *job
	disk      disk.Folder
	children  []child
	untracked []child
	byName    map[string]*child // the children, by key
	subjobs   []*job
	buf       []byte
}

// A child is a name directly in the folder being visited.
type child struct {
	path    string
	kind    disk.Kind     // from the listing, if that has it
	entry   *index.Entry  // if the index has a file here
	tracked index.Entries // if the index has a folder here
}

// visit fills in a job's folder, and leaves the jobs for its subfolders in v.subjobs.
func (v *visitor) visit(j *job) {
	v.job, v.subjobs, v.untracked = j, v.subjobs[:0], v.untracked[:0]
	if v.ctx.Err() != nil {
		return
	}
	f := j.folder
	v.splitTracked()
	if !j.absent && !j.unseen {
		err := v.disk.Open(v.repo.abs(strings.TrimSuffix(f.dir, "/")))
		if err == nil {
			defer v.disk.Close()
			err = v.disk.List(v.listed)
		}
		switch {
		case err == nil:
			f.entered = true
		case disk.Absent(err) && f.dir != "":
			j.absent = true
		default:
			j.unseen = true
			v.gap(cmp.Or(f.dir, "./"), err)
		}
	}
	f.items = make([]item, 0, len(v.children))
	for i := range v.children {
		v.trackedChild(&v.children[i])
	}
	tracked := len(f.items)
	for i := 0; f.entered && i < len(v.untracked); i++ {
		v.untrackedChild(v.untracked[i].path, v.untracked[i].kind)
	}
	if len(f.items) > tracked {
		slices.SortFunc(f.items, compareItems)
	}
	// Their common start would only slow the comparisons.
	slices.SortFunc(f.ignored, func(a, b string) int { return strings.Compare(a[len(f.dir):], b[len(f.dir):]) })
}

// splitTracked groups the folder's index entries by their first name.
func (v *visitor) splitTracked() {
	v.children = v.children[:0]
	start := len(v.job.folder.dir)
	for rest := v.job.tracked; len(rest) > 0; {
		path := rest[0].Path
		if slash := strings.IndexByte(path[start:], '/'); slash >= 0 {
			below := rest.Leading(path[:start+slash+1])
			v.children, rest = append(v.children, child{path: path[:start+slash], tracked: below}), rest[len(below):]
		} else {
			v.children, rest = append(v.children, child{path: path, entry: &rest[0]}), rest[1:]
		}
	}
	const reusable = 1024 // clearing a larger map would slow every later folder
	if v.byName == nil || len(v.byName) > reusable {
		v.byName = map[string]*child{}
	}
	clear(v.byName)
	for i := range v.children {
		v.byName[v.key(v.children[i].path[start:])] = &v.children[i]
	}
}

// listed takes note of one name on disk.
func (v *visitor) listed(name string, kind disk.Kind) {
	key := v.key(name)
	if c := v.byName[key]; c != nil {
		c.kind = kind
	} else if key != ".git" {
		if v.precompose {
			name = precomposed(name)
		}
		if kind == disk.File && v.unlisted(name) && v.ignores(name) {
			return
		}
		path := v.job.folder.dir + name
		if v.job.folder.dir == "" {
			path = strings.Clone(name) // the listing will overwrite name
		}
		v.untracked = append(v.untracked, child{path: path, kind: kind})
	}
}

// unlisted reports whether nobody cares to know that a file of this name is ignored.
func (v *visitor) unlisted(name string) bool {
	return v.repo.opts.ListIgnored != nil && !v.repo.opts.ListIgnored(name)
}

// ignores reports whether a file is surely ignored. It allocates nothing, as a
// build may leave many such files beside each source.
func (v *visitor) ignores(name string) bool {
	v.buf = append(append(v.buf[:0], v.job.folder.dir...), name...)
	ignored, err := v.job.rules.ignores(unsafe.String(unsafe.SliceData(v.buf), len(v.buf)), false)
	return ignored && err == nil
}

func (v *visitor) trackedChild(c *child) {
	name := c.path[len(v.job.folder.dir):]
	stat, absent, unseen := disk.Stat{Kind: c.kind}, v.job.absent, v.job.unseen
	if !absent && !unseen && (c.entry != nil || c.kind != disk.Dir) {
		var err error
		if stat, err = v.disk.Lstat(name); err != nil {
			if absent = disk.Absent(err); !absent {
				unseen = true
				v.gap(c.path, err)
			}
		}
	}
	isDir := stat.Kind == disk.Dir
	switch {
	case c.entry == nil && (isDir || absent || unseen):
		if j := v.enter(c.path, c.tracked); j != nil {
			j.absent, j.unseen = absent, unseen
		}
	case unseen, absent && c.entry.SkipWorktree():
		v.standIn(c.entry)
	case absent:
	case c.entry != nil && !isDir:
		v.file(c.path, stat, c.entry)
	case slices.ContainsFunc(v.children, func(other child) bool { return other.path == c.path && other.entry != c.entry }):
		// A conflict has put both a file and a folder in the index, and this is the wrong one.
	case isDir && canonical(c.entry.Mode()) == Gitlink:
		v.submodule(c.entry)
	default:
		v.untracked = append(v.untracked, child{path: strings.Clone(c.path), kind: stat.Kind})
	}
}

func (v *visitor) untrackedChild(path string, kind disk.Kind) {
	f := v.job.folder
	var stat disk.Stat
	lstat := func() bool {
		var err error
		if stat, err = v.disk.Lstat(path[len(f.dir):]); err != nil && !disk.Absent(err) {
			v.gap(path, err)
		}
		kind = stat.Kind
		return err == nil
	}
	// Git has no way to store a pipe or a socket, and does not mention them.
	if kind == disk.Unknown && !lstat() || kind == disk.Special {
		return
	}
	switch ignored, err := v.job.rules.ignores(path, kind == disk.Dir); {
	case err != nil:
		v.gap(path, err)
	case ignored && kind == disk.Dir:
		f.ignored = append(f.ignored, path+"/")
	case ignored && v.unlisted(path[len(f.dir):]):
	case ignored:
		f.ignored = append(f.ignored, path)
	case kind != disk.Dir:
		if lstat() {
			v.file(path, stat, nil)
		}
	case !v.nestedRepository(path):
		v.enter(path, nil)
	}
}

// enter adds a subfolder. It returns the job that will read it, or nil if the
// previous scan's still holds.
func (v *visitor) enter(path string, tracked index.Entries) *job {
	parent, dir := v.job, path+"/"
	it := item{path: dir[:len(path)], mode: treeMode}
	var prev *folder
	if parent.prev != nil {
		switch prev = findItem(parent.prev.items, path, true).folder; v.changed[v.key(path)] {
		case nothing:
			it.folder = prev
		case everything:
			prev = nil
		}
	}
	var j *job
	if it.folder == nil {
		it.folder = &folder{dir: dir}
		j = &job{folder: it.folder, parent: parent, prev: prev, tracked: tracked}
		j.rules = folderRules{walk: v.walk, parent: &parent.rules, dir: dir}
		v.subjobs = append(v.subjobs, j)
	}
	parent.folder.items = append(parent.folder.items, it)
	return j
}

// add adds a file. A Rescan copies the strings, or else each folder that it
// visits would keep one more version of the index in memory.
func (v *visitor) add(path string, mode Mode, id string) {
	if v.prev != nil {
		both := path + id
		path, id = both[:len(path)], both[len(path):]
	}
	f := v.job.folder
	f.items = append(f.items, item{path: path, id: id, mode: mode})
	if mark := v.repo.opts.Mark; mark != nil && mark(path) {
		f.marked = append(f.marked, path)
	}
}

// standIn adds a file as the index has it.
func (v *visitor) standIn(e *index.Entry) { v.add(e.Path, canonical(e.Mode()), e.ID()) }

func (v *visitor) gap(path string, err error) {
	v.job.folder.gaps = append(v.job.folder.gaps, Gap{strings.Clone(path), disk.Cause(err)})
}
