package main_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages of the program. Each may import only those before it.
var layers = []string{
	"internal/lazyregexp", "internal/phrase", "internal/printable", "internal/inputs", "internal/shell", "internal/secret", "internal/charset",
	"parser", "internal/edit", "diagnostics",
	"internal/disk", "internal/git", "internal/runner", "internal/watch", "internal/workspace", "internal/engine",
	"internal/report", "editors/agents", "internal/agent", "internal/demo", "lsp", "internal/cli", "cmd/handoff-ls",
}

// owners gives the only packages that may import something.
var owners = map[string][]string{
	"github.com/yuin/goldmark": {"parser"},
	"github.com/go-git/":       {"internal/git"},
	"go.lsp.dev/":              {"lsp"},
	"handoff-ls/internal/git":  {"internal/git", "internal/workspace"},
	"handoff-ls/lsp":           {"internal/cli"},
	"os/exec":                  {"internal/git", "internal/runner", "internal/demo", "internal/cli"},
	"net":                      nil,
}

// pure packages do no I/O of their own.
var pure = append(slices.Clone(layers[:slices.Index(layers, "internal/disk")]), "internal/report")

// unaware packages know nothing of notes.
var unaware = []string{"internal/disk", "internal/git", "internal/runner", "internal/watch"}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(path+"/", "handoff-ls/"+layer+"/") })
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		if !strings.HasPrefix(paths[0], "handoff-ls/") {
			continue
		}
		own := layerOf(paths[0])
		if own < 0 {
			t.Errorf("%s has no place in the layers", paths[0])
			continue
		}
		for _, imported := range paths[1:] {
			allowed := layerOf(imported) <= own &&
				(!slices.Contains(pure, layers[own]) || imported != "os" && imported != "handoff-ls/internal/disk") &&
				(!slices.Contains(unaware, layers[own]) || layerOf(imported) < 0 || layerOf(imported) == own || imported == "handoff-ls/internal/lazyregexp")
			for prefix, packages := range owners {
				allowed = allowed && (!strings.HasPrefix(imported, prefix) || imported == "net/url" || slices.Contains(packages, layers[own]))
			}
			if !allowed {
				t.Errorf("%s must not import %s", paths[0], imported)
			}
		}
	}
}
