package runner

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"handoff-ls/internal/lazyregexp"
)

// maxLine bounds memory. No line that we count is longer, so the rest is dropped.
const maxLine = 4 << 10

// A counter adds up the summaries that test runners print on one stream. It
// goes by the output, so it works under make, npm or a script.
type counter struct {
	line   []byte // not yet ended
	tests  int
	seen   bool // a summary
	unsure bool // tests ran whose number is not told

	goPackages  map[string]*goPackage // unfinished, by name; "" in text output
	node        nodeRun
	unittestRan string // the count on a "Ran" line that awaits its outcome
}

func newCounter(command string) counter {
	return counter{node: nodeRun{filtered: hasNodeFilter(command)}}
}

func (c *counter) write(data []byte) {
	for len(data) > 0 {
		line, rest, ended := bytes.Cut(data, []byte("\n"))
		c.line = append(c.line, line[:min(len(line), maxLine-len(c.line))]...)
		if ended {
			c.endLine()
		}
		data = rest
	}
}

// total returns the number of tests that ran, if the streams leave no doubt.
func total(counters ...*counter) (n int, known bool) {
	for _, c := range counters {
		c.endLine()
		if c.unsure || len(c.goPackages) > 0 {
			return 0, false
		}
		n, known = n+c.tests, known || c.seen
	}
	return n, known
}

var escapes = lazyregexp.New(`\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)`)

func (c *counter) endLine() {
	line := strings.TrimRight(string(c.line), "\r")
	c.line = c.line[:0]
	line = line[strings.LastIndexByte(line, '\r')+1:] // the rest was a progress display
	if strings.Contains(line, "\x1b") {
		line = escapes().ReplaceAllString(line, "")
	}
	if line != "" {
		c.readGo(line)
		c.readNode(line)
		c.readUnittest(line)
		c.readSummary(line)
	}
}

func (c *counter) add(n int) {
	c.tests += n
	c.seen = true
}

// summaries match the one-line totals. The group lists numbers by outcome.
var summaries = []struct {
	hint    string // spares most lines the pattern
	pattern func() *regexp.Regexp
}{
	// pytest
	{" in ", lazyregexp.New(`^(?:=+ )?((?:(?:\d+ (?:passed|failed|skipped|deselected|x(?:passed|failed)|warnings?|errors?|rerun|subtests \w+)(?:, )?)+|` +
		`no tests ran|(?:no|[\d/]+) tests? collected(?: \(\d+ deselected\))?)) in [\d.]+s(?: \([\d:]+\))?(?: =+)?$`)},
	// cargo
	{"test result: ", lazyregexp.New(`^test result: \w+\. (\d+ passed; \d+ failed; \d+ ignored; \d+ measured);`)},
	// jest
	{"Tests: ", lazyregexp.New(`^Tests: +((?:\d+ \w+, )*)\d+ total$`)},
	// vitest
	{" Tests  ", lazyregexp.New(`^ +Tests  (no tests|\d+ [\w |]+ \(\d+\))$`)},
	// jest and vitest
	{"No test", lazyregexp.New(`^No (tests|test files) found(?:, exiting with code \d| related to files changed since .*)$`)},
}

var outcomes = lazyregexp.New(`(\d+) (\w+)`)

func (c *counter) readSummary(line string) {
	for _, s := range summaries {
		if !strings.Contains(line, s.hint) {
			continue
		}
		if m := s.pattern().FindStringSubmatch(line); m != nil {
			c.add(0)
			for _, o := range outcomes().FindAllStringSubmatch(m[1], -1) {
				// vitest writes "1 expected fail".
				if slices.Contains([]string{"passed", "failed", "xpassed", "xfailed", "expected", "measured"}, o[2]) {
					c.add(c.number(o[1]))
				}
			}
		}
	}
}

var (
	unittestRan     = lazyregexp.New(`^Ran (\d+) tests? in [\d.]+s$`)
	unittestOutcome = lazyregexp.New(`^(?:OK|FAILED|NO TESTS RAN)(?: \(.*?(?:skipped=(\d+).*)?\))?$`)
)

func (c *counter) readUnittest(line string) {
	if c.unittestRan != "" {
		if m := unittestOutcome().FindStringSubmatch(line); m != nil {
			ran := c.number(c.unittestRan) - c.number("0"+m[1])
			c.add(ran)
			c.unsure = c.unsure || ran < 0 // skipped subtests
		}
		c.unittestRan = ""
	}
	if strings.HasPrefix(line, "Ran ") {
		if m := unittestRan().FindStringSubmatch(line); m != nil {
			c.unittestRan = m[1]
		}
	}
}

func (c *counter) number(digits string) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	c.unsure = c.unsure || err != nil
	return int(n)
}
