package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

const tableHead = "| What | handoff-ls | Peer | Result | Bar | Goal |\n| --- | --- | --- | --- | --- | --- |\n"

// A row is one figure, and the most that it must and should be.
type row struct {
	what       string
	ours, peer string
	value      float64 // NaN if this system cannot tell
	unit       unit
	bar, goal  float64
}

// none is the bar or goal of a row that has none.
const none = -1

type unit struct {
	suffix   string
	decimals int
}

var (
	times        = unit{"x", 2}
	milliseconds = unit{" ms", 0}
	megabytes    = unit{" MB", 0}
	ofCore       = unit{"%", 2}
)

func (r row) String() string {
	result := "not measured"
	if !math.IsNaN(r.value) {
		result = fmt.Sprintf("%.*f%s", r.unit.decimals, r.value, r.unit.suffix)
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %s |", r.what, r.ours, r.peer, result, r.judge(r.bar), r.judge(r.goal))
}

// judge holds the value, as it is printed, to a limit.
func (r row) judge(limit float64) string {
	if limit == none || math.IsNaN(r.value) {
		return ""
	}
	verdict := "met"
	if scale := math.Pow10(r.unit.decimals); math.Round(r.value*scale) > math.Round(limit*scale) {
		verdict = "**missed**"
	}
	return fmt.Sprintf("%g%s: %s", limit, r.unit.suffix, verdict)
}

// A sample is the cost of one answer.
type sample struct {
	time time.Duration
	peak int64 // resident bytes; 0 if not known
}

func (s sample) String() string {
	text := fmt.Sprintf("%.1f ms", s.milliseconds())
	if s.peak > 0 {
		text += ", " + s.memory()
	}
	return text
}

func (s sample) memory() string { return fmt.Sprintf("%.0f MB", s.megabytes()) }

func (s sample) milliseconds() float64 { return s.time.Seconds() * 1000 }

func (s sample) megabytes() float64 {
	if s.peak == 0 {
		return math.NaN()
	}
	return float64(s.peak) / 1e6
}

// ratio is the row that compares two times.
func ratio(what string, ours sample, peerName string, peer sample, bar, goal float64) row {
	return row{what, ours.String(), peerName + ": " + peer.String(), float64(ours.time) / float64(peer.time), times, bar, goal}
}

// A trial gets one answer, and fails unless it is the right one.
type trial func() (sample, error)

// interleave takes turns among trials, so that a busy moment falls on all
// alike. After a round to warm up, it returns the median time and the highest
// peak of each.
func interleave(rounds int, trials ...trial) ([]sample, error) {
	all := make([][]sample, len(trials))
	for round := range rounds + 1 {
		for i := range trials {
			i = (i + round) % len(trials) // none is always first
			s, err := trials[i]()
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], s)
		}
	}
	var summaries []sample
	for _, samples := range all {
		summaries = append(summaries, summarize(samples[1:]))
	}
	return summaries, nil
}

func summarize(samples []sample) (summary sample) {
	var sorted []time.Duration
	for _, s := range samples {
		sorted, summary.peak = append(sorted, s.time), max(summary.peak, s.peak)
	}
	slices.Sort(sorted)
	summary.time = (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
	return summary
}
