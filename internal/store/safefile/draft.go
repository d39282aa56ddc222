package safefile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Draft is a file being written. Nothing of it shows until Commit.
type Draft interface {
	io.Writer
	// Commit puts the whole file in place.
	Commit() error
	// Discard drops the draft. After Commit it does nothing.
	Discard()
}

const (
	draftPrefix = ".pathlab-"
	draftExt    = ".draft"
)

// ErrInUse is wrapped by the error for a file that the system will not replace. Only Windows has that habit.
var ErrInUse = errors.New("another program has it open, or it is read-only")

type diskDraft struct {
	name string // as the user gave it
	// target is the name with links followed. It is empty for a device or a pipe, which is written in place.
	target string
	file   *os.File
	buffer *bufio.Writer
	// release ends the claim that keeps [Sweep] away.
	release func()
}

// Create starts a draft beside path, so that a folder that cannot be written fails at once.
func Create(path string) (Draft, error) {
	d := &diskDraft{name: path, release: func() {}}
	if err := d.open(); err != nil {
		return nil, failure("write", path, err)
	}
	d.buffer = bufio.NewWriterSize(d.file, 1<<16)
	return d, nil
}

// isStream reports whether a file is a device, a pipe or a socket. Renaming over /dev/stdout would destroy it.
func isStream(info fs.FileInfo) bool {
	return info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0
}

func (d *diskDraft) open() (err error) {
	permissions := fs.FileMode(0o666)
	if old, missing := os.Stat(d.name); missing == nil {
		if isStream(old) || old.IsDir() { // opening a folder gives the right error
			d.file, err = os.OpenFile(d.name, os.O_WRONLY, 0)
			return err
		}
		permissions = old.Mode().Perm()
	}
	d.target = resolve(d.name)
	for {
		path := filepath.Join(filepath.Dir(d.target), draftPrefix+rand.Text()[:10]+draftExt)
		d.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
		if err != nil {
			return err
		}
		d.release = claim(path)
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		d.Discard() // another process swept it away before the claim
	}
}

func (d *diskDraft) Write(p []byte) (int, error) {
	n, err := d.buffer.Write(p)
	if err != nil {
		err = failure("write", d.name, err)
	}
	return n, err
}

func (d *diskDraft) Commit() error {
	defer d.Discard()
	if err := d.putInPlace(); err != nil {
		return failure("write", d.name, err)
	}
	return nil
}

func (d *diskDraft) putInPlace() error {
	if err := d.buffer.Flush(); err != nil {
		return err
	}
	if d.target == "" {
		return d.file.Close()
	}
	if err := cmp.Or(d.file.Sync(), d.file.Close()); err != nil {
		return err
	}
	return rename(d.file.Name(), d.target)
}

func (d *diskDraft) Discard() {
	_ = d.file.Close() // both fail harmlessly after Commit
	if d.target != "" {
		_ = os.Remove(d.file.Name())
	}
	d.release()
}

// Sweep removes the drafts that killed processes left in a folder. It leaves those that are being written.
func Sweep(folder string) {
	entries, _ := os.ReadDir(folder) // leftovers do no harm, so neither does failing to remove them
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftExt) {
			removeIfAbandoned(filepath.Join(folder, name))
		}
	}
}

// SweepBeside is [Sweep] for the folder in which a file's draft would lie.
func SweepBeside(path string) { Sweep(filepath.Dir(resolve(path))) }
