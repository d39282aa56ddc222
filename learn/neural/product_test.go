package neural

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"pathlab/sim/random"
)

// randomValues are normal, but a third are 0, as after a ReLU.
func randomValues(source *random.Source, count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		if source.IntN(3) > 0 {
			values[i] = float32(source.Normal())
		}
	}
	return values
}

// randomProduct has any of the forms that a product may take.
func randomProduct(source *random.Source, columns int) product {
	p := product{rows: 1 + source.IntN(13), depth: 1 + source.IntN(70), columns: columns}
	p.out = randomValues(source, p.rows*columns)
	p.left = randomValues(source, p.rows*p.depth)
	p.right = randomValues(source, p.depth*columns)
	p.leftRowStep, p.leftDepthStep = p.depth, 1
	if source.IntN(2) == 0 {
		p.leftRowStep, p.leftDepthStep = 1, p.rows
	}
	p.start = randomValues(source, columns)
	if source.IntN(2) == 0 {
		p.start = p.out
		p.startRowStep = columns
	}
	if source.IntN(2) == 0 {
		p.floor = noFloor
	}
	if source.IntN(2) == 0 {
		p.gate = randomValues(source, len(p.out))
	}
	return p
}

func dense(values []float32, rows, columns, rowStep, columnStep int) *mat.Dense {
	m := mat.NewDense(rows, columns, nil)
	m.Apply(func(i, j int, _ float64) float64 { return float64(values[i*rowStep+j*columnStep]) }, m)
	return m
}

func TestProductsMatchGonum(t *testing.T) {
	paths := map[string]func(*product){"portable": (*product).portable, "quickest": (*product).compute}
	for name, compute := range paths {
		for seed := range uint64(300) {
			p := randomProduct(random.New(seed, 0), []int{1, 5, 16, 32, 48, 64}[seed%6])
			var want mat.Dense
			left := dense(p.left, p.rows, p.depth, p.leftRowStep, p.leftDepthStep)
			want.Mul(left, dense(p.right, p.depth, p.columns, p.columns, 1))
			want.Add(&want, dense(p.start, p.rows, p.columns, p.startRowStep, 1))
			compute(&p)
			for i, value := range want.RawMatrix().Data {
				value = max(value, float64(p.floor))
				if p.gate != nil && p.gate[i] <= 0 {
					value = 0
				}
				if !(math.Abs(float64(p.out[i])-value) < 1e-4) {
					t.Fatalf("%s, seed %d: element %d is %v, want %v", name, seed, i, p.out[i], value)
				}
			}
		}
	}
}

func BenchmarkProduct(b *testing.B) {
	const size = 64
	source := random.New(1, 0)
	p := product{
		rows: size, depth: size, columns: size,
		out:   make([]float32, size*size),
		start: randomValues(source, size),
		left:  randomValues(source, size*size), leftRowStep: size, leftDepthStep: 1,
		right: randomValues(source, size*size),
	}
	for name, compute := range map[string]func(){"portable": p.portable, "quickest": p.compute} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compute()
			}
			b.ReportMetric(2*size*size*size*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOPS")
		})
	}
}
