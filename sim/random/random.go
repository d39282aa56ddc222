// Package random is the source of randomness for the simulations. It is one word of state whose
// methods inline, since at a hundred million events a second a call through an interface would
// cost more than the event. It is a math/rand/v2 Source too, for the rarer distributions.
package random

import (
	"math"
	"math/bits"
)

// Source is a generator of the wyrand kind: a counter, scrambled by a wide multiplication.
// Copying it forks the sequence, and storing it saves the position.
type Source struct{ State uint64 }

// New returns one of a seed's independent streams.
func New(seed, stream uint64) *Source {
	s := &Source{seed}
	s.State = s.Uint64() + stream
	s.State = s.Uint64()
	return s
}

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	s.State += 0xA0761D6478BD642F
	high, low := bits.Mul64(s.State, s.State^0xE7037ED1A0B428DB)
	return high ^ low
}

// Float64 is uniform on [0, 1).
func (s *Source) Float64() float64 { return float64(int64(s.Uint64()>>11)) * 0x1p-53 }

// Between is uniform on [low, high).
func (s *Source) Between(low, high float64) float64 { return low + (high-low)*s.Float64() }

// IntN is uniform on [0, n), with a bias below n/2⁶⁴.
func (s *Source) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// The ziggurat covers the exponential density with strips of equal area. Strip i is edges[i] wide,
// and lies wholly under the density up to edges[i+1].
const (
	strips    = 256
	tailStart = 7.69711747013104972
)

var edges, heights = func() (x, y [strips + 1]float64) {
	area := (tailStart + 1) * math.Exp(-tailStart)
	x[0], x[1], y[1] = tailStart+1, tailStart, math.Exp(-tailStart)
	for i := 2; i < strips; i++ {
		y[i] = y[i-1] + area/x[i-1]
		x[i] = -math.Log(y[i])
	}
	y[strips] = 1
	return x, y
}()

// Exp is exponential with mean 1.
func (s *Source) Exp() float64 {
	word := s.Uint64()
	i := word % strips
	x := float64(int64(word>>11)) * 0x1p-53 * edges[i]
	switch {
	case x < edges[i+1]:
		return x
	case i == 0:
		return tailStart + s.Exp() // the tail has no memory
	case s.Between(heights[i], heights[i+1]) < math.Exp(-x):
		return x
	}
	return s.Exp()
}

// Normal is normal with mean 0 and deviation 1, by rejection from the exponential.
func (s *Source) Normal() float64 {
	for {
		if x := s.Exp(); 2*s.Exp() > (x-1)*(x-1) {
			return math.Copysign(x, s.Float64()-0.5)
		}
	}
}
