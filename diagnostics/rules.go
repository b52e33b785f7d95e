package diagnostics

import "slices"

// A Rule is one kind of finding, with its documentation.
type Rule struct {
	Name     string
	Severity Severity // by default, in a managed note
	Summary  string   // one sentence
	Doc      string   // Markdown: the details, and what to do

	// Fails and Clean are shell commands that raise the rule and that do not.
	// Both start from the checkout that the rule reference describes.
	Fails, Clean string

	onBranch bool // it is skipped while the task lives on another branch
	drift    bool // a warning or error makes the note stale
	check    func(*pass)
}

// Rules returns every rule, in the order of the reference.
func Rules() []Rule {
	var all []Rule
	for _, rule := range registry {
		all = append(all, *rule)
	}
	return all
}

// registry also gives the order of running: worktree-changed reports only
// what the rules before it have not explained.
var registry []*Rule

// The list is filled here because invalid-value looks rules up by name.
func init() {
	registry = []*Rule{
		missingSection, emptySection, placeholder, invalidValue, secretRule,
		noteTooLong, duplicateNote, stateInInstructions,
		wrongCheckout, branchChanged, headMoved, commitNotFound, baseMoved,
		fileChanged, fileMissing, worktreeChanged, operationInProgress, pathOutside, cannotVerify,
		evidenceStale, evidenceUnanchored, evidenceIncomplete, logMissing, criteriaChanged,
		stillRunning, runInterrupted, externalUnresolved, attemptsExhausted, vagueClaim,
	}
}

func isRule(name string) bool {
	return slices.ContainsFunc(registry, func(r *Rule) bool { return r.Name == name })
}
