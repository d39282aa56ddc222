package view

import (
	"sort"

	"pathlab/sprites"
)

// Curve gathers a series of any length in bounded memory, by averaging neighbours as it grows.
type Curve struct {
	points  []sprites.Point
	sum     sprites.Point
	pending int // samples in sum
	halved  int // a point is the mean of 2^halved samples
	lastX   float64
}

const curvePoints = 160

// Add appends a sample.
func (c *Curve) Add(x, y float64) {
	c.sum = c.sum.Add(sprites.Pt(x, y))
	c.lastX = x
	c.pending++
	if c.pending < 1<<c.halved {
		return
	}
	c.points = append(c.points, c.sum.Mul(1/float64(c.pending)))
	c.sum = sprites.Point{}
	c.pending = 0
	if len(c.points) == curvePoints {
		c.halve()
	}
}

func (c *Curve) halve() {
	for i := range curvePoints / 2 {
		c.points[i] = c.points[2*i].Toward(c.points[2*i+1], 0.5)
	}
	c.points = c.points[:curvePoints/2]
	c.halved++
}

// Until returns the part of a line up to some x.
func (s Series) Until(x float64) Series {
	end := sort.Search(len(s.Points), func(i int) bool { return s.Points[i].X > x })
	s.Points = s.Points[:end]
	s.LastX = min(s.LastX, x)
	return s
}

// Series returns the curve as a line.
func (c *Curve) Series(colour sprites.Color) Series {
	return Series{Color: colour, Points: c.points, LastX: c.lastX}
}
