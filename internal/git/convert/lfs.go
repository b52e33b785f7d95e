package convert

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
)

// isLFS reports whether a filter's command is one that "git lfs install" writes.
func isLFS(command string) bool {
	switch strings.Replace(command, "git lfs ", "git-lfs ", 1) {
	case "git-lfs filter-process", "git-lfs filter-process --skip", "git-lfs clean -- %f", "git-lfs clean %f":
		return true
	}
	return false
}

// Pointer returns what Git LFS stores in place of content. An empty file, and
// one that is a pointer already, are stored as they are.
func Pointer(content io.Reader) ([]byte, error) {
	const maxPointer, version = 1024, "version https://git-lfs.github.com/spec/v1\n"
	start, err := io.ReadAll(io.LimitReader(content, maxPointer))
	if err != nil {
		return nil, err
	}
	text := strings.ReplaceAll(string(start), "\r\n", "\n")
	isPointer := strings.HasPrefix(text, version) && strings.Contains(text, "\noid sha256:") && strings.Contains(text, "\nsize ")
	if len(start) == 0 || len(start) < maxPointer && isPointer {
		return start, nil
	}
	h := sha256.New()
	size, err := io.Copy(h, io.MultiReader(bytes.NewReader(start), content))
	return fmt.Appendf(nil, "%soid sha256:%x\nsize %d\n", version, h.Sum(nil), size), err
}
