package lsp

import (
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"handoff-ls/parser"
)

func (a *analysis) documentLinks(*protocol.DocumentLinkParams) []protocol.DocumentLink {
	var links []protocol.DocumentLink
	targets := map[string]uri.URI{} // "" for what leads nowhere
	for _, mention := range a.mentions() {
		target, seen := targets[mention.Text]
		if !seen {
			if path, ok := a.View.Resolve(a.Note, mention.Text); ok {
				target = a.uriOf(path)
			}
			targets[mention.Text] = target
		}
		if target == "" {
			continue
		}
		if mention.Line > 0 {
			target += uri.URI(fmt.Sprintf("#L%d", mention.Line))
		}
		links = append(links, protocol.DocumentLink{Range: a.text.rangeOf(mention.Span), Target: &target})
	}
	return links
}

func (a *analysis) definition(params *protocol.DefinitionParams) []protocol.Location {
	mention, path, ok := a.mentionAt(a.text.offset(params.Position))
	if !ok {
		return nil
	}
	start := protocol.Position{Line: uint32(min(max(mention.Line-1, 0), 1<<31-1))}
	return []protocol.Location{{URI: a.uriOf(path), Range: protocol.Range{Start: start, End: start}}}
}

// mentionAt returns the path that is written at offset, if it leads to a file.
func (a *analysis) mentionAt(offset int) (mention parser.Path, path string, ok bool) {
	for _, mention := range a.mentions() {
		if mention.Span.Contains(offset) {
			path, ok := a.View.Resolve(a.Note, mention.Text)
			return mention, path, ok
		}
	}
	return parser.Path{}, "", false
}

// mentions returns every place that may name a file, in order and disjoint.
func (a *analysis) mentions() []parser.Path {
	if !a.Note.IsNote {
		return nil
	}
	all := slices.Clone(a.doc.Paths)
	add := func(values ...parser.Value) {
		for _, v := range values {
			if v.Text != "" {
				all = append(all, parser.Path{Value: v})
			}
		}
	}
	add(a.doc.Front.Supersedes.Value)
	for _, file := range a.doc.Source.Files {
		add(file.Path)
	}
	for _, e := range slices.Concat(a.doc.Evidence, a.doc.Work) {
		add(e.Log)
		add(e.Inputs...)
	}
	slices.SortStableFunc(all, func(a, b parser.Path) int { return a.Span.Start - b.Span.Start })
	end := 0
	return slices.DeleteFunc(all, func(p parser.Path) bool {
		overlaps := p.Span.Start < end
		end = max(end, p.Span.End)
		return overlaps
	})
}
