package parser

import (
	"sort"
	"strings"
)

// readProse collects the paths that the note mentions and the claims that it makes.
func (r *reader) readProse() {
	for i := range r.lines {
		l := &r.lines[i]
		if l.kind == codeLine || l.kind == tagLine {
			continue
		}
		for _, f := range mentionedPaths(l.frag) {
			r.doc.Paths = append(r.doc.Paths, r.path(f, l.kind == rowLine))
		}
		if s := l.scope; l.kind != headingLine && !s.old && !s.aside && !s.planned && (s.part == Progress || s.part == Evidence || s.part == "") {
			r.doc.Claims = append(r.doc.Claims, r.value(l.frag))
		}
	}
}

// mentionedPaths returns the code spans and link targets of f that look like paths.
func mentionedPaths(f frag) []frag {
	var paths []frag
	for c := range f.codes() {
		if looksLikePath(c.s) {
			paths = append(paths, c.frag)
		}
	}
	for rest := f; ; {
		i := strings.Index(rest.s, "](")
		if i < 0 {
			return paths
		}
		target := rest.from(i + 2).token(") #]")
		if looksLikePath(target.s) {
			paths = append(paths, target)
		}
		rest = rest.after(target)
	}
}

// readIgnores reads each "<!-- handoff-ls: ignore RULE -->".
func (r *reader) readIgnores() {
	for _, comment := range r.comments {
		body := comment.trim("<!->" + space)
		if !strings.HasPrefix(body.s, "handoff-ls:") {
			continue
		}
		body = body.from(len("handoff-ls:")).trimLeft(space)
		verb := body.token(space)
		rules := body.after(verb)
		if reason := strings.Index(rules.s, " -- "); reason >= 0 {
			rules = rules.to(reason)
		}
		if verb.s != "ignore" || rules.trim(space).s == "" {
			r.report(r.invalid(body, "the comment", "`ignore` and the name of a rule"))
			continue
		}
		for rule := range rules.tokens(space + ",") {
			r.doc.Ignores = append(r.doc.Ignores, Ignore{r.value(rule), r.silenced(comment)})
		}
	}
}

// silenced returns the block that a comment shares a line with, or else the
// next one: a list item, a table row, a heading, or a top-level block.
func (r *reader) silenced(comment frag) Span {
	i := sort.Search(len(r.lines), func(i int) bool { return r.lines[i].stop >= comment.end() })
	if i == len(r.lines) {
		return Span{}
	}
	l := &r.lines[i]
	switch {
	case l.item != nil:
		return r.span(l.start, r.lines[l.item.end-1].end())
	case l.start <= comment.at:
		return r.span(l.start, l.end())
	}
	return r.span(l.start, max(l.end(), l.blockEnd-1))
}
