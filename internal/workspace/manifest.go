package workspace

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"handoff-ls/internal/disk"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/git"
	"handoff-ls/internal/shell"
	"handoff-ls/parser"
)

// A Manifest is the local record of what a check was run on. It supplies the
// names of changed files, and shows an entry that has been retyped. The note
// alone decides whether the entry is stale.
type Manifest struct {
	Version  int            `json:"version"`
	Check    string         `json:"check"`
	Dir      string         `json:"dir"`
	Outcome  parser.Outcome `json:"outcome"`
	Criteria string         `json:"criteria"`
	Stale    bool           `json:"stale"` // from the start

	Content string   `json:"content"` // "" if it could not be told
	Inputs  []string `json:"inputs"`
	Commit  string   `json:"commit"`

	// Files holds "MODE ID" for each file that differed from Commit, and ""
	// for a deleted one. Extra holds the inputs that Content would leave out.
	Files map[string]string `json:"files"`
	Extra map[string]string `json:"extra"`

	// Unseen holds the nested repositories whose uncommitted changes the
	// check depends on, and Content does not show.
	Unseen []string `json:"-"`
}

const (
	manifestVersion  = 1
	maxManifestBytes = 64 << 20
)

// Basis returns a manifest of the files that a check would run on now. If
// their Content cannot be told, it also says why.
func (v *View) Basis(n *Note, inputs []string) (*Manifest, error) {
	m := &Manifest{Version: manifestVersion, Inputs: inputs, Files: map[string]string{}}
	err := v.err
	if err == nil {
		state := v.stateFor(n)
		m.Content, m.Commit, err = state.content, v.scan.Head.Commit, gapErr(state.gaps)
		if m.Unseen = state.nested; len(inputs) > 0 {
			m.Unseen = within(inputs, state.nested)
		}
		for _, d := range state.dirty {
			m.Files[d.Path] = fingerprint(d.To)
		}
	}
	if len(inputs) > 0 {
		var set *inputSet
		m.Content = ""
		if set, err = v.inputSet(n, inputs); err == nil {
			m.Content, m.Extra = set.content, set.extra
		}
	}
	return m, err
}

func fingerprint(e git.Entry) string {
	if e.Mode == 0 {
		return ""
	}
	return fmt.Sprintf("%o %s", e.Mode, e.ID)
}

// ChangedSince names the files that differ from a manifest.
func (v *View) ChangedSince(n *Note, m *Manifest) ([]string, error) {
	changed := map[string]bool{}
	if v.scan != nil {
		changes, err := v.since(m.Commit)
		if err != nil {
			return nil, err
		}
		for _, c := range changes {
			changed[c.Path] = true
		}
		for name, was := range m.Files {
			changed[name] = was != fingerprint(v.scan.Entry(name))
		}
	}
	maps.DeleteFunc(changed, func(name string, differs bool) bool {
		return !differs || n.leftOutFor(name) || len(m.Inputs) > 0 && !covers(m.Inputs, name)
	})
	if len(m.Inputs) > 0 {
		set, err := v.inputSet(n, m.Inputs)
		if err != nil {
			return nil, err
		}
		for _, extra := range [...]map[string]string{m.Extra, set.extra} {
			for name := range extra {
				if m.Extra[name] != set.extra[name] {
					changed[name] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(changed)), nil
}

// SaveManifest writes a manifest beside its log. That of an attested result,
// which has no log of ours, is named after its Content.
func (v *View) SaveManifest(log string, m *Manifest) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return disk.Put(v.Root, manifestName(log, m.Content), data)
}

// RemoveRun removes the log and manifest of a run that never began.
func (v *View) RemoveRun(log string) {
	_ = disk.Remove(v.Root, log) // what is left behind does no harm
	_ = disk.Remove(v.Root, manifestName(log, ""))
}

func manifestName(log, content string) string {
	if log != "" {
		return strings.TrimSuffix(path.Clean(log), ".log") + ".json"
	}
	return path.Join(disk.LocalDir, strings.Replace(edit.Digest(content), ":", "-", 1)+".json")
}

func isLocalLog(log string) bool { return under(path.Clean(log), disk.LocalDir) }

// LockOf names the file that a run keeps locked while it writes a log.
func LockOf(log string) string { return strings.TrimSuffix(path.Clean(log), ".log") + ".lock" }

// manifestOf returns nil if an entry has no manifest here that we can read.
func (v *View) manifestOf(e *parser.Entry) *Manifest {
	var name string
	switch {
	case e.Attested && e.Content.Text != "":
		name = manifestName("", e.Content.Text)
	case isLocalLog(e.Log.Text):
		name = manifestName(e.Log.Text, "")
	default:
		return nil
	}
	return remember(v, key{kind: "manifest", a: name}, func() *Manifest {
		v.touch(name)
		data, err := disk.Read(v.Root, name, maxManifestBytes)
		var m Manifest
		if err != nil || json.Unmarshal(data, &m) != nil || m.Version != manifestVersion {
			return nil
		}
		return &m
	})
}

// disagreement says how an entry claims more than its run showed, or returns "".
func (m *Manifest) disagreement(e *parser.Entry) string {
	switch {
	case !e.HasResult():
		return ""
	case m.Outcome == parser.Running:
		return "never finished"
	case e.Outcome != m.Outcome:
		return "ended as " + string(m.Outcome)
	case !SameCheck(e, m.Check, m.Dir):
		return "was of another command or folder"
	case m.Content != "" && !edit.Abbreviates(e.Content.Text, m.Content), m.Content == "" && e.Content.Text != "":
		return "was on other content"
	case m.Criteria != "" && !edit.Abbreviates(e.Criteria.Text, m.Criteria):
		return "was against other criteria"
	case m.Stale && !e.Marked():
		return "was stale from the start"
	}
	return ""
}

// SameCheck reports whether an entry is for a command in a folder, however
// each of them is quoted.
func SameCheck(e *parser.Entry, check, dir string) bool {
	return path.Clean(e.In.Text) == path.Clean(dir) && shell.Same(e.Check.Text, check)
}
