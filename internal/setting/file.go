package setting

import (
	"path/filepath"
	"slices"
	"strings"

	"pathlab/internal/store/safefile"
)

// File names a file. One that was dropped on the window, or picked in a browser, carries its bytes.
type File struct {
	Path string
	Data []byte
}

// Given reports whether there is a file.
func (f File) Given() bool { return f.Path != "" }

// Ext returns the extension in lower case, with its dot.
func (f File) Ext() string { return strings.ToLower(filepath.Ext(f.Path)) }

// Read returns the contents.
func (f File) Read() ([]byte, error) {
	if f.Data != nil {
		return f.Data, nil
	}
	return safefile.Read(f.Path)
}

// FileValue is a setting that names a file.
type FileValue struct {
	File *File
	// Ext is the usual extension. The window gives a dropped file to the setting that has it.
	Ext string
	// BuiltIns are names that mean no file, the default first.
	BuiltIns []string
}

// Path declares a file, or the name of something built in.
func Path(variable *File, name, ext, help string, builtIns ...string) *Setting {
	*variable = File{}
	if len(builtIns) > 0 {
		variable.Path = builtIns[0]
	}
	return declare(FileValue{File: variable, Ext: ext, BuiltIns: builtIns}, name, help).As(Command)
}

// Set implements [Value].
func (v FileValue) Set(text string) error {
	if v.IsBuiltIn(text) {
		text = strings.ToLower(text)
	}
	if text != v.File.Path {
		*v.File = File{Path: text}
	}
	return nil
}

// IsBuiltIn reports whether a name means no file.
func (v FileValue) IsBuiltIn(text string) bool {
	return slices.Contains(v.BuiltIns, strings.ToLower(text))
}

func (v FileValue) String() string { return v.File.Path }

// Type implements [Value].
func (FileValue) Type() string { return "FILE" }

// Stored implements [Value].
func (v FileValue) Stored() any { return text{&v.File.Path}.Stored() }

// Rebase makes the relative paths among the values start from dir.
func (set Set) Rebase(values Values, dir string) {
	for _, s := range set {
		path := values[s.Name]
		if v, ok := s.Value.(FileValue); ok && path != "" && !v.IsBuiltIn(path) && !filepath.IsAbs(path) {
			values[s.Name] = filepath.Join(dir, path)
		}
	}
}

// Base returns the name without its folder.
func (f File) Base() string { return filepath.Base(f.Path) }
