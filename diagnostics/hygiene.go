package diagnostics

import (
	"strings"

	"handoff-ls/internal/phrase"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

var secretRule = &Rule{
	Name:     "secret",
	Severity: Error,
	Summary:  "The note holds a token, a key, a cookie or a URL with a password.",
	Doc: "Notes get committed and pasted into prompts. The safe fix redacts the value; rotate it if the note has been shared. " +
		"handoff-ls never repeats the value, but some editors hand the whole line to an agent along with a diagnostic. " +
		"Detection is best effort, and no substitute for a scanner such as gitleaks.",
	Fails: `printf '2. Use postgres://app:%s@db/shop\n' "k$(date +%s)Zq" >> HANDOFF.md`,
	Clean: `echo '2. Use postgres://app:$DB_PASSWORD@db/shop' >> HANDOFF.md`,
	check: func(p *pass) {
		var edits []Edit
		for _, m := range p.secrets {
			edits = append(edits, Edit{Span: parser.Span{Start: m.Start, End: m.End}, New: secret.Redacted})
		}
		for i, m := range p.secrets[:min(len(edits), maxRepeats)] {
			what, fix := m.Kind, Fix{Title: "Redact the secret", Safe: true, Edits: edits[i : i+1]}
			if rest := len(edits) - maxRepeats; i == maxRepeats-1 && rest > 0 {
				what, fix.Edits = what+", and "+phrase.Count(rest, "more secret")+" after it", edits[i:]
			}
			p.report(Finding{Span: edits[i].Span, Fixes: []Fix{fix}}, "the note holds what looks like %s; redact it, and rotate it if the note has been shared", what)
		}
	},
}

// maxRepeats bounds the findings of a rule that a pasted dump can set off on every line.
const maxRepeats = 100

var noteTooLong = &Rule{
	Name:     "note-too-long",
	Severity: Info,
	Summary:  "The note is over 20 KB.",
	Doc:      "It has become a transcript. Keep what the next reader needs, or start again with `handoff-ls new --supersedes`.",
	Fails:    `yes 'Then I tried something else.' | head -n 800 >> HANDOFF.md`,
	Clean:    `yes 'Then I tried something else.' | head -n 8 >> HANDOFF.md`,
	check: func(p *pass) {
		const most = 20 << 10
		if size := len(p.doc.Text) - strings.Count(p.doc.Text, "\r\n"); size > most {
			p.report(Finding{Span: p.top()}, "the note is %d KB, over the 20 KB that a reader takes in; cut it to what still holds", size>>10)
		}
	},
}

var duplicateNote = &Rule{
	Name:     "duplicate-note",
	Severity: Warning,
	Summary:  "Two active notes claim one task.",
	Doc:      "Whoever resumes may pick the wrong one. Close one of them, or name it in the other's `supersedes`.",
	Fails:    `cp HANDOFF.md .handoff/copy.md`,
	Clean:    `handoff-ls new other-task`,
	check: func(p *pass) {
		if others, task := p.obs.Duplicates, p.doc.Front.Task; len(others) > 0 {
			p.report(Finding{Span: task.Span, Paths: others}, "the task %s is also claimed by %s; close one of them with `handoff-ls close --note PATH`", clip(task.Text), phrase.Names(others))
		}
	},
}

var stateInInstructions = &Rule{
	Name:     "state-in-instructions",
	Severity: Warning,
	Summary:  "AGENTS.md or CLAUDE.md holds task state: a recorded HEAD and next steps.",
	Doc:      "Every agent session loads these files as standing instructions, long after the task has moved on. Put the state in a note and leave a pointer.",
	Fails:    `printf 'HEAD: %s\nNext: finish the timer.\n' "$(git rev-parse HEAD)" > AGENTS.md`,
	Clean:    `echo 'Run handoff-ls resume before you edit.' > AGENTS.md`,
	check: func(p *pass) {
		if head := p.src.Head; head.Text != "" && p.doc.Has(parser.Next) {
			p.report(Finding{Span: head.Span}, "%s records HEAD %s and next steps, which every later session will take as current; move them to a note made with `handoff-ls new`",
				p.obs.Note, short(head.Text))
		}
	},
}

var attemptsExhausted = &Rule{
	Name:     "attempts-exhausted",
	Severity: Warning,
	Summary:  "The task has used all its attempts.",
	Doc:      "Stop and ask whoever set the budget. A note made with `--supersedes` inherits the count.",
	Fails:    `printf '\nAttempts: 3 of 3\n' >> HANDOFF.md`,
	Clean:    `printf '\nAttempts: 2 of 3\n' >> HANDOFF.md`,
	check: func(p *pass) {
		if a := p.doc.Attempts; a.Limit > 0 && a.Used >= a.Limit {
			p.report(Finding{Span: a.Span}, "%d of %d attempts are used; do not try again without asking whoever set the budget", a.Used, a.Limit)
		}
	},
}

var vagueClaim = &Rule{
	Name:     "vague-claim",
	Severity: Info,
	Summary:  "A claim such as \"almost done\" or \"tests mostly pass\" cannot be checked.",
	Doc:      "Say what is done and what is not, and record results with `handoff-ls run`.",
	Fails:    `sed -i.bak 's/^- The idle timer.*/- Almost done./' HANDOFF.md`,
	Clean:    `sed -i.bak 's/^- The idle timer.*/- Done, except for retries./' HANDOFF.md`,
	check: func(p *pass) {
		for before, i := len(p.findings), 0; i < len(p.doc.Claims) && len(p.findings) < before+maxRepeats; i++ {
			claim := p.doc.Claims[i]
			lower := strings.ToLower(claim.Text)
			for _, vague := range vaguePhrases {
				at := strings.Index(lower, vague)
				if at < 0 || strings.Count(lower[:at], "`")%2 == 1 {
					continue
				}
				span := claim.Span
				if span.End-span.Start == len(lower) {
					span = parser.Span{Start: span.Start + at, End: span.Start + at + len(vague)}
				}
				p.report(Finding{Span: span}, "“%s” cannot be checked; say what is done and what is not", vague)
				break
			}
		}
	},
}

var vaguePhrases = [...]string{
	"almost done", "almost finished", "almost complete", "nearly done", "nearly finished", "nearly complete",
	"mostly done", "mostly complete", "mostly pass", "mostly work", "most tests pass", "basically done", "basically work",
	"pretty much done", "should work", "should be fine", "seems to work", "seems fine", "probably works", "probably fine",
}
