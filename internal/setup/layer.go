package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
	"pathlab/sim/grid"
)

// Layer is a part of a setup from one place: a tab's presets, a saved run, a setup file, a link, or flags.
type Layer struct {
	// Origin names the layer in errors. Flags have none.
	Origin string
	// Folder is where its relative paths start.
	Folder string
	// Mode is the mode or the command that it was written for, if it says.
	Mode   string
	Values setting.Values
	// Tiles, if there are any, are the map. Values["map"] is then only their name.
	Tiles *grid.Grid
	// Files holds the contents of the inputs that the layer carries itself, by setting.
	Files map[string]*setting.File

	// Typed marks what the user wrote for this very command. Every key must be the command's own, and one
	// that has no effect gets a note.
	Typed bool
	// Complete says that a setting which the layer leaves out is at its default, whatever lies beneath.
	Complete bool
	// Binding keeps the layer's description of the map in force when a later layer names the map again.
	// A run that is resumed needs this.
	Binding bool
}

// Giving returns the layer that gives an input a file.
func Giving(input string, file *setting.File) Layer {
	return Layer{Values: setting.Values{input: file.Name()}, Files: map[string]*setting.File{input: file}}
}

// blame names the layer in an error, if there is one.
func (l Layer) blame(err error) error {
	if err == nil || l.Origin == "" {
		return err
	}
	return fmt.Errorf("%s: %w", l.Origin, err)
}

// Reader returns the file at a path. Its errors name the file.
type Reader func(path string) (*setting.File, error)

// ReadFile is the [Reader] of the disk.
func ReadFile(path string) (*setting.File, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	return &setting.File{Path: path, Data: data, OnDisk: true}, nil
}

// Once returns a reader that reads each path once, so that all who share it see the same contents.
// It is safe for concurrent use.
func (read Reader) Once() Reader {
	var mutex sync.Mutex
	files := map[string]*setting.File{}
	return func(path string) (*setting.File, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if files[path] != nil {
			return files[path], nil
		}
		file, err := read(path)
		files[path] = file
		return file, err
	}
}

// Input reads the file that a setting names, and looks into a folder where the setting allows one.
func (read Reader) Input(input *setting.InputValue) (*setting.File, error) {
	paths := input.Paths()
	if info, err := os.Stat(paths[0]); err == nil && info.IsDir() && input.InFolder != "" {
		return read(filepath.Join(paths[0], input.InFolder))
	}
	return read.Bundle(paths)
}

// Bundle reads some files as one.
func (read Reader) Bundle(paths []string) (*setting.File, error) {
	files := make([]*setting.File, len(paths))
	for i, path := range paths {
		file, err := read(path)
		if err != nil {
			return nil, err
		}
		files[i] = file
	}
	return setting.Bundle(files)
}

// AsLayer returns the whole setup as a layer, for others to be laid over.
func (s Setup) AsLayer() Layer {
	return Layer{Mode: s.Schema.Mode(), Values: s.values, Tiles: s.Tiles, Files: s.files, Complete: true}
}
