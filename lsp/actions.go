package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"handoff-ls/diagnostics"
	"handoff-ls/parser"
)

const (
	kindQuickFix                          = protocol.CodeActionKindQuickFix
	kindRefresh   protocol.CodeActionKind = "source.handoff.refresh"
	kindMarkStale protocol.CodeActionKind = "source.handoff.markStale"
	kindAdopt     protocol.CodeActionKind = "source.handoff.adopt"
	kindPin       protocol.CodeActionKind = "refactor.handoff.pin"
)

// A menu collects the actions for one request.
type menu struct {
	*analysis
	only    []protocol.CodeActionKind
	actions []protocol.CodeAction
	offered map[diagnostics.Edit][]offer // by the first edit
}

type offer struct {
	edits []diagnostics.Edit
	index int // in actions
}

func (a *analysis) codeActions(params *protocol.CodeActionParams) []protocol.CodeAction {
	m := &menu{analysis: a, only: params.Context.Only, offered: map[diagnostics.Edit][]offer{}}
	// This is how a client asks for what to apply on save. A refresh asserts a
	// claim, which nobody should do unawares.
	if len(m.only) > 0 && params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic {
		return nil
	}
	if m.wants(kindQuickFix) {
		m.addQuickFixes(params.Range)
	}
	if !a.Note.IsNote || a.Note.Editable() != nil {
		return m.actions
	}
	m.try(kindRefresh, a.refresh)
	m.try(kindMarkStale, func() (diagnostics.Fix, error) { return a.MarkAllStale(), nil })
	if name, ok := a.pinnable(a.text.offset(params.Range.Start)); ok {
		m.try(kindPin, func() (diagnostics.Fix, error) { return a.Pin(name) })
	}
	m.try(kindAdopt, a.Adopt)
	return m.actions
}

func (m *menu) addQuickFixes(cursor protocol.Range) {
	var secrets, others []diagnostics.Finding
	for _, f := range m.Findings {
		switch {
		case !m.text.onLines(f.Span, cursor):
		case f.Rule == "secret":
			secrets = append(secrets, f)
		default:
			others = append(others, f)
		}
	}
	for _, f := range slices.Concat(secrets, others) {
		fixes := f.Fixes
		if f.Refresh {
			if fix, err := m.refresh(); err == nil {
				fixes = slices.Concat(fixes, []diagnostics.Fix{fix})
			}
		}
		for _, fix := range fixes {
			if action := m.add(kindQuickFix, fix); action != nil {
				action.Diagnostics = append(action.Diagnostics, m.diagnostic(f))
				// "Auto fix" applies the preferred action unseen.
				if fix.Safe {
					action.IsPreferred = new(true)
				}
			}
		}
	}
}

func (m *menu) wants(kind protocol.CodeActionKind) bool {
	return len(m.only) == 0 || slices.ContainsFunc(m.only, func(only protocol.CodeActionKind) bool {
		return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
	})
}

// try offers a fix if it is wanted and can be made. The commands say why one cannot.
func (m *menu) try(kind protocol.CodeActionKind, makeFix func() (diagnostics.Fix, error)) {
	if m.wants(kind) {
		if fix, err := makeFix(); err == nil {
			m.add(kind, fix)
		}
	}
}

// add returns the action that makes these edits, new or not, or nil if there are none.
func (m *menu) add(kind protocol.CodeActionKind, fix diagnostics.Fix) *protocol.CodeAction {
	if len(fix.Edits) == 0 {
		return nil
	}
	first := fix.Edits[0]
	for _, o := range m.offered[first] {
		if slices.Equal(o.edits, fix.Edits) {
			return &m.actions[o.index]
		}
	}
	m.offered[first] = append(m.offered[first], offer{fix.Edits, len(m.actions)})
	m.actions = append(m.actions, protocol.CodeAction{Title: oneLine(fix.Title), Kind: &kind, Edit: m.workspaceEdit(fix)})
	return &m.actions[len(m.actions)-1]
}

// pinnable returns the name of the file that is mentioned at offset, unless it is pinned.
func (a *analysis) pinnable(offset int) (name string, ok bool) {
	mention, path, ok := a.mentionAt(offset)
	if !ok || slices.ContainsFunc(a.doc.Source.Files, func(f parser.File) bool { return f.Pinned && f.Path.Text == mention.Text }) {
		return "", false
	}
	return a.View.Name(path)
}
