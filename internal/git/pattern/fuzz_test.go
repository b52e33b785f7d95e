package pattern

import (
	"strings"
	"testing"
)

// slowGlob is Glob by plain backtracking, with no shortcuts to get wrong.
func slowGlob(pattern string, at int, path string, fold bool) bool {
	if at == len(pattern) {
		return path == ""
	}
	if pattern[at] != '*' {
		if path == "" {
			return false
		}
		n := matchByte(pattern[at:], path[0], fold)
		return n > 0 && slowGlob(pattern, at+n, path[1:], fold)
	}
	rest := strings.TrimLeft(pattern[at:], "*")
	end := len(pattern) - len(rest)
	crosses := end-at > 1 && (at == 0 || pattern[at-1] == '/') && (rest == "" || rest[0] == '/' || strings.HasPrefix(rest, `\/`))
	if crosses && strings.HasPrefix(rest, "/") && slowGlob(pattern, end+1, path, fold) {
		return true
	}
	for i := 0; ; i++ {
		if slowGlob(pattern, end, path[i:], fold) {
			return true
		}
		if i == len(path) || path[i] == '/' && !crosses {
			return false
		}
	}
}

// slowMatch applies one pattern to a path without parseRule's fast paths.
func slowMatch(glob, path string, isDir, fold bool) bool {
	glob, dirOnly := strings.CutSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	return (isDir || !dirOnly) && slowGlob(strings.TrimPrefix(glob, "/"), 0, path, fold)
}

// affordable reports whether backtracking over these is sure to be quick.
func affordable(text, path string) bool { return strings.Count(text, "*") <= 8 && len(path) <= 24 }

func FuzzIgnore(f *testing.F) {
	f.Add("*\n!*/\n!*.go\n", "a/b.go", false, false)
	f.Add("\xef\xbb\xbfa/**/b\r\n", "a/x/y/b", true, false)
	f.Add("[[:upper:]a-c!]?\\ \n", "Dx ", false, true)
	f.Add("**/a*/**\\/[!x]", "q/ab/c/d", false, false)
	f.Fuzz(func(t *testing.T, text, path string, isDir, fold bool) {
		ignored, decided := ParseIgnore(text, fold).Match(path, isDir)
		if !affordable(text, path) {
			return
		}
		var wantIgnored, wantDecided bool
		for line := range strings.SplitSeq(strings.TrimPrefix(text, bom), "\n") {
			line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
			glob, negated := strings.CutPrefix(trimSpaces(line), "!")
			if line != "" && line[0] != '#' && slowMatch(glob, path, isDir, fold) {
				wantIgnored, wantDecided = !negated, true
			}
		}
		if ignored != wantIgnored || decided != wantDecided {
			t.Errorf("got %v, %v; backtracking gives %v, %v", ignored, decided, wantIgnored, wantDecided)
		}
	})
}

func FuzzAttributes(f *testing.F) {
	f.Add("[attr]m text eol=lf m\n* m\n*.png binary\n", "\"a\\040b\" -text !eol\n", "a b", false)
	f.Add("* text=auto\n", "**/x filter=lfs -diff\n", "y/X", true)
	f.Fuzz(func(t *testing.T, root, sub, name string, fold bool) {
		outer, inner := ParseAttributes(root, "", fold), ParseAttributes(sub, "d/", fold)
		values := Lookup([]*Attributes{inner, outer}, "d/"+name)
		for key, value := range values {
			special := value == Set || value == Unset || value == Unspecified
			if key == "" || strings.ContainsAny(key, " \t\r\n=!") || !special && strings.ContainsAny(value, " \t\r\n") {
				t.Errorf("malformed attribute %q=%q", key, value)
			}
		}
		// What the nearer file says stands, unless the outer one's macros expand in it.
		if len(outer.macros) == 0 {
			for key, want := range Lookup([]*Attributes{inner}, "d/"+name) {
				if got := values.Get(key); got != want {
					t.Errorf("the outer file changed %s from %q to %q", key, want, got)
				}
			}
		}
		if got := Lookup([]*Attributes{ParseAttributes(root+"\n* probe=1", "", fold)}, name).Get("probe"); got != "1" {
			t.Errorf("a last line was overruled: probe=%q", got)
		}
	})
}
