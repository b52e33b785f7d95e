package parser

import (
	"slices"
	"strings"
)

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

// A pin is a path and the digest that is written for it.
type pin struct{ path, digest frag }

// readHashed reads a line that gives files' hashes: as sha256sum prints them,
// beside their paths, or as the "SHA-256:" of the path on the line before.
func (r *reader) readHashed(i int) bool {
	l := &r.lines[i]
	if len(l.s) < len("a 01234567") || !hasHexRun(l.s) || len(l.pairs) > 0 && l.pairs[0].kind != noField || strings.Contains(l.s, "@sha256") {
		return false
	}
	paths, digests := pathsAndDigests(l)
	if len(paths) == 0 && i > 0 && len(l.pairs) > 0 && hashColumns.has(l.pairs[0].words) {
		if above := mentionedPaths(r.lines[i-1].frag); len(above) == 1 {
			paths = above
		}
	}
	found, loose := false, len(digests) > 0 && namesMore(l.frag, paths)
	for _, p := range pinsOf(l.frag, paths, digests) {
		if p.digest.s == droppedHash || !r.pinsSource(l, p.path.s) || strings.HasSuffix(p.path.s, "/") {
			continue
		}
		name := r.path(p.path, l.kind == rowLine).Value
		files := &r.doc.Source.Files
		if n := len(*files); n > 0 && (*files)[n-1].Path == name {
			*files = (*files)[:n-1]
		}
		hash := r.hash(p.digest, name.Text, false)
		if isQuoted(l.frag, p.digest) {
			hash.Outer = r.span(p.digest.at-1, p.digest.end()+1)
		}
		if (loose || p.path.at < l.at) && !hasOldValue(l.frag, p.digest) {
			hash.Vouching = r.spanOf(l.frag)
		}
		r.addFile(File{Path: name, Hash: hash}, l.scope.list)
		found = true
	}
	return found
}

// hasOldValue reports whether a digest is followed by one that it has replaced.
func hasOldValue(line, digest frag) bool {
	return strings.HasPrefix(line.after(digest).trimLeft("`* ").s, wasMark)
}

// namesMore reports whether a line has words besides its paths and digests. A
// digest on it may be of whatever those name.
func namesMore(line frag, paths []frag) bool {
	for token := range line.tokens(hashSeparators) {
		token = token.trimRight(":.;")
		w := words(token.s)
		if w != "" && !hashColumns.has(w) && !hashLinks.has(w) && !slices.Contains(paths, token) && !isDigest(token.s, "sha256:", "blob:", "") {
			return true
		}
	}
	return false
}

const (
	hashSeparators = " \t`*()=,"
	wasMark        = "(was " // a refresh writes it before a digest that it has replaced

	// hashLinks join a path to its digest, and name nothing else.
	hashLinks phrases = "is|now|has|for|of|the|file|current"
)

// droppedHash is what a refresh leaves in place of the hash of a file that is gone.
const droppedHash = "none"

func pathsAndDigests(l *line) (paths, digests []frag) {
	const maxBytes = 1000
	for token := range l.tokens(hashSeparators) {
		if token.end()-l.at > maxBytes {
			break
		}
		token = token.trimRight(":.;")
		before := l.before(token).s
		named := strings.Contains(strings.ToLower(before[max(0, len(before)-14):]), "sha") && strings.Contains(before, "256") ||
			strings.HasSuffix(strings.TrimRight(before, " `:"), "blob")
		switch {
		case strings.HasSuffix(strings.TrimSuffix(before, "`"), wasMark) && isDigest(token.s, "sha256:", "blob:", ""): // an old value
		case isDigest(token.s, "sha256:", "blob:") || isDigest(token.s, "") && (len(token.s) == 64 || named):
			// In "(errors: none) SHA-256 …", the word was not in place of a hash.
			if last := len(digests) - 1; last >= 0 && digests[last].s == droppedHash && endsInHashLabel(l.after(digests[last]).before(token).s) {
				digests = digests[:last]
			}
			digests = append(digests, token)
		case token.s == droppedHash && len(paths) > 0 && isOfPath(l.frag, paths[len(paths)-1], token, len(paths) == 1):
			digests = append(digests, token)
		case looksLikeFile(token.s) || l.kind == codeLine && len(digests) > 0 && len(paths) == 0 && looksLikePath(token.s):
			paths = append(paths, token)
		}
	}
	return paths, digests
}

// pinsOf pairs the paths and digests of a line.
func pinsOf(line frag, paths, digests []frag) []pin {
	var pins []pin
	// As sha256sum prints them, each digest comes before its path.
	if len(digests) > 0 && len(paths) >= len(digests) && digests[0].at < paths[0].at {
		for i, digest := range digests {
			if isNear(line, digest, paths[i]) {
				pins = append(pins, pin{paths[i], digest})
			}
		}
		return pins
	}
	// Otherwise a path has the first digest after it, or the last of "old → new".
	isSole := len(paths) == 1
	for i, digest := range digests {
		var path frag
		for ; len(paths) > 0 && paths[0].at < digest.at; paths = paths[1:] {
			if path.s == "" || !isBracketed(line, paths[0], digest) {
				path = paths[0]
			}
		}
		switch last := len(pins) - 1; {
		case path.s != "" && (path.at < line.at || isOfPath(line, path, digest, isSole)): // it may be on the line above
			pins = append(pins, pin{path, digest})
		case last >= 0 && pins[last].digest == digests[i-1] && strings.ContainsAny(line.after(digests[i-1]).before(digest).s, "→>"):
			pins[last].digest = digest
		}
	}
	return pins
}

// isBracketed reports whether a path stands in a remark that ends before a digest.
func isBracketed(line, path, digest frag) bool {
	between := line.after(path).before(digest).s
	return strings.Count(between, ")") > strings.Count(between, "(")
}

var shaWords = newWordSet("sha|sha256|sha256sum")

// isNear reports whether two tokens of a line stand in one sentence, few words apart.
func isNear(line, a, b frag) bool {
	const maxWords = 8 // remarks aside
	if a.at > b.at {
		a, b = b, a
	}
	between := withoutRemarks(line.after(a).before(b).s)
	ends := strings.Contains(between, ". ") || strings.Contains(between, "。") ||
		strings.Contains(between, "; ") && !shaWords.in(words(between)) // "`a.go`; SHA-256 …" goes on
	return !ends && strings.Count(words(between), " ") < maxWords
}

// isOfPath reports whether a token may be the hash of a path before it. The
// sole path of a line may stand further off.
func isOfPath(line, path, token frag, isSole bool) bool {
	return (isNear(line, path, token) || isSole && describes(line, path, token)) && !fetchVerbs.in(words(line.after(path).before(token).s))
}

// After one of these, as in "pins the tarball", a digest is of what the file gets.
var fetchVerbs = newWordSet("pins|fetches|downloads|pulls|installs|verifies|points to|points at")

// describes reports whether a line is a path, a description and a labelled
// digest: "`a.json` — the fixture. SHA-256: …". In a sentence, or after an
// address, the digest may be of whatever else is named.
func describes(line, path, digest frag) bool {
	between := line.after(path).before(digest).trimLeft("`* ").s
	return words(line.before(path).s) == "" && strings.IndexAny(between, ":,—–-(") == 0 && !strings.Contains(between, "://") && endsInHashLabel(between)
}

// endsInHashLabel reports whether the last clause of s is just the name of a hash.
func endsInHashLabel(s string) bool {
	return hashColumns.has(words(s[strings.LastIndexAny(s, ".,;)")+1:]))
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
func (r *reader) pinsSource(l *line, path string) bool {
	if r.doc.Managed {
		return l.scope.part == Source || !isPackage(path)
	}
	return !isOutput(path) && !isAbsolute(path)
}

// isFileHash reports whether a cell under a header is meant as the hash of a
// file, and not as a commit or a remark.
func isFileHash(cell, header string) bool {
	if isHex(cell) {
		return len(cell) >= 8 && header != "hash" || len(cell) >= 16
	}
	return isPlaceholder(cell) || strings.HasPrefix(cell, "sha256:") && !strings.HasSuffix(cell, "…") && !strings.HasSuffix(cell, "...") || strings.HasPrefix(cell, "blob:")
}
