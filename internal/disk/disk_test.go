package disk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got error %v, want %v", err, want)
	}
}

func wantText(t *testing.T, root, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(filepath.Join(root, name)); err != nil || string(got) != want {
		t.Errorf("%s holds %.40q, %v; want %.40q", name, got, err, want)
	}
}

// wantFiles checks that root holds these files and no temporary one.
func wantFiles(t *testing.T, root string, want ...string) {
	t.Helper()
	var got []string
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			got = append(got, name)
		}
		return err
	}))
	if !slices.Equal(got, want) {
		t.Errorf("files are %q, want %q", got, want)
	}
}

func TestRead(t *testing.T) {
	root := t.TempDir()
	must(t, Create(root, "a/b", []byte("12345")))
	if data, err := Read(root, "a/../a/./b", 5); string(data) != "12345" || err != nil {
		t.Errorf("Read = %q, %v", data, err)
	}
	for name, want := range map[string]error{
		"a/b": ErrTooLarge, "a/c": fs.ErrNotExist, "a/b/c": fs.ErrNotExist, "../x": ErrOutside, "a/../../x": ErrOutside,
		"../" + filepath.Base(root) + "/a/b": ErrOutside, filepath.Join(root, "a", "b"): ErrOutside,
	} {
		_, err := Read(root, name, 4)
		wantError(t, err, want)
	}
	if _, err := Read(root, "a", 4); err == nil || err.Error() != "cannot read a: it is a folder, not a regular file" {
		t.Errorf("reading a folder: %v", err)
	}
	if _, err := Read(root, "x\ny", 4); err == nil || !strings.HasPrefix(err.Error(), `cannot read "x\ny": `) {
		t.Errorf("reading a name with a newline: %v", err)
	}
}

func TestTail(t *testing.T) {
	root := t.TempDir()
	must(t, Create(root, "log", []byte("one\ntwo\nsix\n")))
	for n, want := range map[int64]string{0: "", 3: "", 4: "six\n", 7: "six\n", 8: "two\nsix\n", 11: "two\nsix\n", 12: "one\ntwo\nsix\n", 99: "one\ntwo\nsix\n"} {
		if got, err := Tail(root, "log", n); string(got) != want || err != nil {
			t.Errorf("Tail(%d) = %q, %v; want %q", n, got, err, want)
		}
	}
}

func TestWrite(t *testing.T) {
	root := t.TempDir()
	must(t, Create(root, "note", []byte("one")))
	wantError(t, Create(root, "note", []byte("two")), fs.ErrExist)
	if err := Create(root, "note/x", nil); err == nil || errors.Is(err, fs.ErrExist) {
		t.Errorf("creating under a file: %v", err)
	}
	_, err := CreateLog(root, "note")
	wantError(t, err, fs.ErrExist)
	for _, old := range []string{"", "on", "two", "one more"} {
		wantError(t, Replace(root, "note", []byte(old), []byte("lost")), ErrChanged)
	}
	wantError(t, Replace(root, "absent", nil, nil), ErrChanged)
	wantText(t, root, "note", "one")
	must(t, Replace(root, "note", []byte("one"), []byte("two")))
	wantFiles(t, root, "note")

	must(t, EnsureLocal(root))
	must(t, EnsureLocal(root))
	wantText(t, root, LocalDir+"/.gitignore", "*\n")
	must(t, Replace(root, "note", []byte("two"), []byte("three")))
	wantText(t, root, "note", "three")
	must(t, Put(root, "a/b", []byte("one")))
	must(t, Put(root, "a/b", []byte("two")))
	wantText(t, root, "a/b", "two")
	must(t, Remove(root, "note"))
	wantFiles(t, root, LocalDir+"/.gitignore", "a/b")
}

func TestReadOnly(t *testing.T) {
	root := t.TempDir()
	must(t, os.WriteFile(filepath.Join(root, "note"), []byte("one"), 0o444))
	wantError(t, Replace(root, "note", []byte("one"), nil), fs.ErrPermission)
	wantError(t, Put(root, "note", nil), fs.ErrPermission)
	wantText(t, root, "note", "one")
}

func TestLock(t *testing.T) {
	root := t.TempDir()
	if Held(root, "a/lock") {
		t.Error("an absent lock is held")
	}
	wantFiles(t, root)
	done, cancel := context.WithCancel(t.Context())
	cancel()
	unlock, err := Lock(done, root, "a/lock")
	must(t, err)
	if !Held(root, "a/lock") {
		t.Error("the lock is not held")
	}
	_, err = Lock(done, root, "a/lock")
	wantError(t, err, context.Canceled)
	unlock()
	unlock()
	if Held(root, "a/lock") {
		t.Error("the lock is still held")
	}
}

func TestLockedWritersLoseNothing(t *testing.T) {
	root := t.TempDir()
	must(t, Create(root, "count", []byte("0")))
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			unlock, err := Lock(t.Context(), root, "lock")
			if err != nil {
				t.Error(err)
				return
			}
			defer unlock()
			old, _ := Read(root, "count", 9)
			n, _ := strconv.Atoi(string(old))
			if err := Replace(root, "count", old, []byte(strconv.Itoa(n+1))); err != nil {
				t.Error(err)
			}
			_ = Remove(root, "lock")
		})
	}
	wg.Wait()
	wantText(t, root, "count", "16")
}
