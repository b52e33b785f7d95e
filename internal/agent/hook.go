// Package agent connects coding agents to their notes: it answers lifecycle
// hooks, keeps receipts of compactions, and installs the hooks and the skill.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/report"
	"handoff-ls/internal/shell"
	"handoff-ls/internal/workspace"
)

const (
	// lookTimeout leaves time to say "unknown" before the client gives up on us.
	lookTimeout  = hookTimeout - lockWait - 2*time.Second
	restartAfter = 3 // compactions
	maxListed    = 12
)

// HookOptions are what the command line adds to an event.
type HookOptions struct {
	Place  engine.Place // the event's own folder overrides Dir
	Remind bool         // answer Stop even if "setup --remind" was not run here
}

// Hook answers one lifecycle event. Where there is no note, it prints and writes
// nothing. It may have replied even if it returns an error.
func Hook(ctx context.Context, in io.Reader, out io.Writer, opts HookOptions) error {
	e, err := readEvent(in)
	if err != nil || e.name == "" || e.subagent || e.name == stop && (e.stopping || e.cursor || e.session == "") {
		return err
	}
	if filepath.IsAbs(e.dir) {
		opts.Place.Dir = e.dir
	}
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	// A fault in the configuration is no reason to withhold the brief.
	view, err := opts.Place.Look(ctx)
	if view == nil {
		return err
	}
	h := &hook{event: e, view: view, now: time.Now().UTC().Truncate(time.Second)}
	if h.findNote(); h.result == nil && len(h.active) == 0 {
		return nil
	}

	var r reply
	switch e.name {
	case preCompact, postCompact:
		h.leaveReceipt()
	case sessionStart:
		h.leaveReceipt()
		r = contextReply(e, h.briefing())
	case stop:
		if opts.Remind || remindsAtStop(view.Root) {
			r = h.reminder()
		}
	}
	if r != nil {
		h.fail(r.write(out))
	}
	return h.err
}

// A hook is the handling of one event.
type hook struct {
	event
	view *workspace.View
	now  time.Time

	stored [][]byte          // the receipts of every session, before this event
	left   Receipt           // that of this event
	active []*workspace.Note // every active note
	former string            // the session's note, if it is no longer active
	result *engine.Result    // the session's note, or nil
	err    error             // what went wrong on the way
}

func (h *hook) fail(err error) { h.err = errors.Join(h.err, err) }

// findNote takes the note that the session last wrote, or else the only one.
// When in doubt it takes none: another task's brief is worse than a list.
func (h *hook) findNote() {
	h.active = h.view.Notes(false)
	lines, err := load(h.view.Root, receiptsFile)
	h.fail(err)
	h.stored = lines
	tie, err := tieOf(h.view.Root, h.session)
	h.fail(err)

	if tie.Note != "" {
		// It may be a file that only --note finds.
		n, err := h.view.Read(pathOf(h.view.Root, tie.Note))
		if err == nil && !n.Doc.OptedOut && (tie.Task == "" || tie.Task == taskOf(n.Doc) || n.Doc.Refused != nil) {
			if r := engine.Check(h.view, n); !r.Retired {
				h.result = r
				return
			}
		}
		h.former = tie.Note
	} else if len(h.active) == 1 {
		seen, _ := h.lastReceipt(h.session, func(r Receipt) bool { return r.Session == h.session && r.Session != "" && r.Note != "" })
		if seen.Note == "" || seen.Note == h.active[0].Name {
			h.result = engine.Check(h.view, h.active[0])
		} else {
			h.former = seen.Note
		}
	}
}

// lastReceipt returns the latest stored receipt that matches. Every match holds the string key.
func (h *hook) lastReceipt(key string, match func(Receipt) bool) (Receipt, bool) {
	for _, line := range slices.Backward(mentioning(h.stored, key)) {
		if r := decode[Receipt]([][]byte{line}); len(r) > 0 && match(r[0]) {
			return r[0], true
		}
	}
	return Receipt{}, false
}

func (h *hook) leaveReceipt() {
	r := Receipt{Version: storeVersion, Time: h.now, Session: h.session, Event: h.name, Trigger: h.trigger}
	if h.result != nil {
		r.Note, r.Hash = h.result.Note.Name, digest([]byte(h.result.Note.Doc.Text))
	}
	h.left = r
	h.fail(addReceipt(h.view.Root, r))
}

// briefing states facts and gives no orders, which a client may take for an
// injected prompt.
func (h *hook) briefing() string {
	if h.result == nil {
		return h.listing()
	}
	remarks := []string{h.sealRemark(), h.restartRemark()}
	if len(h.active) > 1 {
		remarks = append(remarks, fmt.Sprintf("Other notes are active here, so commands need `%s`.", h.noteFlag()))
	}
	if h.view.ConfigErr != nil {
		remarks = append(remarks, fmt.Sprintf("The configuration has a fault: %v", h.view.ConfigErr))
	}
	return report.Brief(h.result, h.now, slices.DeleteFunc(remarks, func(s string) bool { return s == "" })...)
}

func (h *hook) sealRemark() string {
	note := h.result.Note
	isSeal := func(r Receipt) bool { return r.Event == preCompact && r.Note == note.Name }
	seal, ok := h.lastReceipt(h.session, func(r Receipt) bool { return isSeal(r) && r.Session == h.session })
	when := "before this session's compaction"
	if !ok && h.trigger == afterCompaction {
		return "The note was not sealed before this compaction."
	} else if !ok {
		seal, ok = h.lastReceipt(preCompact, isSeal)
		when = "before another session's compaction"
	}
	if !ok {
		return ""
	}
	state := "has changed"
	if seal.Hash == digest([]byte(note.Doc.Text)) {
		state = "is unchanged"
	}
	return fmt.Sprintf("The note %s since it was sealed %s at %s.", state, when, seal.Time.Format(time.RFC3339))
}

func (h *hook) restartRemark() string {
	for _, c := range chains(append(decode[Receipt](mentioning(h.stored, h.session)), h.left)) {
		if n := len(c.Compactions); c.Session == h.session && c.Session != "" && n >= restartAfter {
			return fmt.Sprintf("This conversation has had %d compactions, and each loses detail. It is worth updating the note and suggesting a restart from it in a new session.", n)
		}
	}
	return ""
}

// listing names the notes and quotes nothing of their tasks.
func (h *hook) listing() string {
	why := "this session has written none of the active notes"
	if h.former != "" {
		why = "this session's note, " + h.former + ", is closed or gone, or now holds another task"
	}
	lines := []string{fmt.Sprintf("handoff-ls has no brief at %s, because %s. Active notes:", h.now.Format(time.RFC3339), why)}
	for _, n := range h.active[:min(len(h.active), maxListed)] {
		line := "- " + n.Name
		if branch := n.Doc.Source.Branch.Text; branch != "" {
			line += " (branch " + branch + ")"
		}
		lines = append(lines, line)
	}
	if more := len(h.active) - maxListed; more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more, which `handoff-ls check` lists", more))
	}
	lines = append(lines, "If one of them is this session's task, `handoff-ls resume --note PATH` gives its brief.")
	for i, line := range lines {
		line = report.Safe(line)
		lines[i] = strings.ToValidUTF8(line[:min(len(line), 400)], "")
	}
	return strings.Join(lines, "\n") + "\n"
}

func (h *hook) reminder() reply {
	if h.result == nil || h.result.Verdict != diagnostics.Stale {
		return nil
	}
	name := h.result.Note.Name
	claimed, err := claimReminder(h.view.Root, h.session, name)
	if h.fail(err); !claimed {
		return nil
	}
	return blockReply(report.Safe(fmt.Sprintf("The handoff note %s is stale (%s). If you worked on its task, update it before you stop: "+
		"bring Progress and Next up to date, run `handoff-ls snapshot %s`, and rerun stale checks with `handoff-ls run`; a refresh renews none. "+
		"If you did not, leave it. This is asked once per session.", name, h.result.Reason, h.noteFlag())))
}

// noteFlag spells the note's path from the root, or in full if the agent works elsewhere.
func (h *hook) noteFlag() string {
	path := h.result.Note.Name
	if dir, _ := h.view.Name(cmp.Or(h.dir, h.view.Root)); dir != "." {
		path = h.result.Note.Path
	}
	return shell.Join([]string{"--note", path})
}
