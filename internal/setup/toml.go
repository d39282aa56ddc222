package setup

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"pathlab/internal/setup/setting"
	"pathlab/maps"
	"pathlab/maps/textfile"
)

// largestStoredImage bounds the image that travels with its tiles, so that Cell and Threshold go on working.
const largestStoredImage = 8 << 20

// Storable returns the setup as its encodings hold it. That leaves out what it was told to write, a large image,
// and a JPEG of any size, since a photo often says where it was taken.
func (s Setup) Storable() Setup {
	s = s.WithDefaults(func(d *setting.Setting) bool { return d.Role == setting.Output })
	image := s.files["map"]
	if image != nil && (len(image.Data) > largestStoredImage || bytes.HasPrefix(image.Data, []byte("\xFF\xD8"))) {
		return s.WithoutImage()
	}
	return s
}

func (s Setup) storedSettings() setting.Set {
	return s.Settings().Where(func(d *setting.Setting) bool { return d.Role != setting.Output })
}

// storedFile is an input in a setup file: as it reads if it is text, and else in base64.
type storedFile struct {
	Text   string `toml:"text,multiline,omitempty"`
	Base64 string `toml:"base64,omitempty"`
}

// WriteTOML writes the setup file. It may leave out some settings, for a saved run that should not bring them.
func (s Setup) WriteTOML(w io.Writer, without ...string) error {
	s = s.Storable()
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "version = %d\nmode = %q\n", maps.TOMLVersion, s.Schema.Mode())
	files := map[string]storedFile{}
	for _, d := range s.storedSettings().Without(without...) {
		if err := writeValue(out, d); err != nil {
			return err
		}
		if file := s.files[d.Name]; file != nil {
			files[d.Name] = storedFileOf(file.Data)
		}
	}
	if err := maps.WriteTiles(out, s.Tiles); err != nil {
		return err
	}
	if len(files) > 0 {
		fmt.Fprintln(out)
		if err := toml.NewEncoder(out).Encode(map[string]map[string]storedFile{"files": files}); err != nil {
			return err
		}
	}
	return out.Flush()
}

func writeValue(w io.Writer, d *setting.Setting) error {
	text := d.Value.String()
	_, isSwitch := d.Value.(setting.Switch)
	_, isNumber := d.Value.(*setting.Number)
	_, isPlace := d.Value.(setting.PlaceValue)
	var err error
	switch {
	case isSwitch || isNumber && text != setting.Auto:
		_, err = fmt.Fprintf(w, "%s = %s\n", d.Name, text)
	case isPlace && text != setting.Auto:
		_, err = fmt.Fprintf(w, "%s = [%s]\n", d.Name, strings.ReplaceAll(text, ",", ", "))
	default:
		err = toml.NewEncoder(w).Encode(map[string]string{d.Name: strings.ToValidUTF8(text, "\uFFFD")})
	}
	return err
}

func storedFileOf(data []byte) storedFile {
	unprintable := func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) }
	if utf8.Valid(data) && !bytes.ContainsFunc(data, unprintable) {
		return storedFile{Text: string(data)}
	}
	return storedFile{Base64: base64.StdEncoding.EncodeToString(data)}
}

// ReadTOML reads a setup file as a layer. Its values are checked when it is resolved. Its errors name the file.
func ReadTOML(file *setting.File) (Layer, error) {
	layer, err := decodeTOML(file)
	return layer, file.Blame(err)
}

func decodeTOML(file *setting.File) (Layer, error) {
	table, version, err := textfile.ReadTOML(file.Data, maps.TOMLVersion)
	if err != nil {
		return Layer{}, err
	}
	folder, _ := filepath.Split(file.Path)
	layer := Layer{Origin: file.Path, Folder: folder, Values: setting.Values{}}
	for key, value := range table {
		switch key {
		case "mode":
			layer.Mode = strings.ToLower(textfile.ValueText(value))
		case "tiles", "files":
		default:
			layer.Values[key] = textfile.ValueText(value)
		}
	}
	if table["tiles"] != nil {
		layer.Tiles, err = maps.ReadTiles(table["tiles"])
		if err != nil {
			return Layer{}, err
		}
	}
	if version == 1 {
		layer = FromVersion1(layer)
	}
	return layer, layer.decodeFiles(table["files"])
}

func (l *Layer) decodeFiles(value any) error {
	entries, ok := value.(textfile.Table)
	if !ok && value != nil {
		return errors.New("files must be a table, such as [files.scen]")
	}
	for name, entry := range entries {
		fields, _ := entry.(textfile.Table)
		text, _ := fields["text"].(string)
		encoded, _ := fields["base64"].(string)
		data, err := base64.StdEncoding.DecodeString(encoded)
		if err == nil {
			err = l.carry(name, append(data, text...))
		}
		if err != nil {
			return fmt.Errorf("[files.%.40s]: %w", name, err)
		}
	}
	return nil
}

// carry gives the layer the contents of the file that a setting names.
func (l *Layer) carry(name string, data []byte) error {
	if l.Values[name] == "" {
		return errors.New("no setting names this file")
	}
	if l.Files == nil {
		l.Files = map[string]*setting.File{}
	}
	l.Files[name] = &setting.File{Path: filepath.Base(l.Values[name]), Data: data}
	return nil
}
