package runner

import (
	"encoding/json"
	"strings"

	"handoff-ls/internal/lazyregexp"
)

// maxGoPackages bounds memory. It is far more than go test runs at once.
const maxGoPackages = 1000

// A goPackage counts the top-level tests of one package. go test prints no
// total, and names the tests that pass only under -v or -json.
type goPackage struct{ started, skipped, ran int }

var goResult = lazyregexp.New(`^(ok  |FAIL|\?   )\t\S+[\t ](?:[\d.]+s|\(cached\)|\[[a-z ]+\])`)

func (c *counter) readGo(line string) {
	name := ""
	if strings.HasPrefix(line, `{"Time":`) || strings.HasPrefix(line, `{"Action":`) {
		var event struct{ Package, Output string }
		if json.Unmarshal([]byte(line), &event) != nil {
			return
		}
		name, line = event.Package, strings.TrimSuffix(event.Output, "\n")
	}
	p := c.goPackages[name]
	switch {
	case strings.HasPrefix(line, "=== RUN   ") && !strings.Contains(line, "/"):
		if p == nil {
			p = c.startGoPackage(name)
		}
		p.started++
	case strings.HasPrefix(line, "--- ") && p != nil && !strings.Contains(line, "/"):
		switch outcome, _, _ := strings.Cut(line[len("--- "):], ": "); outcome {
		case "PASS", "FAIL":
			p.ran++
		case "SKIP":
			p.skipped++
		}
	case strings.IndexByte(line, '\t') == len("FAIL") && goResult().MatchString(line):
		delete(c.goPackages, name)
		switch {
		case strings.HasSuffix(line, "[no tests to run]"), strings.HasSuffix(line, "[no test files]"):
			c.add(0)
		case p != nil && p.started == p.ran+p.skipped:
			c.add(p.ran)
		default:
			c.unsure = true
		}
	}
}

func (c *counter) startGoPackage(name string) *goPackage {
	p := new(goPackage)
	if c.goPackages == nil {
		c.goPackages = map[string]*goPackage{}
	}
	if len(c.goPackages) < maxGoPackages {
		c.goPackages[name] = p
	}
	return p
}
