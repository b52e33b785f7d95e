package git

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func benchPath(i int) string {
	return fmt.Sprintf("src/module%d/package%d/file%d.go", i/1000, i/20%50, i)
}

// BenchmarkScan times a first scan, with its Content, against git status in the
// same loop, and then a Rescan for one file.
func BenchmarkScan(b *testing.B) {
	for _, size := range []struct {
		name                    string
		files, ignored, commits int
	}{
		{"files=10000", 10_000, 0, 0},
		{"files=100000", 100_000, 0, 0},
		{"ignored=60000", 10_000, 60_000, 0},
		{"commits=100000", 10_000, 0, 100_000},
	} {
		b.Run(size.name, func(b *testing.B) {
			f := newFixture(b, tempDir(b))
			var stream strings.Builder
			for i := range size.files + size.commits {
				if i == 0 || i >= size.files {
					fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter T <t@example.com> %d +0000\ndata 0\n", 1e9+i)
				}
				fmt.Fprintf(&stream, "M 644 inline %s\ndata <<.\n%d\n.\n", benchPath(i%size.files), i)
			}
			f.feed(stream.String(), "fast-import --quiet")
			f.git("reset --quiet --hard")
			f.write(".gitignore", "node_modules/\n")
			f.write(benchPath(0), "modified\n")
			for i := range size.ignored {
				f.write("node_modules/"+benchPath(i), "")
			}
			time.Sleep(time.Second) // or git would distrust its index, and rehash
			f.git("status")

			b.Run("cold", func(b *testing.B) {
				var peer time.Duration
				for b.Loop() {
					f.scan(f.open(Options{LeftOut: isNote})).Content(nil)
					b.StopTimer()
					start := time.Now()
					f.git("status --porcelain -uall")
					peer += time.Since(start)
					b.StartTimer()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(peer), "x-git-status")
			})
			b.Run("rescan", func(b *testing.B) {
				r := f.open(Options{LeftOut: isNote})
				scan := f.scan(r)
				for b.Loop() {
					_, err := r.Rescan(b.Context(), scan, []string{benchPath(0)})
					must(b, err)
				}
			})
		})
	}
}
