package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"handoff-ls/internal/edit"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/lazyregexp"
	"handoff-ls/parser"
)

// maxPaths bounds the paths in one list; the client asks again as more is typed.
const maxPaths = 200

// Each matches a line up to the cursor. Its last group is what an item replaces.
var (
	atHeading = lazyregexp.New(`^(#{1,6}(?: +[\pL ]*)?|\pL*)$`)
	atLabel   = lazyregexp.New(`^(\s*)[-*+] +(\pL*)$`)
	atOutcome = lazyregexp.New(`^[-*+] +\S.*:( *[a-z-]*)$`)
	atKey     = lazyregexp.New(`^([a-z]*)$`)
	atStatus  = lazyregexp.New(`^status:( *[a-z]*)$`)
	atPath    = lazyregexp.New("(?:^|[\\s(\\[|\"'`])([^\\s(\\[|\"'`]*)$")
)

// Hashes and times are not offered: only the tool can fill them in truthfully.
var (
	frontKeys    = []string{"task", "status", "supersedes", "required", "attempts"}
	statuses     = []string{"active", "done", "abandoned", "superseded"}
	sourceLabels = []string{"Branch", "HEAD", "Base", "Repository", "Worktree"}

	checkOutcomes = []parser.Outcome{parser.Passed, parser.Failed, parser.Blocked, parser.NotRun, parser.Running, parser.Unknown}
	workOutcomes  = []parser.Outcome{parser.Pending, parser.Running, parser.Unknown, parser.Done, parser.Failed}
	entryForms    = map[parser.Part]entryForm{
		parser.Evidence:        {checkOutcomes, []string{"Result", "Commit", "In", "Inputs", "Env", "Log", "Reason", "Job", "Stale"}},
		parser.RunningWork:     {workOutcomes, []string{"Job", "Log"}},
		parser.ExternalEffects: {workOutcomes, []string{"Key"}},
	}
)

type entryForm struct {
	outcomes []parser.Outcome
	labels   []string
}

// A completer collects the items for one cursor.
type completer struct {
	*analysis
	cursor int
	before string // the line up to the cursor
	list   protocol.CompletionList
}

func (a *analysis) completions(params *protocol.CompletionParams) *protocol.CompletionList {
	c := &completer{analysis: a, cursor: a.text.offset(params.Position)}
	line := a.text.line(a.text.lineOf(c.cursor))
	c.before = a.text.content[line.Start:c.cursor]
	switch rest := a.text.content[:line.Start] + a.text.content[c.cursor:]; {
	case a.Note.Editable() != nil:
	case strings.Trim(rest, " \t\r\n"+byteOrderMark) == "" && !strings.Contains(c.before, " "):
		c.addTemplate()
	case !a.Note.IsNote: // it has a note's name, and is yet to become one
		c.addSections()
	case a.doc.Front.Span.Contains(c.cursor) && c.cursor < a.doc.Front.Span.End:
		c.addFrontMatter()
		c.addPaths()
	default:
		c.addSections()
		c.addFields()
		c.addPaths()
	}
	if len(c.list.Items) == 0 {
		return nil
	}
	return &c.list
}

// add offers newText in place of typed, which ends at the cursor.
func (c *completer) add(kind protocol.CompletionItemKind, typed, label, newText string) *protocol.CompletionItem {
	c.list.Items = append(c.list.Items, protocol.CompletionItem{
		Label:      label,
		Kind:       kind,
		SortText:   protocol.NewOptional(fmt.Sprintf("%04d", len(c.list.Items))),
		FilterText: protocol.NewOptional(strings.TrimRight(newText, "\n")),
		TextEdit: &protocol.TextEdit{
			Range:   c.text.rangeOf(parser.Span{Start: c.cursor - len(typed), End: c.cursor}),
			NewText: newText,
		},
	})
	return &c.list.Items[len(c.list.Items)-1]
}

func (c *completer) addTemplate() {
	if template, err := engine.Template(c.View, c.Note.Path); err == nil {
		item := c.add(protocol.CompletionItemKindSnippet, c.before, "handoff note", template)
		item.Detail.Set("The whole template, with Source filled in")
		item.FilterText.Set(cmp.Or(c.before, "handoff")) // whatever has been typed, this is the one offer
	}
}

func (c *completer) addFrontMatter() {
	front := &c.doc.Front
	if match := atStatus().FindStringSubmatch(c.before); match != nil {
		addValues(c, match[1], statuses)
	}
	if atKey().MatchString(c.before) {
		for _, key := range frontKeys {
			if !strings.Contains("\n"+c.text.content[front.Span.Start:front.Span.End], "\n"+key+":") {
				c.add(protocol.CompletionItemKindProperty, c.before, key, key+": ")
			}
		}
	}
}

func (c *completer) addSections() {
	if !atHeading().MatchString(c.before) {
		return
	}
	marks := c.before[:len(c.before)-len(strings.TrimLeft(c.before, "#"))]
	if len(marks) < 2 {
		marks = "##"
	}
	for _, main := range []bool{true, false} {
		for _, guide := range edit.Guides() {
			if guide.Main == main && !c.doc.Has(guide.Part) {
				item := c.add(protocol.CompletionItemKindModule, c.before, guide.Heading, marks+" "+guide.Heading)
				item.Documentation = protocol.String(guide.Hint)
			}
		}
	}
}

// addFields offers the labels and outcomes of the section at the cursor.
func (c *completer) addFields() {
	section := c.sectionAt(c.cursor)
	form := entryForms[section.Part]
	if match := atOutcome().FindStringSubmatch(c.before); match != nil {
		addValues(c, match[1], form.outcomes)
	}
	match := atLabel().FindStringSubmatch(c.before)
	if match == nil {
		return
	}
	var labels []string
	if nested := match[1] != ""; nested {
		labels = form.labels
	} else if section.Part == parser.Source {
		labels = slices.DeleteFunc(slices.Clone(sourceLabels), func(label string) bool {
			return strings.Contains(section.Text, label+":")
		})
	}
	for _, label := range labels {
		c.add(protocol.CompletionItemKindProperty, match[2], label, label+": ")
	}
}

// addValues offers what may follow a colon. typed may begin with spaces.
func addValues[V ~string](c *completer, typed string, values []V) {
	word, space := strings.TrimLeft(typed, " "), ""
	if word == typed {
		space = " "
	}
	for _, value := range values {
		c.add(protocol.CompletionItemKindEnumMember, word, string(value), space+string(value)).FilterText.Set(string(value))
	}
}

// sectionAt returns the innermost section that holds offset or that only blank
// lines part from it.
func (a *analysis) sectionAt(offset int) parser.Section {
	for _, section := range slices.Backward(a.doc.Sections) {
		if section.Span.Start <= offset && (offset <= section.Span.End || strings.Trim(a.text.content[section.Span.End:offset], " \t\r\n-*+") == "") {
			return section
		}
	}
	return parser.Section{}
}

// addPaths offers the next element of a path, within code or after a slash.
func (c *completer) addPaths() {
	match := atPath().FindStringSubmatch(c.before[max(0, len(c.before)-1024):])
	if match == nil {
		return
	}
	typed, inCode := strings.TrimPrefix(match[1], "./"), strings.Count(c.before, "`")%2 == 1
	if !inCode && !strings.Contains(match[1], "/") || strings.HasPrefix(c.before, "```") {
		return
	}
	dir := typed[:strings.LastIndexByte(typed, '/')+1]
	c.list.IsIncomplete = true
	offered := map[string]bool{}
	for name := range c.View.Names(strings.TrimSuffix(dir, "/")) {
		if !strings.HasPrefix(name, typed) {
			continue
		}
		kind := protocol.CompletionItemKindFile
		if slash := strings.IndexByte(name[len(dir):], '/'); slash >= 0 {
			name, kind = name[:len(dir)+slash+1], protocol.CompletionItemKindFolder
		}
		// A name that needs escaping would not stay one value in the note.
		if offered[name] || strings.ContainsAny(name, "`|") || oneLine(name) != name {
			continue
		}
		if offered[name] = true; len(offered) > maxPaths {
			return
		}
		c.add(kind, typed, name, name)
	}
}
