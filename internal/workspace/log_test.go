package workspace

import (
	"os"
	"testing"

	"handoff-ls/parser"
)

func TestLogTailMasksAColouredSecret(t *testing.T) {
	v := &View{Root: t.TempDir()}
	log := "TOKEN=\x1b[01;31m" + "ghp" + "_\x1b[m" + "Zq8Lm2Vx9Kd4Rt7Yw1Nb6Hc3Jf5Gs0PaEu2i\n"
	if err := os.WriteFile(v.Path("run.log"), []byte(log), 0o666); err != nil {
		t.Fatal(err)
	}
	if got, err := v.LogTail(&parser.Entry{Log: parser.Value{Text: "run.log"}}); got != "TOKEN=REDACTED" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
