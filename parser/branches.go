package parser

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// isRefName approximates git's rules for the name of a branch.
func isRefName(s string) bool {
	return s != "" && !strings.ContainsAny(s, " \t\n~^:?*[\\") && !strings.Contains(s, "..") &&
		!strings.HasPrefix(s, "-") && !strings.HasPrefix(s, "/") && !strings.HasSuffix(s, "/")
}

// looksLikeBranch reports whether a word among others may name a local branch.
func looksLikeBranch(name string, quoted bool) bool {
	return isRefName(name) && name != "HEAD" && !isCommit(name) && !strings.HasPrefix(name, "origin/") && !strings.Contains(name, ".com/") && !strings.ContainsAny(name, "<{$") &&
		!hasFileExtension(name) && !isPackage(name) && (quoted || trunks.has(strings.ToLower(name)) || strings.Contains(name, "/") && name[0] < utf8.RuneSelf)
}

// branchIn returns the branch that a value begins with.
func branchIn(value frag) (frag, bool) {
	if isPlaceholder(value.s) {
		return frag{}, false
	}
	value = value.trimLeft("*_[\"'“ ")
	if c, ok := value.leadingCode(); ok {
		name := withoutUpstream(c.token(" "))
		return name, isRefName(name.s) && (name.s == c.s || name.s != "git")
	}
	// "🌿 `main`", "on `main`"
	for c := range value.codes() {
		if lead := words(value.before(c.outer).s); lead == "" || leadsToBranch.says(lead) || branchVerbs.has(lead) {
			return c.frag, looksLikeBranch(c.s, true)
		}
		break
	}
	name := withoutUpstream(value.token(" \t(（）,，、・;；*\"”]@。").trimRight(".'"))
	rest := value.after(name).trimLeft("* ")
	next, _ := rest.leadingCode()
	goesOn := rest.s != "" && words(rest.s[:1]) != "" && !strings.HasPrefix(rest.s, "at ") || next.s != "" && !isCommit(next.s)
	isSentence := goesOn && !strings.ContainsAny(name.s, "/-_") && !trunks.has(name.s)
	return name, isRefName(name.s) && !isSentence && !isAbsent(name.s) && !noBranchWords.has(words(name.s)) &&
		!strings.ContainsAny(name.s, "<{`") && name.s[0] < utf8.RuneSelf
}

var leadsToBranch = newPattern(`^ (now|at|on|branch|inuse)* $`)

// withoutUpstream cuts "main...origin/main", as git status prints it.
func withoutUpstream(name frag) frag {
	name.s, _, _ = strings.Cut(name.s, "...")
	return name
}

// slotOf returns a value from its nth piece on, as in "shop / main / abc1234".
func slotOf(value frag, n int) frag {
	for range n {
		next := -1
		for _, sep := range [...]string{" / ", "`/`", " @ ", " · ", " | ", ", ", " on ", " — "} {
			if i := strings.Index(value.s, sep); i >= 0 && (next < 0 || i+len(sep) < next) {
				next = i + len(strings.TrimSuffix(sep, "`"))
			}
		}
		if next < 0 {
			return value.from(len(value.s))
		}
		value = value.from(next)
	}
	return value
}

// branchBeside returns the branch that the value of a HEAD field also gives:
// "main @ abc1234", "abc1234 on main" or "abc1234 (main)".
func branchBeside(value, commit frag) (frag, bool) {
	if name, ok := branchIn(value); ok && name.end() < commit.at {
		link := value.after(name).before(commit).s
		return name, looksLikeBranch(name.s, isQuoted(value, name)) && (words(link) == "at" || words(link) == "" && !strings.Contains(link, "("))
	}
	rest := value.after(commit).trimLeft("`*, ")
	apart := strings.IndexAny(rest.s, "(（·/") == 0
	rest, linked := rest.trimLeft("(（·/ "), false
	if lead := "HEAD -> "; strings.HasPrefix(rest.s, lead) {
		rest, linked = rest.from(len(lead)), true
	}
	for link := rest.token(": "); onLinks.has(link.s); link = rest.token(": ") {
		rest, linked = rest.after(link).trimLeft(": "), true
	}
	name := rest.trimLeft("`*").token(punctuation).trimRight(".")
	if linked {
		return name, looksLikeBranch(name.s, isQuoted(value, name) || strings.HasSuffix(value.before(name).s, "-> ") || isSlug(name.s) && name.end() == value.trimRight(".").end())
	}
	rest = value.after(name).trimLeft("`")
	return name, apart && (trunks.has(name.s) || hasBranchPrefix(name.s)) && (rest.s == "" || strings.IndexAny(rest.s, ")），,.") == 0)
}

// isBranchLink reports whether the text between a branch and a commit says that the one is at the other.
func isBranchLink(link string) bool {
	all := strings.Fields(words(link))
	if len(all) == 0 {
		return strings.Trim(link, "`*@(（—–-=/·|, ") == ""
	}
	if name, _ := fieldNames.exact(words(link)); name.kind == headField {
		return true
	}
	return !slices.ContainsFunc(all, func(w string) bool { return !branchLinks.has(w) })
}

// isSlug reports whether a name is words joined by dashes, as a date is not.
func isSlug(name string) bool { return strings.Contains(name, "-") && name[0] >= 'a' }

func hasBranchPrefix(name string) bool {
	prefix, _, ok := strings.Cut(name, "/")
	return ok && branchPrefixes.has(prefix) && looksLikeBranch(name, false)
}

// isQuoted reports whether token, which lies in f, is a whole code span.
func isQuoted(f, token frag) bool {
	return strings.HasSuffix(f.before(token).s, "`") && strings.HasPrefix(f.after(token).s, "`")
}
