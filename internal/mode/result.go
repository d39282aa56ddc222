package mode

import (
	"math"
	"strconv"

	"pathlab/sim/grid"
)

// Result is what --json prints: a struct with JSON tags. Two more tags tell a study how to average a field.
//
//	mean:"successes"   it exists only on success, such as a time of arrival
//	mean:"share"       it lies from 0 to 1
type Result interface{ Succeeded() bool }

// Path is a list of tiles, which JSON shows as [[x,y],…].
type Path []grid.Pos

// MarshalJSON implements json.Marshaler.
func (p Path) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, tile := range p {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendInt(append(out, '['), int64(tile.X), 10)
		out = strconv.AppendInt(append(out, ','), int64(tile.Y), 10)
		out = append(out, ']')
	}
	return append(out, ']'), nil
}

// Finite returns x for a result, or nil where JSON has no number for it.
func Finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
