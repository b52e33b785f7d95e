package parser

import (
	"slices"
	"strings"
)

// A topic is what a stretch of a note is about.
type topic struct {
	part    Part
	also    Part     // a second part that it covers
	list    listKind // it lists files
	planned bool     // its commands are still to be run
	commits bool     // it lists commits
	aside   bool     // its commits and results are not this checkout's
}

// A reading is how freely a title is matched.
type reading int

const (
	byName      reading = iota
	byKeyword           // any keyword in it counts
	onlyPlanned         // only keywords for checks that are still to be run count
	onlyAhead           // those count, and those for the objective, the next step and asides
)

func (how reading) admits(t topic) bool {
	return how == byKeyword || t.planned || how == onlyAhead && (t.part == Next || t.part == Objective || t.aside)
}

// classify returns the topics of a title such as "Blockers and next steps",
// and whether it is one of the names that we know.
func (r *reader) classify(title string, how reading) (topics []topic, named bool) {
	if len(title) > 3*maxLabel {
		return nil, false
	}
	if t, ok := r.topicNamed(titleWords(title)); ok {
		return []topic{qualified(t, title)}, true
	}
	for _, sep := range [...]string{":", "：", " — ", " – ", " - "} {
		if head, _, ok := strings.Cut(title, sep); ok {
			if t, ok := r.topicNamed(titleWords(head)); ok {
				return []topic{qualified(t, title)}, false
			}
		}
	}
	if how == byName {
		return nil, false
	}
	for _, piece := range splitTitle(withoutRemarks(title), "&/+,|与與和及・、·") {
		if t, ok := r.topicOf(titleWords(piece)); ok && how.admits(qualified(t, title)) {
			topics = append(topics, qualified(t, title))
		}
	}
	_, remark, ok := strings.Cut(title, "(")
	if !ok || how == onlyPlanned {
		return topics, false
	}
	if remark = words(remark); outdatedWords.in(remark) {
		return []topic{{aside: true}}, false
	}
	// A translation may stand in the remark: "Selanjutnya (next steps)".
	if t, _ := r.topicNamed(remark); topics == nil && (t.part == Next || t.part == Objective) {
		topics = []topic{t}
	}
	// "Paging (for the next session)" may tell what was done too. With no part of its own, its results are read.
	if topics == nil && successorWords.in(remark) {
		topics = []topic{{also: Next}}
	}
	return topics, false
}

// topicOf looks for a name, and then for a keyword.
func (r *reader) topicOf(words string) (topic, bool) {
	if t, ok := r.topicNamed(words); ok {
		return t, true
	}
	t, ok := topicKeywords.within(words)
	// A sentence that merely mentions tests does not head their results.
	if (t.part == Evidence || t.list >= dirtyList) && strings.Count(words, " ") >= 6 && !plannedWords.in(words) {
		return topic{}, false
	}
	if t.part == Next && goalWords.in(words) {
		t.also = Objective
	}
	return t, ok
}

func (r *reader) topicNamed(words string) (topic, bool) {
	if part, ok := r.aliases[words]; ok {
		return topic{part: part}, true
	}
	if first, rest, ok := strings.Cut(words, " "); ok && articles.has(first) {
		words = rest
	}
	return topicNames.exact(words)
}

// qualified applies what the rest of a title says of its topic, as in
// "Files changed (uncommitted)" and "Tests (still to run)".
func qualified(t topic, title string) topic {
	switch {
	case t.part == Evidence && plannedWords.in(words(title)) && !doneWords.in(words(title)):
		t.planned = true
	case t.list == changedList && dirtyWords.in(words(title)):
		t.list = dirtyList
	}
	return t
}

// isGitTitle reports whether a heading is only about the checkout, as in
// "Branch and commit state at handoff".
func isGitTitle(words string) bool {
	all := strings.Fields(spaced(words))
	return slices.ContainsFunc(all, gitNouns.has) && !slices.ContainsFunc(all, func(w string) bool {
		return !gitNouns.has(w) && !gitTitleWords.has(w)
	})
}

// splitTitle splits a title at "and" and at each of the separators.
func splitTitle(title, separators string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(title, " and ", "&"), func(c rune) bool { return strings.ContainsRune(separators, c) })
}

// labelTopics returns the topics of a label on a line of text.
func (r *reader) labelTopics(p pair) []topic {
	if t, ok := r.topicNamed(p.words); ok {
		return []topic{qualified(t, p.label.s)}
	}
	if r.doc.Managed || p.kind != noField || strings.Count(p.words, " ") >= 5 || inertLabels.has(p.words) {
		return nil
	}
	if p.value.s == "" { // it stands for a heading
		topics, _ := r.classify(p.label.s, byKeyword)
		// In "Branch `wip`. Prior handoff:", the aside does not take in the branch.
		return slices.DeleteFunc(topics, func(t topic) bool { return t.aside && strings.Contains(p.label.s, ". ") })
	}
	if part, ok := labelKeywords.within(p.words); ok && part != "" {
		return []topic{{part: part}}
	}
	return nil
}
