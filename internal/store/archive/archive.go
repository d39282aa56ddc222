// Package archive is the container of what Pathlab learns: a zip file, whose checksums catch damage,
// with a manifest in JSON that names the format and its version, beside arrays of numbers.
package archive

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"pathlab/internal/store/safefile"
)

const manifestName = "pathlab.json"

// Format is a kind of archive, at the version that this build writes.
type Format struct {
	Name    string `json:"format"`
	Version int    `json:"version"`
}

type manifest[T any] struct {
	Format
	Contents T `json:"contents"`
}

// Part is a named run of bytes.
type Part struct {
	Name string
	Data []byte
	// Pack compresses it, which pays for text and maps but not for learned values.
	Pack bool
}

// Write writes an archive. The same contents give the same bytes.
func Write[T any](w io.Writer, format Format, contents T, parts ...Part) error {
	header, err := json.MarshalIndent(manifest[T]{Format: format, Contents: contents}, "", " ")
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	for _, part := range append([]Part{{Name: manifestName, Data: header}}, parts...) {
		method := zip.Store
		if part.Pack {
			method = zip.Deflate
		}
		entry, err := out.CreateHeader(&zip.FileHeader{Name: part.Name, Method: method})
		if err != nil {
			return err
		}
		if _, err := entry.Write(part.Data); err != nil {
			return err
		}
	}
	return out.Close()
}

// Reader gives out an archive's parts. It is safe for concurrent use.
type Reader struct {
	// Version is the one that the archive was written in.
	Version int
	parts   map[string]*zip.File
}

// mostUnpacked bounds what a small archive can make its reader hold.
const mostUnpacked = 2 * safefile.MaxBytes

// Read opens an archive, and refuses another format or a newer version by name.
func Read[T any](data []byte, format Format) (contents T, r *Reader, err error) {
	zipped, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return contents, nil, fmt.Errorf("it is not a %s, or it is damaged or cut short", format.Name)
	}
	r, err = newReader(zipped)
	if err != nil {
		return contents, nil, err
	}
	header, err := r.Part(manifestName)
	if err != nil {
		return contents, nil, err
	}
	if err := format.checkStated(header); err != nil {
		return contents, nil, err
	}
	var whole manifest[T]
	if err := json.Unmarshal(header, &whole); err != nil {
		return contents, nil, Damaged(err)
	}
	r.Version = whole.Version
	return whole.Contents, r, nil
}

func newReader(zipped *zip.Reader) (*Reader, error) {
	r := &Reader{parts: map[string]*zip.File{}}
	allowance := uint64(mostUnpacked)
	for _, file := range zipped.File {
		if file.UncompressedSize64 > allowance {
			return nil, Damaged(fmt.Errorf("%.40q is too large", file.Name))
		}
		allowance -= file.UncompressedSize64
		r.parts[file.Name] = file
	}
	return r, nil
}

// checkStated looks at the format alone, since the contents of another may not even parse.
func (f Format) checkStated(header []byte) error {
	var stated Format
	if err := json.Unmarshal(header, &stated); err != nil {
		return Damaged(err)
	}
	if stated.Name != f.Name {
		return fmt.Errorf("it is a %.40s, not a %s", stated.Name, f.Name)
	}
	if stated.Version > f.Version {
		return fmt.Errorf("it is a %s of version %d, and this Pathlab reads up to version %d; use a newer Pathlab",
			f.Name, stated.Version, f.Version)
	}
	return nil
}

// Damaged words an archive's fault.
func Damaged(cause error) error { return fmt.Errorf("it is damaged (%w)", cause) }

// Part returns one part, checked against its checksum.
func (r *Reader) Part(name string) ([]byte, error) {
	if r.parts[name] == nil {
		return nil, Damaged(fmt.Errorf("%s is missing", name))
	}
	entry, err := r.parts[name].Open()
	if err != nil {
		return nil, Damaged(err)
	}
	defer entry.Close()
	data, err := io.ReadAll(entry)
	if err != nil {
		return nil, Damaged(err)
	}
	return data, nil
}
