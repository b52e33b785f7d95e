package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// programTimeout is how long the git program may take over one answer.
const programTimeout = 20 * time.Second

// A program runs git, for the parts of a repository that we cannot read.
//
// Only commands that read refs, objects or the index are run, never one that
// looks at the working tree, so git has no occasion to run a filter.
type program struct {
	repo *Repo
	why  string // what the repository uses that we cannot read
}

// command prepares a run of git that takes no lock, starts no monitor or hook,
// and fetches nothing.
func (p program) command(ctx context.Context, stderr *bytes.Buffer, args ...string) (*exec.Cmd, error) {
	if p.repo.opts.NoProgram {
		return nil, fmt.Errorf("the repository uses %s, which needs the git program, and running it is turned off", p.why)
	}
	path, err := exec.LookPath("git")
	if err != nil {
		return nil, fmt.Errorf("the repository uses %s, which needs the git program, and there is none on PATH", p.why)
	}
	// Git finds the repository itself: naming it would bypass safe.directory.
	cmd := exec.CommandContext(ctx, path, slices.Concat([]string{
		"--no-optional-locks", "--no-replace-objects", "--no-pager",
		"-c", "core.fsmonitor=", // old versions take "false" for a program's name
		"-c", "core.hooksPath=" + os.DevNull,
		"-c", "safe.bareRepository=explicit",
	}, args)...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = p.repo.Root, stderr, time.Second
	cmd.Env = append(slices.DeleteFunc(os.Environ(), redirectsGit),
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C",
		"GIT_TRACE2=0", "GIT_TRACE2_EVENT=0", "GIT_TRACE2_PERF=0", // configured traces go to files and sockets
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(p.repo.Root))
	return cmd, nil
}

// redirectsGit reports whether an inherited variable could point git at another
// repository, as GIT_DIR does inside a hook, or make it write a trace.
func redirectsGit(variable string) bool {
	variable = strings.ToUpper(variable)
	return strings.HasPrefix(variable, "GIT_") &&
		(!strings.HasPrefix(variable, "GIT_CONFIG_") || strings.HasPrefix(variable, "GIT_CONFIG_PARAMETERS="))
}

// run returns git's output. A silent exit with status 1, which is how git says
// "there is none", gives no output and no error.
func (p program) run(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), programTimeout)
	defer cancel()
	var stderr bytes.Buffer
	cmd, err := p.command(ctx, &stderr, args...)
	if err != nil {
		return "", err
	}
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && stderr.Len() == 0 {
		return "", nil
	}
	// Some commands report damage and then carry on as if the data were absent.
	if err != nil || strings.Contains(stderr.String(), "error:") {
		return "", p.failure(ctx, &stderr, err)
	}
	return string(out), nil
}

// failure explains, on one line, why a finished run gave no answer.
func (p program) failure(ctx context.Context, stderr *bytes.Buffer, err error) error {
	const maxWords = 40
	cause := fmt.Sprint(err)
	if words := strings.Fields(stderr.String()); ctx.Err() != nil {
		cause = fmt.Sprintf("no answer within %v", programTimeout)
	} else if len(words) > 0 {
		cause = strings.Join(words[:min(len(words), maxWords)], " ")
	}
	return fmt.Errorf("the repository uses %s, and the git program could not read it: %s", p.why, cause)
}
