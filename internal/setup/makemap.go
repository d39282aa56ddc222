package setup

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// madeMap is the tiles of a finished setup.
type madeMap struct {
	tiles     *grid.Grid
	generated bool
}

// makeMap returns the stored tiles if the recipe is still theirs, and otherwise makes the map from its source.
func (d *draft) makeMap() (madeMap, error) {
	if d.stored != nil {
		d.stored.recipe.settle(d.common.Seed)
	}
	d.common.settle(d.common.Seed)
	if d.stored == nil {
		return d.makeFromSource()
	}
	made, err := d.remake()
	if err != nil {
		return madeMap{}, err
	}
	if err := d.carryScale(made.tiles); err != nil {
		return madeMap{}, err
	}
	if d.common.units(made.tiles.Size) != d.stored.recipe.units(made.tiles.Size) || made.tiles != d.stored.tiles {
		d.carryPlaces(made.tiles)
	}
	return made, nil
}

// settle makes the map seed a number, so that a new seed in the window keeps the map.
func (r *Recipe) settle(seed int) {
	if r.MapSeed == followSeed {
		r.MapSeed = seed
	}
}

// remake starts from stored tiles. Where only their size changes, it keeps whatever was drawn on them if it can.
func (d *draft) remake() (madeMap, error) {
	before, after := d.stored.recipe, d.common.Recipe
	generator, builtIn := d.schema.Atlas.Generator(d.common.mapInput.String())
	hasImage := d.common.mapFile != nil

	reseeded := generator.Seeded && before.MapSeed != after.MapSeed
	readsAlike := before.Cell == after.Cell && before.Threshold == after.Threshold && before.Invert == after.Invert
	reread := hasImage && !readsAlike
	resized := (builtIn || hasImage) && before.Size != after.Size
	if reseeded || reread || resized && (!d.schema.Atlas.Pixels || d.storedIsUnedited()) {
		return d.makeFromSource()
	}
	tiles, err := d.resize(d.stored.tiles, after.Size)
	generated := builtIn && tiles == d.stored.tiles && d.storedIsUnedited()
	return madeMap{tiles: tiles, generated: generated}, err
}

// storedIsUnedited reports whether the map's source and the stored recipe make exactly the stored tiles.
func (d *draft) storedIsUnedited() bool {
	if d.stored.generated != nil && d.common.mapFile == nil {
		return *d.stored.generated
	}
	m, err := d.fromSource(d.stored.recipe)
	return err == nil && m.Grid.Equal(d.stored.tiles)
}

func (d *draft) makeFromSource() (madeMap, error) {
	c := d.common
	if err := d.readMapFile(); err != nil {
		return madeMap{}, err
	}
	m, err := d.fromSource(c.Recipe)
	if err != nil {
		return madeMap{}, err
	}
	generated := c.mapFile == nil
	if !generated && maps.FormatOf(c.mapFile.Path) != maps.Image {
		c.mapFile = nil // the tiles say all that such a file does
	}
	c.Cell = cmp.Or(m.Cell, c.Cell, 1)
	if d.schema.Atlas.Pixels {
		c.Resolution = cmp.Or(c.Resolution, m.frame.Resolution)
		c.Origin = cmp.Or(c.Origin, setting.Pose{Point: setting.Point{X: m.frame.X, Y: m.frame.Y}, Yaw: m.frame.Yaw})
	}
	if m.Start != nil {
		c.PinnedStart = cmp.Or(c.PinnedStart, c.units(m.Grid.Size).PlaceOf(*m.Start))
	}
	if m.Goal != nil {
		c.PinnedGoal = cmp.Or(c.PinnedGoal, c.units(m.Grid.Size).PlaceOf(*m.Goal))
	}
	return madeMap{tiles: m.Grid, generated: generated}, nil
}

func (d *draft) readMapFile() error {
	input := d.common.mapInput
	if input.IsBuiltIn(input.String()) || input.File() != nil {
		return nil
	}
	file, err := d.Read(input.String())
	if errors.Is(err, fs.ErrNotExist) {
		names := strings.Join(input.BuiltIns, ", ")
		return fmt.Errorf("there is no file %q; give --map a file or one of %s", input.String(), names)
	}
	if err != nil {
		return err
	}
	input.Hold(file)
	return nil
}

// fromSource runs the generator, or decodes the file.
func (d *draft) fromSource(recipe Recipe) (framedMap, error) {
	atlas := d.schema.Atlas
	if generator, ok := atlas.Generator(d.common.mapInput.String()); ok {
		tiles, err := generator.Build(cmp.Or(recipe.Size, generator.Size, atlas.Size), uint64(recipe.MapSeed), d.Yield)
		return framedMap{Map: maps.Map{Grid: tiles}}, err
	}
	file := d.common.mapFile
	m, err := d.decode(file, recipe)
	if err == nil {
		m, err = d.resizeFramed(m, recipe.Size)
	}
	return m, file.Blame(err)
}

func (d *draft) resizeFramed(m framedMap, size grid.Size) (_ framedMap, err error) {
	original := m.Grid.Size
	m.Grid, err = d.resize(m.Grid, size)
	if err != nil || m.Grid.Size == original {
		return m, err
	}
	for _, end := range []*grid.Pos{m.Start, m.Goal} {
		if end != nil {
			*end = grid.Pos{X: end.X * m.Grid.W / original.W, Y: end.Y * m.Grid.H / original.H}
		}
	}
	if m.frame.Resolution > 0 {
		m.frame, err = m.frame.Rescale(original, m.Grid.Size)
	}
	return m, err
}

func (r Recipe) imageOptions(yield work.Yield) maps.ImageOptions {
	return maps.ImageOptions{Cell: r.Cell, Threshold: r.Threshold, Invert: r.Invert, Yield: yield}
}

func (d *draft) resize(tiles *grid.Grid, size grid.Size) (*grid.Grid, error) {
	if size == (grid.Size{}) || size == tiles.Size {
		return tiles, nil
	}
	if !d.schema.Atlas.Pixels {
		const advice = "leave it out, or shrink an image with --cell"
		return nil, fmt.Errorf("the map is %v, and --size is for generated maps; %s", tiles.Size, advice)
	}
	return maps.Rescale(tiles, size, d.Yield), nil
}
