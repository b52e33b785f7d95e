package config

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// Path returns the file that a setting names, or "" for none. A leading ~ is
// the home folder, and a relative path starts at dir.
func Path(value, dir string) (string, error) {
	switch first, rest, _ := strings.Cut(value, "/"); {
	case value == "" || value == "/dev/null":
		return "", nil
	case first == "~" || first == "~"+os.Getenv("USER"):
		return inHome(rest), nil
	case strings.HasPrefix(first, "~") || first == "%(prefix)":
		return "", fmt.Errorf("cannot tell which file git's configuration means by %q; write the full path", value)
	case filepath.IsAbs(value):
		return value, nil
	}
	return filepath.Join(dir, value), nil
}

// UserFile returns the path of the user's "config", "ignore" or "attributes"
// file, or "" if there is no home folder.
func UserFile(name string) string {
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git", name)
	}
	return inHome(".config/git/" + name)
}

// SystemFile returns the path of the system's "gitconfig" or "gitattributes" file.
func SystemFile(name string) string { return filepath.Join(systemDir(), name) }

// sharedFiles lists the files that all repositories read, in rising order of precedence.
func sharedFiles() []string {
	var files []string
	if !True(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		path, ok := os.LookupEnv("GIT_CONFIG_SYSTEM")
		if !ok {
			path = SystemFile("gitconfig")
		}
		files = append(files, path)
	}
	if path, ok := os.LookupEnv("GIT_CONFIG_GLOBAL"); ok {
		return append(files, path)
	}
	return append(files, UserFile("config"), inHome(".gitconfig"))
}

func home() string {
	dir, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("HOME"), dir)
}

func inHome(name string) string {
	if home() == "" {
		return ""
	}
	return filepath.Join(home(), name)
}

// systemDir infers from where git is installed which folder it was built to
// read. On Windows that is where core.autocrlf is usually set.
var systemDir = sync.OnceValue(func() string {
	if program, err := exec.LookPath("git"); err == nil {
		prefix := filepath.Dir(filepath.Dir(program))
		for _, dir := range []string{prefix, filepath.Dir(prefix)} {
			if _, err := os.Stat(filepath.Join(dir, "etc", "gitconfig")); err == nil {
				return filepath.Join(dir, "etc")
			}
			if runtime.GOOS != "windows" {
				break // only there is git also found one level down, in mingw64
			}
		}
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(os.Getenv("ProgramFiles"), "Git", "etc")
	}
	return "/etc"
})
