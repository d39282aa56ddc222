package board

import "math/bits"

const wordBits = 64

// Bits is a set of tiles, a bit for each. The last word is spare, so that a read may run past the last tile.
type Bits []uint64

// Has reports whether bit i is set.
func (b Bits) Has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Put sets or clears bit i.
func (b Bits) Put(i int, set bool) {
	b[i>>6] &^= 1 << (i & 63)
	if set {
		b[i>>6] |= 1 << (i & 63)
	}
}

// Next returns how far beyond bit i the next set bit is. There must be one.
//
// The textbook tests one tile after another. This reads 64 as a word, and counts the zeros at its low end.
func (b Bits) Next(i int) int {
	for from := i + 1; ; from += wordBits {
		word := b[from>>6]>>(from&63) | b[from>>6+1]<<1<<(^from&63)
		if word != 0 {
			return from - i + bits.TrailingZeros64(word)
		}
	}
}

// behind returns, for each tile of a word, the bit of the tile before it.
func (b Bits) behind(word int) uint64 { return b[word]<<1 | b[max(word-1, 0)]>>63 }

// ahead returns, for each tile of a word, the bit of the tile after it.
func (b Bits) ahead(word int) uint64 { return b[word]>>1 | b[word+1]<<63 }

// reversed returns the bits in the opposite order, which turns a map by 180°.
func (b Bits) reversed() Bits {
	out := make(Bits, len(b))
	last := len(b) - 2
	for i := range last + 1 {
		out[i] = bits.Reverse64(b[last-i])
	}
	return out
}

// transposed swaps the rows and columns of a map whose width and height are given in words.
func (b Bits) transposed(wordsWide, wordsHigh int) Bits {
	out := make(Bits, len(b))
	var block [wordBits]uint64
	for y := range wordsHigh {
		for x := range wordsWide {
			for row := range block {
				block[row] = b[(y*wordBits+row)*wordsWide+x]
			}
			transpose(&block)
			for row, word := range &block {
				out[(x*wordBits+row)*wordsHigh+y] = word
			}
		}
	}
	return out
}

// transpose swaps the top right and bottom left quarters of a square of bits, and then does so within each quarter.
func transpose(block *[wordBits]uint64) {
	leftColumns := uint64(1<<32 - 1)
	for half := wordBits / 2; half > 0; half /= 2 {
		for top := 0; top < wordBits; top += 2 * half {
			for row := top; row < top+half; row++ {
				differ := (block[row]>>half ^ block[row+half]) & leftColumns
				block[row] ^= differ << half
				block[row+half] ^= differ
			}
		}
		leftColumns ^= leftColumns << (half / 2)
	}
}
