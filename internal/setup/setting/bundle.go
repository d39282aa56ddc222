package setting

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// An input that takes several files holds them as one zip file. So it is stored and shared as any other input is,
// and a zip file of a class's work can be given as it is.

// BundleExt is the extension of such a file.
const BundleExt = ".zip"

// MostBundled is the most files that an input takes.
const MostBundled = 64

// Several lets an input name several files.
func (s *Setting) Several() *Setting {
	s.Value.(*InputValue).several = true
	return s
}

// Separator implements [List].
func (v *InputValue) Separator() string {
	if v.several {
		return "\n"
	}
	return ""
}

// Takes reports whether a file is of a kind that the input is for.
func (v *InputValue) Takes(file *File) bool {
	return v.Ext != "" && file.Ext() == v.Ext || v.several && file.Ext() == BundleExt
}

// Paths lists the files that the value names. A line break parts them, and so does a comma after the extension.
func (v *InputValue) Paths() []string {
	if !v.several {
		return []string{v.name}
	}
	return strings.Split(strings.ReplaceAll(v.name, v.Ext+",", v.Ext+"\n"), "\n")
}

// Bundle returns one file that holds all of several. Each keeps as much of its path as tells it from the others.
func Bundle(files []*File) (*File, error) {
	if len(files) == 1 {
		return files[0], nil
	}
	if len(files) > MostBundled {
		return nil, fmt.Errorf("there are %d files, and the limit is %d", len(files), MostBundled)
	}
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for i, name := range distinctNames(files) {
		entry, err := writer.Create(name)
		if err != nil {
			return nil, files[i].Blame(err)
		}
		_, _ = entry.Write(files[i].Data) // memory takes any write
	}
	err := writer.Close()
	return &File{Path: fmt.Sprintf("%d files%s", len(files), BundleExt), Data: packed.Bytes(), Parts: files}, err
}

// distinctNames returns the files' names, each with the nearest folder that sets it apart where two are alike.
func distinctNames(files []*File) []string {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name()
		own := folders(file)
		for _, other := range files {
			if other.Name() == file.Name() && other.Path != file.Path {
				names[i] = path.Join(firstDifferent(own, folders(other)), file.Name())
			}
		}
	}
	return names
}

// folders lists those that a file is in, the nearest first.
func folders(file *File) []string {
	names := strings.Split(filepath.ToSlash(filepath.Dir(file.Path)), "/")
	slices.Reverse(names)
	return names
}

func firstDifferent(own, other []string) string {
	for i, name := range own {
		if i >= len(other) || name != other[i] {
			return name
		}
	}
	return ""
}

// Unbundle returns the files with that extension in a zip file, or any other file by itself.
// It refuses one of more than that many bytes.
func Unbundle(file *File, ext string, mostBytes int) ([]*File, error) {
	if file.Ext() != BundleExt {
		return []*File{file}, checkSize(file, mostBytes)
	}
	reader, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return nil, file.Blame(err)
	}
	var files []*File
	for _, entry := range reader.File {
		one := &File{Path: entry.Name}
		if one.Ext() != ext || strings.HasPrefix(one.Name(), "._") { // a Mac adds those
			continue
		}
		if len(files) == MostBundled {
			return nil, file.Blame(fmt.Errorf("it holds more than %d %s files, which is the limit", MostBundled, ext))
		}
		one.Data, err = unpack(entry, mostBytes+1)
		if err := cmp.Or(one.Blame(err), checkSize(one, mostBytes)); err != nil {
			return nil, file.Blame(err)
		}
		files = append(files, one)
	}
	if len(files) == 0 {
		return nil, file.Blame(fmt.Errorf("it holds no %s file", ext))
	}
	for i, name := range distinctNames(files) {
		files[i].Path = name
	}
	return files, nil
}

func unpack(entry *zip.File, mostBytes int) ([]byte, error) {
	contents, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer contents.Close()
	return io.ReadAll(io.LimitReader(contents, int64(mostBytes)))
}

func checkSize(file *File, mostBytes int) error {
	if len(file.Data) > mostBytes {
		return fmt.Errorf("%s is over the limit of %d MB", file.Path, mostBytes>>20)
	}
	return nil
}
