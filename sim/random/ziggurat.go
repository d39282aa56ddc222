package random

import "math"

// The ziggurat is a stack of horizontal strips of equal area that covers the density exp(−x).
// Strip i is edges[i] wide and runs from heights[i] up to heights[i+1]. Left of edges[i+1], it lies
// wholly under the density. The bottom strip's overhang stands for the tail beyond tailStart.
const (
	strips    = 256
	tailStart = 7.69711747013104972
)

var edges, heights = buildZiggurat()

func buildZiggurat() (x, y [strips + 1]float64) {
	area := (tailStart + 1) * math.Exp(-tailStart)
	x[0] = tailStart + 1
	x[1] = tailStart
	y[1] = math.Exp(-tailStart)
	for i := 2; i < strips; i++ {
		y[i] = y[i-1] + area/x[i-1]
		x[i] = -math.Log(y[i])
	}
	y[strips] = 1
	return x, y
}

// Exp is exponential with mean 1.
//
// The textbook version is −log(u) for a uniform u. The ziggurat method needs no logarithm: it picks
// a random point in a random strip, and returns the point's x if it lies under the density.
func (s *Source) Exp() float64 {
	word := s.Uint64() // the low bits pick the strip, and the high bits the point
	strip := word % strips
	x := float64(int64(word>>11)) * 0x1p-53 * edges[strip]
	switch {
	case x < edges[strip+1]: // under the density at any height, which is the usual case
		return x
	case strip == 0: // the tail has no memory, so it is the same distribution moved along
		return tailStart + s.Exp()
	case s.Between(heights[strip], heights[strip+1]) < math.Exp(-x):
		return x
	}
	return s.Exp() // the point is above the density, so try again
}
