package watch

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// gitFolders lists the folders in which git keeps what we read, apart from
// objects: a new object matters only once a reference leads to it.
func gitFolders(gitDirs []string) []string {
	var dirs []string
	for _, gitDir := range gitDirs {
		dirs = append(dirs, gitDir)
		for _, name := range []string{"info", "refs", "reftable", "worktrees"} {
			dirs = append(dirs, filepath.Join(gitDir, name))
		}
		for _, name := range []string{"heads", "remotes"} {
			_ = filepath.WalkDir(filepath.Join(gitDir, "refs", name), func(path string, entry fs.DirEntry, err error) error {
				if err == nil && entry.IsDir() {
					dirs = append(dirs, path)
				}
				return nil
			})
		}
	}
	return dirs
}

// isGitNoise reports whether path is a lock of git's. The file that it guards
// has an event of its own if it changes, and a prompt's "git status" takes a
// lock every few seconds.
func isGitNoise(path string) bool {
	const inGitDir = string(filepath.Separator) + ".git" + string(filepath.Separator)
	return strings.HasSuffix(path, ".lock") && strings.Contains(path, inGitDir)
}
