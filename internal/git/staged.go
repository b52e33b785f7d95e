package git

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/index"
)

const maxIndex = 2 << 30 // bytes

// staged is the index at one moment. It is immutable.
type staged struct {
	inputs  disk.Inputs
	entries index.Entries // files only
	written int64         // the index's own mtime
}

func (s *session) readIndex() (*staged, error) {
	st, path := new(staged), filepath.Join(s.repo.GitDir, "index")
	st.inputs.Add(path)
	data, stat, err := disk.Read(path, maxIndex)
	if disk.Absent(err) {
		return st, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read git's index: %w", err)
	}
	st.written = stat.Mtime
	st.entries, err = index.Decode(data, s.hash, func(id string) (string, error) {
		data, _, err := disk.Read(filepath.Join(s.repo.GitDir, "sharedindex."+toHex(id)), maxIndex)
		return data, err
	})
	switch {
	case errors.Is(err, index.ErrUnsupported):
		st.entries, err = program{s.repo, "an index with an " + err.Error()}.listIndex()
	case err != nil:
		err = fmt.Errorf("%s is damaged: %w", path, err)
	case s.repo.opts.onlyProgram:
		st.entries, err = program{s.repo, s.foreign}.listIndex()
	}
	if err == nil {
		st.entries, err = s.expandSparse(st.entries)
	}
	return st, err
}

// expandSparse replaces the folders of a sparse index with the files in them.
func (s *session) expandSparse(entries index.Entries) (index.Entries, error) {
	isFolder := func(e index.Entry) bool { return e.SkipWorktree() && Mode(e.Mode()) == treeMode }
	if !slices.ContainsFunc(entries, isFolder) {
		return entries, nil
	}
	var files index.Entries
	for _, e := range entries {
		if !isFolder(e) {
			files = append(files, e)
			continue
		}
		d := differ{session: s}
		if err := d.trees(item{}, item{path: strings.TrimSuffix(e.Path, "/"), id: e.ID(), mode: treeMode}); err != nil {
			return nil, err
		}
		for _, c := range d.changes {
			files = append(files, index.NewEntry(c.Path, uint32(c.To.Mode), toRaw(c.To.ID), 0, true, disk.Stat{}))
		}
	}
	return index.Normalize(files)
}

// differences returns the paths about which two indexes say different things.
func (st *staged) differences(other *staged) (paths []string) {
	as, bs := st.entries, other.entries
	for len(as)+len(bs) > 0 {
		switch {
		case len(as) > 0 && len(bs) > 0 && as[0].Path == bs[0].Path:
			if as[0] != bs[0] || as[0].Racy(st.written) != bs[0].Racy(other.written) {
				paths = append(paths, as[0].Path)
			}
			as, bs = as[1:], bs[1:]
		case len(bs) == 0 || len(as) > 0 && as[0].Path < bs[0].Path:
			paths, as = append(paths, as[0].Path), as[1:]
		default:
			paths, bs = append(paths, bs[0].Path), bs[1:]
		}
	}
	return paths
}

// listIndex has the git program read the index.
func (p program) listIndex() (index.Entries, error) {
	out, err := p.run("ls-files", "-z", "--stage", "-t", "--sparse", "--debug")
	if err != nil {
		return nil, err
	}
	var entries index.Entries
	for out != "" {
		var line, tag, id string
		var mode uint32
		var stage int
		line, out, _ = strings.Cut(out, "\x00")
		fields, path, _ := strings.Cut(line, "\t")
		if _, err := fmt.Sscanf(fields, "%s %o %s %d", &tag, &mode, &id, &stage); err != nil || !isID(id) {
			return nil, fmt.Errorf("git ls-files printed the unexpected line %q", line)
		}
		var stat disk.Stat
		stat, out = cutStat(out)
		entries = append(entries, index.NewEntry(path, mode, toRaw(id), stage, tag == "S", stat))
	}
	return index.Normalize(entries)
}

// cutStat reads the indented lines that --debug adds to an entry. Git does not
// promise their form; if it changes, the zero Stat only costs us a hash.
func cutStat(out string) (stat disk.Stat, rest string) {
	for rest = out; strings.HasPrefix(rest, "  "); {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	var ctime, mtime, unused int64
	_, err := fmt.Sscanf(strings.Join(strings.Fields(out[:len(out)-len(rest)]), " "),
		"ctime: %d:%d mtime: %d:%d dev: %d ino: %d uid: %d gid: %d size: %d",
		&ctime, &stat.Ctime, &mtime, &stat.Mtime, &unused, &stat.Inode, &unused, &unused, &stat.Size)
	if err != nil {
		return disk.Stat{}, rest
	}
	stat.Ctime, stat.Mtime = stat.Ctime+ctime*1e9, stat.Mtime+mtime*1e9
	return stat, rest
}
