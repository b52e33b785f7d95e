package main

import (
	"errors"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"handoff-ls/internal/gittest"
)

func TestInterleave(t *testing.T) {
	var order string
	scripted := func(name string, samples ...sample) trial {
		return func() (s sample, _ error) {
			order, s, samples = order+name, samples[0], samples[1:]
			return s, nil
		}
	}
	warmUp := sample{time.Hour, 1e9}
	got, err := interleave(4,
		scripted("a", warmUp, sample{90, 1}, sample{10, 7}, sample{40, 2}, sample{20, 3}),
		scripted("b", warmUp, sample{5, 0}, sample{5, 0}, sample{5, 0}, sample{500, 0}))
	if want := []sample{{30, 7}, {5, 0}}; !slices.Equal(got, want) || err != nil {
		t.Errorf("got %#v, %v; want %#v", got, err, want)
	}
	if want := "abbaabbaab"; order != want {
		t.Errorf("the order is %s, want %s", order, want)
	}

	wrong := errors.New("wrong answer")
	if _, err := interleave(1, func() (sample, error) { return sample{}, wrong }); !errors.Is(err, wrong) {
		t.Errorf("got %v, want the trial's error", err)
	}
}

func TestRow(t *testing.T) {
	ms := func(n time.Duration) sample { return sample{time: n * time.Millisecond} }
	for _, c := range []struct {
		row  row
		want string
	}{
		{ratio("a", sample{30 * time.Millisecond, 16e6}, "git", ms(20), 1.5, 1), "| a | 30.0 ms, 16 MB | git: 20.0 ms | 1.50x | 1.5x: met | 1x: **missed** |"},
		{ratio("b", ms(151), "git", ms(100), 1.5, none), "| b | 151.0 ms | git: 100.0 ms | 1.51x | 1.5x: **missed** |  |"},
		{row{what: "c", value: math.NaN(), unit: megabytes, bar: 30, goal: none}, "| c |  |  | not measured |  |  |"},
	} {
		if got := c.row.String(); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestOnlyTheRightAnswerIsTimed(t *testing.T) {
	version := func() *exec.Cmd { return exec.Command("git", "version") }
	for want, right := range map[answer]bool{
		{0, "git version", 1}: true, {1, "git version", 1}: false, {0, "git version", 2}: false, {0, "current", 1}: false,
	} {
		if s, err := cold(version, want)(); (err == nil) != right || (s.time > 0) != right {
			t.Errorf("expecting %v: got %v, %v", want, s, err)
		}
	}
}

func TestGenerate(t *testing.T) {
	b := &bench{ctx: t.Context(), dir: t.TempDir(), program: "unused"}
	if err := b.prepare(t.TempDir()); err != nil {
		t.Fatal(err)
	}
	for range 2 { // the second time reuses it
		r, err := b.generate(shape{name: "made", files: 25, commits: 4})
		if err != nil {
			t.Fatal(err)
		}
		git := gittest.At(t, r.dir).Git
		files, commits, status := len(strings.Fields(git("ls-files", "src"))), git("rev-list", "--count", "HEAD"), git("status", "--porcelain")
		if files != 25 || commits != "4" || status != "" {
			t.Errorf("got %d files, %s commits and the status %q", files, commits, status)
		}
	}

	gittest.At(t, b.dir).Write("theirs/work.txt", "precious")
	if _, err := b.generate(shape{name: "theirs", files: 1, commits: 1}); err == nil {
		t.Error("a folder that the benchmark did not make was taken over")
	}
}
