package parser

import (
	"slices"
	"strings"
)

// This file tells a result that was seen from one that is ordered or hoped for.

var asExpected = strings.NewReplacer("passed as expected", "passed", "failed as expected", "failed")

// resultWords is words without an "as expected" that is said of a past result.
func resultWords(text string) string {
	w := words(text)
	if !strings.Contains(w, "as expected") {
		return w
	}
	return strings.TrimSpace(strings.TrimPrefix(asExpected.Replace(w), "as expected"))
}

// isHoped reports whether text speaks of a result that is yet to come.
func isHoped(f frag) bool {
	outcome, told := outcomeKeywords.within(resultWords(f.to(min(len(f.s), maxResult)).prose()))
	return told && outcome == ""
}

// isOrder reports whether the words before a command tell someone to run it.
func isOrder(lead frag) bool {
	first, _, _ := strings.Cut(words(lead.s), " ")
	return orderWords.has(first) && !strings.ContainsAny(lead.s, ":：") && !strings.HasPrefix(words(lead.s), "x ")
}

// asksToConfirm reports whether the clause before a command asks for its result.
func asksToConfirm(lead frag) bool {
	clause := words(lead.s[strings.LastIndexAny(lead.s, ",;")+1:])
	clause = strings.TrimPrefix(strings.TrimPrefix(clause, "so "), "then ")
	return phrases("confirm|confirm that|check that|verify that").has(clause) && !strings.ContainsAny(lead.s, ":：")
}

// asksForRerun reports whether a sentence starts as "Rerun it at abc1234" does.
func asksForRerun(sentence frag) bool {
	w := strings.Replace(words(sentence.s), "re run", "rerun", 1)
	return strings.HasPrefix(w, "rerun it ") || strings.HasPrefix(w, "rerun them ")
}

// isObserved reports whether a result among commands to run was seen all the same.
func isObserved(told frag) bool {
	return observedWords.in(words(told.s)) || strings.ContainsAny(told.s, ticked+crossed)
}

// isCondition reports whether a step waits for a result, as in "once `x` has
// passed", or doubts it. "After the fix, `x` passed" does neither.
func isCondition(lead, told frag) bool {
	clause := words(lead.s[strings.LastIndexAny(lead.s, ",;:")+1:])
	if conditionWords.in(clause) || strings.Contains(clause+" ", " after ") {
		return !ranWords.in(clause)
	}
	verb, _, _ := strings.Cut(words(told.s), " ")
	return phrases("has|have").has(verb) && clause == "after"
}

// dated returns the start of a result that is only an outcome and its commit,
// such as "passed (at abc1234". No other clause can have supplied that commit.
func dated(result frag) (head, commit frag) {
	if commit = revisionIn(result); commit.s == "" {
		return frag{}, frag{}
	}
	head = result.to(commit.end() - result.at)
	w := strings.Fields(resultWords(head.before(commit).s))
	w = slices.DeleteFunc(w, func(word string) bool { return revisionLinks.has(word) || phrases("is|was|has|also|too").has(word) })
	if _, told := outcomeKeywords.exact(strings.Join(w, " ")); !told || isHoped(head) || strings.ContainsAny(head.s, ",;") {
		return frag{}, frag{}
	}
	return head, commit
}

// withoutPlan drops the plan from "passed (at abc1234), so we should merge",
// and reports whether what is left is only hoped for. A plan that speaks of a
// fault may take the result back, and stays.
func withoutPlan(result frag) (_ frag, hoped bool) {
	if !isHoped(result) {
		return result, false
	}
	head, _ := dated(result)
	if !isObserved(head) {
		return result, true
	}
	plan := result.after(head).trimLeft("`) ")
	if strings.IndexAny(plan.s, ",;—") != 0 || setbackWords.in(words(plan.s)) {
		return result, true
	}
	return head, false
}
