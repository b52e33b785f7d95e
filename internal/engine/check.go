package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/edit"
	"handoff-ls/internal/workspace"
)

// CheckPaths judges the named notes and those in the named folders, or else
// the notes of the place's checkout: the active ones, or all.
func CheckPaths(ctx context.Context, p Place, paths []string, all bool) ([]*Result, error) {
	views := map[string]*workspace.View{}
	var results []*Result
	seen := map[string]bool{}
	add := func(r *Result) {
		if !seen[r.Note.Path] && !r.Note.Doc.OptedOut && (r.Note.IsNote || len(r.Findings) > 0) {
			seen[r.Note.Path] = true
			results = append(results, r)
		}
	}
	addFolder := func(v *workspace.View, dir string) {
		for _, n := range slices.Concat(v.Notes(all), v.Instructions()) {
			if dir == "." || strings.HasPrefix(n.Name, dir+"/") {
				add(Check(v, n))
			}
		}
	}

	if len(paths) == 0 {
		v, err := p.Look(ctx)
		if err != nil {
			return nil, err
		}
		addFolder(v, ".")
	}
	for _, name := range paths {
		if path, info, err := p.find(name); err == nil && info.IsDir() {
			root := workspace.RootOf(path)
			if err := p.admit(path, root); err != nil {
				return nil, err
			}
			v, err := viewOf(ctx, root, views)
			if err != nil {
				return nil, err
			}
			dir, _ := v.Name(path)
			addFolder(v, dir)
			continue
		}
		v, n, err := p.openNamed(ctx, name, views)
		if err != nil {
			return nil, err
		}
		add(Check(v, n))
	}
	return results, nil
}

// Fix applies the safe fixes to a note's file. It returns the new judgement
// and the titles of the fixes.
func Fix(ctx context.Context, r *Result) (*Result, []string, error) {
	var titles []string
	if r.Note.Doc.Record && r.Verdict == diagnostics.Stale {
		return r, nil, r.Note.Editable()
	}
	if _, fixes := safeEdits(r); len(fixes) == 0 {
		return r, nil, nil
	}
	n, err := modify(ctx, r.View, r.Note, func(n *workspace.Note) (string, error) {
		titles = nil
		// One fix can call for another: a redaction may change the criteria.
		for range 4 {
			edits, fixes := safeEdits(Check(r.View, n))
			if len(edits) == 0 {
				break
			}
			n, titles = r.View.With(n, edit.Apply(n.Doc.Text, edits)), append(titles, fixes...)
		}
		return n.Doc.Text, nil
	})
	if err != nil {
		return r, nil, err
	}
	return Check(r.View, n), titles, nil
}

// safeEdits returns as many safe fixes as can be made at once.
func safeEdits(r *Result) (edits []edit.Edit, titles []string) {
	var fixes []diagnostics.Fix
	for _, f := range r.Findings {
		for _, fix := range f.Fixes {
			if fix.Safe && len(fix.Edits) > 0 {
				fixes = append(fixes, fix)
			}
		}
	}
	slices.SortStableFunc(fixes, func(a, b diagnostics.Fix) int { return cmp.Compare(a.Edits[0].Span.Start, b.Edits[0].Span.Start) })
	for _, fix := range fixes {
		if len(edits) == 0 || edits[len(edits)-1].Span.End < fix.Edits[0].Span.Start {
			edits, titles = append(edits, fix.Edits...), append(titles, fix.Title)
		}
	}
	return edits, titles
}
