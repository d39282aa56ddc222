package ctmc

const fan = 8

// Wheel picks among rates in proportion to them. It is a tree of sums, so a change and a pick each
// cost the logarithm of its size. Sums are always recomputed from their parts, never adjusted by
// differences, so a huge rate that comes and goes leaves no trace on the small ones.
type Wheel struct {
	rates []float64
	sums  [][]float64 // each level adds up groups of the one before; none for a small wheel
	top   []float64   // the last level
}

// Reset makes the wheel n rates of zero.
func (w *Wheel) Reset(n int) {
	w.sums = nil
	if n <= fan {
		w.rates = append(w.rates[:0], make([]float64, max(n, 2))...)
		w.top = w.rates
		return
	}
	groups := func(n int) int { return (n + fan - 1) / fan }
	w.rates = make([]float64, fan*groups(n))
	for n = groups(n); ; n = groups(n) {
		w.sums = append(w.sums, make([]float64, fan*groups(n)))
		if n <= fan {
			w.top = w.sums[len(w.sums)-1][:n]
			return
		}
	}
}

// Grow makes room for at least n rates, and keeps those that are set.
func (w *Wheel) Grow(n int) {
	if n <= len(w.rates) {
		return
	}
	old := w.rates
	if w.rates = nil; n > fan {
		n *= 2
	}
	w.Reset(n)
	for i, rate := range old {
		w.Set(i, rate)
	}
}

// Set changes one rate.
func (w *Wheel) Set(i int, rate float64) {
	if w.rates[i] = rate; w.sums != nil {
		w.carry(i)
	}
}

//go:noinline // so that Set stays small enough to inline
func (w *Wheel) carry(i int) {
	below := w.rates
	for _, level := range w.sums {
		i /= fan
		g := (*[fan]float64)(below[i*fan:])
		level[i] = ((g[0] + g[1]) + (g[2] + g[3])) + ((g[4] + g[5]) + (g[6] + g[7]))
		below = level
	}
}

// Flat returns the rates of a wheel so small that it keeps no sums, and nil otherwise.
// [Locate] on them is [Wheel.Pick] without the call.
func (w *Wheel) Flat() []float64 {
	if w.sums != nil {
		return nil
	}
	return w.rates
}

// Total is the sum of the rates.
func (w *Wheel) Total() float64 {
	total := w.top[0] + w.top[1]
	for _, part := range w.top[2:] {
		total += part
	}
	return total
}

// Pick returns the rate on which x falls, for x from 0 up to a positive Total. It never picks a rate of zero.
func (w *Wheel) Pick(x float64) int {
	i, x := Locate(w.top, x)
	for level := len(w.sums) - 2; level >= -1; level-- {
		below := w.rates
		if level >= 0 {
			below = w.sums[level]
		}
		var within int
		within, x = Locate(below[i*fan:][:fan], x)
		i = i*fan + within
	}
	return i
}

// Locate lays a few parts end to end, and returns the one on which x falls and how far into it.
// Where rounding puts x past the end, it takes the last part that is not zero.
func Locate(parts []float64, x float64) (int, float64) {
	for i, part := range parts {
		if x < part {
			return i, x
		}
		x -= part
	}
	i := len(parts) - 1
	for parts[i] == 0 {
		i--
	}
	return i, 0
}
