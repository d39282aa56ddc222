package neural

import "golang.org/x/sys/cpu"

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F
)

// band is four rows of a product, as the assembly reads them. Its steps are in bytes.
type band struct {
	out, left, right, start, gate                        *float32
	outRowStep, leftRowStep, leftDepthStep, startRowStep int
	depth, width                                         int // the width is a row of right, in bytes
	floor                                                float32
}

//go:noescape
func bandAVX2(b *band)

//go:noescape
func bandAVX512(b *band)

func (p *product) compute() {
	if !hasAVX2 || p.columns%Lanes != 0 || p.rows == 0 || p.depth == 0 {
		p.portable()
		return
	}
	p.assembly(hasAVX512 && p.columns%(2*Lanes) == 0)
}

func (p *product) assembly(avx512 bool) {
	const bandRows, bytes = 4, 4
	b := band{
		right:         &p.right[0],
		outRowStep:    p.columns * bytes,
		leftRowStep:   p.leftRowStep * bytes,
		leftDepthStep: p.leftDepthStep * bytes,
		startRowStep:  p.startRowStep * bytes,
		depth:         p.depth,
		width:         p.columns * bytes,
		floor:         p.floor,
	}
	step := bandRows
	for row := 0; row < p.rows; row += step {
		if p.rows-row < bandRows { // each row that is left over is a band of four copies of itself
			step = 1
			b.outRowStep = 0
			b.leftRowStep = 0
			b.startRowStep = 0
		}
		b.out = &p.out[row*p.columns]
		b.left = &p.left[row*p.leftRowStep]
		b.start = &p.start[row*p.startRowStep]
		if p.gate != nil {
			b.gate = &p.gate[row*p.columns]
		}
		if avx512 {
			bandAVX512(&b)
		} else {
			bandAVX2(&b)
		}
	}
}
