// Package output writes the user's result files whole or not at all, and never over a source or an input.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"warpcc/internal/sys/paths"
)

// Write fills a file beside the one that path leads to, and renames it into place: a link stays a link.
// A device, a pipe or an open stream such as /dev/stdout is written as it is.
func Write(path string, fill func(io.Writer) error) error {
	file, isStream := destination(path)
	if isStream {
		return explain(path, writeTo(path, os.O_APPEND, fill))
	}
	partial := paths.Beside(file, ".warpcc-"+rand.Text())
	err := writeTo(partial, os.O_EXCL, fill)
	if old, missing := os.Stat(file); err == nil && missing == nil {
		_ = os.Chmod(partial, old.Mode().Perm()) // some file systems have no modes
	}
	if err == nil {
		err = os.Rename(partial, file)
	}
	if err != nil {
		_ = os.Remove(partial)
	}
	return explain(path, err)
}

// WriteBytes is Write for data that is already in memory.
func WriteBytes(path string, data []byte) error { return Write(path, writing(data)) }

// Extend adds all of rows or none to a table that other processes add to as well. An empty table gets
// the heading first.
func Extend(path string, heading, rows []byte) error {
	if _, isStream := destination(path); isStream {
		return WriteBytes(path, append(heading, rows...))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return explain(path, err)
	}
	lock := flock.New(path)
	locked := lock.Lock() == nil // where there are no locks, one write still keeps the rows together
	defer func() { _ = lock.Close() }()
	size, err := file.Seek(0, io.SeekEnd)
	if size == 0 {
		rows = append(heading, rows...)
	}
	if err == nil {
		if _, err = file.Write(rows); err != nil && locked {
			_ = file.Truncate(size)
		}
	}
	return explain(path, errors.Join(err, file.Close()))
}

// Append copies a file to w.
func Append(w io.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, file)
	return errors.Join(err, file.Close())
}

// Discard removes a result, unless it is a link or a device.
func Discard(path string) {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		_ = os.Remove(path)
	}
}

// maxLinks is how many the kernel follows.
const maxLinks = 40

// destination follows links to the file that path means, which need not exist yet. A stream is whatever
// a rename cannot stand in for. A loop of links counts as one, and fails when it is opened.
func destination(path string) (file string, isStream bool) {
	for range maxLinks {
		// There a link stands for a file that a process has open, whatever its name is by now.
		if dir, _ := filepath.EvalSymlinks(paths.Dir(path)); strings.HasPrefix(dir, "/proc/") || dir == "/dev/fd" {
			return path, true
		}
		next, err := os.Readlink(path)
		if err != nil {
			info, err := os.Lstat(path)
			return path, err == nil && !info.Mode().IsRegular()
		}
		path = paths.Beside(path, next)
	}
	return path, true
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func writeTo(path string, flag int, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// explain names the user's file in place of the temporary one.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*os.SyscallError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
