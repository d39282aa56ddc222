package walk

import (
	"math"
	"math/bits"

	"pathlab/sim/grid"
)

// golden is for Fibonacci hashing: multiply by 2⁶⁴/φ, and take the top bits.
const golden = 0x9E3779B97F4A7C15

const memoBits = 8

// rateMemo remembers recent results of [Model.toRates], which is called memoization. A tile's rates follow from its
// kind and its exponents. A map has few distinct sets of those, and a swarm meets the same ones again and again.
//
// Only a 64-bit hash of the arguments is kept. Two sets with the same hash are too unlikely to matter.
type rateMemo struct {
	entries [1 << memoBits]struct {
		hash  uint64
		rates [directions]float64
	}
	exps expCache
}

func (c *rateMemo) toRates(m *Model, options []Option, from grid.Cell, bias Bias) {
	hash := (1 + uint64(bias) + 2*uint64(m.Graph.Tile(from))) * golden
	for i := range options {
		hash = (bits.RotateLeft64(hash, 29) + math.Float64bits(options[i].Rate)) * golden
		hash ^= hash >> 32
	}
	entry := &c.entries[hash>>(64-memoBits)]
	rates := entry.rates[:len(options)]
	if entry.hash == hash {
		for i, rate := range rates {
			options[i].Rate = rate
		}
		return
	}
	m.toRates(options, from, bias, &c.exps)
	entry.hash = hash
	for i := range rates {
		rates[i] = options[i].Rate
	}
}

// expCache remembers recent values of exp in a small hash table, since a map has few distinct differences of distance.
type expCache [16]struct{ x, y float64 }

func (c *expCache) exp(x float64) float64 {
	entry := &c[math.Float64bits(x)*golden>>60]
	if entry.x != x || entry.y == 0 { // y is 0 only in an unused entry
		entry.x = x
		entry.y = math.Exp(max(x, -maxExponent))
	}
	return entry.y
}
