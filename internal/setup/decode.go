package setup

import (
	"cmp"
	"fmt"
	"path/filepath"

	"pathlab/internal/setup/setting"
	"pathlab/maps"
)

// framedMap is a map from a file, with its frame if the file gives one.
type framedMap struct {
	maps.Map
	frame maps.Frame
}

func (d *draft) decode(file *setting.File, recipe Recipe) (framedMap, error) {
	format := maps.FormatOf(file.Path)
	if format == maps.YAML {
		return d.decodeROS(file)
	}
	if format == maps.TOML {
		if m, scaled := decodeScaledSetup(file); scaled {
			return m, nil
		}
	}
	m, err := maps.Read(format, file.Data, recipe.imageOptions(d.Yield))
	return framedMap{Map: m}, err
}

// MissingImage is the error for a ROS map whose image cannot be read.
type MissingImage struct {
	Name string // without its folder
	Err  error
}

func (e *MissingImage) Error() string {
	return fmt.Sprintf("it needs its image, %s: %v", e.Name, e.Err)
}
func (e *MissingImage) Unwrap() error { return e.Err }

func (d *draft) decodeROS(yaml *setting.File) (framedMap, error) {
	description, err := maps.ReadROS(yaml.Data)
	if err != nil {
		return framedMap{}, err
	}
	path := description.Image
	if !filepath.IsAbs(path) {
		folder, _ := filepath.Split(yaml.Path)
		path = folder + path
	}
	image, err := d.Read(path)
	if err != nil {
		return framedMap{}, &MissingImage{Name: filepath.Base(path), Err: err}
	}
	m, err := description.Read(image.Data, d.Yield)
	return framedMap{Map: m, frame: description.Frame}, image.Blame(err)
}

// decodeScaledSetup reads the map of a setup file whose ends are in metres. It is not ok for any other file.
func decodeScaledSetup(file *setting.File) (m framedMap, ok bool) {
	layer, err := decodeTOML(file)
	if err != nil || layer.Tiles == nil {
		return framedMap{}, false
	}
	c := newCommon(&Atlas{Pixels: true, Generators: Tiles.Generators})
	for _, name := range []string{"resolution", "origin", "start", "goal"} {
		if layer.Values.Has(name) {
			err = cmp.Or(err, c.Settings.Apply(setting.Values{name: layer.Values[name]}))
		}
	}
	if err != nil || !c.Scaled() {
		return framedMap{}, false
	}
	s := Setup{Shared: c.Shared, Tiles: layer.Tiles}
	m = framedMap{Map: maps.Map{Grid: layer.Tiles}, frame: s.Units().frame}
	m.Start, m.Goal = s.PinnedTiles()
	return m, true
}
