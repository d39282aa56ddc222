package game

import (
	"fmt"
	"os"
	"path/filepath"

	"pathlab/internal/store/safefile"
)

// Desktop is the [Host] and the [Disk] with a file system.
type Desktop struct{}

// Folder implements [Disk]. It is the working folder.
func (Desktop) Folder() string {
	folder, _ := os.Getwd() // without it, names are relative
	return folder
}

// FreshName implements [Host].
func (d Desktop) FreshName(stem, ext string) string {
	path := filepath.Join(d.Folder(), stem+ext)
	for n := 2; exists(path); n++ {
		path = filepath.Join(d.Folder(), fmt.Sprintf("%s-%d%s", stem, n, ext))
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Create implements [Host].
func (Desktop) Create(path string) (safefile.Draft, error) {
	safefile.SweepBeside(path)
	return safefile.Create(path)
}
