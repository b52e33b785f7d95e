package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"

	"handoff-ls/internal/git/disk"
	"handoff-ls/internal/git/odb"
)

// A Commit is one commit, as git log would show it.
type Commit struct {
	ID      string
	Subject string
	Author  string    // the name alone
	Time    time.Time // when it was committed
	Parents []string  // none at the edge of a shallow clone
}

type commit struct {
	Commit
	tree string
	edge bool // a shallow clone lacks its parents
}

// Commit returns the commit with a full ID, or ErrNotFound.
func (r *Repo) Commit(id string) (Commit, error) {
	return within(r, func(s *session) (Commit, error) {
		c, err := s.findCommit(id)
		return c.Commit, err
	})
}

// Resolve returns the commit whose ID begins with four or more hex digits, in
// any case. It never takes them for the name of a ref.
func (r *Repo) Resolve(hex string) (string, error) {
	return within(r, func(s *session) (string, error) {
		if len(hex) < 4 || len(hex) > 2*s.hash.Size() || !isHex(hex) {
			return "", fmt.Errorf("commit %q: %w", hex, ErrNotFound)
		}
		ids, err := s.store.Expand(strings.ToLower(hex))
		if err != nil {
			return "", err
		}
		found := ""
		for _, id := range ids {
			switch commit, err := s.peel(toHex(id)); {
			case errors.Is(err, ErrNotFound):
			case err != nil:
				return "", err
			case found != "" && found != commit:
				return "", fmt.Errorf("%s %w", hex, ErrAmbiguous)
			default:
				found = commit
			}
		}
		if found == "" {
			return "", fmt.Errorf("commit %s: %w", hex, ErrNotFound)
		}
		return found, nil
	})
}

// peel follows tags from a hex ID to the hex ID of a commit.
func (s *session) peel(id string) (string, error) {
	for {
		raw, err := s.parseID(id)
		if err != nil {
			return "", err
		}
		switch o, err := s.read(raw, 0); {
		case errors.Is(err, odb.ErrMissing), o.Type == plumbing.BlobObject, o.Type == plumbing.TreeObject:
			return "", fmt.Errorf("commit %s: %w", id, ErrNotFound)
		case err != nil:
			return "", fmt.Errorf("cannot read object %s: %w", id, err)
		case o.Type == plumbing.CommitObject:
			return toHex(raw), nil
		default:
			id, _, _ = strings.Cut(strings.TrimPrefix(string(o.Data), "object "), "\n")
		}
	}
}

// findCommit reads a commit that a caller named, and that need not exist.
func (s *session) findCommit(id string) (commit, error) {
	id, err := s.peel(id)
	if err != nil {
		return commit{}, err
	}
	return s.commit(id)
}

// commit reads a commit that ought to exist, by its hex ID.
func (s *session) commit(id string) (commit, error) {
	if s.grafts == nil {
		var err error
		if s.grafts, err = s.readGrafts(); err != nil {
			return commit{}, err
		}
	}
	data, err := s.need(plumbing.CommitObject, toRaw(s.grafts.replacement(id)), 0)
	if err != nil {
		return commit{}, err
	}
	c, ok := parseCommit(id, string(data))
	if !ok {
		return commit{}, fmt.Errorf("the repository is damaged: commit %s is malformed", id)
	}
	if parents, ok := s.grafts.parents[id]; ok {
		c.Parents = parents
	}
	if s.grafts.shallow[id] {
		c.edge, c.Parents = len(c.Parents) > 0, nil
	}
	return c, nil
}

func parseCommit(id, text string) (c commit, ok bool) {
	c.ID = id
	header, message, _ := strings.Cut(text, "\n\n")
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree", "parent":
			if len(value) != len(id) || !isHex(value) {
				return c, false
			}
			if key == "tree" {
				c.tree = toRaw(value)
			} else {
				c.Parents = append(c.Parents, value)
			}
		case "author":
			name, _, _ := strings.Cut(value, "<")
			c.Author = strings.TrimSpace(name)
		case "committer":
			seconds, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndexByte(value, '>')+1:]), " ")
			n, _ := strconv.ParseInt(seconds, 10, 64) // git, too, takes a bad date for 0
			c.Time = time.Unix(n, 0).UTC()
		}
	}
	var subject []string // the first paragraph
	for line := range strings.SplitSeq(message, "\n") {
		if line = strings.TrimRight(line, " \t\r"); line != "" {
			subject = append(subject, line)
		} else if subject != nil {
			break
		}
	}
	c.Subject = strings.Join(subject, " ")
	return c, c.tree != ""
}

// grafts are the ways in which history differs from what commits say, by hex ID.
type grafts struct {
	shallow  map[string]bool
	parents  map[string][]string
	replaced map[string]string
}

func (g *grafts) replacement(id string) string {
	const maxDepth = 5 // as in git
	for i := 0; i < maxDepth && len(g.replaced[id]) == len(id); i++ {
		id = g.replaced[id]
	}
	return id
}

func (s *session) readGrafts() (*grafts, error) {
	g := &grafts{shallow: map[string]bool{}, parents: map[string][]string{}}
	err := errors.Join(
		s.readIDs("shallow", func(ids []string) { g.shallow[ids[0]] = true }),
		s.readIDs("info/grafts", func(ids []string) { g.parents[ids[0]] = ids[1:] }))
	if _, off := os.LookupEnv("GIT_NO_REPLACE_OBJECTS"); err == nil && !off && s.config.Bool("core.usereplacerefs", true) {
		g.replaced, err = s.refs.list("refs/replace/")
	}
	if err != nil {
		return nil, err
	}
	return g, nil
}

// readIDs calls visit with the hex IDs on each line of a file, which may be absent.
func (s *session) readIDs(name string, visit func(ids []string)) error {
	path := filepath.Join(s.repo.CommonDir, name)
	text, _, err := disk.Read(path, maxRefFile)
	if disk.Absent(err) {
		return nil
	}
	for line := range strings.Lines(text) {
		ids := strings.Fields(line)
		if len(ids) == 0 || line[0] == '#' {
			continue
		}
		for _, id := range ids {
			if len(id) != 2*s.hash.Size() || !isHex(id) {
				return fmt.Errorf("%s is damaged: a line holds no commit", path)
			}
		}
		visit(ids)
	}
	return err
}
