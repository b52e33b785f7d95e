package workspace

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHashOf(t *testing.T) {
	// The odd prefix puts a CRLF across each boundary between two reads.
	long := "x" + strings.Repeat("\r\n", 300_000)
	for name, c := range map[string]struct{ content, hashed string }{
		"empty":    {"", ""},
		"text":     {"a\r\nb\rc\n\r", "a\nb\rc\n\r"},
		"long":     {long, strings.ReplaceAll(long, "\r", "")},
		"binary":   {"a\r\n\x00", "a\r\n\x00"},
		"late NUL": {long + "\x00", long + "\x00"},
	} {
		v := &View{Root: t.TempDir()}
		if err := os.WriteFile(filepath.Join(v.Root, "f"), []byte(c.content), 0o666); err != nil {
			t.Fatal(err)
		}
		got, err := v.hashOf("f")
		if want := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(c.hashed))); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, want)
		}
	}
}
