//go:build !amd64

package neural

func (p *product) compute() { p.portable() }
