package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/pattern"
)

const (
	maxFile  = 16 << 20 // bytes
	maxDepth = 10       // of includes, as in git
	maxFiles = 1000
)

// A Loader reads the configuration of one repository.
type Loader struct {
	GitDir string
	Local  []string      // the repository's own files, in rising order of precedence
	Branch func() string // called only if an include depends on the branch
	Inputs *disk.Inputs  // receives every file consulted

	config   Config
	files    int
	urls     []string // of remotes, from the first pass
	needURLs bool
}

// Load returns the system's, the user's, the repository's and the environment's settings.
func (l *Loader) Load() (Config, error) {
	if err := l.pass(); err != nil || !l.needURLs {
		return l.config, err
	}
	// An include may depend on a remote that is only defined after it.
	for _, s := range l.config {
		if _, ok := s.subsection("remote", "url"); ok {
			l.urls = append(l.urls, s.Value)
		}
	}
	l.config = nil
	err := l.pass()
	return l.config, err
}

func (l *Loader) pass() error {
	for _, path := range sharedFiles() {
		// Git passes over these when it may not read them, as under sudo.
		if err := l.include(path, 0); err != nil && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	for _, path := range l.Local {
		if err := l.include(path, 0); err != nil {
			return err
		}
	}
	return l.add(environment(), "", 0)
}

// Read returns the settings of one file, which may be absent, without its includes.
func Read(in *disk.Inputs, path string) (Config, error) {
	text, err := in.Read(path, maxFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read git's configuration: %w", err)
	}
	c, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot read git's configuration: %s: %w", path, err)
	}
	return c, nil
}

func (l *Loader) include(path string, depth int) error {
	if l.files++; depth > maxDepth || l.files > maxFiles {
		return fmt.Errorf("cannot read git's configuration: %s: includes are circular or too many", path)
	}
	c, err := Read(l.Inputs, path)
	if err != nil {
		return err
	}
	return l.add(c, filepath.Dir(path), depth)
}

func (l *Loader) add(c Config, dir string, depth int) error {
	for _, s := range c {
		l.config = append(l.config, s)
		condition, conditional := s.subsection("includeif", "path")
		if s.Key == "include.path" || conditional && l.holds(condition, dir) {
			path, err := Path(s.Value, dir)
			if err == nil {
				err = l.include(path, depth+1)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// holds evaluates the condition of an includeIf in a file in dir.
func (l *Loader) holds(condition, dir string) bool {
	kind, glob, _ := strings.Cut(condition, ":")
	below := ""
	if strings.HasSuffix(glob, "/") {
		below = "**"
	}
	switch kind {
	case "gitdir", "gitdir/i":
		return pattern.Glob(gitDirGlob(glob+below, dir), filepath.ToSlash(l.GitDir), kind == "gitdir/i")
	case "onbranch":
		branch := l.Branch()
		return branch != "" && pattern.Glob(glob+below, branch, false)
	case "hasconfig":
		glob, ok := strings.CutPrefix(glob, "remote.*.url:")
		l.needURLs = l.needURLs || ok
		return ok && slices.ContainsFunc(l.urls, func(url string) bool { return pattern.Glob(glob, url, false) })
	}
	return false
}

func gitDirGlob(glob, dir string) string {
	switch {
	case strings.HasPrefix(glob, "~/"):
		dir = home()
	case strings.HasPrefix(glob, "./"):
	case strings.HasPrefix(glob, "/"), filepath.IsAbs(glob):
		return glob
	default:
		return "**/" + glob
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	literal := strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`).Replace(filepath.ToSlash(dir))
	return strings.TrimSuffix(literal, "/") + glob[1:]
}

// environment returns the settings passed as GIT_CONFIG_COUNT, _KEY_n and _VALUE_n.
func environment() Config {
	var c Config
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for i := range count {
		key := os.Getenv("GIT_CONFIG_KEY_" + strconv.Itoa(i))
		first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
		if first < 0 {
			break
		}
		key = strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
		c = append(c, Setting{Key: key, Value: os.Getenv("GIT_CONFIG_VALUE_" + strconv.Itoa(i))})
	}
	return c
}
