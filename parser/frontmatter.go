package parser

import (
	"strconv"
	"strings"
)

// readFrontMatter reads the front matter and blanks it, since goldmark would
// take it for a rule and a heading.
func (r *reader) readFrontMatter() {
	body, end, ok := findFrontMatter(r.text)
	if !ok {
		return
	}
	r.doc.Front.Span = r.span(body.at, body.end())
	root, err := r.decode(body)
	if err != nil || !root.isMap {
		root = salvage(body)
	}
	for _, n := range root.distinct() {
		if n.key.s == "handoff" {
			r.readFormat(n)
		}
	}
	if err != nil && r.doc.Refused == nil {
		r.undecodable(body, "the front matter", err)
	}
	if r.doc.Refused != nil {
		return
	}
	for _, n := range root.distinct() {
		r.readFrontKey(n)
	}
	r.keepCriteria(root)
	r.readRecord(root, site{front: true}, "")

	buf := []byte(r.text)
	blank(buf[:end])
	r.text = string(buf)
}

// findFrontMatter returns the lines between the rules, and the end of the second.
func findFrontMatter(text string) (body frag, end int, ok bool) {
	first := frag{s: text}.trimLeft(space).token("\n")
	if first.trimRight(space).s != "---" {
		return frag{}, 0, false
	}
	start := lineStop(text, first.at)
	for at := start; at < len(text); at = lineStop(text, at) {
		if rule := strings.TrimRight(text[at:lineStop(text, at)], space); rule == "---" || rule == "..." {
			body = frag{text[start:at], start}
			return body, lineStop(text, at), body.s == "" || len(salvage(body).kids) > 0 && !strings.Contains(body.s, "\n## ")
		}
	}
	return frag{}, 0, false
}

// salvage reads the "key: value" lines of YAML that does not parse, so that
// one bad line does not turn a managed note into a plain one.
func salvage(body frag) *node {
	root := &node{isMap: true}
	for l := range body.tokens("\n") {
		key := l.token(": ")
		if rest := l.after(key); key.s != "" && strings.HasPrefix(rest.s, ":") && !strings.ContainsAny(key.s, "*#") {
			outer := rest.from(1).trim(space)
			raw := outer.trim(`"'`)
			root.kids = append(root.kids, &node{key: key, words: keyWords(key.s), text: raw.s, raw: raw, outer: outer, syntax: YAML})
		}
	}
	return root
}

func (r *reader) readFormat(n *node) {
	r.doc.Front.Format = r.frontField(n)
	version, err := strconv.Atoi(n.text)
	switch {
	case phrases("false|no|off").has(words(n.text)):
		r.doc.OptedOut = true
	case err == nil && version > format, err != nil && n.text != "" && strings.Trim(n.text, "0123456789") == "":
		r.doc.Managed = true
		r.refuse(r.spanOf(n.outer), "the note is in format %.20s, and this handoff-ls reads format %d; upgrade handoff-ls", n.text, format)
	case version == format:
		r.doc.Managed = true
	case n.text != "true" && len(n.kids) == 0:
		r.report(r.invalid(n.outer, "the format number", "`handoff: 1`, or `handoff: false` to opt out"))
	}
}

func (r *reader) frontField(n *node) Field {
	return Field{
		Value: Value{n.text, r.spanOf(n.raw)}, Outer: r.spanOf(n.outer), Syntax: YAML,
		Line: r.span(lineStart(r.text, n.key.at), lineStop(r.text, n.end())), Sep: ": ",
	}
}

func (r *reader) readFrontKey(n *node) {
	front := &r.doc.Front
	check := func(ok bool, want string) {
		if !ok && r.doc.Managed {
			r.report(r.invalid(n.outer, n.key.s, want))
		}
	}
	switch n.key.s {
	case "task":
		front.Task = r.frontField(n)
	case "status":
		front.Status = r.frontField(n)
		check(phrases("active|done|abandoned|superseded").has(n.text), "active, done, abandoned or superseded")
	case "updated":
		front.Updated = r.frontField(n)
		if !isTime(n.text) && r.doc.Managed {
			p := r.invalid(n.outer, n.key.s, wantTime)
			p.InSource = true
			r.report(p)
		}
	case "attempts":
		check(r.readBudget(n.raw) || isAbsent(n.text), "a count such as `2 of 3`")
	case "required":
		if r.doc.Managed || len(n.kids) > 0 {
			r.readRequired(n)
		}
	}
}

func (r *reader) readRequired(n *node) {
	var names []frag
	for _, kid := range n.kids {
		names = append(names, kid.raw)
	}
	for name := range n.raw.tokens(",") {
		names = append(names, name.trim(space))
	}
	r.doc.Front.Required = []Value{}
	for _, name := range names {
		if part, ok := PartNamed(name.s); ok {
			r.doc.Front.Required = append(r.doc.Front.Required, Value{string(part), r.spanOf(name)})
		} else {
			r.report(r.invalid(name, "a required part", "objective, scope, source, progress, evidence, next or an optional part"))
		}
	}
}

// PartNamed returns the part with a name such as "next" or "dead ends".
func PartNamed(name string) (Part, bool) {
	t, _ := topicNames.exact(words(name))
	return t.part, t.part != "" && words(string(t.part)) == words(name)
}
