package git

import (
	"strings"
	"sync"
)

// programRefs reads refs with the git program.
type programRefs struct {
	program
	answers *sync.Map // by command; nil if we cannot see when refs change
}

func (p programRefs) ask(args ...string) (string, error) {
	if p.answers == nil {
		return p.run(args...)
	}
	command := strings.Join(args, " ")
	if out, ok := p.answers.Load(command); ok {
		return out.(string), nil
	}
	out, err := p.run(args...)
	if err == nil {
		p.answers.Store(command, out)
	}
	return out, err
}

func (p programRefs) resolve(name string) (last, id string, err error) {
	if last, err = p.target(name); err != nil {
		return "", "", err
	} else if last == "" {
		last = name
	}
	if strings.HasPrefix(last, "refs/") {
		// Unlike rev-parse, this never guesses at what else the name could mean.
		refs, err := p.list(last)
		return last, refs[""], err
	}
	out, err := p.ask("rev-parse", "--quiet", "--verify", "--end-of-options", last)
	return last, strings.TrimSpace(out), err
}

func (p programRefs) target(name string) (string, error) {
	out, err := p.ask("symbolic-ref", "--quiet", "--end-of-options", name)
	return strings.TrimSpace(out), err
}

func (p programRefs) list(prefix string) (map[string]string, error) {
	out, err := p.ask("for-each-ref", "--format=%(objectname) %(refname)", "--end-of-options", prefix)
	refs := map[string]string{}
	for line := range strings.Lines(out) { // no ref's name holds a space or a newline
		if id, rest, ok := strings.Cut(strings.TrimSuffix(line, "\n"), " "+prefix); ok && isID(id) {
			refs[rest] = id
		}
	}
	return refs, err
}
