package robot

import (
	"math"

	"pathlab/sim/grid"
	"pathlab/sim/work"
)

// distanceTransform returns each pixel's distance to the nearest blocked one, on the map or just off it.
// It is the exact method of Felzenszwalb and Huttenlocher: first along each column, and then along each row.
func distanceTransform(g *grid.Grid, yield work.Yield) []float32 {
	distances := make([]float32, g.Cells())
	rowOf := func(y int) []float32 { return distances[y*g.W:][:g.W] }

	free := make([]float32, g.W) // by column: the free pixels since the last wall
	for y := range g.H {
		countFree(free, g.Row(y))
		copy(rowOf(y), free)
		yield.Every(rowsPerYield, y)
	}
	clear(free)
	for y := g.H - 1; y >= 0; y-- {
		countFree(free, g.Row(y))
		row := rowOf(y)
		for x, below := range free {
			if below < row[x] {
				row[x] = below
			}
		}
		yield.Every(rowsPerYield, y)
	}

	envelope := make([]parabola, 0, g.W+2)
	for y := range g.H {
		transformRow(rowOf(y), envelope)
		yield.Every(rowsPerYield/4, y)
	}
	return distances
}

func countFree(free []float32, tiles []grid.Tile) {
	for x, tile := range tiles {
		free[x]++
		if tile == grid.Obstacle {
			free[x] = 0
		}
	}
}

// parabola is the squared distance from each x in a row to the nearest wall in one column. If that wall is d away
// from the row, it is (x − column)² + d², or x² − 2·x·column + constant.
type parabola struct {
	column, constant float64
	from             float64 // the x from which it is lower than those to its left
}

// transformRow turns distances within columns into true ones, which lie on the lower envelope of the parabolas.
// The envelope is empty memory to work in.
func transformRow(row []float32, envelope []parabola) {
	envelope = append(envelope, parabola{column: -1, constant: 1, from: math.Inf(-1)}) // the wall at the left edge
	for x := 0; x <= len(row); x++ {
		p := parabola{column: float64(x), constant: float64(x * x)}
		if x < len(row) { // the last is the wall at the right edge
			p.constant += float64(row[x]) * float64(row[x])
		}
		for { // drop the parabolas that p hides
			last := &envelope[len(envelope)-1]
			p.from = (p.constant - last.constant) / (2 * (p.column - last.column))
			if p.from > last.from {
				break
			}
			envelope = envelope[:len(envelope)-1]
		}
		envelope = append(envelope, p)
	}
	for i := range row {
		x := float64(i)
		for len(envelope) > 1 && envelope[1].from < x {
			envelope = envelope[1:]
		}
		lowest := &envelope[0]
		row[i] = float32(math.Sqrt(x*x - 2*x*lowest.column + lowest.constant))
	}
}
