package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

// notices returns the licences of Go and of each module that is linked into
// a package for a target.
func notices(t target, pkg string) ([]byte, error) {
	toolchain, err := output(".", t.env(), "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := output(".", t.env(), "go", "list", "-deps", "-f", format, pkg)
	if err != nil {
		return nil, err
	}
	goVersion, goRoot, _ := strings.Cut(strings.TrimSpace(toolchain), "\n")
	modules := slices.Compact(slices.Sorted(strings.FieldsFuncSeq(listed, func(r rune) bool { return r == '\n' })))

	var out bytes.Buffer
	fmt.Fprintf(&out, "%s includes the following software.\n", program)
	for _, line := range slices.Insert(modules, 0, "The Go runtime and standard library, "+goVersion+"\t"+goRoot) {
		title, dir, _ := strings.Cut(line, "\t")
		text, err := licenceIn(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
		fmt.Fprintf(&out, "\n%s\n%s\n%s", strings.Repeat("-", 78), title, text)
	}
	return out.Bytes(), nil
}

// licenceIn returns the legal files at the top of a module, which must include a licence.
func licenceIn(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	legal := regexp.MustCompile(`(?i)^(?:(licen[cs]e|copying|unlicense)|notice|patents)(?:[-_]\w+)?(?:\.txt|\.md)?$`)
	var text strings.Builder
	licensed := false
	for _, e := range entries {
		match := legal.FindStringSubmatch(e.Name())
		if match == nil || e.IsDir() {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, e.Name()))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "\n%s:\n\n%s\n", e.Name(), bytes.Trim(data, "\r\n"))
		licensed = licensed || match[1] != ""
	}
	if !licensed {
		return "", fmt.Errorf("no licence file in %s", dir)
	}
	return text.String(), nil
}
