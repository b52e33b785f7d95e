package git

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A view is what a scan says of a working tree.
type view struct {
	Head    Head
	Content string
	Files   []Change // from nothing
	Dirty   []Dirty
}

func viewOf(s *Scan) view {
	v := view{Head: s.Head, Content: s.Content(nil), Dirty: s.Dirty}
	for path, e := range s.All("") {
		v.Files = append(v.Files, Change{Path: path, To: e})
	}
	return v
}

func (f *fixture) scan(r *Repo) *Scan {
	f.t.Helper()
	s, err := r.Scan(context.Background())
	must(f.t, err)
	return s
}

func splitNUL(out string) []string {
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 })
}

// scratchIndex returns a fixture whose git works on a copy of the index.
func (f *fixture) scratchIndex() *fixture {
	scratch := filepath.Join(f.top, "scratch-index")
	must(f.t, os.RemoveAll(scratch))
	original := f.git("rev-parse --path-format=absolute --git-path index")
	if data, err := os.ReadFile(original); err == nil {
		must(f.t, os.WriteFile(scratch, data, 0o666))
		// An index that claims to be old makes git compare content, not whole seconds.
		must(f.t, os.Chtimes(scratch, time.Time{}, time.Unix(1, 0)))
	}
	return f.with("GIT_INDEX_FILE=" + scratch)
}

// gitsView has git add everything to a copy of the index, less some paths.
func (f *fixture) gitsView(without ...string) view {
	f.t.Helper()
	var v view
	v.Head.Branch, _ = f.try("", "symbolic-ref --quiet --short HEAD")
	v.Head.Commit, _ = f.try("", "rev-parse --quiet --verify HEAD")
	g := f.scratchIndex()
	staged, sparse := map[string]bool{}, ""
	for _, line := range splitNUL(g.git("ls-files -z -v")) {
		tag, path := line[0], line[2:]
		staged[path] = true
		switch _, err := os.Lstat(f.path(path)); {
		case tag == 'h':
			g.git("update-index --no-assume-unchanged", path)
		case tag == 'S' && err == nil:
			g.git("update-index --no-skip-worktree", path)
		case tag == 'S':
			sparse += "\x00:(exclude,literal)" + path
		}
	}
	g.feed("."+sparse, "add --all --sparse --pathspec-from-file=- --pathspec-file-nul")
	for _, path := range without {
		g.git("update-index --force-remove", path)
	}
	v.Content = g.git("write-tree")
	v.Files = f.gitsChanges("", v.Content)
	for _, c := range f.gitsChanges(v.Head.Commit, v.Content) {
		state := map[bool]string{true: "added", false: "untracked"}[staged[c.Path]]
		if c.To.Mode == 0 {
			state = "deleted"
		} else if c.From.Mode != 0 {
			state = "modified"
		}
		if !slices.Contains(without, c.Path) {
			v.Dirty = append(v.Dirty, Dirty{c, state})
		}
	}
	return v
}

func (f *fixture) gitsChanges(from, to string) (changes []Change) {
	f.t.Helper()
	if from == "" {
		from = map[int]string{
			40: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
			64: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
		}[len(to)]
	}
	for pair := range slices.Chunk(splitNUL(f.git("diff-tree -r -z --no-renames --ignore-submodules=none", from, to)), 2) {
		c := Change{Path: pair[1]}
		_, err := fmt.Sscanf(pair[0], ":%o %o %s %s", &c.From.Mode, &c.To.Mode, &c.From.ID, &c.To.ID)
		must(f.t, err)
		for _, e := range []*Entry{&c.From, &c.To} {
			if e.Mode == 0 {
				e.ID = ""
			}
		}
		changes = append(changes, c)
	}
	return changes
}

// gitsLog returns the commits that git log shows for some arguments.
func (f *fixture) gitsLog(args ...string) (log []Commit) {
	f.t.Helper()
	for _, record := range splitNUL(f.git("log -z --format=%H%n%P%n%an%n%ct%n%s", args...)) {
		lines := strings.Split(record, "\n")
		seconds, err := strconv.ParseInt(lines[3], 10, 64)
		must(f.t, err)
		log = append(log, Commit{ID: lines[0], Parents: strings.Fields(lines[1]), Author: lines[2], Time: time.Unix(seconds, 0), Subject: lines[4]})
	}
	return log
}

// A graph is every commit that git can reach, by ID.
type graph map[string]Commit

func (f *fixture) gitsGraph() graph {
	g := graph{}
	for _, c := range f.gitsLog("--branches", "--remotes", "HEAD") {
		g[c.ID] = c
	}
	return g
}

// only returns, sorted, the commits that can be reached from one commit and not from another.
func (g graph) only(from, not string) []string {
	var mark func(id string, seen map[string]bool) map[string]bool
	mark = func(id string, seen map[string]bool) map[string]bool {
		if !seen[id] {
			seen[id] = true
			for _, parent := range g[id].Parents {
				mark(parent, seen)
			}
		}
		return seen
	}
	ids, others := mark(from, map[string]bool{}), mark(not, map[string]bool{})
	maps.DeleteFunc(ids, func(id string, _ bool) bool { return others[id] })
	return slices.Sorted(maps.Keys(ids))
}

// checkRange compares Compare with the graph.
func (g graph) checkRange(t reporter, r *Repo, from, to string) Range {
	t.Helper()
	got, err := r.Compare(from, to)
	must(t, err)
	ahead := g.only(to, from)
	same(t, "ahead and behind", []int{got.Ahead, got.Behind}, []int{len(ahead), len(g.only(from, to))})
	var ids []string
	for _, c := range got.Commits {
		if slices.ContainsFunc(c.Parents, func(parent string) bool { return slices.Contains(ids, parent) }) {
			t.Errorf("%s comes after one of its parents", c.ID)
		}
		ids = append(ids, c.ID)
	}
	same(t, "commits ahead", slices.Sorted(slices.Values(ids)), ahead)
	return got
}

// historyCheck asks git about the history, and returns a function that holds a Repo to the answers.
func (f *fixture) historyCheck(v view, without ...string) func(reporter, *Repo, *Scan) {
	head := v.Head.Commit
	if head == "" {
		return func(reporter, *Repo, *Scan) {}
	}
	g, log := f.gitsGraph(), f.gitsLog("HEAD")
	changes, since := map[string][]Change{}, map[string][]Change{}
	for id := range g {
		changes[id] = f.gitsChanges(id, head)
		since[id] = slices.DeleteFunc(f.gitsChanges(id, v.Content), func(c Change) bool { return slices.Contains(without, c.Path) })
	}
	return func(t reporter, r *Repo, s *Scan) {
		got, err := r.Log(head, 100)
		must(t, err)
		same(t, "Log", got, log)
		digits := 7
		for id := range g {
			resolved, err := r.Resolve(strings.ToUpper(id[:digits]))
			must(t, err)
			same(t, "Resolve", resolved, id)
			digits++
			g.checkRange(t, r, id, head)
			got, err := r.Changes(id, head)
			must(t, err)
			same(t, "Changes", got, changes[id])
			got, err = s.Since(id)
			must(t, err)
			same(t, "Since", got, since[id])
		}
	}
}
