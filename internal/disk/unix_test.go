//go:build unix

package disk

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestLinksInside(t *testing.T) {
	parent := t.TempDir()
	root, alias := filepath.Join(parent, "shop"), filepath.Join(parent, "alias")
	must(t, Create(parent, "shop/docs/note", []byte("start")))
	must(t, os.Symlink(root, alias))
	old := "start"
	for name, target := range map[string]string{
		"relative": "docs/note", "absolute": root + "/docs/note", "aliased": alias + "/docs/note", "back": "../shop/docs/note",
	} {
		must(t, os.Symlink(target, filepath.Join(root, name)))
		if got, err := Read(alias, name, 99); string(got) != old {
			t.Errorf("Read(%s) = %q, %v", name, got, err)
		}
		must(t, Replace(root, name, []byte(old), []byte(name)))
		wantText(t, root, "docs/note", name)
		if got, err := Readlink(root, name); got != target {
			t.Errorf("Readlink(%s) = %q, %v", name, got, err)
		}
		old = name
	}
	must(t, os.Symlink("loop", filepath.Join(root, "loop")))
	_, err := Open(root, "loop")
	wantError(t, err, errLoop)
}

func TestLinksOutside(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	must(t, Create(outside, "file", []byte("theirs")))
	for name, target := range map[string]string{
		".handoff": outside, "up": "../" + filepath.Base(outside), "link": outside + "/file", "dangling": outside + "/new",
	} {
		must(t, os.Symlink(target, filepath.Join(root, name)))
	}
	for _, name := range []string{"link", "dangling", ".handoff/file", ".handoff/a/new", "up/file", "absent/../up/file"} {
		_, err := Open(root, name)
		wantError(t, err, ErrOutside)
		_, err = Lock(t.Context(), root, name)
		wantError(t, err, ErrOutside)
		wantError(t, Put(root, name, nil), ErrOutside)
		wantError(t, Replace(root, name, []byte("theirs"), nil), ErrOutside)
		info, statErr := Lstat(root, name)
		_, logErr := CreateLog(root, name)
		if strings.Contains(name, "/") {
			for _, err := range []error{statErr, logErr, Create(root, name, nil), Remove(root, name)} {
				wantError(t, err, ErrOutside)
			}
			continue
		}
		if statErr != nil || info.Mode()&fs.ModeSymlink == 0 {
			t.Errorf("Lstat(%s) = %v, %v", name, info, statErr)
		}
		wantError(t, logErr, fs.ErrExist)
		wantError(t, Create(root, name, nil), fs.ErrExist)
		must(t, Remove(root, name))
	}
	wantError(t, EnsureLocal(root), ErrOutside)
	must(t, Put(root, "note", nil))
	wantFiles(t, outside, "file")
	wantText(t, outside, "file", "theirs")
}

func TestNamedPipe(t *testing.T) {
	root := t.TempDir()
	must(t, syscall.Mkfifo(filepath.Join(root, "pipe"), 0o666))
	_, readErr := Read(root, "pipe", 9)
	_, tailErr := Tail(root, "pipe", 9)
	_, lockErr := Lock(t.Context(), root, "pipe")
	for _, err := range []error{readErr, tailErr, lockErr, Put(root, "pipe", nil), Replace(root, "pipe", nil, nil)} {
		if err == nil || !strings.Contains(err.Error(), "pipe: it is a named pipe") {
			t.Errorf("got error %v", err)
		}
	}
	_, err := Read(root, "pipe/below", 9)
	wantError(t, err, fs.ErrNotExist)
}

func TestModeAndOwner(t *testing.T) {
	root := t.TempDir()
	note := filepath.Join(root, "note")
	must(t, Create(root, "note", nil))
	must(t, os.Chmod(note, 0o767))
	owner := os.Geteuid()
	if os.Chown(note, 4242, -1) == nil {
		owner = 4242
	}
	must(t, Replace(root, "note", nil, []byte("new")))
	info, err := os.Stat(note)
	must(t, err)
	if got := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != 0o767 || got != owner {
		t.Errorf("mode %v and owner %d, want 0767 and %d", info.Mode(), got, owner)
	}
	log, err := CreateLog(root, "logs/one")
	must(t, err)
	defer release(log)
	if info, err := log.Stat(); err != nil || info.Mode() != 0o600 {
		t.Errorf("the log is %v, %v", info, err)
	}
}

// TestKilledWriter kills a process that holds a lock and replaces a file without pause.
func TestKilledWriter(t *testing.T) {
	a, b := bytes.Repeat([]byte("a"), 1<<18), bytes.Repeat([]byte("b"), 1<<18)
	if root := os.Getenv("DISK_TEST_WRITER"); root != "" {
		unlock, err := Lock(t.Context(), root, LocalDir+"/lock")
		must(t, err)
		defer unlock()
		for ; ; a, b = b, a {
			must(t, Replace(root, "note", a, b))
			fmt.Println()
		}
	}
	for writes := 1; writes <= 5; writes++ {
		root := t.TempDir()
		must(t, Create(root, "note", a))
		cmd := exec.Command(os.Args[0], "-test.run=^TestKilledWriter$")
		cmd.Env = append(os.Environ(), "DISK_TEST_WRITER="+root)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		whole := func() {
			if got, _ := Read(root, "note", 1<<20); !bytes.Equal(got, a) && !bytes.Equal(got, b) {
				t.Errorf("the note is torn: %d bytes", len(got))
			}
		}
		for lines, n := bufio.NewScanner(out), 0; n < writes && lines.Scan(); n++ {
			whole()
		}
		if !Held(root, LocalDir+"/lock") {
			t.Error("the writer holds no lock")
		}
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		whole()
		if Held(root, LocalDir+"/lock") {
			t.Error("the lock outlived its holder")
		}
		must(t, os.RemoveAll(filepath.Join(root, ".handoff")))
		wantFiles(t, root, "note")
	}
}

func TestFileSizeLimit(t *testing.T) {
	if root := os.Getenv("DISK_TEST_LIMITED"); root != "" {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 17, Max: 1 << 17}))
		checkNoRoom(t, root, syscall.EFBIG)
		return
	}
	cmd := exec.Command(os.Args[0], "-test.run=^TestFileSizeLimit$")
	cmd.Env = append(os.Environ(), "DISK_TEST_LIMITED="+t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// checkNoRoom checks that writes which do not fit fail with cause and lose nothing.
func checkNoRoom(t *testing.T, root string, cause error) {
	must(t, EnsureLocal(root))
	must(t, Create(root, "note", []byte("old")))
	big := make([]byte, 1<<20)
	err := Replace(root, "note", []byte("old"), big)
	if want := "cannot write note: " + cause.Error(); err == nil || err.Error() != want {
		t.Errorf("got error %v, want %s", err, want)
	}
	wantError(t, Put(root, "note", big), cause)
	wantError(t, Create(root, "new", big), cause)
	wantText(t, root, "note", "old")
	wantFiles(t, root, LocalDir+"/.gitignore", "note")
}
