package git

import (
	"crypto"
	"iter"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// A folder is a subtree of the working tree. Once sealed it never changes, so
// a Rescan shares with its predecessor all the folders that it did not visit.
type folder struct {
	dir     string // "" or ending in a slash
	items   []item
	id      string // of the tree; "" if there is no file beneath
	content string // likewise, without the files that are left out
	entered bool   // false if it is known only from the index

	ignored []string // sorted
	marked  []string
	gaps    []Gap
	nested  []nested
	noted   int // the length of those four lists, here and beneath
}

// seal computes the folder's IDs from its items, using and returning a scratch buffer.
func (f *folder) seal(hash crypto.Hash, leftOut func(string) bool, buf []byte) []byte {
	f.noted = len(f.ignored) + len(f.marked) + len(f.gaps) + len(f.nested)
	buf = buf[:0]
	whole := true
	for i := range f.items {
		it := &f.items[i]
		if sub := it.folder; sub != nil {
			it.id, f.noted, whole = sub.id, f.noted+sub.noted, whole && sub.id == sub.content
		} else if leftOut(it.path) {
			it.leftOut, whole = true, false
		}
		if it.id != "" {
			buf = appendItem(buf, it.mode, it.name(), it.id)
		}
	}
	f.id = treeID(hash, buf)
	if f.content = f.id; !whole {
		f.content = contentID(hash, f.items)
	}
	return buf
}

// contentID hashes items, less those that are left out.
func contentID(hash crypto.Hash, items []item) string {
	buf := make([]byte, 0, 64*len(items))
	for _, it := range items {
		if it.folder != nil {
			it.id = it.folder.content
		}
		if it.id != "" && !it.leftOut {
			buf = appendItem(buf, it.mode, it.name(), it.id)
		}
	}
	return treeID(hash, buf)
}

func treeID(hash crypto.Hash, tree []byte) string {
	if len(tree) == 0 {
		return ""
	}
	return objectID(hash, plumbing.TreeObject, tree)
}

// descend returns the folder at dir, which is "" or ends in a slash, or nil.
func (f *folder) descend(dir string) *folder {
	for f != nil && len(f.dir) < len(dir) {
		end := len(f.dir) + strings.IndexByte(dir[len(f.dir):], '/')
		f = findItem(f.items, dir[:end], true).folder
	}
	return f
}

// file returns the file at path, or the zero item.
func (f *folder) file(path string) item {
	if f = f.descend(path[:strings.LastIndexByte(path, '/')+1]); f == nil {
		return item{}
	}
	return findItem(f.items, path, false)
}

func (f *folder) appendDirs(dirs []string, prefix string) []string {
	if !f.entered {
		return dirs
	}
	dirs = append(dirs, strings.TrimSuffix(prefix+f.dir, "/"))
	for i := range f.items {
		if sub := f.items[i].folder; sub != nil {
			dirs = sub.appendDirs(dirs, prefix)
		}
	}
	for _, n := range f.nested {
		if n.scan != nil {
			dirs = n.scan.root.appendDirs(dirs, prefix+n.path+"/")
		} else if !n.worktree {
			dirs = append(dirs, prefix+n.path)
		}
	}
	return dirs
}

// Entry returns the file at path, or the zero Entry if it is absent or ignored.
// A file that a sparse checkout omits is present. Options.LeftOut does not apply.
func (s *Scan) Entry(path string) Entry { return s.root.file(path).entry() }

// Paths yields the files at or under prefix in order, or every file for "".
// Options.LeftOut does not apply.
func (s *Scan) Paths(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		s.each(prefix, func(it *item) bool { return yield(it.path) })
	}
}

// All is Paths with each file's entry.
func (s *Scan) All(prefix string) iter.Seq2[string, Entry] {
	return func(yield func(string, Entry) bool) {
		s.each(prefix, func(it *item) bool { return yield(it.path, it.entry()) })
	}
}

func (s *Scan) each(prefix string, yield func(*item) bool) {
	path, dir := strings.TrimSuffix(prefix, "/"), ""
	if path != "" {
		dir = path + "/"
	}
	if f := s.root.descend(dir); f != nil {
		f.each(yield)
	} else if it := s.root.file(path); it.mode != 0 {
		yield(&it)
	}
}

func (f *folder) each(yield func(*item) bool) bool {
	for i := range f.items {
		if it := &f.items[i]; it.folder != nil && !it.folder.each(yield) || it.folder == nil && !yield(it) {
			return false
		}
	}
	return true
}

// Content returns the ID of the working tree without the files that are left
// out, and with the entries in with put in place. A zero Entry removes a file.
// Only the folders above those entries are hashed again.
func (s *Scan) Content(with map[string]Entry) string {
	edits := make([]item, 0, len(with))
	for path, e := range with {
		if !s.repo.opts.LeftOut(path) && !s.isWorktree(path) {
			edits = append(edits, item{path: path, id: toRaw(e.ID), mode: e.Mode})
		}
	}
	slices.SortFunc(edits, func(a, b item) int { return strings.Compare(a.path, b.path) })
	if id := s.root.edited(s.settings.hash, edits); id != "" {
		return toHex(id)
	}
	return toHex(s.settings.emptyTree)
}

// edited returns what f's content would be after some edits, sorted by path.
// A file that is put in place displaces a folder of its name, and the reverse.
func (f *folder) edited(hash crypto.Hash, edits []item) string {
	if len(edits) == 0 {
		return f.content
	}
	items := slices.Clone(f.items)
	placed := map[string]bool{} // files; each sorts before the edits beneath its name
	remove := func(path string, subtree bool) {
		if i, ok := searchItems(f.items, path, subtree); ok {
			items[i] = item{}
		}
	}
	for len(edits) > 0 {
		it, n := edits[0], 1
		if slash := strings.IndexByte(it.path[len(f.dir):], '/'); slash >= 0 {
			dir := it.path[:len(f.dir)+slash+1]
			for n < len(edits) && strings.HasPrefix(edits[n].path, dir) {
				n++
			}
			sub := f.descend(dir)
			if sub == nil {
				sub = &folder{dir: dir}
			}
			it = item{path: dir[:len(dir)-1], id: sub.edited(hash, edits[:n]), mode: treeMode}
		}
		remove(it.path, it.mode == treeMode)
		if it.id != "" && it.mode != 0 && !placed[it.path] {
			remove(it.path, it.mode != treeMode)
			items, placed[it.path] = append(items, it), true
		}
		edits = edits[n:]
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.mode == 0 })
	slices.SortFunc(items, compareItems)
	return contentID(hash, items)
}
