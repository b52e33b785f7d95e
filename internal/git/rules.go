package git

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"handoff-ls/internal/git/config"
	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/pattern"
)

const maxRuleFile = 16 << 20 // bytes

// outerRules are the ignore and attribute files that lie outside the tree.
type outerRules struct {
	inputs     disk.Inputs
	texts      [5]string
	ignores    []pattern.Ignore      // in falling order of precedence, all below the tree's own
	overrides  *pattern.Attributes   // above the tree's own
	attributes []*pattern.Attributes // below them
}

func (s *session) readOuterRules() (*outerRules, error) {
	userFile := func(key, name string) (string, error) {
		if value, ok := s.config.Lookup(key); ok {
			return config.Path(value, s.repo.Root)
		}
		return config.UserFile(name), nil
	}
	userIgnore, errIgnore := userFile("core.excludesfile", "ignore")
	userAttributes, errAttributes := userFile("core.attributesfile", "attributes")
	if err := cmp.Or(errIgnore, errAttributes); err != nil {
		return nil, err
	}
	system := ""
	if !config.True(os.Getenv("GIT_ATTR_NOSYSTEM")) {
		system = config.SystemFile("gitattributes")
	}
	o, info := new(outerRules), filepath.Join(s.repo.CommonDir, "info")
	for i, path := range [...]string{filepath.Join(info, "exclude"), userIgnore, filepath.Join(info, "attributes"), userAttributes, system} {
		var err error
		o.texts[i], err = o.inputs.Read(path, maxRuleFile)
		// Git passes over a user's file that it may not read, as under sudo.
		if err != nil && (!os.IsPermission(err) || filepath.Dir(path) == info) {
			return nil, fmt.Errorf("cannot read git's ignore and attribute rules: %w", err)
		}
	}
	fold := s.config.Bool("core.ignorecase", false)
	attributes := func(text string) *pattern.Attributes { return pattern.ParseAttributes(text, "", fold) }
	o.ignores = []pattern.Ignore{pattern.ParseIgnore(o.texts[0], fold), pattern.ParseIgnore(o.texts[1], fold)}
	o.overrides, o.attributes = attributes(o.texts[2]), []*pattern.Attributes{attributes(o.texts[3]), attributes(o.texts[4])}
	return o, nil
}

// folderRules are the ignore and attribute rules in force in one folder. They
// are read on demand: a folder of unchanged, tracked files needs neither.
type folderRules struct {
	walk   *walk
	parent *folderRules
	dir    string // "" or ending in a slash

	ignoreOnce sync.Once
	ignore     pattern.Ignore
	excluded   bool // the folder itself is ignored, and only entered for its tracked files
	ignoreErr  error

	attributesOnce sync.Once
	attributes     []*pattern.Attributes // all that apply, in falling order of precedence
	attributesErr  error
}

// ignores reports whether an untracked path directly in the folder is ignored.
func (r *folderRules) ignores(path string, isDir bool) (bool, error) {
	r.ignoreOnce.Do(r.loadIgnore)
	if r.excluded || r.ignoreErr != nil {
		return r.excluded, r.ignoreErr
	}
	for at := r; at != nil; at = at.parent {
		if ignored, decided := at.ignore.Match(path[len(at.dir):], isDir); decided {
			return ignored, nil
		}
	}
	for _, file := range r.walk.outer.ignores {
		if ignored, decided := file.Match(path, isDir); decided {
			return ignored, nil
		}
	}
	return false, nil
}

func (r *folderRules) loadIgnore() {
	if r.parent != nil {
		if r.excluded, r.ignoreErr = r.parent.ignores(r.dir[:len(r.dir)-1], true); r.excluded || r.ignoreErr != nil {
			return
		}
	}
	var text string
	text, r.ignoreErr = r.read(".gitignore")
	r.ignore = pattern.ParseIgnore(text, r.walk.foldCase)
}

func (r *folderRules) attributeFiles() ([]*pattern.Attributes, error) {
	r.attributesOnce.Do(func() {
		if r.parent == nil {
			r.attributes = slices.Concat([]*pattern.Attributes{r.walk.outer.overrides}, r.walk.outer.attributes)
		} else if r.attributes, r.attributesErr = r.parent.attributeFiles(); r.attributesErr != nil {
			return
		}
		var text string
		if text, r.attributesErr = r.read(".gitattributes"); text != "" {
			r.attributes = slices.Insert(slices.Clone(r.attributes), 1, pattern.ParseAttributes(text, r.dir, r.walk.foldCase))
		}
	})
	return r.attributes, r.attributesErr
}

// read returns the text of one of the folder's rule files. Like git it does not
// follow a link, and turns to the index for a file that a sparse checkout omits.
func (r *folderRules) read(name string) (text string, err error) {
	path := r.dir + name
	stat, err := disk.Lstat(r.walk.repo.abs(path))
	switch {
	case disk.Absent(err):
		err = nil
		if e := r.walk.staged.entries.Find(path); e != nil && e.SkipWorktree() {
			var data []byte
			data, err = r.walk.need(plumbing.BlobObject, e.ID(), maxRuleFile)
			text = string(data)
		}
	case stat.Kind == disk.File || stat.Kind == disk.Special:
		text, _, err = disk.Read(r.walk.repo.abs(path), maxRuleFile)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %s", path, disk.Cause(err))
	}
	return text, nil
}
