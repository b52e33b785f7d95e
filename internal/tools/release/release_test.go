package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"time"

	"handoff-ls/internal/gittest"
)

func TestVersionComesFromGit(t *testing.T) {
	r := gittest.New(t)
	want := func(version string) {
		t.Helper()
		if got, err := versionOf(r.Dir, ""); got != version || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, version)
		}
	}
	r.Write("a", "1")
	want("0.0.0-g" + r.Commit("first")[:7])
	r.Git("tag", "v1.2.3")
	r.Git("tag", "nightly")
	want("1.2.3")
	r.Write("a", "2")
	want("1.2.3-dirty")
	want("1.2.3-1-g" + r.Commit("second")[:7])
}

func TestGivenVersion(t *testing.T) {
	for given, want := range map[string]string{"v1.0.0": "1.0.0", "2.0.0-rc.1": "2.0.0-rc.1", "1.0": "", "1.0.0 -X a=b": "", "1.0.0-../x": ""} {
		if got, err := versionOf(".", given); got != want || (err != nil) != (want == "") {
			t.Errorf("versionOf(%q) = %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestSelectTargets(t *testing.T) {
	got, err := selectTargets("windows/amd64,darwin/arm64,windows/amd64")
	if err != nil || len(got) != 2 || got[0].vscode() != "win32-x64" || got[1].vscode() != "darwin-arm64" {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := selectTargets("linux/mips"); err == nil {
		t.Error("an unknown target was accepted")
	}
}

func TestNotices(t *testing.T) {
	text, err := notices(target{runtime.GOOS, runtime.GOARCH}, "handoff-ls/parser")
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{
		"The Go Authors": true, "github.com/yuin/goldmark v": true, "\nNOTICE:\n": true,
		"github.com/spf13/cobra": false, // the parser does not link it
	} {
		if bytes.Contains(text, []byte(part)) != want {
			t.Errorf("the notices hold %q: got %v, want %v", part, !want, want)
		}
	}
}

func TestModuleWithoutLicenceIsRefused(t *testing.T) {
	r := gittest.At(t, t.TempDir())
	r.Write("NOTICE", "A notice is no licence.")
	r.Write("license.go", "package license")
	if _, err := licenceIn(r.Dir); err == nil || !strings.Contains(err.Error(), "no licence") {
		t.Errorf("got %v", err)
	}
}

// The tar archive is unpacked and run by .ci/release.sh.
func TestZipReadsBack(t *testing.T) {
	data, err := packZip("top", []file{{"sub/a.exe", 0o755, []byte("program")}}, time.Unix(1e9, 0).UTC())
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "top/sub/a.exe"); string(got) != "program" {
		t.Errorf("got %q, %v", got, err)
	}
}
