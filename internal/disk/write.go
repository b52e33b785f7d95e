package disk

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// EnsureLocal makes [LocalDir], with a .gitignore that hides all of it.
func EnsureLocal(root string) error {
	const ignore = LocalDir + "/.gitignore"
	if _, err := Lstat(root, ignore); err == nil {
		return nil
	}
	if err := Create(root, ignore, []byte("*\n")); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Create writes a new file, whole or not at all, and the folders above it.
// It returns [fs.ErrExist] if the name is taken, even by a dangling link.
func Create(root, name string, data []byte) error {
	return change("create", root, name, keepLast, func(r *os.Root, target string) error {
		if _, err := r.Lstat(target); err == nil {
			return fs.ErrExist
		}
		if err := makeParents(r, target); err != nil {
			return err
		}
		return install(r, target, data, nil, func(temp string) error {
			// Unlike a rename, a hard link never overwrites.
			err := r.Link(temp, target)
			if err == nil || errors.Is(err, fs.ErrExist) {
				return err
			}
			// Some file systems have no hard links.
			if _, err := r.Lstat(target); err == nil {
				return fs.ErrExist
			}
			return r.Rename(temp, target)
		})
	})
}

// CreateLog opens a new file that only its owner can read, for streaming.
func CreateLog(root, name string) (*os.File, error) {
	return at("create", root, name, keepLast, func(r *os.Root, target string) (*os.File, error) {
		if err := makeParents(r, target); err != nil {
			return nil, err
		}
		return r.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	})
}

// Put creates a file, or replaces it as [Replace] does whatever it holds.
func Put(root, name string, data []byte) error {
	return change("write", root, name, followLast, func(r *os.Root, target string) error {
		info, err := writable(r, target)
		if errors.Is(err, fs.ErrNotExist) {
			err = makeParents(r, target)
		}
		if err != nil {
			return err
		}
		return install(r, target, data, info, func(temp string) error { return r.Rename(temp, target) })
	})
}

// Replace swaps a file's content in one step, or returns [ErrChanged] if it no
// longer holds old. The file keeps its mode and, where we may set it, its owner.
// Writers that must not overtake each other also need a [Lock].
func Replace(root, name string, old, data []byte) error {
	return change("write", root, name, followLast, func(r *os.Root, target string) error {
		info, err := writable(r, target)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%w: it is gone", ErrChanged)
		} else if err != nil {
			return err
		}
		return install(r, target, data, info, func(temp string) error {
			// Compare after the slow part, to leave an editor the least time to save.
			now, err := readAll(r, target, int64(len(old)))
			if errors.Is(err, ErrTooLarge) || errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Equal(now, old) {
				return ErrChanged
			} else if err != nil {
				return err
			}
			return r.Rename(temp, target)
		})
	})
}

// Remove deletes a file or an empty folder. Of a link, it deletes the link.
func Remove(root, name string) error {
	return change("remove", root, name, keepLast, (*os.Root).Remove)
}

func makeParents(r *os.Root, target string) error {
	err := r.MkdirAll(filepath.Dir(target), 0o777)
	if errors.Is(err, fs.ErrExist) {
		// Callers take ErrExist to mean the file itself.
		return errors.New("a file stands in the place of its folder")
	}
	return err
}

// writable refuses a read-only file, which a rename would replace regardless.
func writable(r *os.Root, name string) (fs.FileInfo, error) {
	info, err := r.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, notRegular(info.Mode())
	case info.Mode().Perm()&0o222 == 0:
		return nil, fmt.Errorf("the file is read-only: %w", fs.ErrPermission)
	}
	return info, nil
}

// install writes data to a temporary file and has publish give it its name.
// It prefers LocalDir, where git does not see what a kill leaves behind.
func install(r *os.Root, target string, data []byte, like fs.FileInfo, publish func(temp string) error) error {
	try := func(dir string) error {
		// Beside a note, this name is that of a backup file, which Content leaves out.
		temp := filepath.Join(dir, ".handoff-"+rand.Text()[:10]+".md~")
		defer func() { _ = r.Remove(temp) }()
		if err := writeSynced(r, temp, data, like); err != nil {
			return err
		}
		return publish(temp)
	}
	if local, err := resolve(r, LocalDir, followLast); err == nil {
		// It may be absent, on another device or someone else's.
		if err := try(local); err == nil || errors.Is(err, ErrChanged) || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return try(filepath.Dir(target))
}

// writeSynced makes a file with the mode and owner of like, if that is not nil.
func writeSynced(r *os.Root, name string, data []byte, like fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if like != nil {
		mode = like.Mode().Perm()
	}
	f, err := r.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if like != nil {
		keepOwner(f, like)
		_ = f.Chmod(like.Mode()) // undoes the umask; fails only where modes mean nothing
	}
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}
