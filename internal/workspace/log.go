package workspace

import (
	"errors"
	"path"
	"strings"

	"handoff-ls/internal/disk"
	"handoff-ls/internal/lazyregexp"
	"handoff-ls/internal/secret"
	"handoff-ls/parser"
)

// LogTail returns the end of an entry's log, without colours and with secrets masked.
func (v *View) LogTail(e *parser.Entry) (string, error) {
	const (
		readBytes  = 16 << 10 // enough to see the start of a key that ends in the tail
		shownLines = 20
	)
	name := path.Clean(e.Log.Text)
	if e.Log.Text == "" || secret.IsCredentialFile(name) || under(name, ".git") {
		return "", errors.New("it has no log")
	}
	data, err := disk.Tail(v.Root, name, readBytes)
	// Colours go first: one inside a secret would hide it from the mask.
	lines := strings.SplitAfter(strings.TrimRight(secret.Mask(colours().ReplaceAllString(string(data), "")), "\r\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-shownLines):], ""), err
}

var colours = lazyregexp.New(`\x1b\[[0-9;?]*[A-Za-z]`)
