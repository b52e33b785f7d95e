package engine_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"handoff-ls/diagnostics"
	"handoff-ls/internal/engine"
	"handoff-ls/internal/gittest"
	"handoff-ls/parser"
)

// seeded makes rapid repeatable and quick, unless its flags say otherwise.
func seeded(t *testing.T) {
	set := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { set[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		if !set[name] {
			must(0, flag.Set(name, value))(t)
		}
	}
}

// A world is a checkout, and a model of it that knows nothing of hashes.
type world struct {
	repo  *gittest.Repo
	files map[string]string
	ranOn map[string]basis // by check
}

type basis struct {
	files   map[string]string
	webOnly bool
	typed   bool // written by hand, so we can promise only that it is never wrongly current
}

func (w *world) remember(check string, b basis) {
	b.files = maps.Clone(w.files)
	w.ranOn[check] = b
}

func (w *world) holds(b basis) bool {
	then, now := maps.Clone(b.files), maps.Clone(w.files)
	for _, files := range []map[string]string{then, now} {
		maps.DeleteFunc(files, func(name, _ string) bool { return b.webOnly && name != "go.sum" && !strings.HasPrefix(name, "web/") })
	}
	return maps.Equal(then, now)
}

// TestEvidenceCannotBeLaundered does everything in random order. An entry is
// current only if its inputs equal those that it ran on, and one that the tool
// wrote is current whenever they do, unless it has been marked.
func TestEvidenceCannotBeLaundered(t *testing.T) {
	seeded(t)
	ctx := context.Background()
	rapid.Check(t, func(rt *rapid.T) {
		w := &world{repo: gittest.New(t), ranOn: map[string]basis{}}
		w.files = map[string]string{"go.sum": "0", "web/app.ts": "0", "main.go": "0"}
		for name, text := range w.files {
			w.repo.Write(name, text)
		}
		head := w.repo.Commit("Start")
		place := engine.Place{Dir: w.repo.Dir}

		note := managed
		if rapid.Bool().Draw(rt, "plain") {
			note = "# Handoff\nGoal: ship.\nHEAD: " + head[:8] + "\nNext: tag it.\n"
		}
		w.repo.Write("HANDOFF.md", note+"\n## Evidence\n\n- `make test` → pass (at "+head[:8]+")\n- `make lint`: passed\n")
		w.remember("make test", basis{typed: true})
		w.remember("make lint", basis{typed: true})

		rt.Repeat(map[string]func(*rapid.T){
			"edit": func(rt *rapid.T) {
				name := rapid.SampledFrom([]string{"go.sum", "web/app.ts", "web/new.ts", "main.go", "new.go"}).Draw(rt, "file")
				w.files[name] = fmt.Sprint(rapid.IntRange(0, 1).Draw(rt, "version"))
				w.repo.Write(name, w.files[name])
			},
			"delete": func(rt *rapid.T) {
				name := rapid.SampledFrom([]string{"web/new.ts", "main.go", "new.go"}).Draw(rt, "file")
				delete(w.files, name)
				w.repo.Remove(name)
			},
			"commit": func(*rapid.T) { w.repo.Commit("Work") },
			"stage":  func(*rapid.T) { w.repo.Git("add", "--all") },
			"run": func(rt *rapid.T) {
				opts, webOnly := engine.RunOptions{NoSnapshot: rapid.Bool().Draw(rt, "no snapshot")}, rapid.Bool().Draw(rt, "web only")
				if webOnly {
					opts.Args, opts.Inputs = []string{"git", "--version"}, []string{"web"}
				}
				w.remember(run(rt, w.repo, opts).Entry.Check, basis{webOnly: webOnly})
			},
			"record": func(rt *rapid.T) {
				check := rapid.SampledFrom([]string{"Look at it", "git version"}).Draw(rt, "check")
				if _, err := engine.Record(ctx, place, engine.RecordOptions{Check: check, Outcome: parser.Passed}); err == nil {
					w.remember(check, basis{})
				} else if check != "git version" {
					rt.Fatal(err)
				}
			},
			"refresh": func(rt *rapid.T) { must(engine.Snapshot(ctx, place, nil))(rt) },
			"adopt":   func(rt *rapid.T) { must(engine.Adopt(ctx, place))(rt) },
			"fix": func(rt *rapid.T) {
				_, _, err := engine.Fix(ctx, checkFile(rt, w.repo))
				must(0, err)(rt)
			},
			"": func(rt *rapid.T) {
				r := checkFile(rt, w.repo)
				if len(r.Evidence) != len(w.ranOn) {
					rt.Fatalf("%d entries, want %d:\n%s", len(r.Evidence), len(w.ranOn), r.Note.Doc.Text)
				}
				for i, e := range r.Note.Doc.Evidence {
					b, current := w.ranOn[e.Check.Text], r.Evidence[i].Freshness == diagnostics.Current
					if holds := w.holds(b); current && !holds || !current && holds && !b.typed && !e.Marked() {
						rt.Fatalf("%s is %v, though the model says that it holds: %v\n%s", e.Check.Text, r.Evidence[i].Freshness, holds, r.Note.Doc.Text)
					}
					if e.Outcome != parser.Passed || r.Verdict == diagnostics.Current && !current {
						rt.Fatalf("%s is %s and %v in a note that is %v", e.Check.Text, e.Outcome, r.Evidence[i].Freshness, r.Verdict)
					}
				}
			},
		})
	})
}
