package git

import (
	"container/heap"
	"slices"
	"time"
)

// Log returns at most limit commits reachable from a commit, newest first. It
// stops quietly at the edge of a shallow clone.
func (r *Repo) Log(from string, limit int) ([]Commit, error) {
	return within(r, func(s *session) ([]Commit, error) {
		h := history{session: s, nodes: map[string]*node{}}
		if err := h.start(from, inTo); err != nil {
			return nil, err
		}
		var log []Commit
		for len(h.queue) > 0 && len(log) < limit {
			if log = append(log, h.queue[0].Commit); len(log) < limit {
				if err := h.step(); err != nil {
					return nil, err
				}
			}
		}
		return log, nil
	})
}

// A Range is how one commit's history differs from another's.
type Range struct {
	Ahead, Behind int      // commits only in to; commits only in from
	Commits       []Commit // those only in to, children before parents, at most 1000
	Cut           bool     // a shallow edge was hit, so counts and ancestry are not certain
}

const maxCommits = 1000

// Compare counts the commits between from and to. It reads history only as far
// back as where the two meet.
func (r *Repo) Compare(from, to string) (Range, error) {
	return within(r, func(s *session) (Range, error) {
		h := history{session: s, nodes: map[string]*node{}}
		if err := h.start(to, inTo); err != nil {
			return Range{}, err
		}
		tip := h.queue[0]
		if err := h.start(from, inFrom); err != nil {
			return Range{}, err
		}
		if err := h.meet(); err != nil {
			return Range{}, err
		}
		var result Range
		for _, n := range h.nodes {
			switch n.sides {
			case inTo:
				result.Ahead++
			case inFrom:
				result.Behind++
			}
			result.Cut = result.Cut || n.edge && n.sides != inBoth
		}
		result.Commits = h.onlyInTo(tip)
		return result, nil
	})
}

// The sides from which a commit has been reached.
const (
	inFrom = 1 << iota
	inTo
	inBoth = inFrom | inTo
)

type node struct {
	commit
	sides    int
	order    int  // of discovery, which breaks ties in time
	expanded bool // its parents have been reached; until then it is queued
}

// A history is a walk from newer commits to older ones.
type history struct {
	*session
	nodes    map[string]*node // by hex ID
	queue    queue
	oneSided int // queued commits that only one side has reached
}

func (h *history) start(id string, side int) error {
	id, err := h.peel(id)
	if err != nil {
		return err
	}
	return h.reach(id, side)
}

// reach marks a commit, and whatever is known to lie behind it, as reached from sides.
func (h *history) reach(id string, sides int) error {
	if h.nodes[id] == nil {
		c, err := h.commit(id)
		if err != nil {
			return err
		}
		h.nodes[id] = &node{commit: c, sides: sides, order: len(h.nodes)}
		heap.Push(&h.queue, h.nodes[id])
		if sides != inBoth {
			h.oneSided++
		}
		return nil
	}
	for stack := []string{id}; len(stack) > 0; {
		n := h.nodes[stack[len(stack)-1]]
		if stack = stack[:len(stack)-1]; n == nil || n.sides|sides == n.sides {
			continue
		}
		if n.sides = inBoth; n.expanded {
			stack = append(stack, n.Parents...)
		} else {
			h.oneSided--
		}
	}
	return nil
}

// step expands the newest queued commit.
func (h *history) step() error {
	n := heap.Pop(&h.queue).(*node)
	if n.expanded = true; n.sides != inBoth {
		h.oneSided--
	}
	for _, parent := range n.Parents {
		if err := h.reach(parent, n.sides); err != nil {
			return err
		}
	}
	return nil
}

// meet walks until the sides of every commit are final.
func (h *history) meet() error {
	for h.oneSided > 0 {
		if err := h.step(); err != nil {
			return err
		}
	}
	if h.settled() {
		return nil
	}
	// A shared commit may still lead to one that looks one-sided. Dates rule
	// that out unless a clock was wrong, so like git go a little further.
	const slack = 100
	var oldest time.Time
	for _, n := range h.nodes {
		if n.sides != inBoth && (oldest.IsZero() || n.Time.Before(oldest)) {
			oldest = n.Time
		}
	}
	for extra := 0; len(h.queue) > 0 && extra < slack; {
		if h.queue[0].Time.Before(oldest) {
			extra++
		}
		if err := h.step(); err != nil {
			return err
		}
	}
	return nil
}

// settled reports whether every queued commit is an ancestor of every one-sided
// commit, and so cannot lead to one, whatever the dates say.
func (h *history) settled() bool {
	oneSided := func(id string) bool { return h.nodes[id].sides != inBoth }
	for id, n := range h.nodes {
		if oneSided(id) && !slices.ContainsFunc(n.Parents, oneSided) && h.queuedBehind(n) < len(h.queue) {
			return false
		}
	}
	return true
}

func (h *history) queuedBehind(start *node) (count int) {
	seen := map[string]bool{}
	for stack := slices.Clone(start.Parents); len(stack) > 0; {
		n := h.nodes[stack[len(stack)-1]]
		if stack = stack[:len(stack)-1]; seen[n.ID] {
			continue
		}
		if seen[n.ID] = true; n.expanded {
			stack = append(stack, n.Parents...)
		} else {
			count++
		}
	}
	return count
}

// onlyInTo lists commits, each after all its children and otherwise newest first.
func (h *history) onlyInTo(tip *node) (commits []Commit) {
	if tip.sides != inTo {
		return nil
	}
	children := map[string]int{}
	for _, n := range h.nodes {
		if n.sides == inTo {
			for _, parent := range n.Parents {
				children[parent]++
			}
		}
	}
	for ready := (queue{tip}); len(ready) > 0 && len(commits) < maxCommits; {
		n := heap.Pop(&ready).(*node)
		commits = append(commits, n.Commit)
		for _, parent := range n.Parents {
			if children[parent]--; children[parent] == 0 && h.nodes[parent].sides == inTo {
				heap.Push(&ready, h.nodes[parent])
			}
		}
	}
	return commits
}

// A queue is a heap with the newest commit on top.
type queue []*node

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(n any)   { *q = append(*q, n.(*node)) }

func (q queue) Less(i, j int) bool {
	if order := q[i].Time.Compare(q[j].Time); order != 0 {
		return order > 0
	}
	return q[i].order < q[j].order
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
