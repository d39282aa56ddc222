package setting

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// File is an input with its contents. It is never changed, so its address stands for those contents.
type File struct {
	// Path is where it was read from, or only its name if it came inside a setup or through a browser.
	Path string
	Data []byte
	// OnDisk says that it was read from Path on this machine.
	OnDisk bool
	// Parts holds the files that [Bundle] made it of.
	Parts []*File
}

// Name is the file's name without its folder.
func (f *File) Name() string { return filepath.Base(f.Path) }

// Ext returns the extension in lower case, with its dot.
func (f *File) Ext() string { return strings.ToLower(filepath.Ext(f.Path)) }

// Blame puts the file's path in front of an error, if there is one.
func (f *File) Blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", f.Path, err)
}

// InputValue is a setting that names a file to read. A setup holds the file's contents.
type InputValue struct {
	// Ext is the usual extension. The window gives a dropped file to the setting that has it.
	Ext string
	// BuiltIns are names that mean no file, the default first.
	BuiltIns []string
	// InFolder is the file that is meant where the setting names a folder.
	InFolder string

	// Watched says that the window reads the file again whenever it is saved.
	Watched bool

	several bool
	name    string
	file    **File
}

// Input declares a file to read, or the name of something built in. The variable is nil without a file.
func Input(variable **File, name, ext, help string, builtIns ...string) *Setting {
	*variable = nil
	value := &InputValue{Ext: ext, BuiltIns: builtIns, file: variable}
	if len(builtIns) > 0 {
		value.name = builtIns[0]
	}
	return declare(value, name, help).As(NoControl)
}

// OrFolder lets an input name the folder that holds a file of that name.
func (s *Setting) OrFolder(file string) *Setting {
	s.Value.(*InputValue).InFolder = file
	return s
}

// Watched has the window read an input again whenever it is saved.
func (s *Setting) Watched() *Setting {
	s.Value.(*InputValue).Watched = true
	return s
}

// Set implements [Value]. It takes the name only, and drops any contents.
func (v *InputValue) Set(text string) error {
	if v.IsBuiltIn(text) {
		text = strings.ToLower(text)
	}
	v.name = text
	*v.file = nil
	return nil
}

// IsBuiltIn reports whether a name means no file.
func (v *InputValue) IsBuiltIn(text string) bool {
	return slices.Contains(v.BuiltIns, strings.ToLower(text))
}

// NamesFile reports whether the value is the name of a file.
func (v *InputValue) NamesFile() bool { return v.name != "" && !v.IsBuiltIn(v.name) }

// File returns the contents, or nil.
func (v *InputValue) File() *File { return *v.file }

// Hold gives the setting a file. Its value becomes the bare name, which means the same on every machine.
func (v *InputValue) Hold(file *File) {
	*v.file = file
	v.name = file.Name()
	if v.IsBuiltIn(v.name) {
		v.name = "./" + v.name
	}
}

func (v *InputValue) String() string { return v.name }

// Type implements [Value].
func (*InputValue) Type() string { return "FILE" }

// PathValue is a setting that names a file or a folder to write.
type PathValue struct{ text }

// Path declares a file or a folder to write.
func Path(variable *string, name, help string) *Setting {
	*variable = ""
	return declare(PathValue{text{variable}}, name, help).As(Output)
}

// Type implements [Value].
func (PathValue) Type() string { return "FILE" }

type text struct{ variable *string }

// Text declares a short text that the mode itself interprets.
func Text(variable *string, name, initial, help string) *Setting {
	*variable = initial
	return declare(text{variable}, name, help)
}

func (t text) Set(s string) error {
	*t.variable = s
	return nil
}

func (t text) String() string { return *t.variable }
func (text) Type() string     { return "TEXT" }

// File returns the contents of the named input, or nil.
func (set Set) File(name string) *File { return set.Find(name).Value.(*InputValue).File() }
