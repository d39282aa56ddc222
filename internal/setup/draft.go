package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/sim/grid"
)

// draft is a setup while its layers are being applied.
type draft struct {
	Resolver
	schema   *Schema
	common   *Common
	declared setting.Set // the setup's own
	settings setting.Set // those, and the caller's outputs
	// stored is nil until a layer brings tiles.
	stored *storedMap
	// latest is the last stored map that there was, even if a layer has named another since.
	latest *storedMap

	typed, replaced []string
	passedOver      bool
}

// storedMap is the tiles that a layer brought, with the recipe that it gave for them.
type storedMap struct {
	tiles   *grid.Grid
	recipe  Recipe
	binding bool
	// generated is nil until it is known whether the recipe makes these tiles.
	generated *bool
	// inherited names the settings that have not been set since, whose places are therefore on these tiles.
	inherited setting.Values
}

func (r Resolver) newDraft(schema *Schema) *draft {
	d := &draft{Resolver: r, schema: schema}
	d.common, d.declared = schema.declare()
	d.settings = slices.Concat(d.declared, r.Outputs)
	return d
}

func (r Resolver) draftOf(s Setup) *draft {
	d := r.newDraft(s.Schema)
	s.fill(d.declared)
	d.stored = &storedMap{tiles: s.Tiles, recipe: s.Recipe, generated: &s.generated, inherited: s.values}
	d.latest = d.stored
	return d
}

func (d *draft) apply(layer Layer) error {
	if layer.Complete {
		for _, s := range d.declared {
			s.Reset()
		}
	}
	d.leaveMap(layer)
	for _, name := range layer.Values.Names() {
		d.outdate(name, layer)
	}
	if err := d.settings.Apply(layer.Values); err != nil {
		return layer.blame(err)
	}
	for _, name := range layer.Values.Names() {
		d.locate(d.settings.Find(name), layer)
	}
	if d.latest != nil {
		d.latest.inherited = d.latest.inherited.Without(layer.Values.Names()...)
	}
	if layer.Tiles != nil {
		d.store(layer)
	}
	return nil
}

// leaveMap drops what belongs to the stored map, if the layer asks for another.
func (d *draft) leaveMap(layer Layer) {
	if d.stored == nil {
		return
	}
	named := layer.Tiles != nil || layer.Values.Has("map")
	switch {
	case d.stored.binding:
		if named {
			d.stored = nil
		}
	case named:
		for _, s := range d.declared.InRoles(setting.Source) {
			s.Reset()
		}
		d.outdate(setting.NewMap, layer)
		d.stored = nil
	case d.reseeds(layer):
		d.outdate(setting.NewMap, layer)
		d.stored = nil
	}
}

// reseeds reports whether the layer gives another seed to a map that depends on it.
func (d *draft) reseeds(layer Layer) bool {
	text, given := layer.Values["map-seed"]
	seeded := slices.Contains(d.schema.Atlas.Seeded(), d.common.mapInput.String())
	return given && seeded && text != strconv.Itoa(d.stored.recipe.MapSeed)
}

// outdate resets the settings that make no sense after a change, unless the layer sets them anew.
func (d *draft) outdate(change string, layer Layer) {
	for _, s := range d.declared {
		if !slices.Contains(s.Outdaters, change) || layer.Values.Has(s.Name) {
			continue
		}
		if input, ok := s.Value.(*setting.InputValue); ok && input.NamesFile() && layer.Typed {
			d.replaced = append(d.replaced, fmt.Sprintf("the flags replace the setup's %s, %s", s.Name, input))
		}
		s.Reset()
	}
}

// locate gives a setting the file that its layer carries, or makes its path start from the layer's folder.
func (d *draft) locate(s *setting.Setting, layer Layer) {
	var paths []string
	switch value := s.Value.(type) {
	case *setting.InputValue:
		if file := layer.Files[s.Name]; file != nil {
			value.Hold(file)
			return
		}
		onlyAName := s.Name == "map" && layer.Tiles != nil // the tiles are the map
		if value.NamesFile() && !onlyAName {
			paths = value.Paths()
		}
	case setting.PathValue:
		if value.String() != "" {
			paths = []string{value.String()}
		}
	}
	for i, path := range paths {
		if !filepath.IsAbs(path) {
			paths[i] = layer.Folder + path
		}
	}
	if paths != nil {
		_ = s.Value.Set(strings.Join(paths, "\n")) // any path is valid
	}
}

func (d *draft) store(layer Layer) {
	if !layer.Values.Has("map") {
		_ = d.common.mapInput.Set("")
	}
	d.dropLengthsInOtherUnits()
	d.stored = &storedMap{
		tiles:     layer.Tiles,
		recipe:    d.common.Recipe,
		binding:   layer.Binding,
		inherited: d.declared.Values(),
	}
	d.latest = d.stored
}

// dropLengthsInOtherUnits resets the lengths that came with a map in pixels when the map is now in metres,
// or the other way round.
func (d *draft) dropLengthsInOtherUnits() {
	if d.latest == nil || d.latest.recipe.Scaled() == d.common.Scaled() {
		return
	}
	for _, s := range d.declared {
		if d.latest.inherited.Has(s.Name) && slices.Contains(s.Outdaters, setting.NewUnits) {
			s.Reset()
		}
	}
}

// readInputs reads the files that are still only named, apart from the map.
func (d *draft) readInputs() error {
	for _, s := range d.declared.Without("map") {
		input, ok := s.Value.(*setting.InputValue)
		if !ok || !input.NamesFile() || input.File() != nil {
			continue
		}
		file, err := d.Read.Input(input)
		if err != nil {
			return err
		}
		input.Hold(file)
	}
	return nil
}

func (d *draft) finish() (Setup, error) {
	made, err := d.makeMap()
	if err != nil {
		return Setup{}, err
	}
	if err := d.readInputs(); err != nil {
		return Setup{}, err
	}
	d.dropLengthsInOtherUnits()
	s := d.snapshot()
	s.Tiles = made.tiles
	s.generated = made.generated
	return s.withEnds(d.Yield), nil
}

// snapshot returns the draft's values and inputs, without a map.
func (d *draft) snapshot() Setup {
	s := Setup{
		Schema: d.schema,
		Shared: d.common.Shared,
		values: d.declared.Values(),
		files:  map[string]*setting.File{},
	}
	for _, declared := range d.declared {
		if input, ok := declared.Value.(*setting.InputValue); ok && input.File() != nil {
			s.files[declared.Name] = input.File()
		}
	}
	return s
}
