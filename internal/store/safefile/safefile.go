// Package safefile reads files within a limit, and writes them so that a crash or a full disk
// leaves either the old file or the whole new one.
package safefile

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxBytes is the size of the largest file that is read: a bitmap at the limit of pixels just fits.
const MaxBytes = 640 << 20

// Read returns a file's contents. Its errors name the file.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, failure("read", path, err)
	}
	defer file.Close()
	return ReadFrom(path, file)
}

// ReadFrom is [Read] for a file that is open already.
func ReadFrom(name string, file fs.File) ([]byte, error) {
	tooLarge := errors.New("it is over the limit of 640 MB")
	info, err := file.Stat()
	if err == nil && info.Size() > MaxBytes {
		err = tooLarge
	}
	if err != nil {
		return nil, failure("read", name, err)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err = buffer.ReadFrom(io.LimitReader(file, MaxBytes+1)); err == nil && buffer.Len() > MaxBytes {
		err = tooLarge
	}
	if err != nil {
		return nil, failure("read", name, err)
	}
	return buffer.Bytes(), nil
}

func failure(verb, path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the system call and the temporary name
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}

// Draft is a file being written. Nothing of it shows until Commit.
type Draft interface {
	io.Writer
	// Commit puts the whole file in place.
	Commit() error
	// Discard drops the draft. After Commit it does nothing.
	Discard()
}

type diskDraft struct {
	name, target string // as given, and with links followed; no target for a device or a pipe
	file         *os.File
	buffer       *bufio.Writer
}

// Create starts a draft beside path, so that a folder that cannot be written fails at once.
func Create(path string) (Draft, error) {
	d := &diskDraft{name: path, target: path}
	old, statErr := os.Stat(path)
	var err error
	if statErr == nil && !old.Mode().IsRegular() {
		d.target = "" // renaming over /dev/stdout would destroy it
		d.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			d.target = resolved
		}
		permissions := fs.FileMode(0o666)
		if statErr == nil {
			permissions = old.Mode().Perm()
		}
		draft := filepath.Join(filepath.Dir(d.target), draftPrefix+rand.Text()[:10]+draftExt)
		d.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	}
	if err != nil {
		return nil, failure("write", path, err)
	}
	d.buffer = bufio.NewWriterSize(d.file, 1<<16)
	return d, nil
}

const draftPrefix, draftExt = ".pathlab-", ".draft"

func (d *diskDraft) Write(p []byte) (int, error) {
	n, err := d.buffer.Write(p)
	if err != nil {
		err = failure("write", d.name, err)
	}
	return n, err
}

func (d *diskDraft) Commit() error {
	defer d.Discard()
	err := d.buffer.Flush()
	if err == nil && d.target != "" {
		err = d.file.Sync()
	}
	if err == nil {
		err = d.file.Close()
	}
	if err == nil && d.target != "" {
		err = os.Rename(d.file.Name(), d.target)
	}
	if err != nil {
		return failure("write", d.name, err)
	}
	return nil
}

func (d *diskDraft) Discard() {
	_ = d.file.Close() // both fail harmlessly after Commit
	if d.target != "" {
		_ = os.Remove(d.file.Name())
	}
}

// Write replaces the file at path with what fill writes.
func Write(path string, fill func(io.Writer) error) error {
	draft, err := Create(path)
	if err != nil {
		return err
	}
	return Complete(draft, fill)
}

// Complete fills a draft and commits it, or discards it if that fails.
func Complete(draft Draft, fill func(io.Writer) error) error {
	defer draft.Discard()
	if err := fill(draft); err != nil {
		return err
	}
	return draft.Commit()
}

// Sweep removes the drafts that killed processes left in a folder. Nothing else may be writing there.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder) // leftovers do no harm, so neither does failing to remove them
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftExt) {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}
