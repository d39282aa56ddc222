package mode

import (
	"fmt"
	"math"
	"strconv"

	"pathlab/internal/setting"
	"pathlab/maps"
	"pathlab/sim/grid"
)

// Path is a list of tiles, which JSON shows as [[x,y],…].
type Path []grid.Pos

// MarshalJSON implements json.Marshaler.
func (p Path) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, tile := range p {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(strconv.AppendInt(append(out, '['), int64(tile.X), 10), ',')
		out = append(strconv.AppendInt(out, int64(tile.Y), 10), ']')
	}
	return append(out, ']'), nil
}

// ReadScenario reads a scenario file for a map.
func ReadScenario(file setting.File, g *grid.Grid) ([]maps.Query, error) {
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	queries, err := maps.ReadScenario(data, g)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return queries, nil
}

// Finite returns x for a JSON result, or nil where JSON has no number for it.
func Finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
