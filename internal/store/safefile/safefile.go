// Package safefile reads files within a limit, and writes them so that a crash or a full disk
// leaves either the old file or the whole new one.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxBytes is the size of the largest file that is read: a bitmap at the limit of pixels just fits.
const MaxBytes = 640 << 20

var errTooLarge = errors.New("it is over the limit of 640 MB")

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
	info, err := file.Stat()
	if err != nil {
		return nil, failure("read", name, err)
	}
	if info.Size() > MaxBytes {
		return nil, failure("read", name, errTooLarge)
	}
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(file, MaxBytes+1)); err != nil {
		return nil, failure("read", name, err)
	}
	if buffer.Len() > MaxBytes { // a pipe does not tell its size
		return nil, failure("read", name, errTooLarge)
	}
	return buffer.Bytes(), nil
}

func failure(verb, path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the system call and the temporary name
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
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
