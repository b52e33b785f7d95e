package convert

import (
	"strings"
	"testing"

	"handoff-ls/internal/git/config"
	"handoff-ls/internal/git/pattern"
)

// Conversions that succeed are compared with git's own in the parent package.

func TestRefusals(t *testing.T) {
	for _, test := range []struct{ attribute, config, data, cause string }{
		{"filter=crypt", "[filter \"crypt\"]\nprocess = crypt", "x", `filter "crypt"`},
		{"filter=crypt", "[filter \"crypt\"]\nrequired", "x", `filter "crypt"`},
		{"filter=lfs", "[filter \"lfs\"]\nclean = wrapper git-lfs clean -- %f", "x", `filter "lfs"`},
		{"filter=lfs", "[filter \"lfs\"]\nclean = git-lfs clean -- %f\n[lfs \"extension.zip\"]\nclean = zip", "x", `filter "lfs"`},
		{"text=auto", "[attr]\ntree = HEAD", "x", "attr.tree"},
		{"working-tree-encoding=SHIFT-JIS", "", "x", `"SHIFT-JIS"`},
		{"working-tree-encoding=UTF-16", "", "x\x00", "not in the encoding"},
		{"working-tree-encoding=UTF-16LE", "", "\xff\xfex\x00", "not in the encoding"},
		{"working-tree-encoding=UTF-16LE", "", "x", "not in the encoding"},
		{"working-tree-encoding=UTF-16LE", "", "\x3d\xd8", "not in the encoding"},
		{"working-tree-encoding=UTF-16LE", "", "\x3d\xd8x\x00", "not in the encoding"},
	} {
		c, err := config.Parse(test.config)
		if err != nil {
			t.Fatal(err)
		}
		name, value, _ := strings.Cut(test.attribute, "=")
		plan, err := For(pattern.Values{name: value}, c)
		if err == nil {
			_, err = plan.Apply([]byte(test.data), nil)
		}
		if err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%s with %q and %q: got error %v, want one that says %s", test.attribute, test.config, test.data, err, test.cause)
		}
	}
}
