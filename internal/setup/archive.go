package setup

import (
	"bytes"
	"errors"

	"pathlab/internal/setup/setting"
	"pathlab/internal/store/archive"
)

// A Q-table and a training run each carry the setup that made them, as a part of their archive.
const partName = "setup.toml"

// Part returns the setup as a part of an archive, with its ends pinned, since what was learned is for those.
// It leaves out the picture's layers, and the settings named, which say how to use what the archive holds.
func (s Setup) Part(without ...string) (archive.Part, error) {
	for _, layer := range s.Settings().InRoles(setting.Layer) {
		without = append(without, layer.Name)
	}
	var text bytes.Buffer
	err := s.Pinned().WriteTOML(&text, without...)
	return archive.Part{Name: partName, Data: text.Bytes(), Pack: true}, err
}

// ReadPart reads the setup in an archive as a layer. The origin names the archive in errors.
func ReadPart(parts *archive.Reader, origin string) (Layer, error) {
	data, err := parts.Part(partName)
	if err != nil {
		return Layer{}, err
	}
	layer, err := decodeTOML(&setting.File{Path: partName, Data: data})
	if err == nil && layer.Tiles == nil {
		err = errors.New("its setup has no map")
	}
	if err != nil {
		return Layer{}, archive.Damaged(err)
	}
	layer.Origin = origin
	return layer, nil
}
