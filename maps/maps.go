// Package maps generates maps, and reads and writes them: images, Moving AI files and TOML setups.
// It also reads ROS maps, whose [Frame] places the pixels in metres.
package maps

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"pathlab/sim/grid"
)

// Map is a grid, with the start and the goal where its source gives them.
type Map struct {
	Grid        *grid.Grid
	Start, Goal *grid.Pos
	// Cell is how many pixels wide a tile was, for a map read from an image.
	Cell int
}

// Format is a kind of file, named by its usual extension.
type Format string

// The formats that hold a map.
const (
	Image    Format = ".png"
	MovingAI Format = ".map"
	TOML     Format = ".toml"
	// YAML describes a ROS map, whose pixels are in a second file. It is only read, with [ReadROS].
	YAML Format = ".yaml"
)

// FormatOf tells a file's format by its extension. Any other name is taken for an image.
func FormatOf(name string) Format {
	switch format := Format(strings.ToLower(filepath.Ext(name))); format {
	case MovingAI, TOML:
		return format
	case YAML, ".yml":
		return YAML
	}
	return Image
}

var errEmpty = errors.New("the file is empty")

// Read decodes a map file. A ROS map takes two files, so for its YAML the error names the image that it needs.
func Read(format Format, data []byte, options ImageOptions) (Map, error) {
	if len(data) == 0 {
		return Map{}, errEmpty
	}
	switch format {
	case MovingAI:
		g, err := ReadMovingAI(data)
		return Map{Grid: g}, err
	case TOML:
		return readTOML(data)
	case YAML:
		ros, err := ReadROS(data)
		if err != nil {
			return Map{}, err
		}
		return Map{}, fmt.Errorf("a ROS map needs its image too; open %q along with it", ros.Image)
	}
	return ReadImage(data, options)
}

// Losses lists, in words, what a file leaves out.
type Losses []string

func (l Losses) String() string {
	if len(l) == 0 {
		return "That format drops nothing."
	}
	return "That format drops " + strings.Join(l, "; ") + "."
}

// Dropped lists what a format cannot hold of a map.
func Dropped(format Format, tiles *grid.Grid) Losses {
	if format == TOML {
		return Losses{}
	}
	dropped := Losses{"the start and the goal"}
	g := grid.NewGraph(tiles, grid.Four)
	if g.Has(grid.Special) {
		dropped = append(dropped, "teleports and jumps, which become floor")
	}
	if format == MovingAI && (g.Has(grid.Grass) || g.Has(grid.Water) || g.Has(grid.Trap)) {
		dropped = append(dropped, "grass, water and traps, which become floor")
	}
	return dropped
}
