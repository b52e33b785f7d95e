// Package parser reads a handoff note into a [Document] with byte spans.
// It knows nothing of the disk, git or LSP.
//
// Reading has three stages. The text is normalised, so that every way of
// saving a file reads alike. Goldmark then finds the blocks, which are
// flattened into lines. Last, each line is given a topic from the headings,
// tags and labels above it, and readers for source, files and evidence take
// what is theirs. The spellings that they know are in the vocabulary files.
package parser

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	format   = 1 // the newest that we read
	maxBytes = 2 << 20
	maxDepth = 100
	maxPaths = 5000

	// These keep any note within a second. The longest seen has 4,409 lines.
	maxLines   = 100_000
	maxEntries = 5000
)

// Options adjust [Parse]. The zero value reads Markdown.
type Options struct {
	Record  bool              // the text is a YAML or JSON file
	Aliases map[Part][]string // extra headings for each part
}

// Parse reads a note. It never fails: what it cannot read is in
// [Document.Problems] or [Document.Refused].
func Parse(text string, opts Options) *Document {
	doc := &Document{Text: text, Record: opts.Record}
	r := &reader{doc: doc, aliases: map[string]Part{}}
	for part, titles := range opts.Aliases {
		for _, title := range titles {
			r.aliases[titleWords(title)] = part
		}
	}
	if len(text) > maxBytes {
		r.refuse(Span{}, "the note is larger than the limit of %d MiB", maxBytes>>20)
	} else {
		r.read()
	}
	if len(doc.Source.Files) > maxPaths {
		r.refuse(doc.Source.Files[maxPaths].Path.Span, "the note records more than the limit of %d paths", maxPaths)
	}
	if r.isFull() {
		r.refuse(Span{}, "the note records more than the limit of %d results and jobs", maxEntries)
	}
	if doc.Refused != nil {
		return &Document{
			Text: text, Refused: doc.Refused, Record: opts.Record,
			Managed: doc.Managed, OptedOut: doc.OptedOut, Front: FrontMatter{Format: doc.Front.Format},
		}
	}
	slices.SortStableFunc(doc.Sections, func(a, b Section) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return doc
}

// A reader holds the state of one Parse. Its offsets index the normalised
// text, and only span converts them.
type reader struct {
	doc     *Document
	aliases map[string]Part
	shifts  shifts
	text    string // normalised; front matter and comments are blanked once read

	lines      []line
	comments   []frag
	scopes     []*scope
	newest     *scope // the entry that counts, in a log
	candidates []candidate
	lastRun    struct{ first, end int } // the lines that afterRun last passed over

	criteriaValues []string // of the keys that count as criteria

	tested frag          // the commit that all the note's evidence was run on
	ranOn  map[Span]bool // the commits that results name
}

func (r *reader) read() {
	// A bug in us or in a library must cost one note, not the whole check.
	defer func() {
		if cause := recover(); cause != nil {
			r.refuse(Span{}, "an internal error stopped the reading of the note: %v", cause)
		}
	}()
	r.text, r.shifts = normalize(r.doc.Text)
	if r.doc.Record {
		r.readRecordFile()
	} else {
		r.readFrontMatter()
		if r.doc.Refused != nil {
			return
		}
		r.readBlocks()
		if r.doc.Refused != nil {
			return
		}
		r.coverCriteria()
		r.readScopes()
		r.readFencedRecord()
		r.readEvidence()
		r.readWork()
		r.readFields()
		r.readFiles()
		r.readProse()
		r.readIgnores()
	}
	r.doc.Criteria = r.criteria()
	r.chooseSource()
}

// isFull reports whether the note has too many entries to read on.
func (r *reader) isFull() bool {
	return len(r.doc.Evidence)+len(r.doc.Work)+len(r.doc.Effects) > maxEntries
}

// span converts normalised offsets to offsets of the note.
func (r *reader) span(start, end int) Span {
	return Span{r.shifts.original(start), r.shifts.original(end)}
}

func (r *reader) spanOf(f frag) Span { return r.span(f.at, f.end()) }

// value returns the zero Value for an empty fragment.
func (r *reader) value(f frag) Value {
	if f.s == "" {
		return Value{}
	}
	return Value{f.s, r.spanOf(f)}
}

func (r *reader) refuse(at Span, format string, args ...any) {
	r.doc.Refused = &Problem{Span: at, Message: fmt.Sprintf(format, args...)}
}

// invalid describes a value that is not what its label calls for.
func (r *reader) invalid(f frag, what, want string) Problem {
	if isPlaceholder(f.s) {
		return Problem{Span: r.spanOf(f), Placeholder: true, Message: fmt.Sprintf("%s is still the placeholder %s; write %s", what, quote(f.s), want)}
	}
	return Problem{Span: r.spanOf(f), Message: fmt.Sprintf("%s is %s; want %s", what, quote(f.s), want)}
}

func (r *reader) report(p Problem) { r.doc.Problems = append(r.doc.Problems, p) }
