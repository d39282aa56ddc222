package neural

// Lanes is how many columns the fast kernel works on at once. A layer whose width is a multiple of it is
// about ten times as quick on a processor with AVX2.
const Lanes = 16

// product is the one operation that both learning and inference spend their time in:
//
//	out = start + left·right
//
// where left is rows × depth, and right is depth × columns. Matrices are stored row after row.
type product struct {
	rows, depth, columns int
	out, right           []float32

	// Element (i, k) of left is at i·leftRowStep + k·leftDepthStep, so swapping the steps transposes it.
	left                       []float32
	leftRowStep, leftDepthStep int

	// Row i of start is at i·startRowStep, so a step of 0 adds one row to all. It may be out itself.
	start        []float32
	startRowStep int

	// floor is the least value that is stored: 0 for a ReLU, or noFloor.
	floor float32
	// gate, if there is one, has the shape of out. Where it is not above 0, out is 0.
	gate []float32
}

// portable computes the product in plain Go.
//
// The textbook adds left(i, k) times row k of right to row i of out, for each k. This takes four values of k
// at a time, so that out is loaded and stored less often, and skips the zeros of left, of which a ReLU makes many.
func (p *product) portable() {
	for i := range p.rows {
		out := p.out[i*p.columns:][:p.columns]
		copy(out, p.start[i*p.startRowStep:])
		var factors [4]float32
		var offsets [4]int
		waiting := 0
		for k := range p.depth {
			factors[waiting] = p.left[i*p.leftRowStep+k*p.leftDepthStep]
			offsets[waiting] = k * p.columns
			if factors[waiting] != 0 {
				waiting++
			}
			if waiting == len(factors) {
				addRows(out, p.right, factors, offsets)
				waiting = 0
			}
		}
		if waiting > 0 {
			clear(factors[waiting:])
			addRows(out, p.right, factors, offsets)
		}
		for j, value := range out {
			if value < p.floor {
				out[j] = p.floor
			}
			if p.gate != nil && p.gate[i*p.columns+j] <= 0 {
				out[j] = 0
			}
		}
	}
}

// addRows adds multiples of four rows of a matrix to out.
func addRows(out, matrix []float32, factors [4]float32, offsets [4]int) {
	row0 := matrix[offsets[0]:][:len(out)]
	row1 := matrix[offsets[1]:][:len(out)]
	row2 := matrix[offsets[2]:][:len(out)]
	row3 := matrix[offsets[3]:][:len(out)]
	f0, f1, f2, f3 := factors[0], factors[1], factors[2], factors[3]
	for j := range out {
		out[j] += (f0*row0[j] + f1*row1[j]) + (f2*row2[j] + f3*row3[j])
	}
}
