// Command release builds everything that is published: for each platform an
// archive and a VS Code extension, and one file of checksums. Run it from the
// top of the repository:
//
//	go run ./internal/tools/release
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	program   = "handoff-ls"
	extension = "editors/vscode"
	sumsName  = "SHA256SUMS"
)

// A release is one run of the command.
type release struct {
	version string
	out     string // absolute
	vsix    bool

	date   time.Time // of every archived file, so that a commit builds to the same bytes
	stage  string    // a temporary folder
	common []file    // what every archive holds
}

func main() {
	var r release
	flag.StringVar(&r.version, "version", "", "the version, as X.Y.Z (default: from git describe)")
	flag.StringVar(&r.out, "out", "dist", "the `folder` to write to")
	flag.BoolVar(&r.vsix, "vsix", true, "build the VS Code extensions, which needs npm")
	only := flag.String("targets", "", "a `list` such as linux/amd64,darwin/arm64 (default: all)")
	flag.Parse()
	if err := r.run(*only); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func (r *release) run(only string) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	}
	targets, err := selectTargets(only)
	if err != nil {
		return err
	}
	if r.stage, err = os.MkdirTemp("", "handoff-release-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(r.stage) }()
	if err := r.prepare(); err != nil {
		return err
	}
	var names []string
	for _, t := range targets {
		fmt.Fprintln(os.Stderr, "building", program, r.version, "for", t)
		made, err := r.build(t)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		names = append(names, made...)
	}
	sums, err := checksums(r.out, names)
	if err != nil {
		return err
	}
	fmt.Print(sums)
	return os.WriteFile(filepath.Join(r.out, sumsName), []byte(sums), 0o644)
}

// prepare does what is the same for every target.
func (r *release) prepare() (err error) {
	if _, err := os.Stat(filepath.Join("cmd", program)); err != nil {
		return errors.New("run this from the top of the repository")
	}
	if r.version, err = versionOf(".", r.version); err != nil {
		return err
	}
	if r.date, err = commitTime("."); err != nil {
		return err
	}
	if r.out, err = filepath.Abs(r.out); err != nil {
		return err
	}
	if r.common, err = manual(); err != nil {
		return err
	}
	scripts, err := r.completions()
	if err != nil {
		return err
	}
	r.common = append(r.common, scripts...)
	if _, err := os.Stat(filepath.Join(extension, "node_modules")); r.vsix && err != nil {
		if _, err := output(extension, nil, "npm", "ci", "--no-audit", "--no-fund"); err != nil {
			return fmt.Errorf("%w\n-vsix=false builds without npm", err)
		}
	}
	return os.MkdirAll(r.out, 0o777)
}

// output runs a command with some additions to the environment.
func output(dir string, env []string, name string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, strings.TrimSpace(string(out)+stderr.String()))
	}
	return string(out), nil
}
