package parser

import (
	"slices"
	"strings"
)

// outcomeIn returns the outcome that a result told in words amounts to, or
// "" if it tells none or is only hoped for.
func outcomeIn(f frag) Outcome {
	f = f.to(min(len(f.s), 1000))
	text := f.prose()
	if words(text) == "" {
		text = f.s // the result itself is written as code
	}
	// "0 failed" tells of a pass.
	all, faultless := strings.Fields(words(text)), false
	for i := 1; i < len(all); i++ {
		if phrases("0|no|zero|without").has(all[i-1]) && phrases("failed|fail|failing|failure|failures|errors|issues|problems").has(all[i]) {
			all[i], faultless = "", true
		}
	}
	outcome, told := outcomeKeywords.within(strings.Join(slices.DeleteFunc(all, func(w string) bool { return w == "" }), " "))
	_, exit, _ := strings.Cut(strings.Replace(words(f.s), "exit code ", "exit ", 1), "exit ")
	exit, _, _ = strings.Cut(exit, " ")
	switch {
	case told && outcome != Passed && outcome != NotRun:
		return outcome
	case strings.ContainsAny(text, "❌✗✘") || exit != "" && strings.Trim(exit, "0123456789") == "" && exit != "0":
		return Failed
	case told:
		return outcome
	case faultless || exit == "0" || strings.ContainsAny(text, "✅✓✔") || hasFullScore(text):
		return Passed
	}
	return ""
}

// isHoped reports whether text speaks of a result that is yet to come.
func isHoped(f frag) bool {
	outcome, told := outcomeKeywords.within(words(f.prose()))
	return told && outcome == ""
}

// hasFullScore reports whether text has a count such as "41/41".
func hasFullScore(text string) bool {
	for word := range (frag{s: text}).tokens(punctuation + ".") {
		if got, of, ok := strings.Cut(word.s, "/"); ok && got == of && got != "0" && got != "" && strings.Trim(got, "0123456789") == "" {
			return true
		}
	}
	return false
}

func countsNoTests(words string) bool {
	words = " " + words + " "
	return strings.Contains(words, " no tests ran ") || strings.Contains(words, " 0 passed ") ||
		strings.Contains(words, " 0 tests ") && !strings.Contains(words, " 0 tests fail") && !strings.Contains(words, " 0 tests skip")
}

// revisionIn returns the commit of "at abc1234", "@ abc1234" or "at HEAD (abc1234)".
func revisionIn(f frag) frag {
	commit, ok := findCommit(f)
	if !ok {
		return frag{}
	}
	before := strings.TrimRight(f.before(commit).s, " `*(:")
	w := words(before[max(0, len(before)-20):])
	if strings.HasSuffix(before, "@") || phrases("at|on|against|commit|head|revision|sha|for").has(w[strings.LastIndexByte(w, ' ')+1:]) {
		return commit
	}
	return frag{}
}

// isCommand reports whether a code span is a command that checks something.
// Under a heading for evidence, any command is.
func isCommand(s string, inEvidence bool) bool {
	program, args, _ := strings.Cut(s, " ")
	if program == "" || program[0] == '-' || program[0] >= '0' && program[0] <= '9' || strings.ContainsAny(program, "(){}<>\"") ||
		program == "git" && !strings.Contains(args, "--check") || program == "exit" {
		return false
	}
	if args == "" {
		return phrases("pytest|tsc|jest|vitest|make|tox|mypy|ruff|eslint|rspec|ctest|phpunit").has(s) ||
			inEvidence && (strings.HasPrefix(s, "./") || strings.HasSuffix(s, ".sh"))
	}
	if program != strings.ToLower(program) && !strings.ContainsAny(program, `=/\`) || strings.HasSuffix(program, ":") {
		return false
	}
	return inEvidence || checkWords.in(words(s))
}
