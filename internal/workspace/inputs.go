package workspace

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/disk"
	"handoff-ls/internal/inputs"
	"handoff-ls/internal/secret"
)

// An inputSet is the files that a narrowed entry depends on.
type inputSet struct {
	content string            // "inputs:" and 64 digits
	files   map[string]string // their fingerprints
	extra   map[string]string // those that count only because they are named
	matched map[string]bool   // the inputs that match a file
}

// maxExtraFiles bounds the ignored files that one input can bring in.
const maxExtraFiles = 50_000

// inputSet digests the files at or under some names. Stored notes hold the
// digest, so its recipe is frozen with the "inputs:" prefix: SHA-256 over
// "FINGERPRINT NAME" and a NUL for each file, in order of name.
func (v *View) inputSet(n *Note, names []string) (*inputSet, error) {
	return rememberOrFail(v, key{"inputs", strings.Join(names, "\x00"), n.Name}, func() (*inputSet, error) {
		if v.repo != nil && v.err != nil {
			return nil, v.err
		}
		set := &inputSet{files: map[string]string{}, extra: map[string]string{}, matched: map[string]bool{}}
		files := set.files
		for _, input := range names {
			for name := range v.matching(input) {
				if !n.leftOutFor(name) {
					files[name], set.matched[input] = fingerprint(v.scan.Entry(name)), true
				}
			}
			if !set.matched[input] {
				if err := v.addExtra(n, set, input); err != nil {
					return nil, err
				}
			}
		}
		if v.scan != nil {
			for _, gap := range v.stateFor(n).gaps {
				if covers(names, strings.TrimSuffix(gap.Path, "/")) {
					return nil, gapErr([]diagnostics.Gap{gap})
				}
			}
		}
		maps.Copy(files, set.extra)
		sum := sha256.New()
		for _, name := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(sum, "%s %s\x00", files[name], name)
		}
		set.content = "inputs:" + digits(sum)
		return set, nil
	})
}

// matching yields the unignored files that an input names.
func (v *View) matching(input string) func(func(string) bool) {
	if !isGlob(input) {
		return v.Names(input)
	}
	return func(yield func(string) bool) {
		for name := range v.Names("") {
			if covers([]string{input}, name) && !yield(name) {
				return
			}
		}
	}
}

func isGlob(input string) bool { return strings.Contains(input, "*") }

// addExtra adds an input that is ignored or left out, from the disk.
func (v *View) addExtra(n *Note, set *inputSet, input string) error {
	if _, err := v.lstat(input); isAbsent(err) || isGlob(input) {
		return nil
	} else if err != nil {
		return err
	}
	return filepath.WalkDir(v.Path(input), func(p string, d fs.DirEntry, err error) error {
		name, _ := nameIn(v.Root, p)
		switch {
		case err != nil:
			return err
		case d.IsDir() && (d.Name() == ".git" || name == disk.LocalDir):
			return fs.SkipDir
		case d.IsDir():
			v.touch(path.Join(name, "*"))
			return nil
		case name == n.Name || d.Name() == ".git" || name != input && secret.IsCredentialFile(name):
			return nil
		case len(set.extra) >= maxExtraFiles:
			return fmt.Errorf("%s holds more than the limit of %d ignored files", input, maxExtraFiles)
		}
		set.matched[input] = true
		set.extra[name], err = v.hashOf(name)
		return err
	})
}

// covers reports whether a file or a nested repository falls under some
// inputs, or holds one of them.
func covers(inputs []string, name string) bool {
	return slices.ContainsFunc(inputs, func(input string) bool {
		return under(name, input) || under(input, name) || isGlob(input) && doublestar.ValidatePattern(input) && matchesAny([]string{input}, name)
	})
}

func within(inputs, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !covers(inputs, name) })
}

// ExpandInputs checks that each name matches a file, and adds what links
// among them lead to, and the lockfiles and dependency manifests that govern them.
func (v *View) ExpandInputs(n *Note, names []string) ([]string, error) {
	var all []string
	for _, name := range names {
		target, inside := nameIn(v.Root, resolved(v.Path(name)))
		if !inside {
			return nil, fmt.Errorf("the input %s leads outside the checkout", name)
		}
		for _, name := range [...]string{name, target} {
			if !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	set, err := v.inputSet(n, all)
	if err != nil {
		return nil, err
	}
	folders := map[string]bool{}
	for _, name := range all {
		switch {
		case name == n.Name:
			return nil, fmt.Errorf("%s cannot be an input: recording the result would change it", name)
		case !set.matched[name]:
			return nil, fmt.Errorf("the input %s matches no file", name)
		case secret.IsCredentialFile(name) && !v.IsDir(name):
			return nil, fmt.Errorf("%s cannot be an input: it looks like a credential file, and its hash would help to guess it", name)
		case v.IsDir(name):
			folders[name] = true
		case !isGlob(name):
			folders[path.Dir(name)] = true
		default:
			for file := range v.matching(name) {
				folders[path.Dir(file)] = true
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		for _, name := range inputs.Governing(dir) {
			_, counted := set.files[name]
			if info, err := v.lstat(name); err == nil && !info.IsDir() && !counted && !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all, nil
}

// IsDir reports whether a name is a folder.
func (v *View) IsDir(name string) bool {
	info, err := v.lstat(name)
	return err == nil && info.IsDir()
}
