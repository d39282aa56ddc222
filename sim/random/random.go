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
	// Scrambling before and after the stream is added keeps nearby seeds and streams far apart.
	s := &Source{State: seed}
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

// Float64 is uniform on [0, 1). It is 53 random bits, which is all that a float64 holds, over 2⁵³.
func (s *Source) Float64() float64 { return float64(int64(s.Uint64()>>11)) * 0x1p-53 }

// Between is uniform on [low, high).
func (s *Source) Between(low, high float64) float64 { return low + (high-low)*s.Float64() }

// IntN is uniform on [0, n), with a bias below n/2⁶⁴. The bound n must be positive.
func (s *Source) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n)) // n times a fraction of 2⁶⁴, rounded down
	return int(high)
}

// Normal is normal with mean 0 and deviation 1.
//
// It draws the magnitude x from the exponential, and keeps it with the chance exp(−(x−1)²/2).
// That is the chance that a second exponential exceeds (x−1)²/2.
func (s *Source) Normal() float64 {
	for {
		x := s.Exp()
		if 2*s.Exp() > (x-1)*(x-1) {
			return math.Copysign(x, s.Float64()-0.5)
		}
	}
}
