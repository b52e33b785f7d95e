package parser

import (
	"slices"
	"strings"
)

// maxResult is the most bytes that are read for one result.
const maxResult = 1000

// outcomeIn returns the outcome that a result told in words amounts to, or
// "" if it tells none or is only hoped for. Any failure outweighs a pass.
func outcomeIn(f frag) Outcome {
	f = f.to(min(len(f.s), maxResult))
	text := f.prose()
	w := resultWords(text)
	if w == "" && !strings.ContainsAny(text, ticked+crossed) {
		text, w = f.s, words(f.s) // the result itself is written as code
	}
	w, faultless := withoutZeroFaults(w, text)
	outcome, told := outcomeKeywords.within(w)
	exit := exitCodeIn(f.s)
	switch {
	case told && outcome != Passed && outcome != NotRun:
		return outcome
	case strings.ContainsAny(text, crossed) || exit != "" && exit != "0" || hasShortScore(w, text):
		return Failed
	case told:
		return outcome
	case faultless || exit == "0" || strings.ContainsAny(text, ticked) || hasFullScore(text):
		return Passed
	}
	return ""
}

const (
	ticked  = "✅✓✔"
	crossed = "❌✗✘"
)

// withoutZeroFaults removes "0 failed", "no type errors" and "failures: 0",
// which tell of a pass, and reports whether there were any.
func withoutZeroFaults(words, text string) (string, bool) {
	all, found := strings.Fields(spaced(words)), false
	word := func(i int) string {
		if i < 0 || i >= len(all) {
			return ""
		}
		return all[i]
	}
	for i := range all {
		if !faultWords.has(all[i]) {
			continue
		}
		if zeroWords.has(word(i-1)) || zeroWords.has(word(i-2)) && faultKinds.has(word(i-1)) || word(i+1) == "0" && isSetToZero(all[i], text) {
			all[i], found = "", true
		}
	}
	if !found {
		return words, false
	}
	return strings.Join(slices.DeleteFunc(all, func(w string) bool { return w == "" }), " "), true
}

// isSetToZero tells "Failed: 0, Passed: 41" from "failed: 0 passed".
func isSetToZero(word, text string) bool {
	_, rest, _ := strings.Cut(strings.ToLower(text), word)
	rest, ok := strings.CutPrefix(strings.TrimLeft(rest, ":= "), "0")
	return ok && (rest == "" || strings.IndexByte(",;.)", rest[0]) >= 0)
}

// exitCodeIn returns the digits of "exit 0" or "exited with code 1".
func exitCodeIn(s string) string {
	if !strings.Contains(s, "xit") {
		return ""
	}
	after := false
	for word := range strings.FieldsSeq(words(s)) {
		if after && isNumber(word) {
			return word
		}
		after = strings.HasPrefix(word, "exit") || after && phrases("with|code|status").has(word)
	}
	return ""
}

// scores returns the two numbers of each count such as "41/41".
func scores(text string) (counts [][2]string) {
	if !strings.Contains(text, "/") {
		return nil
	}
	for word := range (frag{s: text}).tokens(punctuation + ".") {
		if got, of, _ := strings.Cut(word.s, "/"); isNumber(got) && isNumber(of) {
			counts = append(counts, [2]string{got, of})
		}
	}
	return counts
}

func hasFullScore(text string) bool {
	return slices.ContainsFunc(scores(text), func(n [2]string) bool { return n[0] == n[1] && n[0] != "0" })
}

// hasShortScore reports whether text says "39/41 pass" and does not put the rest down to skips.
func hasShortScore(words, text string) bool {
	return !strings.Contains(words, "skip") && slices.ContainsFunc(scores(text), func(n [2]string) bool {
		return len(n[0]) <= len(n[1]) && (len(n[0]) < len(n[1]) || n[0] < n[1]) && countsChecks(words, n[0]+" "+n[1]+" ")
	})
}

// countsChecks reports whether a score is followed by what it counts, so that it is no date.
func countsChecks(words, score string) bool {
	_, rest, _ := strings.Cut(words, score)
	next, _, _ := strings.Cut(rest, " ")
	return strings.HasPrefix(next, "pass") || next == "green" || checkNouns.in(next)
}

// isAboutChecks reports whether words with no command in them tell of a check.
func isAboutChecks(text frag) bool {
	return checkNouns.in(words(text.to(min(len(text.s), maxContext)).s))
}

// resultAfter returns the words after a command as far as the end of the
// sentence, or of the next one if that only gives the result.
func resultAfter(segment frag) frag {
	end := sentenceEnd(segment.s)
	if rest := segment.from(end); words(segment.to(end).s) == "" && len(rest.s) < maxLabel/2 || strings.HasPrefix(words(rest.s), "result") {
		return segment
	}
	return segment.to(end)
}

var fullStops = [...]string{". ", ".\n", "。"}

// sentenceEnd returns the end of the first sentence of s.
func sentenceEnd(s string) int {
	for _, stop := range fullStops {
		if i := strings.Index(s, stop); i >= 0 {
			s = s[:i]
		}
	}
	return len(s)
}

// sentenceStart returns the start of the last sentence of s.
func sentenceStart(s string) (start int) {
	for _, stop := range fullStops {
		if i := strings.LastIndex(s, stop); i >= 0 {
			start = max(start, i+len(stop))
		}
	}
	return start
}

// countsNoTests reports whether a result counts zero tests and no others.
func countsNoTests(words string) bool {
	all, zero := strings.Fields(words), strings.Contains(words, "no tests ran")
	for i := 0; i+1 < len(all); i++ {
		if !isNumber(all[i]) || !phrases("tests|test|passed").has(all[i+1]) || i+2 < len(all) && (faultWords.has(all[i+2]) || all[i+2] == "skipped") {
			continue
		}
		if all[i] != "0" {
			return false
		}
		zero = true
	}
	return zero
}

// revisionIn returns the commit of "at abc1234", "@ abc1234" or "at HEAD (abc1234)".
func revisionIn(f frag) frag {
	commit, ok := findCommit(f)
	if !ok {
		return frag{}
	}
	before := strings.TrimRight(f.before(commit).s, " `*(:")
	w := strings.Fields(" . . " + words(before[max(0, len(before)-30):]))
	link, verb := w[len(w)-1], w[len(w)-2]
	if strings.HasSuffix(before, "@") || revisionLinks.has(link) && !phrases("in|since|from|before|by|after|base|based|merge").has(verb) {
		return commit
	}
	return frag{}
}

// isCommand reports whether a code span is a command that checks something.
// Under a heading for evidence, any command is.
func isCommand(s string, inEvidence bool) bool {
	program, args, _ := strings.Cut(s, " ")
	for strings.Contains(program, "=") && args != "" && program[0] >= 'A' && program[0] <= 'Z' { // "CI=1 make"
		program, args, _ = strings.Cut(args, " ")
	}
	isScript := strings.HasPrefix(program, "./") || strings.HasPrefix(program, `.\`) || strings.HasSuffix(program, ".sh")
	switch {
	case program == "" || program[0] == '-' || program[0] == '#' || program[0] >= '0' && program[0] <= '9' || strings.ContainsAny(program, `(){}<>"=`),
		strings.HasSuffix(program, ":") || strings.HasPrefix(args, "=") || notPrograms.has(program):
		return false
	case program == "git":
		return strings.Contains(args, "--check")
	case args == "":
		return checkPrograms.has(program) || isScript && (inEvidence || checkWords.in(words(s)))
	case checkPrograms.has(program):
		return true
	case inEvidence:
		return program == strings.ToLower(program) || strings.ContainsAny(program, `/\`)
	}
	return (runners.has(program) || isScript || strings.ContainsAny(program, `/\`)) && checkWords.in(words(s))
}
