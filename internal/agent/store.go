package agent

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
	"time"

	"handoff-ls/internal/disk"
)

// Receipts and sessions are each one file of JSON lines, oldest first.
const (
	storeVersion = 1
	storeLock    = disk.LocalDir + "/agents.lock"
	lockWait     = 2 * time.Second // well within a hook's timeout
	maxRecords   = 1000            // per file; older ones are dropped
	maxStoreSize = 1 << 20         // bytes read from a file's end
)

// load returns the lines of a store, which need not exist.
func load(root, name string) ([][]byte, error) {
	data, err := disk.Tail(root, name, maxStoreSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return slices.DeleteFunc(bytes.Split(data, []byte("\n")), func(line []byte) bool { return len(line) == 0 }), err
}

// mentioning returns the lines that may hold a string. To decode all of a full
// store would take as long as a scan of 10,000 files.
func mentioning(lines [][]byte, s string) [][]byte {
	text := []byte(s)
	return slices.DeleteFunc(slices.Clone(lines), func(line []byte) bool {
		return !bytes.Contains(line, text) && bytes.IndexByte(line, '\\') < 0 // an escape may hide it
	})
}

// decode skips lines that are damaged or of another version.
func decode[T any](lines [][]byte) []T {
	var records []T
	for _, line := range lines {
		var header struct{ Version int }
		var record T
		if json.Unmarshal(line, &header) == nil && header.Version == storeVersion && json.Unmarshal(line, &record) == nil {
			records = append(records, record)
		}
	}
	return records
}

// extend adds the records that next returns for the lines already stored, under a
// lock. Lines that it cannot read stay, as they may be a later release's.
func extend[T any](root, name string, next func(lines [][]byte) []T) error {
	if err := disk.EnsureLocal(root); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	unlock, err := disk.Lock(ctx, root, storeLock)
	if err != nil {
		return err
	}
	defer unlock()
	lines, err := load(root, name)
	if err != nil {
		return err
	}
	records := next(lines)
	if len(records) == 0 {
		return nil
	}
	for _, record := range records {
		line, err := json.Marshal(record)
		if err != nil {
			return err
		}
		lines = append(lines, line)
	}
	lines = lines[max(0, len(lines)-maxRecords):]
	return disk.Put(root, name, slices.Concat(bytes.Join(lines, []byte("\n")), []byte("\n")))
}

// digest hashes text as notes hash files, with CRLF turned to LF.
func digest(text []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	return "sha256:" + hex.EncodeToString(sum[:8])
}
