package swi

import (
	"cmp"
	"io"
	"math"
	"math/big"

	"github.com/ichiban/prolog/engine"
)

// bigInteger is a whole number too large for an [Integer]. It holds its bytes in a string so that == compares them.
type bigInteger struct {
	negative  bool
	magnitude string
}

func (b bigInteger) WriteTerm(w io.Writer, _ *engine.WriteOptions, _ *engine.Env) error {
	_, err := io.WriteString(w, numberText(b))
	return err
}

func (b bigInteger) Compare(t Term, env *engine.Env) int {
	return engine.CompareAtomic(b, t, func(a, b bigInteger) int { return toBig(a).Cmp(toBig(b)) }, env)
}

func fromBig(n *big.Int) Term {
	if n.IsInt64() {
		return Integer(n.Int64())
	}
	return bigInteger{negative: n.Sign() < 0, magnitude: string(n.Bytes())}
}

// toBig takes a whole number of either size.
func toBig(n Term) *big.Int {
	if small, ok := n.(Integer); ok {
		return big.NewInt(int64(small))
	}
	large := n.(bigInteger)
	result := new(big.Int).SetBytes([]byte(large.magnitude))
	if large.negative {
		result.Neg(result)
	}
	return result
}

func toFloat(n Term) float64 {
	switch n := n.(type) {
	case Float:
		return float64(n)
	case Integer:
		return float64(n)
	}
	x, _ := toBig(n).Float64()
	return x
}

func isFloat(t Term) bool {
	_, ok := t.(Float)
	return ok
}

func isWhole(t Term) bool { return kindOf(t) == kindNumber && !isFloat(t) }

func compareNumbers(a, b Term) int {
	x, aIsSmall := a.(Integer)
	y, bIsSmall := b.(Integer)
	switch {
	case aIsSmall && bIsSmall:
		return cmp.Compare(x, y)
	case isFloat(a) || isFloat(b):
		return cmp.Compare(toFloat(a), toFloat(b))
	}
	return toBig(a).Cmp(toBig(b))
}

func isNaN(n Term) bool { return isFloat(n) && math.IsNaN(toFloat(n)) }
func sign(n Term) int   { return compareNumbers(n, Integer(0)) }
