package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"handoff-ls/internal/git/disk"
)

// maxLine bounds, in bytes, the files that hold one path or one ref.
const maxLine = 64 << 10

// Root returns the top of the working tree that holds dir, with symbolic links
// resolved, or ErrNoRepository. GIT_DIR and GIT_WORK_TREE play no part.
func Root(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", err
	}
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for !hasRepository(dir) {
		parent := filepath.Dir(dir)
		if parent == dir || slices.Contains(ceilings, parent) {
			return "", ErrNoRepository
		}
		dir = parent
	}
	return dir, nil
}

// hasRepository is laxer than git, which passes over a damaged repository and
// would answer for the one around it.
func hasRepository(dir string) bool {
	dotGit := filepath.Join(dir, ".git")
	stat, err := disk.Follow(dotGit)
	if err != nil || stat.Kind != disk.Dir {
		return stat.Kind == disk.File
	}
	return exists(filepath.Join(dotGit, "HEAD")) || exists(filepath.Join(dotGit, "objects"))
}

// exists reports whether there may be something at path.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !disk.Absent(err)
}

// gitDirs locates the repository of a working tree. Even with an error it
// returns its best idea of the two folders.
func gitDirs(root string) (gitDir, commonDir string, err error) {
	gitDir = filepath.Join(root, ".git")
	if stat, _ := disk.Follow(gitDir); stat.Kind != disk.Dir {
		target, err := readPath(gitDir, "gitdir: ")
		if err != nil {
			return gitDir, gitDir, fmt.Errorf("cannot find the repository: %w", err)
		}
		gitDir = target
	}
	resolved, err := filepath.EvalSymlinks(gitDir)
	if err != nil {
		return gitDir, gitDir, fmt.Errorf("cannot find the repository that .git points to: %w", err)
	}
	gitDir = resolved
	if commonDir, err = readPath(filepath.Join(gitDir, "commondir"), ""); disk.Absent(err) {
		return gitDir, gitDir, nil
	} else if err == nil {
		commonDir, err = filepath.EvalSymlinks(commonDir)
	}
	if err != nil {
		return gitDir, gitDir, fmt.Errorf("cannot find the repository of this linked worktree: %w", err)
	}
	return gitDir, commonDir, nil
}

// readPath reads a file that holds a prefix and a path, which may be relative to the file.
func readPath(file, prefix string) (string, error) {
	text, _, err := disk.Read(file, maxLine)
	if err != nil {
		return "", err
	}
	path, ok := strings.CutPrefix(strings.TrimRight(text, "\r\n"), prefix)
	if !ok || path == "" {
		return "", fmt.Errorf("%s is damaged: it holds no path", file)
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return filepath.Clean(path), nil
}

// abs returns the name on disk of a path in the working tree.
func (r *Repo) abs(path string) string {
	if path == "" {
		return r.Root
	}
	return r.Root + string(filepath.Separator) + filepath.FromSlash(path)
}

// ownsWorktree reports whether other, found at path, is a working tree of r's
// repository. After the checkout is moved or copied, such a worktree still
// points to the old place, but the repository still lists it.
func (r *Repo) ownsWorktree(other *Repo, path string) bool {
	if other.CommonDir == r.CommonDir {
		return true
	}
	if filepath.Base(filepath.Dir(other.GitDir)) != "worktrees" {
		return false
	}
	listed, err := readPath(filepath.Join(r.CommonDir, "worktrees", filepath.Base(other.GitDir), "gitdir"), "")
	return err == nil && strings.HasSuffix(filepath.ToSlash(listed), "/"+path+"/.git")
}
