package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// A target is a platform, in Go's names.
type target struct{ os, arch string }

var allTargets = []target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (t target) String() string { return t.os + "/" + t.arch }

// env makes the go command build a static program for any processor of the
// target, whatever the caller has set.
func (t target) env() []string {
	return []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFLAGS=-trimpath -buildvcs=false"}
}

func (t target) programName() string {
	if t.os == "windows" {
		return program + ".exe"
	}
	return program
}

// vscode returns VS Code's name for the target.
func (t target) vscode() string {
	return strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(t.os + "-" + t.arch)
}

func selectTargets(list string) ([]target, error) {
	if list == "" {
		return allTargets, nil
	}
	var targets []target
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(allTargets, func(t target) bool { return t.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("unknown target %q; want some of %v", name, allTargets)
		}
		if !slices.Contains(targets, allTargets[i]) {
			targets = append(targets, allTargets[i])
		}
	}
	return targets, nil
}

// build vets, compiles and packs one target. It returns the names of the files made.
func (r *release) build(t target) ([]string, error) {
	if _, err := output(".", t.env(), "go", "vet", "./..."); err != nil {
		return nil, err
	}
	path, err := r.compile(t)
	if err != nil {
		return nil, err
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	licences, err := notices(t, "./cmd/"+program)
	if err != nil {
		return nil, err
	}
	files := append([]file{{t.programName(), 0o755, binary}, {noticesName, 0o644, licences}}, r.common...)
	folder := strings.Join([]string{program, r.version, t.os, t.arch}, "-")
	name, pack := folder+".tar.gz", packTar
	if t.os == "windows" {
		name, pack = folder+".zip", packZip
	}
	data, err := pack(folder, files, r.date)
	if err == nil {
		err = os.WriteFile(filepath.Join(r.out, name), data, 0o644)
	}
	if err != nil || !r.vsix {
		return []string{name}, err
	}
	vsix, err := r.packExtension(t, path, licences)
	return []string{name, vsix}, err
}

// compile returns the path of the program.
func (r *release) compile(t target) (string, error) {
	path := filepath.Join(r.stage, t.os+"-"+t.arch, t.programName())
	_, err := output(".", t.env(), "go", "build", "-ldflags=-s -w -X main.version="+r.version, "-o", path, "./cmd/"+program)
	return path, err
}

func (r *release) packExtension(t target, server string, licences []byte) (name string, err error) {
	noticesPath := filepath.Join(r.stage, noticesName)
	if err := os.WriteFile(noticesPath, licences, 0o644); err != nil {
		return "", err
	}
	name = fmt.Sprintf("%s-%s-%s.vsix", program, r.version, t.vscode())
	_, err = output(extension, []string{fmt.Sprint("SOURCE_DATE_EPOCH=", r.date.Unix())}, "npm", "run", "package", "--",
		"--target", t.vscode(), "--server", server, "--version", r.version, "--notices", noticesPath, "--out", filepath.Join(r.out, name))
	return name, err
}

// manual returns the README and the pages that it links to.
func manual() (files []file, err error) {
	tracked, err := output(".", nil, "git", "ls-files", "-z", "docs")
	if err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq("README.md\x00"+tracked, func(r rune) bool { return r == 0 }) {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, 0o644, data})
	}
	return files, nil
}

// completions asks the program for its scripts, and names them as each shell looks for them.
func (r *release) completions() (files []file, err error) {
	host, err := r.compile(target{runtime.GOOS, runtime.GOARCH})
	if err != nil {
		return nil, err
	}
	for _, script := range []struct{ shell, name string }{
		{"bash", program + ".bash"}, {"zsh", "_" + program}, {"fish", program + ".fish"}, {"powershell", program + ".ps1"},
	} {
		text, err := output(".", nil, host, "completion", script.shell)
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + script.name, 0o644, []byte(text)})
	}
	return files, nil
}
