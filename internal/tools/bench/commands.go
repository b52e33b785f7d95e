package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"strings"
)

// The rows that time a command from a cold start.

const plainCase = "10,000 files alone"

func (b *bench) check() ([]row, error) {
	return b.besideStatus("`check`", func(r *repo) trial { return r.check(current) })
}

func (b *bench) hook() ([]row, error) { return b.besideStatus("`hook` on SessionStart", (*repo).hook) }

func (b *bench) besideStatus(what string, ours func(*repo) trial) (rows []row, err error) {
	var s []sample
	for _, size := range []struct {
		shape
		files string
		bar   float64
	}{{medium, "10,000", 1.5}, {large, "100,000", 1.25}} {
		r, err := b.task(size.shape)
		if err != nil {
			return nil, err
		}
		if s, err = interleave(b.runs, ours(r), r.status()); err != nil || r.err != nil {
			return nil, cmp.Or(r.err, err)
		}
		rows = append(rows, ratio(fmt.Sprintf("%s, %s files", what, size.files), s[0], "git status", s[1], size.bar, 1))
	}
	return append(rows, row{what: "The same, peak memory", value: s[0].megabytes(), unit: megabytes, bar: 100, goal: none}), nil
}

func (b *bench) ignored() ([]row, error) {
	plain, errPlain := b.task(medium)
	packages, errPackages := b.task(withPackages)
	objects, errObjects := b.task(withObjects)
	if err := cmp.Or(errPlain, errPackages, errObjects); err != nil {
		return nil, err
	}
	s, err := interleave(b.runs, plain.check(current), packages.check(current), objects.check(current), objects.status())
	if err != nil {
		return nil, err
	}
	return []row{
		ratio("`check`, 60,000 ignored files in `node_modules`", s[1], plainCase, s[0], 2, 1),
		ratio("`check`, 60,000 ignored files among the sources", s[2], plainCase, s[0], 2, 1),
		ratio("The same", s[2], "git status", s[3], none, none),
	}, nil
}

func (b *bench) history() (rows []row, err error) {
	for _, state := range []struct {
		what string
		step func(*repo)
		want answer
	}{
		{"`check`, 100,000 commits", func(*repo) {}, current},
		{"The same, HEAD ten commits on", (*repo).moveOn, answer{1, "10 commits ahead", 1}},
	} {
		plain, errPlain := b.task(medium, state.step)
		long, errLong := b.task(deep, state.step)
		if err := cmp.Or(errPlain, errLong); err != nil {
			return nil, err
		}
		s, err := interleave(b.runs, long.check(state.want), plain.check(state.want))
		if err != nil {
			return nil, err
		}
		rows = append(rows, ratio(state.what, s[0], "100 commits", s[1], 2, 1))
	}
	return rows, nil
}

// scale uses the small repository and stale notes, so that the scan hides
// little and every entry has to be explained.
func (b *bench) scale() (rows []row, err error) {
	twin := small
	twin.name = "small-twin"
	for _, c := range []struct {
		what    string
		size    int
		grow    func(r *repo, size int)
		entries func(size int) int
	}{
		{"lines in the note", 1000, (*repo).growNote, func(int) int { return 3 }},
		{"notes", 20, (*repo).copyNote, func(notes int) int { return 3 * notes }},
		{"evidence entries", 30, func(r *repo, n int) { r.addEvidence(3, n) }, func(n int) int { return n }},
	} {
		var trials []trial
		for i, size := range []int{10 * c.size, c.size} {
			r, err := b.task([]shape{small, twin}[i], func(r *repo) { c.grow(r, size) }, (*repo).editRecorded)
			if err != nil {
				return nil, err
			}
			trials = append(trials, r.check(answer{1, "error[evidence-stale]", c.entries(size)}))
		}
		s, err := interleave(b.runs, trials...)
		if err != nil {
			return nil, err
		}
		rows = append(rows, ratio(fmt.Sprintf("`check`, %d %s", 10*c.size, c.what), s[0], fmt.Sprint(c.size), s[1], 10, none))
	}

	// A second scan would double the time.
	r, err := b.task(large, func(r *repo) { r.copyNote(10) })
	if err != nil {
		return nil, err
	}
	s, err := interleave(b.runs, r.check(answer{0, current.text, 10}), r.check(current, noteName))
	if err != nil {
		return nil, err
	}
	return append(rows, ratio("`check`, 10 notes, 100,000 files", s[0], "one of them", s[1], 1.5, none)), nil
}

var current = answer{0, ".md: current", 1}

func (r *repo) check(want answer, paths ...string) trial {
	return cold(func() *exec.Cmd {
		return r.bench.command(r.dir, r.bench.program, append([]string{"check"}, paths...)...)
	}, want)
}

// hook starts a new session each time, in a checkout that has all the receipts that are kept.
func (r *repo) hook() trial {
	var receipts strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&receipts, `{"version":1,"time":"2026-03-04T10:04:00Z","session":"earlier-%d","event":%q,"note":%q,"hash":"sha256:9f2c41d07ab35e68"}`+"\n",
			i/4, [...]string{"SessionStart", "PreCompact", "PostCompact", "SessionStart"}[i%4], noteName)
	}
	r.write(".handoff/local/receipts.jsonl", receipts.String())
	session := 0
	return cold(func() *exec.Cmd {
		session++
		cmd := r.bench.command(r.dir, r.bench.program, "hook")
		cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name": "SessionStart", "source": "startup", "session_id": "bench-%d"}`, session))
		return cmd
	}, answer{0, "Verdict: current", 1})
}

func (r *repo) status() trial {
	return cold(func() *exec.Cmd { return r.bench.command(r.dir, "git", "status", "--porcelain", "-uall") },
		answer{0, " M " + recordedFile + "\n?? " + noteName + "\n?? " + untrackedFile + "\n", 1})
}
