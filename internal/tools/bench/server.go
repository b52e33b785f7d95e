package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"
)

// The rows that time the language server.

// A contender is a server, and the rules by which it shows that it has done its work.
type contender struct {
	program, arg string
	opened       string // reported at once; for us it takes a look at the checkout
	edited       string // reported while the note has faultyStep
}

// faultyStep has a vague claim for us and a broken link for rumdl.
const faultyStep = "- The idle timer is almost done; see [the plan](missing.md).\n"

func (b *bench) ours() contender { return contender{b.program, "lsp", "file-changed", "vague-claim"} }

func (b *bench) peer() (contender, error) {
	rumdl, err := b.rumdl()
	return contender{rumdl, "server", "MD057", "MD057"}, err
}

// open returns a client that has had its first diagnostics, and how long those
// took. The repository's recorded file must have been edited.
func (r *repo) open(s contender) (*client, sample, error) {
	text := strings.Replace(r.read(noteName), firstStep, faultyStep, 1)
	c, err := r.connect(text, s.program, s.arg)
	// On a busy machine rumdl now and then hangs at its start. That is not held against it.
	for try := 0; try < 3 && errors.Is(err, errNoStart) && s.program != r.bench.program; try++ {
		fmt.Fprintf(os.Stderr, "bench: %v; starting it again\n", err)
		c, err = r.connect(text, s.program, s.arg)
	}
	if err != nil {
		return nil, sample{}, err
	}
	at, err := c.awaitRule(s.opened, true)
	if err != nil {
		c.close()
		return nil, sample{}, err
	}
	return c, sample{at.Sub(c.started), c.peak()}, nil
}

func (b *bench) start() ([]row, error) {
	peer, errPeer := b.peer()
	r, err := b.task(small, (*repo).editRecorded)
	if err := cmp.Or(errPeer, err); err != nil {
		return nil, err
	}
	spawn := func(s contender) trial {
		return func() (sample, error) {
			c, took, err := r.open(s)
			if err == nil {
				c.close()
			}
			return took, err
		}
	}
	s, err := interleave(b.runs, spawn(b.ours()), spawn(peer))
	if err != nil {
		return nil, err
	}
	return []row{ratio("Spawn to first diagnostics, 100 files", s[0], "rumdl", s[1], 1, 0.5)}, nil
}

// edit gives rumdl the small repository both times, as it would index the large one.
func (b *bench) edit() ([]row, error) {
	peer, errPeer := b.peer()
	little, errLittle := b.task(small, (*repo).editRecorded)
	big, errBig := b.task(large, (*repo).editRecorded)
	if err := cmp.Or(errPeer, errLittle, errBig); err != nil {
		return nil, err
	}
	var trials []trial
	for _, run := range []struct {
		*repo
		contender
	}{{little, b.ours()}, {big, b.ours()}, {little, peer}} {
		c, _, err := run.open(run.contender)
		if err != nil {
			return nil, err
		}
		defer c.close()
		trials = append(trials, typing(c, run.read(noteName), run.edited))
	}
	time.Sleep(settling)
	s, err := interleave(10*b.runs, trials...)
	if err != nil {
		return nil, err
	}
	return []row{
		ratio("Edit to diagnostics, 150 lines, 100 files", s[0], "rumdl", s[2], 1, 0.5),
		ratio("The same, 100,000 files", s[1], "rumdl", s[2], 1, 0.5),
	}, nil
}

// settling is the time that a new server gets to set up its watches.
const settling = 2 * time.Second

// typing mends and breaks the note by turns, so each edit has an answer of its own.
func typing(c *client, text, rule string) trial {
	texts := map[bool]string{false: text, true: strings.Replace(text, firstStep, faultyStep, 1)}
	faulty := true
	return func() (sample, error) {
		time.Sleep(25 * time.Millisecond) // keystrokes do not come back to back
		faulty = !faulty
		start := time.Now()
		c.change(texts[faulty])
		at, err := c.awaitRule(rule, faulty)
		return sample{at.Sub(start), c.peak()}, err
	}
}

func (b *bench) watch() (rows []row, err error) {
	for _, size := range []struct {
		shape
		files         string
		bar, otherBar float64
	}{{medium, ", 10,000 files", 500, 3000}, {large, ", 100,000 files", none, none}} {
		s, err := b.changes(size.shape)
		if err != nil {
			return nil, err
		}
		for i, what := range []string{"Commit", "Change to a recorded file", "Change to another file"} {
			bar := []float64{size.bar, size.bar, size.otherBar}[i]
			rows = append(rows, row{what + " to diagnostics" + size.files, s[i].String(), "", s[i].milliseconds(), milliseconds, bar, 100})
		}
	}
	return rows, nil
}

// changes times how soon a commit, a change to a recorded file and a change to
// another file show, of which the client says nothing.
func (b *bench) changes(s shape) ([]sample, error) {
	r, err := b.task(s)
	if err != nil {
		return nil, err
	}
	c, err := r.connect(r.read(noteName), b.program, "lsp")
	if err != nil {
		return nil, err
	}
	defer c.close()
	if _, err := c.awaitRule("", false); err != nil {
		return nil, err
	}
	time.Sleep(settling)

	// after times a step from its end. Git can be slow, and that is not ours.
	after := func(step func(), rule string, present bool) (took sample) {
		time.Sleep(200 * time.Millisecond) // or the server takes it for part of the last burst
		step()
		if done := time.Now(); r.err == nil {
			var at time.Time
			at, r.err = c.awaitRule(rule, present)
			took = sample{max(0, at.Sub(done)), c.peak()}
		}
		return took
	}
	other := r.read(otherFile)
	var samples [3][]sample
	for i := 0; i < b.runs && r.err == nil; i++ {
		samples[2] = append(samples[2], after(func() { r.write(otherFile, "later work\n") }, "worktree-changed", true))
		samples[0] = append(samples[0], after(func() { r.git("commit", "--quiet", "--message=Move on", otherFile) }, "head-moved", true))
		after(func() { r.git("reset", "--quiet", "HEAD~"); r.write(otherFile, other) }, "", false)
		samples[1] = append(samples[1], after(r.editRecorded, "file-changed", true))
		after(func() { r.write(recordedFile, recordedText) }, "", false)
	}
	return []sample{summarize(samples[0]), summarize(samples[1]), summarize(samples[2])}, r.err
}

func (b *bench) idle() ([]row, error) {
	peer, errPeer := b.peer()
	little, errLittle := b.task(small, (*repo).editRecorded)
	big, errBig := b.task(large, (*repo).editRecorded)
	if err := cmp.Or(errPeer, errLittle, errBig); err != nil {
		return nil, err
	}
	var clients [3]*client
	for i, r := range []*repo{big, little, little} {
		c, _, err := r.open([]contender{b.ours(), b.ours(), peer}[i])
		if err != nil {
			return nil, err
		}
		defer c.close()
		clients[i] = c
	}
	const span = 20 * time.Second
	time.Sleep(settling)
	pid, share := clients[0].cmd.Process.Pid, math.NaN()
	before := cpuTime(pid)
	time.Sleep(span)
	used := sample{cpuTime(pid) - before, clients[0].peak()}
	if before > 0 {
		share = 100 * used.time.Seconds() / span.Seconds()
	}
	ours, theirs := sample{peak: clients[1].peak()}, sample{peak: clients[2].peak()}

	// A server that had stopped watching would be idle too.
	big.write(recordedFile, recordedText)
	_, err := clients[0].awaitRule("file-changed", false)
	return []row{
		{"Idle for 20 s, 100,000 files: share of a core", used.String(), "", share, ofCore, 3, 0},
		{"Idle, 100 files: peak memory", "", "rumdl: " + theirs.memory(), ours.megabytes(), megabytes, 30, none},
	}, cmp.Or(big.err, err)
}
