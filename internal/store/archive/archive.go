// Package archive is the container of what Pathlab learns: a zip file, whose checksums catch damage,
// with a manifest in JSON that names the format and its version, beside arrays of numbers.
package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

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
	header, err := json.MarshalIndent(manifest[T]{format, contents}, "", " ")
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
		if err == nil {
			_, err = entry.Write(part.Data)
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}

// Reader gives out an archive's parts.
type Reader struct {
	zip  *zip.Reader
	left uint64 // what it may still unpack
}

// Read opens an archive, and refuses another format or a newer version by name.
func Read[T any](data []byte, format Format) (contents T, r *Reader, err error) {
	r = &Reader{left: 2 * safefile.MaxBytes}
	if r.zip, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return contents, nil, fmt.Errorf("it is not a %s, or it is damaged or cut short", format.Name)
	}
	header, err := r.Part(manifestName)
	if err != nil {
		return contents, nil, err
	}
	var stated Format
	var whole manifest[T]
	switch err := json.Unmarshal(header, &stated); {
	case err != nil:
		return contents, nil, Damaged(err)
	case stated.Name != format.Name:
		return contents, nil, fmt.Errorf("it is a %.40s, not a %s", stated.Name, format.Name)
	case stated.Version > format.Version:
		return contents, nil, fmt.Errorf("it is a %s of version %d, and this Pathlab reads up to version %d; use a newer Pathlab", format.Name, stated.Version, format.Version)
	}
	if err := json.Unmarshal(header, &whole); err != nil {
		return contents, nil, Damaged(err)
	}
	return whole.Contents, r, nil
}

// Damaged words an archive's fault.
func Damaged(cause error) error { return fmt.Errorf("it is damaged (%w)", cause) }

// Part returns one part, checked against its checksum.
func (r *Reader) Part(name string) ([]byte, error) {
	i := slices.IndexFunc(r.zip.File, func(f *zip.File) bool { return f.Name == name })
	if i < 0 || r.zip.File[i].UncompressedSize64 > r.left {
		return nil, Damaged(fmt.Errorf("%s is missing or too large", name))
	}
	r.left -= r.zip.File[i].UncompressedSize64
	entry, err := r.zip.File[i].Open()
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

// Number is what an array can hold. It is stored little-endian.
type Number interface{ float64 | uint32 }

// Array makes a part of some numbers.
func Array[N Number](name string, numbers []N) Part {
	data, _ := binary.Append(make([]byte, 0, binary.Size(numbers)), binary.LittleEndian, numbers) // these types always encode
	return Part{Name: name, Data: data}
}

// ReadArray is the inverse of [Array]. It refuses a number that is not finite.
func ReadArray[N Number](r *Reader, name string) ([]N, error) {
	data, err := r.Part(name)
	if err != nil {
		return nil, err
	}
	numbers := make([]N, len(data)/binary.Size(N(0)))
	if _, err := binary.Decode(data, binary.LittleEndian, numbers); err != nil {
		return nil, Damaged(err)
	}
	if slices.ContainsFunc(numbers, func(n N) bool { return !(math.Abs(float64(n)) < 1e100) }) {
		return nil, Damaged(errors.New(name + " holds a number out of range"))
	}
	return numbers, nil
}
