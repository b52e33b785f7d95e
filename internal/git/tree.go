package git

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// An item is a file or a subtree, of a stored tree or of the working tree.
// The zero item is absent.
type item struct {
	path    string // from the root
	id      string // "" for a folder that holds no file
	mode    Mode
	leftOut bool    // for a file of the working tree
	folder  *folder // for a subtree of the working tree
}

func (it item) name() string { return it.path[strings.LastIndexByte(it.path, '/')+1:] }

func (it item) entry() Entry {
	if it.mode == 0 || it.mode == treeMode {
		return Entry{}
	}
	return Entry{it.mode, toHex(it.id)}
}

func compareItems(a, b item) int {
	return compareNames(a.path, a.mode == treeMode, b.path, b.mode == treeMode)
}

// compareNames orders siblings as git does, which is the order of the paths
// beneath them: a folder's name counts as ending in a slash.
func compareNames(a string, aIsDir bool, b string, bIsDir bool) int {
	n := min(len(a), len(b))
	if order := strings.Compare(a[:n], b[:n]); order != 0 {
		return order
	}
	return byteAt(a, aIsDir, n) - byteAt(b, bIsDir, n)
}

func byteAt(name string, isDir bool, i int) int {
	switch {
	case i < len(name):
		return int(name[i])
	case isDir:
		return '/'
	}
	return 0
}

// searchItems returns the position of the file, or else the subtree, at path.
func searchItems(items []item, path string, subtree bool) (int, bool) {
	key := item{path: path}
	if subtree {
		key.mode = treeMode
	}
	return slices.BinarySearchFunc(items, key, compareItems)
}

func findItem(items []item, path string, subtree bool) item {
	if i, ok := searchItems(items, path, subtree); ok {
		return items[i]
	}
	return item{}
}

// appendItem adds an item to the stored form of a tree.
func appendItem(tree []byte, mode Mode, name, id string) []byte {
	if mode == Regular {
		tree = append(tree, "100644 "...)
	} else {
		tree = append(strconv.AppendUint(tree, uint64(mode), 8), ' ')
	}
	return append(append(append(tree, name...), 0), id...)
}

// children returns the items in a subtree, in order. An absent one has none.
func (s *session) children(tree item) ([]item, error) {
	if tree.folder != nil {
		return tree.folder.items, nil
	}
	// Git knows the empty tree without storing it.
	if tree.id == "" || tree.id == s.emptyTree {
		return nil, nil
	}
	data, err := s.need(plumbing.TreeObject, tree.id, 0)
	if err != nil {
		return nil, err
	}
	size, dir := s.hash.Size(), ""
	if tree.path != "" {
		dir = tree.path + "/"
	}
	items := make([]item, 0, len(data)/(size+16))
	for rest := string(data); rest != ""; rest = rest[size:] {
		var octal, name string
		octal, rest, _ = strings.Cut(rest, " ")
		name, rest, _ = strings.Cut(rest, "\x00")
		mode, err := strconv.ParseUint(octal, 8, 32)
		if err != nil || name == "" || len(rest) < size {
			return nil, fmt.Errorf("the repository is damaged: tree %x is malformed", tree.id)
		}
		items = append(items, item{path: dir + name, id: rest[:size], mode: canonical(uint32(mode))})
	}
	if !slices.IsSortedFunc(items, compareItems) {
		slices.SortFunc(items, compareItems)
	}
	return items, nil
}

// treeOf returns the tree of a caller's commit, or the empty tree for "".
func (s *session) treeOf(commit string) (item, error) {
	if commit == "" {
		return item{}, nil
	}
	c, err := s.findCommit(commit)
	return item{id: c.tree, mode: treeMode}, err
}

// EntryAt returns the file at path in a commit, or the zero Entry.
func (r *Repo) EntryAt(commit, path string) (Entry, error) {
	return within(r, func(s *session) (Entry, error) {
		it, err := s.treeOf(commit)
		for end := 0; end <= len(path) && err == nil; end++ {
			if end == len(path) || path[end] == '/' {
				var items []item
				items, err = s.children(it)
				it = findItem(items, path[:end], end < len(path))
			}
		}
		return it.entry(), err
	})
}

// Changes returns the files that differ between two commits, sorted by path.
// It does not detect renames. A commit of "" is the empty tree.
func (r *Repo) Changes(from, to string) ([]Change, error) {
	return within(r, func(s *session) ([]Change, error) {
		a, errFrom := s.treeOf(from)
		b, errTo := s.treeOf(to)
		if err := cmp.Or(errFrom, errTo); err != nil {
			return nil, err
		}
		d := differ{session: s}
		err := d.trees(a, b)
		return d.changes, err
	})
}

// A differ compares two trees, skipping the subtrees that are equal.
type differ struct {
	*session
	changes []Change
	// known, if set, may supply the changes in a folder of the working tree.
	known func(f *folder) ([]Change, bool)
}

// trees compares two subtrees at one path. Either may be absent.
func (d *differ) trees(from, to item) error {
	if from.id == to.id {
		return nil
	}
	if to.folder != nil && d.known != nil {
		if changes, ok := d.known(to.folder); ok {
			d.changes = append(d.changes, changes...)
			return nil
		}
	}
	as, errFrom := d.children(from)
	bs, errTo := d.children(to)
	err := cmp.Or(errFrom, errTo)
	for err == nil && len(as)+len(bs) > 0 {
		order := cmp.Compare(len(bs), len(as)) // right if either is exhausted
		if len(as) > 0 && len(bs) > 0 {
			order = compareItems(as[0], bs[0])
		}
		var a, b item
		if order <= 0 {
			a, as = as[0], as[1:]
		}
		if order >= 0 {
			b, bs = bs[0], bs[1:]
		}
		switch {
		case a.id == b.id && a.mode == b.mode:
		case a.mode == treeMode || b.mode == treeMode:
			err = d.trees(a, b)
		default:
			d.changes = append(d.changes, Change{strings.Clone(cmp.Or(a.path, b.path)), a.entry(), b.entry()})
		}
	}
	return err
}
