package workspace

import (
	"path"
	"slices"
	"strings"
)

// notesDir holds notes, the configuration and local files.
const notesDir = ".handoff"

// leftOut reports whether a file is left out of Content and of every
// comparison, so that notes cannot invalidate each other.
//
// Stored notes depend on this list: it is frozen with the "tree:" prefix, and
// must not follow discovery.
func leftOut(name string) bool {
	if strings.HasPrefix(name, notesDir+"/") || strings.Contains(name, "/"+notesDir+"/") {
		return true
	}
	dir, base := path.Split(name)
	if !mentionsMD(base) {
		return false
	}
	dir = "/" + strings.ToLower(dir)
	for _, original := range originals(strings.ToLower(base)) {
		if strings.HasSuffix(original, ".md") && (strings.Contains(dir, "/handoffs/") || strings.Contains(dir, "/.agent/tasks/") ||
			strings.Contains(original, "handoff") || strings.Contains(original, "handover") ||
			original == "checkpoint.md" || original == ".continue-here.md" || original == "whats-next.md") {
			return true
		}
	}
	return false
}

// mentionsMD is a quick test for ".md" in any case, as it runs on every file.
func mentionsMD(base string) bool {
	for i := 0; i+2 < len(base); i++ {
		if base[i] == '.' && base[i+1]|0x20 == 'm' && base[i+2]|0x20 == 'd' {
			return true
		}
	}
	return false
}

// originals returns a file's base name, and those of the files that it may be
// an editor's swap or backup file of.
func originals(base string) []string {
	names := []string{base}
	cut := func(prefix, suffix string) {
		if inner, ok := strings.CutPrefix(base, prefix); ok {
			if inner, ok = strings.CutSuffix(inner, suffix); ok {
				names = append(names, inner)
			}
		}
	}
	for _, suffix := range [...]string{"~", ".bak", ".orig", ".save", ".tmp", "___jb_tmp___", "___jb_old___"} {
		cut("", suffix)
	}
	cut("#", "#")
	cut(".#", "")
	// Vim adds no second dot to a name that has one.
	if ext := path.Ext(base); len(ext) == 4 && strings.HasPrefix(ext, ".sw") || ext == ".un~" || ext == ".kate-swp" {
		cut(".", ext)
		cut("", ext)
	}
	for _, infix := range [...]string{".~", ".tmp."} { // numbered
		if i := strings.LastIndex(base, infix); i > 0 {
			cut("", base[i:])
		}
	}
	return names
}

// leftOutFor is leftOut with the note itself added, whatever its name.
func (n *Note) leftOutFor(name string) bool {
	if leftOut(name) {
		return true
	}
	if path.Dir(name) != path.Dir(n.Name) || !strings.Contains(name, path.Base(n.Name)) {
		return false
	}
	return slices.Contains(originals(path.Base(name)), path.Base(n.Name))
}
