package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"handoff-ls/internal/git/disk"
)

const maxRefFile = 1 << 30 // bytes

// fileRefs reads refs that are stored one to a file, or in packed-refs.
type fileRefs struct{ *Repo }

func (f fileRefs) resolve(name string) (last, id string, err error) {
	const maxDepth = 5 // as in git
	for range maxDepth {
		target, id, err := f.read(name)
		if target == "" {
			return name, id, err
		}
		name = target
	}
	return "", "", fmt.Errorf("the repository is damaged: the symbolic ref %s is circular", name)
}

func (f fileRefs) target(name string) (string, error) {
	target, _, err := f.read(name)
	return target, err
}

// refPath returns the file of a ref. A few belong to one worktree.
func (r *Repo) refPath(name string) string {
	switch parts := strings.SplitN(name, "/", 3); {
	case len(parts) == 1, parts[1] == "bisect", parts[1] == "worktree", parts[1] == "rewritten":
		return filepath.Join(r.GitDir, name)
	}
	return filepath.Join(r.CommonDir, name)
}

// read returns a ref's target or its ID, or neither if it does not exist.
func (f fileRefs) read(name string) (target, id string, err error) {
	path := f.refPath(name)
	stat, err := disk.Lstat(path)
	if stat.Kind == disk.Link { // core.preferSymlinkRefs
		if target, _ := os.Readlink(path); validRef(target) {
			return target, "", nil
		}
	}
	text := ""
	if err == nil && stat.Kind != disk.Dir {
		text, _, err = disk.Read(path, maxLine)
	}
	if disk.Absent(err) || stat.Kind == disk.Dir {
		if !strings.HasPrefix(name, "refs/") {
			return "", "", nil
		}
		refs, err := f.packed.find(f.CommonDir, name+"\n")
		return "", refs[""], err
	} else if err != nil {
		return "", "", fmt.Errorf("cannot read %s: %w", name, err)
	}
	text = strings.TrimSpace(text)
	if target, ok := strings.CutPrefix(text, "ref:"); ok && validRef(strings.TrimSpace(target)) {
		return strings.TrimSpace(target), "", nil
	}
	if !isID(text) {
		return "", "", fmt.Errorf("the repository is damaged: %s holds neither a commit nor a ref", name)
	}
	return "", strings.ToLower(text), nil
}

func (f fileRefs) list(prefix string) (map[string]string, error) {
	loose, err := os.ReadDir(filepath.Join(f.CommonDir, prefix))
	if err != nil && !disk.Absent(err) {
		return nil, err
	}
	refs, err := f.packed.find(f.CommonDir, prefix)
	if err != nil {
		return nil, err
	}
	for _, file := range loose {
		if name := prefix + file.Name(); validRef(name) {
			if _, refs[file.Name()], err = f.resolve(name); err != nil {
				return nil, err
			}
		}
	}
	return refs, nil
}

// packedRefs holds the text of the packed-refs file while that is unchanged.
type packedRefs struct {
	mu     sync.Mutex
	inputs *disk.Inputs
	text   string
}

// find returns the refs whose line, from the name on, begins with prefix. They
// are keyed by the rest of the name.
func (p *packedRefs) find(dir, prefix string) (map[string]string, error) {
	text, err := p.load(filepath.Join(dir, "packed-refs"))
	if err != nil {
		return nil, err
	}
	refs := map[string]string{}
	for {
		before, after, found := strings.Cut(text, " "+prefix)
		if !found {
			return refs, nil
		}
		id := strings.ToLower(before[strings.LastIndexByte(before, '\n')+1:])
		if strings.HasSuffix(prefix, "\n") {
			return map[string]string{"": id}, nil
		}
		var rest string
		rest, text, _ = strings.Cut(after, "\n")
		refs[rest] = id
	}
}

func (p *packedRefs) load(path string) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.inputs != nil && p.inputs.Unchanged() {
		return p.text, nil
	}
	inputs := new(disk.Inputs)
	text, err := inputs.Read(path, maxRefFile)
	if err != nil {
		return "", fmt.Errorf("cannot read the packed refs: %w", err)
	}
	// A ref on a damaged line would otherwise pass for one that does not exist.
	for line := range strings.Lines(text) {
		id, name, _ := strings.Cut(line, " ")
		sound := line[0] == '#' || line[0] == '^' || isID(id) && strings.HasPrefix(name, "refs/")
		if !sound || !strings.HasSuffix(line, "\n") {
			return "", fmt.Errorf("%s is damaged: a line holds no ref", path)
		}
	}
	p.inputs, p.text = inputs, text
	return text, nil
}
