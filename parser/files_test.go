package parser_test

import (
	"strings"
	"testing"

	"handoff-ls/parser"
)

// describeFiles marks a dirty file with "*", a hashed one with "#" and a deleted one with "-".
func describeFiles(doc *parser.Document) string {
	var all []string
	for _, f := range doc.Source.Files {
		text := f.Path.Text
		if f.Dirty {
			text += "*"
		}
		if f.Hash.Text != "" {
			text += "#"
		}
		if f.State == "deleted" {
			text += "-"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

var digest = strings.Repeat("0a", 32)

var fileCases = []struct {
	text, want string
	listed     bool
}{
	{"## Files changed\n- `a/b.go:12-40` — why\n- **c.go**: why\n- [d.go](d.go)", "a/b.go c.go d.go", true},
	{"## Files changed\n- a.go (new), b.go,\n  c/*.go.", "a.go b.go c/*.go", true},
	{"## Files changed\n- `a.go` (deleted)\n- Added: `b.go`, `c.go`", "a.go- b.go c.go", true},
	{"## Files modified\n| File | Why |\n|-|-|\n| `app/(shop)/[id]/page.tsx` | x |", "app/(shop)/[id]/page.tsx", true},
	{"Changed files: a.go, docs/", "a.go docs/", true},
	{"## Key files\n- `a.go`", "a.go", false},
	{"## Files to change\n- `a.go`", "", false},
	{"## Files changed\n- `/api/v1/users` now pages\n- `user.save`\n- `@scope/pkg`\n- Node.js 22\n- and/or more", "", false},

	{"## Files changed (uncommitted)\n- `a.go`", "a.go*", true},
	{"## Git status\n```\n M a.go\n D b.go\n?? c/\n```", "a.go* b.go*- c/*", true},
	{"## Git status\nCommitted:\n- `a.go`", "a.go", true},
	{"- Untracked files to preserve: scratch/a.json", "scratch/a.json*", true},
	{"- Working tree: clean", "", true},
	{"The working tree is clean.", "", true},
	{"- No uncommitted changes", "", true},
	{"- Working tree: clean except for `a.go`", "", true},
	{"- Working tree: clean except for some scratch scripts", "", false},
	{"- Working tree: clean at the start", "", false},
	{"- Working tree: dirty", "", false},
	{"- Working tree: `/home/dev/shop`", "", false},
	{"- Git status: all committed, see `docs/a.md`", "", false},
	{"- Untracked files: none", "", false},
	{"Do not begin until the working tree is clean.", "", false},
	{"## Next\n- Leave a clean working tree.", "", false},

	{"```\n" + digest + "  a.go\n```", "a.go#", false},
	{"- `a.go` sha256:" + digest[:16], "a.go#", false},
	{"- Input: `data/a.csv`\n- SHA-256: `" + digest + "`", "data/a.csv#", false},
	{"| File | SHA-256 |\n|-|-|\n| `a.go` | `" + digest + "` |", "a.go#", false},
	{"- `dist/app.js` SHA-256 `" + digest + "`\n- `app.apk`: " + digest, "", false},
	{"- `a.go` (new) " + digest + ", used by `b.go`", "a.go#", false},
	{"- Unlike `a.go`, `b.go` sha256 " + digest + " is frozen", "b.go#", false},
	{"- Frozen: `a.go` " + digest + "; `b.go` " + digest, "a.go# b.go#", false},
	{"- Frozen: the model " + digest + ", `b.go` `none`", "", false},
	{"- " + digest + " for `a.go`", "a.go#", false},
	{"- Uploaded to `shards/en/`, source " + digest, "", false},
	{"- `/usr/bin/tool.py`: " + digest, "", false},
	{"| File | Hash |\n|-|-|\n| `a.go` | abc1234 |", "", false},
	{"- Image: `example/app@sha256:" + digest + "`", "", false},
}

func TestFiles(t *testing.T) {
	for _, c := range fileCases {
		t.Run(c.text, func(t *testing.T) {
			doc := parse(title + c.text + "\n")
			if got := describeFiles(doc); got != c.want || doc.Source.Listed != c.listed || len(doc.Problems) > 0 {
				t.Errorf("files = %q, listed = %t, problems = %+v; want %q, %t", got, doc.Source.Listed, doc.Problems, c.want, c.listed)
			}
			for _, f := range doc.Source.Files {
				if !strings.HasPrefix(at(doc, f.Path.Span), f.Path.Text) {
					t.Errorf("the span of %s holds %q", f.Path.Text, at(doc, f.Path.Span))
				}
			}
		})
	}
}

func TestPaths(t *testing.T) {
	for written, want := range map[string]parser.Path{
		"`a/b.go:12`":        {Value: parser.Value{Text: "a/b.go"}, Line: 12},
		"`a/b.go:12:5`":      {Value: parser.Value{Text: "a/b.go"}, Line: 12},
		"`b.go#L7-L9`":       {Value: parser.Value{Text: "b.go"}, Line: 7},
		"`a/b.py::test_x`":   {Value: parser.Value{Text: "a/b.py"}},
		"[plan](../plan.md)": {Value: parser.Value{Text: "../plan.md"}},
	} {
		if got := parse("See " + written + ".\n").Paths; len(got) != 1 || got[0].Text != want.Text || got[0].Line != want.Line {
			t.Errorf("%s: paths = %+v", written, got)
		}
	}
	if got := parse("`https://example.com/a.go`, `f(x)`, `--out=a/b`, `1.2.3`, `3/4`, `origin/main`\n").Paths; len(got) > 0 {
		t.Errorf("paths = %+v, want none", got)
	}
}

func TestHashesGoToTheirFiles(t *testing.T) {
	hashes := strings.NewReplacer("<a>", digest, "<b>", strings.Repeat("1b", 32), "<other>", strings.Repeat("2c", 32))
	for text, want := range map[string]string{
		"Frozen: the model <other>, `a.go` <a>":                                                      "a.go=<a>",
		"<a> `a.go`, <b> `b.go`":                                                                     "a.go=<a> b.go=<b>",
		"SHA-256 <a> for the file `a.go`":                                                            "a.go=<a>",
		"`a.go` (12 lines, sha256 <a>), and `b.go` has SHA-256 <b>":                                  "a.go=<a> b.go=<b>",
		"`a.go` (generated from `b.go`) sha256 <a>":                                                  "a.go=<a>",
		"`a.go` is now <a> (was <other>)":                                                            "a.go=<a>",
		"`a.go`: <other> → <a>":                                                                      "a.go=<a>",
		"We changed `a.go`. The installer has SHA-256 <other>":                                       "",
		"`a.go` and the two other inputs went into a large archive, whose digest is <other>":         "",
		"The installer has SHA-256 <other>. See `a.go` for more":                                     "",
		"`a.go` has SHA-256 `none` (was <other>)":                                                    "",
		"`a.go` — the fixture. SHA-256: `<a>`":                                                       "a.go=<a>",
		"`a.go`: 120 lines, 4,096 bytes, modified 2026-03-04 10:04, SHA-256 <a>":                     "a.go=<a>",
		"`a.go`, approx. 4 KB, sha256 <a>":                                                           "a.go=<a>",
		"`a.go`; current SHA-256 <a>":                                                                "a.go=<a>",
		"`a.go` (lint errors: none) SHA-256 <a>":                                                     "a.go=<a>",
		"`a.go` is now none (was <other>)":                                                           "",
		"`a.go` is in the installer. The installer has SHA-256 <other>":                              "",
		"`a.go`; shared key <other>":                                                                 "",
		"`a.go` builds the installer. Its SHA-256 is <other>":                                        "",
		"`a.go` fetches the tool. SHA-256: <other>":                                                  "",
		"`a.go`: fetches https://example.com/tool. SHA-256: <other>":                                 "",
		"`a.go`: now pulls the upstream base image that ops built last week (digest sha256:<other>)": "",
		"`a.go` wraps the tool. SHA-256: <other>":                                                    "",
		"`a.go`: wraps https://example.com/tool. SHA-256: <other>":                                   "",
		"`a.go`: now wraps the upstream base image that ops built last week (digest sha256:<other>)": "",
		"`a.go` hashes to `none` (was <other>)":                                                      "",
		"Sealed with `seal.py r4`; commitment <other>":                                               "",
		"`a.go` — pins the tarball, sha256 <other>":                                                  "",
		"`a.go`: now downloads v2 (sha256:<other>)":                                                  "",
		"SHA-256 <a> (was <other>) for the input `a.go`":                                             "a.go=<a>",
		"`a.go`; SHA-256 <a>":                                                                        "a.go=<a>",
		"Input: `a.go`\n- SHA-256: <a> (was <other>)":                                                "a.go=<a>",
	} {
		var got []string
		for _, f := range parse(title + "- " + hashes.Replace(text) + "\n").Source.Files {
			got = append(got, f.Path.Text+"="+f.Hash.Text)
		}
		if got := strings.Join(got, " "); got != hashes.Replace(want) {
			t.Errorf("%q pins %s, want %s", text, got, want)
		}
	}
}

// Adopting the format must not turn a release's checksum into a pinned file.
func TestManagedPinsPackagesOnlyInSource(t *testing.T) {
	for heading, want := range map[string]string{"Source": "dist/app.zip#", "Progress": ""} {
		doc := parse("---\nhandoff: 1\n---\n" + title + "## " + heading + "\n- `dist/app.zip` " + digest + "\n")
		if got := describeFiles(doc); got != want {
			t.Errorf("under %s, files = %q, want %q", heading, got, want)
		}
	}
}
