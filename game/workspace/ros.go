package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/maps"
)

// pairUp tells a ROS map's YAML from its image, which may come together or one after the other.
// Any other file comes alone, and has no image.
func (w *Workspace) pairUp(files []*setting.File) (main, image *setting.File, err error) {
	waiting, wanted := w.rosMap, w.rosImage
	w.rosMap, w.rosImage = nil, ""
	yaml := slices.IndexFunc(files, func(f *setting.File) bool { return maps.FormatOf(f.Path) == maps.YAML })
	switch {
	case len(files) == 1 && waiting != nil && strings.EqualFold(files[0].Name(), wanted):
		return waiting, files[0], nil
	case len(files) == 1:
		return files[0], nil, nil
	case len(files) == 2 && yaml >= 0:
		return files[yaml], files[1-yaml], nil
	}
	return nil, nil, errors.New("open one file at a time, or several programs, or a map with the files for it")
}

// openROS takes the image from among those at hand, and else from the disk. If it is in neither, it asks for it.
func (w *Workspace) openROS(r setup.Resolver, base setup.Setup, yaml, image *setting.File) (proposal, error) {
	fromDisk := r.Read
	r.Read = func(path string) (*setting.File, error) {
		named := func(f *setting.File) bool { return f != nil && strings.EqualFold(f.Name(), filepath.Base(path)) }
		switch {
		case named(image) && image.Data != nil:
			return image, nil
		case named(image):
			return fromDisk(image.Path)
		}
		file, err := fromDisk(path)
		if onShow := base.File("map"); err != nil && named(onShow) {
			return onShow, nil
		}
		return file, err
	}
	p, err := w.openMap(r, base, yaml)
	if missing, ok := errors.AsType[*setup.MissingImage](err); ok {
		w.rosMap, w.rosImage = yaml, missing.Name
		err = fmt.Errorf("%s needs its image. Now open or drop %s", yaml.Name(), missing.Name)
	}
	return p, err
}
