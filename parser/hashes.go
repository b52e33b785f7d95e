package parser

import "strings"

// hash reads a file's hash. A malformed one leaves Text empty.
func (r *reader) hash(f frag, path string, inSource bool) Field {
	field := Field{Value: r.value(f), Outer: r.spanOf(f), Syntax: Verbatim}
	if field.Text = strings.ToLower(f.s); !isDigest(field.Text, "sha256:", "sha256=", "blob:", "sha1:", "") {
		p := r.invalid(f, "the hash of "+quote(path), "`sha256:` and 8 to 64 hex digits")
		p.InSource = inSource
		r.report(p)
		field.Text = ""
	}
	return field
}

// readHashed reads a line that gives a file's hash: as sha256sum prints it,
// beside the path, or as the "SHA-256:" of the path on the line before.
func (r *reader) readHashed(i int) bool {
	l := &r.lines[i]
	if len(l.s) < len("a 01234567") || !hasHexRun(l.s) {
		return false
	}
	var digest, path frag
	for token := range l.to(min(len(l.s), 1000)).tokens(" \t`*()=,") {
		token = token.trimRight(":.")
		before := l.before(token).s
		named := strings.Contains(strings.ToLower(before[max(0, len(before)-14):]), "sha") && strings.Contains(before, "256") ||
			strings.HasSuffix(strings.TrimRight(before, " `:"), "blob")
		switch {
		case digest.s == "" && (isDigest(token.s, "sha256:", "blob:") || isDigest(token.s, "") && (len(token.s) == 64 || named)):
			digest = token
		case path.s == "" && (looksLikeFile(token.s) || l.kind == codeLine && digest.s != "" && looksLikePath(token.s)):
			path = token
		}
	}
	if digest.s == "" || len(l.pairs) > 0 && l.pairs[0].kind != noField || strings.Contains(l.s, "@sha256") {
		return false
	}
	if path.s == "" && i > 0 && len(l.pairs) > 0 && hashColumns.has(l.pairs[0].words) {
		if paths := mentionedPaths(r.lines[i-1].frag); len(paths) == 1 {
			path = paths[0]
		}
	}
	if path.s == "" || !r.pinsSource(path.s) {
		return false
	}
	name := r.path(path, l.kind == rowLine).Value
	files := &r.doc.Source.Files
	if n := len(*files); n > 0 && (*files)[n-1].Path == name {
		*files = (*files)[:n-1]
	}
	r.addFile(File{Path: name, Hash: r.hash(digest, name.Text, false)}, l.scope.list)
	return true
}

// hasHexRun reports whether s has 8 hex digits in a row.
func hasHexRun(s string) bool {
	run := 0
	for i := 0; i < len(s) && run < 8; i++ {
		if run++; !isHex(s[i : i+1]) {
			run = 0
		}
	}
	return run == 8
}

// pinsSource reports whether a hash that an author gives for a path is a claim
// about the checkout. Most are of a release, or of a file on another machine.
func (r *reader) pinsSource(path string) bool {
	return r.doc.Managed || !isOutput(path) && !isAbsolute(path)
}

// isFileHash reports whether a cell under a header is meant as the hash of a
// file, and not as a commit or a remark.
func isFileHash(cell, header string) bool {
	if isHex(cell) {
		return len(cell) >= 8 && header != "hash" || len(cell) >= 16
	}
	return isPlaceholder(cell) || strings.HasPrefix(cell, "sha256:") && !strings.HasSuffix(cell, "…") && !strings.HasSuffix(cell, "...") || strings.HasPrefix(cell, "blob:")
}
