package git

import (
	"crypto"
	_ "crypto/sha1" // the two hashes that name objects
	_ "crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"

	"handoff-ls/internal/git/config"
	"handoff-ls/internal/git/disk"
)

// settings is a repository's format and configuration at one moment. It is immutable.
type settings struct {
	inputs               disk.Inputs
	config               config.Config
	hash                 crypto.Hash
	emptyTree, emptyBlob string // their IDs
	refs                 refStore
	// foreign says why objects must be read by the git program, if they must.
	foreign string
	// noTree says why Root is not the repository's working tree, if it is not.
	noTree error
}

// current returns the settings, loading them again if any of their files has changed.
func (r *Repo) current() (*settings, error) {
	if r.broken != nil {
		return nil, r.broken
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.settings == nil || !r.settings.inputs.Unchanged() {
		s, err := r.loadSettings()
		if err != nil {
			return nil, err
		}
		r.settings = s
	}
	return r.settings, nil
}

func (r *Repo) loadSettings() (*settings, error) {
	s := &settings{hash: crypto.SHA1, refs: fileRefs{r}}
	files := []string{filepath.Join(r.CommonDir, "config")}
	// The format is declared in this one file, whatever it includes.
	local, err := config.Read(&s.inputs, files[0])
	if err != nil {
		return nil, err
	}
	if err := s.readFormat(r, local); err != nil {
		return nil, err
	}
	s.emptyTree, s.emptyBlob = objectID(s.hash, plumbing.TreeObject, nil), objectID(s.hash, plumbing.BlobObject, nil)
	if local.Bool("extensions.worktreeconfig", false) {
		files = append(files, filepath.Join(r.GitDir, "config.worktree"))
		own, err := config.Read(&s.inputs, files[1])
		if err != nil {
			return nil, err
		}
		s.noTree = r.checkTree(append(local, own...))
	} else if r.GitDir == r.CommonDir {
		s.noTree = r.checkTree(local)
	}
	loader := config.Loader{GitDir: r.GitDir, Local: files, Inputs: &s.inputs, Branch: func() string {
		s.inputs.Add(filepath.Join(r.GitDir, "HEAD"))
		target, _ := s.refs.target("HEAD") // a damaged HEAD is reported by whoever needs it
		return shortBranch(target)
	}}
	s.config, err = loader.Load()
	return s, err
}

// readFormat chooses the back ends. Reading a format we do not know would give
// wrong answers, not errors, so everything unknown goes to the git program.
func (s *settings) readFormat(r *Repo, local config.Config) error {
	version, _ := strconv.Atoi(local.Get("core.repositoryformatversion"))
	unknown := ""
	if version > 1 {
		unknown = fmt.Sprintf("format version %d", version)
	}
	for _, setting := range local {
		name, ok := strings.CutPrefix(setting.Key, "extensions.")
		switch value := strings.ToLower(setting.Value); {
		case !ok:
		case name == "objectformat" && value == "sha256":
			s.hash, s.foreign = crypto.SHA256, "SHA-256 object names"
		case name == "objectformat" && value != "sha1":
			return fmt.Errorf("the repository names objects with the unknown hash %q", setting.Value)
		case name == "refstorage" && value != "files":
			s.refs = programRefs{program: program{r, "the ref storage " + strconv.Quote(value)}}
			if value == "reftable" {
				// Every change of a ref replaces one of these, and so the settings.
				s.inputs.Add(filepath.Join(r.GitDir, "reftable", "tables.list"))
				s.inputs.Add(filepath.Join(r.CommonDir, "reftable", "tables.list"))
				s.refs = programRefs{program{r, "reftable"}, new(sync.Map)}
			}
		case version > 0 && !harmlessExtension(name):
			unknown = "the extension " + strconv.Quote(name)
		}
	}
	if r.opts.onlyProgram {
		unknown = "a format under test"
	}
	if unknown != "" {
		s.foreign, s.refs = unknown, programRefs{program: program{r, unknown}}
	}
	return nil
}

func harmlessExtension(name string) bool {
	switch name {
	case "noop", "noop-v1", "objectformat", "refstorage", "partialclone", "preciousobjects", "relativeworktrees", "worktreeconfig":
		return true
	}
	return false
}

func (r *Repo) checkTree(local config.Config) error {
	if local.Bool("core.bare", false) {
		return errors.New("the repository is bare: it has no working tree")
	}
	tree, err := config.Path(local.Get("core.worktree"), r.GitDir)
	if tree == "" {
		return err
	}
	there, err1 := os.Stat(tree)
	here, err2 := os.Stat(r.Root)
	if err1 != nil || err2 != nil || !os.SameFile(here, there) {
		return fmt.Errorf("core.worktree puts the working tree in another folder, %s", tree)
	}
	return nil
}
