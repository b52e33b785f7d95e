package cli

import (
	"strings"
	"testing"
)

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("planted") }

func TestHookSurvivesPanic(t *testing.T) {
	var stdout, stderr strings.Builder
	root := (&app{stdin: panickingReader{}, stdout: &stdout, stderr: &stderr}).rootCommand()
	root.SetArgs([]string{"hook"})
	if err := root.Execute(); err != nil || stdout.Len() > 0 || !strings.Contains(stderr.String(), "planted") {
		t.Errorf("got %v, stdout %q, stderr %q", err, &stdout, &stderr)
	}
}
