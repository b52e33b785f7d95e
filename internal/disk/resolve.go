package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"unicode"
)

// Whether a link in the last element of a name is followed.
const (
	followLast = true
	keepLast   = false
)

// maxLinks is the limit that Linux sets for one path.
const maxLinks = 40

var errLoop = errors.New("too many levels of symbolic links")

// at resolves name and calls do with the result, which is free of links. The
// os.Root keeps do inside root even if a link appears in the meantime.
func at[T any](verb, root, name string, follow bool, do func(r *os.Root, target string) (T, error)) (T, error) {
	var result T
	r, err := os.OpenRoot(root)
	if err != nil {
		return result, describe(verb, name, err)
	}
	defer release(r)
	target, err := resolve(r, name, follow)
	if err == nil {
		result, err = do(r, target)
	}
	return result, describe(verb, name, err)
}

// change is [at] for an operation with no result.
func change(verb, root, name string, follow bool, do func(r *os.Root, target string) error) error {
	_, err := at(verb, root, name, follow, func(r *os.Root, target string) (struct{}, error) {
		return struct{}{}, do(r, target)
	})
	return err
}

// resolve expands the links in name, which need not exist. os.Root cannot do
// this for us: it refuses every absolute link, and with an unexported error.
func resolve(r *os.Root, name string, follow bool) (string, error) {
	if isRooted(name) {
		return "", ErrOutside
	}
	done, todo, links := ".", split(name), 0
	for len(todo) > 0 {
		next := filepath.Join(done, todo[0])
		todo = todo[1:]
		if !filepath.IsLocal(next) {
			// A link such as ../shop/file may come straight back.
			var ok bool
			if todo, ok = reenter(r, filepath.Dir(physical(r.Name())), todo); !ok || links == 0 {
				return "", ErrOutside
			}
			done = "."
			continue
		}
		if len(todo) == 0 && !follow {
			return next, nil
		}
		link, err := r.Readlink(next)
		if err != nil {
			done = next // no link; the operation reports any other trouble
			continue
		}
		if links++; links > maxLinks {
			return "", errLoop
		}
		if !isRooted(link) {
			todo = append(split(link), todo...)
			continue
		}
		volume := filepath.VolumeName(link)
		var ok bool
		if todo, ok = reenter(r, volume+string(filepath.Separator), append(split(link[len(volume):]), todo...)); !ok {
			return "", ErrOutside
		}
		done = "."
	}
	return done, nil
}

// reenter follows elements from dir until they reach the root, under whatever
// name, and returns those that are left.
func reenter(r *os.Root, dir string, elements []string) (rest []string, ok bool) {
	root, err := r.Stat(".")
	if err != nil {
		return nil, false
	}
	for i := 0; ; i++ {
		info, err := os.Stat(dir)
		if err == nil && os.SameFile(root, info) {
			return elements[i:], true
		}
		if err != nil || i == len(elements) {
			return nil, false
		}
		dir += string(filepath.Separator) + elements[i] // Join would drop ".." before links are followed
	}
}

// physical returns dir as an absolute path without links, as far as it can.
func physical(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir
}

func isRooted(name string) bool {
	return name != "" && os.IsPathSeparator(name[0]) || filepath.VolumeName(name) != ""
}

func split(name string) []string {
	return strings.FieldsFunc(filepath.ToSlash(name), func(r rune) bool { return r == '/' })
}

// describe words an error in terms of the caller's name, not of system calls
// and temporary files.
func describe(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	for {
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			err = e.Err
		} else if e, ok := errors.AsType[*os.LinkError](err); ok {
			err = e.Err
		} else {
			break
		}
	}
	if verb == "read" && errors.Is(err, syscall.ENOTDIR) {
		err = fs.ErrNotExist // a file took the place of its folder
	}
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		name = strconv.Quote(name)
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
