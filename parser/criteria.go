package parser

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Stored notes hold this digest, so what it covers is frozen with format 1.
// It must not follow the vocabulary, which keeps growing.
const (
	criteriaKeys   phrases = "objective|goal|acceptance"
	criteriaWords  phrases = criteriaKeys + "|objectives|goals"
	criteriaTitles phrases = criteriaWords + "|acceptance criteria|task|tasks|purpose|success criteria|definition of done|目标|目標|目的|목표|ziel"

	// These end the criteria at any depth. Nothing under the first two kinds counts.
	resultTitles   phrases = "evidence|verification|validation|results"
	recordedTitles phrases = resultTitles + "|source|git state|tests|checks|running work|external effects"
	otherTitles    phrases = resultTitles + "|source|git state|scope|progress|next"

	snapshotLabels phrases = "branch|head|base|captured|worktree|uncommitted"

	// maxCriteriaLabel is the most words of a label. More are a sentence with a colon in it.
	maxCriteriaLabel = 5
)

// isCriteriaTitle reports whether words name the objective or its acceptance.
// "Acceptance results" names evidence.
func isCriteriaTitle(title string) bool {
	all := strings.Fields(title)
	if len(all) == 0 || resultTitles.has(all[len(all)-1]) && !slices.Contains(all, "and") {
		return false
	}
	for i, word := range all {
		if criteriaWords.has(word) && (i == 0 || all[i-1] != "non") {
			return true
		}
	}
	return criteriaTitles.has(title)
}

// splitHeading returns the words of "Objective" and the text of "upload
// timeout" in "Objective: upload timeout".
func splitHeading(heading string) (name, rest string) {
	for _, sep := range [...]string{":", "：", " — ", " – ", " - "} {
		if before, after, ok := strings.Cut(heading, sep); ok {
			heading, rest = before, after+rest
		}
	}
	return titleWords(heading), strings.TrimLeft(rest, "*")
}

// A cover says whether the heading above a line makes it count as criteria.
type cover int8

const (
	byLabel cover = iota // only a label can
	covered
	opensCover // the line is such a heading
	neverCovered
)

// coverCriteria sets the cover of each line. It runs before the vocabulary has its say.
func (r *reader) coverCriteria() {
	const deepest = 6
	isTop := func(l line) bool { return l.kind == headingLine && l.level == 1 }
	title := slices.IndexFunc(r.lines, isTop)
	state, level := byLabel, 0
	for i := range r.lines {
		l := &r.lines[i]
		if l.kind != headingLine {
			l.cover = state
			continue
		}
		name, _ := splitHeading(l.s)
		if l.level <= level || state == covered && otherTitles.has(name) {
			state, level = byLabel, 0
		}
		l.cover = state
		switch {
		case i == title && !criteriaTitles.has(name), state == neverCovered:
		case recordedTitles.has(name) && state == byLabel && i != title:
			state, level = neverCovered, l.level
		case !otherTitles.has(name) && (isCriteriaTitle(name) || isCriteriaTitle(titleWords(l.s))):
			if l.cover = opensCover; state == covered {
				break
			}
			state, level = covered, l.level
			// A title holds only the text before the next heading.
			if rest := r.lines[i+1:]; i == title && (!slices.ContainsFunc(rest, isTop) || rest[0].kind == headingLine) {
				level = deepest
			}
		}
	}
	for i := 0; i < len(r.lines); i++ {
		if l := &r.lines[i]; l.cover == covered && isSnapshotField(l) {
			for l.cover = neverCovered; l.item != nil && i+1 < l.item.end; i++ {
				r.lines[i+1].cover = neverCovered
			}
		}
	}
}

// isSnapshotField reports whether a refresh may have written the line.
func isSnapshotField(l *line) bool {
	if len(l.pairs) == 0 || l.kind == headingLine {
		return false
	}
	p := l.pairs[0]
	return snapshotLabels.has(p.words) || p.words == "content" && strings.Contains(p.value.s, "tree:")
}

// isCriteria reports whether the digest has a claim on a line of a managed
// note. Such a line is not read as source or evidence, which get rewritten.
func (r *reader) isCriteria(l *line) bool {
	return r.doc.Managed && (l.cover == covered || l.cover == opensCover)
}

// withoutRewritten drops the topics under which a refresh or a run would write.
func withoutRewritten(topics []topic) []topic {
	return slices.DeleteFunc(slices.Clone(topics), func(t topic) bool {
		return t.part == Source || t.part == Evidence || t.also == Source || t.also == Evidence
	})
}

func hasCriteriaLabel(l *line) bool {
	return l.cover == byLabel && l.kind != codeLine && l.kind != headingLine && len(l.pairs) > 0 &&
		strings.Count(l.pairs[0].words, " ") < maxCriteriaLabel && isCriteriaTitle(l.pairs[0].words)
}

// keepCriteria keeps the values of the keys of a record that count as criteria.
func (r *reader) keepCriteria(root *node) {
	for _, n := range root.kids {
		if criteriaKeys.has(strings.ToLower(n.key.s)) {
			r.criteriaValues = append(r.criteriaValues, n.flatten())
		}
	}
}

// criteria returns the digest of the objective and acceptance text, without
// its white space, comments, list markers and ticks.
func (r *reader) criteria() string {
	sum := sha256.New()
	add := func(s string) {
		for _, box := range [...]string{"[ ]", "[x]", "[X]"} {
			s = strings.TrimPrefix(s, box)
		}
		for word := range strings.FieldsSeq(s) {
			sum.Write([]byte(word))
		}
	}
	for _, value := range r.criteriaValues {
		add(value)
	}
	var label *line // the one whose text the line before belongs to
	for i := range r.lines {
		l := &r.lines[i]
		if label != nil && !continuesCriteria(label, &r.lines[i-1], l) {
			label = nil
		}
		switch {
		case l.taken:
		case l.cover == opensCover:
			_, rest := splitHeading(l.s)
			add(rest)
		case l.cover == covered:
			add(l.s)
		case hasCriteriaLabel(l):
			add(labelledText(l).s)
			label = l
		case label != nil:
			add(l.s)
		}
	}
	return "sha256:" + hex.EncodeToString(sum.Sum(nil))
}

// continuesCriteria reports whether l, which follows last, belongs to a label.
func continuesCriteria(label, last, l *line) bool {
	switch {
	case l.kind != textLine || isSnapshotField(l) || len(l.pairs) > 0 && otherTitles.has(l.pairs[0].words):
		return false
	case label.item != nil:
		return l.item.within(label.item) && (l.item != label.item || len(l.pairs) == 0)
	case label.pairs[0].value.s == "" && l.item != nil:
		return last == label || last.blockEnd == l.blockEnd
	}
	return len(l.pairs) == 0 && (l.start == last.stop || last == label && label.pairs[0].value.s == "")
}

// labelledText returns what follows a line's first label, as far as a field that gets rewritten.
func labelledText(l *line) frag {
	value := l.pairs[0].value
	if l.kind == rowLine {
		return value
	}
	end := l.end()
	for n, p := range l.pairs[1:] {
		if snapshotLabels.has(p.words) || otherTitles.has(p.words) {
			end = l.pairs[n].value.end()
			break
		}
	}
	return l.slice(min(value.at, end)-l.at, end-l.at)
}
