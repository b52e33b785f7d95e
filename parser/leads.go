package parser

import (
	"slices"
	"strings"
)

// A lead is the words of a sentence before a commit or a branch.
type lead struct {
	frag
	tokens []frag
}

// leadTo returns the sentence of text as far as token.
func (r *reader) leadTo(text, token frag) lead {
	r.leads++
	f := text.before(token)
	f = f.from(max(0, len(f.s)-maxContext))
	for _, end := range [...]string{". ", ".\n", ".** ", "; ", " — ", " · ", "。", "；"} {
		if i := strings.LastIndex(f.s, end); i >= 0 {
			f = f.from(i + len(end))
		}
	}
	// A line that begins with HEAD is a sentence, unless words run on into it.
	if i := strings.LastIndex(f.s, "\nHEAD "); i > 0 && (f.s[i-1] < 'a' || f.s[i-1] > 'z') {
		f = f.from(i + 1)
	}
	tokens := slices.DeleteFunc(slices.Collect(f.tokens(punctuation)), func(t frag) bool { return words(t.s) == "" })
	return lead{f, tokens}
}

// word returns the nth word from the end, from 0, in lower case. It is "" before the first.
func (l lead) word(n int) string {
	if n >= len(l.tokens) {
		return ""
	}
	return strings.ToLower(l.token(n).s)
}

func (l lead) token(n int) frag { return l.tokens[len(l.tokens)-1-n] }

// opens reports whether the nth word from the end is the first of its clause.
func (l lead) opens(n int) bool {
	return l.word(n+1) == "" || strings.ContainsAny(l.after(l.token(n+1)).before(l.token(n)).s, ",，:：(（|")
}

// isEqualRemote reports whether the nth word from the end is the middle of "HEAD = origin/main = abc1234".
func (l lead) isEqualRemote(n int) bool {
	return strings.HasPrefix(l.word(n), "origin/") && strings.HasSuffix(strings.TrimRight(l.before(l.token(n)).s, "` "), "=")
}

// isPresent reports whether the sentence tells of this checkout as it is now.
// Its clause is the one with the nth word from the end.
func (l lead) isPresent(n int) bool {
	clause := l.to(l.token(n).end() - l.at).from(strings.LastIndex(l.before(l.token(n)).s, ",") + 1)
	sentence := ownWords(l.frag)
	return !otherTimes.in(sentence) && !testedWords.in(sentence) && !otherRoles.in(ownWords(clause)) && !strings.Contains(clause.s, "origin/")
}

// ownWords leaves out the names in a sentence: "fix/merge-order" tells of no merge.
func ownWords(f frag) string {
	return words(strings.Join(slices.DeleteFunc(strings.Fields(f.prose()), hasBranchPrefix), " "))
}

// datesNote reports whether the lead gives the commit that the note was written at.
func (l lead) datesNote(line string) bool {
	w := words(line)
	opens := slices.ContainsFunc([]string{"as of ", "state as of ", "status as of ", "last updated ", "updated ", "written "},
		func(lead string) bool { return strings.HasPrefix(w, lead) })
	return opens && strings.Count(w, " ") < 12 && (l.word(0) == "commit" && l.word(1) != "in" || l.word(0) == "of" && l.word(1) == "as") &&
		!otherTimes.in(w) && !otherRoles.in(w) && !testedWords.in(w)
}

// namesHead reports whether the last clause is a label for HEAD made into a
// sentence, as in "the current commit at handoff is".
func (l lead) namesHead() bool {
	verbs := 0
	for phrases("is|was|now").has(l.word(verbs)) {
		verbs++
	}
	n := verbs
	if l.word(n) == "" {
		return false
	}
	for !l.opens(n) && l.word(n+1) != "and" {
		n++
	}
	earlier := words(l.before(l.token(n)).prose())
	if l.word(n) == "the" && n > verbs {
		n--
	}
	label := l.to(l.token(verbs).end() - l.at).from(l.token(n).at - l.at)
	w := words(label.s)
	name := nameField(label.s, w)
	switch {
	case name.kind != headField || name.rank < likely || strings.ContainsAny(label.s, "`/") || otherRoles.in(w):
		return false
	case otherTimes.in(earlier) || testedWords.in(earlier) || otherRoles.in(earlier) || strings.ContainsAny(l.after(label).s, ",;)|"):
		return false
	}
	// Without a word for the present, the shorter shapes decide.
	return n > verbs && presentWords.in(w) && (verbs > 0 || presentWords.in(l.word(0)))
}

// levelBranch returns "main" from "in sync with origin/main at".
func (l lead) levelBranch() (name string, ok bool) {
	n := 0
	for linkWords.has(l.word(n)) || phrases("both|are|point").has(l.word(n)) {
		n++
	}
	if l.word(n) == "" {
		return "", false
	}
	name, ok = strings.CutPrefix(l.token(n).s, "origin/")
	w, paired := words(l.prose()), l.word(n+1) == "and" && (l.word(n+2) == "head" || l.word(n+2) == name)
	return name, ok && (paired || levelWords.in(w)) && !apartWords.in(w) && !otherTimes.in(w) && !testedWords.in(w)
}
