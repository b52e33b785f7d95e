package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"handoff-ls/diagnostics"
	"handoff-ls/parser"
)

// A symbol is a line of the outline.
type symbol struct {
	name         parser.Value
	detail       string
	kind         protocol.SymbolKind
	span         parser.Span
	isDeprecated bool
}

func (a *analysis) outline(*protocol.DocumentSymbolParams) any {
	if !a.Note.IsNote {
		return nil
	}
	symbols := a.symbols()
	tree := a.nest(&symbols, len(a.text.content))
	if a.client.nestedOutline {
		return tree
	}
	return a.flatten(nil, tree, nil)
}

// symbols lists the sections, files and entries, each before those inside it.
func (a *analysis) symbols() []symbol {
	var all []symbol
	for _, section := range a.doc.Sections {
		name := section.Title
		name.Text = cmp.Or(strings.TrimSpace(name.Text), string(section.Part))
		all = append(all, symbol{name: name, kind: protocol.SymbolKindNamespace, span: section.Span})
	}
	for i, file := range a.doc.Source.Files {
		if file.InTable || file.Hash.Text != "" {
			all = append(all, symbol{name: file.Path, detail: a.fileState(i).label, kind: protocol.SymbolKindFile, span: file.Path.Span})
		}
	}
	for i, e := range slices.Concat(a.doc.Evidence, a.doc.Work, a.doc.Effects) {
		s := symbol{name: e.Check, detail: string(e.Outcome), kind: protocol.SymbolKindEvent, span: cmp.Or(e.Block, e.Span)}
		if i < len(a.doc.Evidence) && e.HasResult() && !a.Retired {
			s.detail += ", " + a.evidenceState(i).label
			s.isDeprecated = a.statusOf(i).Freshness == diagnostics.Stale
		}
		all = append(all, s)
	}
	all = slices.DeleteFunc(all, func(s symbol) bool { return strings.TrimSpace(oneLine(s.name.Text)) == "" })
	slices.SortStableFunc(all, func(a, b symbol) int { return cmp.Or(a.span.Start-b.span.Start, b.span.End-a.span.End) })
	return all
}

// nest takes from rest the symbols that end by end, with their children.
func (a *analysis) nest(rest *[]symbol, end int) []protocol.DocumentSymbol {
	var tree []protocol.DocumentSymbol
	for len(*rest) > 0 && (*rest)[0].span.End <= end {
		s := (*rest)[0]
		*rest = (*rest)[1:]
		// VS Code rejects the whole outline if one selection is outside its range.
		selection := s.name.Span
		if selection.Start < s.span.Start || selection.End > s.span.End {
			selection = parser.Span{Start: s.span.Start, End: s.span.Start}
		}
		node := protocol.DocumentSymbol{
			Name:           oneLine(s.name.Text),
			Kind:           s.kind,
			Range:          a.text.rangeOf(s.span),
			SelectionRange: a.text.rangeOf(selection),
		}
		if s.detail != "" {
			node.Detail = &s.detail
		}
		if s.isDeprecated {
			node.Tags = []protocol.SymbolTag{protocol.SymbolTagDeprecated}
		}
		if s.kind == protocol.SymbolKindNamespace {
			node.Children = a.nest(rest, s.span.End)
		}
		tree = append(tree, node)
	}
	return tree
}

// flatten is for clients that take no tree.
func (a *analysis) flatten(list []protocol.SymbolInformation, tree []protocol.DocumentSymbol, container *string) []protocol.SymbolInformation {
	for _, node := range tree {
		list = append(list, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: node.Name, Kind: node.Kind, Tags: node.Tags, ContainerName: container},
			Location:              protocol.Location{URI: a.uri, Range: node.Range},
		})
		list = a.flatten(list, node.Children, &node.Name)
	}
	return list
}
