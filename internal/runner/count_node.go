package runner

import (
	"strings"

	"handoff-ls/internal/lazyregexp"
)

// A nodeRun is what "node --test" has printed so far, as TAP or as spec.
//
// Node counts a file in which no test ran as one passed test. That is fair for
// a script of bare assertions, but not for a file that a filter emptied.
type nodeRun struct {
	files    int  // passed entries that are named like a script
	filtered bool // tests were selected by name
	summing  bool // the totals have begun
	passed   int  // from the totals
}

var (
	nodeTotal = lazyregexp.New(`^(?:#|ℹ) (tests|pass|fail) +(\d+)$`)
	nodeFile  = lazyregexp.New(`^(?:ok \d+ -|✔) \S+\.[cm]?[jt]s(?: \([\d.]+ms\))?$`)
)

// hasNodeFilter reads a command line: ours, or one that npm or make echoes.
func hasNodeFilter(command string) bool { return strings.Contains(command, "--test-name-pattern") }

func (c *counter) readNode(line string) {
	switch {
	case strings.HasPrefix(line, "ok "), strings.HasPrefix(line, "✔"):
		if nodeFile().MatchString(line) {
			c.node.files++
		}
	case strings.HasPrefix(line, "# "), strings.HasPrefix(line, "ℹ"):
		if m := nodeTotal().FindStringSubmatch(line); m != nil {
			c.readNodeTotal(m[1], c.number(m[2]))
		}
	case hasNodeFilter(line):
		c.node.filtered = true
	}
}

func (c *counter) readNodeTotal(name string, n int) {
	switch run := c.node; {
	case name == "tests":
		c.node.summing = true
	case name == "pass":
		c.node.passed = n
	case run.summing:
		c.add(run.passed - run.files + n)
		c.unsure = c.unsure || run.files > run.passed || run.files > 0 && !run.filtered
		c.node = nodeRun{}
	}
}
