package swi

import (
	"math"
	"math/big"
	"time"
)

func init() {
	add(builtins, "is/2").inline = func(m *Machine, left, right *pattern, f *frame) bool {
		return m.match(left, m.evaluatePattern(right, f), f)
	}
	for name, holds := range map[string]func(order int) bool{
		"=:=/2": func(order int) bool { return order == 0 },
		`=\=/2`: func(order int) bool { return order != 0 },
		"</2":   func(order int) bool { return order < 0 },
		">/2":   func(order int) bool { return order > 0 },
		"=</2":  func(order int) bool { return order <= 0 },
		">=/2":  func(order int) bool { return order >= 0 },
	} {
		add(builtins, name).inline = func(m *Machine, left, right *pattern, f *frame) bool {
			y := m.evaluatePattern(right, f)
			x := m.evaluatePattern(left, f)
			if isNaN(x) || isNaN(y) {
				return holds(-1) && holds(1) // only =\= does
			}
			return holds(compareNumbers(x, y))
		}
	}
	defineNondet(map[string]Nondet{"between/3": between})
}

// evaluatePattern is evaluate for an expression in a clause, which it need not build first.
func (m *Machine) evaluatePattern(p *pattern, f *frame) Term {
	if p.kind == structure && len(p.args) == 2 {
		if function := binaryFunctions[p.name]; function != nil {
			return function(m, m.evaluatePattern(&p.args[0], f), m.evaluatePattern(&p.args[1], f))
		}
	}
	return m.evaluate(m.build(p, f))
}

// evaluate works out an arithmetic expression.
func (m *Machine) evaluate(t Term) Term {
	t = m.bound(t)
	if kindOf(t) == kindNumber {
		return t
	}
	if text, ok := t.(str); ok {
		return m.evaluate(codes(string(text)))
	}
	key, args := m.callable(t)
	switch {
	case key.arity == 2 && binaryFunctions[key.name] != nil:
		return binaryFunctions[key.name](m, m.evaluate(args[0]), m.evaluate(args[1]))
	case key.arity == 1 && unaryFunctions[key.name] != nil:
		return unaryFunctions[key.name](m, m.evaluate(args[0]))
	case key.arity == 0 && constants[key.name] != nil:
		return constants[key.name](m)
	case key.arity == 2 && key.name == atomCons:
		if m.Resolve(args[1]) != atomNil {
			m.TypeError("[]", args[1])
		}
		return m.evaluate(args[0])
	}
	m.TypeError("evaluable", key.term())
	return nil
}

type (
	unary  = func(m *Machine, x Term) Term
	binary = func(m *Machine, x, y Term) Term
)

func byAtom[T any](table map[string]T) map[Atom]T {
	result := map[Atom]T{}
	for name, value := range table {
		result[atom(name)] = value
	}
	return result
}

func always(n Term) func(*Machine) Term { return func(*Machine) Term { return n } }

var started = time.Now()

var constants = byAtom(map[string]func(*Machine) Term{
	"pi":                 always(Float(math.Pi)),
	"e":                  always(Float(math.E)),
	"inf":                always(Float(math.Inf(1))),
	"nan":                always(Float(math.NaN())),
	"epsilon":            always(Float(0x1p-52)),
	"max_integer":        always(Integer(math.MaxInt64)),
	"min_integer":        always(Integer(math.MinInt64)),
	"max_tagged_integer": always(Integer(1<<56 - 1)),
	"random_float":       func(m *Machine) Term { return Float(m.generator().Float64()) },
	"cputime":            func(*Machine) Term { return Float(time.Since(started).Seconds()) },
	"realtime":           func(*Machine) Term { return Integer(time.Now().Unix()) },
})

var unaryFunctions = byAtom(map[string]unary{
	"-":                     negate,
	"+":                     func(_ *Machine, x Term) Term { return x },
	"abs":                   absolute,
	"sign":                  signum,
	"succ":                  func(m *Machine, x Term) Term { return plus(m, m.whole(x), Integer(1)) },
	`\`:                     func(m *Machine, x Term) Term { return minus(m, Integer(-1), m.whole(x)) },
	"msb":                   func(m *Machine, x Term) Term { return Integer(toBig(m.whole(x)).BitLen() - 1) },
	"random":                randomBelow,
	"integer":               rounding(math.Round),
	"round":                 rounding(math.Round),
	"truncate":              rounding(math.Trunc),
	"floor":                 rounding(math.Floor),
	"ceiling":               rounding(math.Ceil),
	"float":                 onFloat(func(x float64) float64 { return x }),
	"float_integer_part":    onFloat(math.Trunc),
	"float_fractional_part": onFloat(func(x float64) float64 { return x - math.Trunc(x) }),
	"sqrt":                  onFloat(math.Sqrt),
	"exp":                   onFloat(math.Exp),
	"log":                   onFloat(math.Log),
	"log2":                  onFloat(math.Log2),
	"log10":                 onFloat(math.Log10),
	"sin":                   onFloat(math.Sin),
	"cos":                   onFloat(math.Cos),
	"tan":                   onFloat(math.Tan),
	"asin":                  onFloat(math.Asin),
	"acos":                  onFloat(math.Acos),
	"atan":                  onFloat(math.Atan),
	"sinh":                  onFloat(math.Sinh),
	"cosh":                  onFloat(math.Cosh),
	"tanh":                  onFloat(math.Tanh),
})

var binaryFunctions = byAtom(map[string]binary{
	"+":        plus,
	"-":        minus,
	"*":        times,
	"/":        divide,
	"//":       quotient,
	"rem":      remainder,
	"mod":      modulo,
	"div":      func(m *Machine, x, y Term) Term { return divide(m, minus(m, x, modulo(m, x, y)), y) },
	"min":      extreme(-1),
	"max":      extreme(1),
	"**":       power,
	"^":        power,
	"gcd":      onWholes(func(z, x, y *big.Int) *big.Int { return z.GCD(nil, nil, x, y) }),
	`/\`:       onWholes((*big.Int).And),
	`\/`:       onWholes((*big.Int).Or),
	"xor":      onWholes((*big.Int).Xor),
	"<<":       shift,
	">>":       func(m *Machine, x, y Term) Term { return shift(m, x, negate(m, y)) },
	"atan":     onFloats(math.Atan2),
	"atan2":    onFloats(math.Atan2),
	"copysign": onFloats(math.Copysign),
	"log":      onFloats(func(base, x float64) float64 { return math.Log(x) / math.Log(base) }),
})

// extreme makes min or max. Of an integer and a float that are equal, both give the float.
func extreme(direction int) binary {
	return func(_ *Machine, x, y Term) Term {
		if order := direction * compareNumbers(x, y); order > 0 || order == 0 && isFloat(x) {
			return x
		}
		return y
	}
}

func (m *Machine) evaluationError(what string) { m.raise(Apply("evaluation_error", atom(what))) }

func (m *Machine) whole(n Term) Term {
	if isFloat(n) {
		m.TypeError("integer", n)
	}
	return n
}

func onFloat(f func(x float64) float64) unary {
	both := onFloats(func(x, _ float64) float64 { return f(x) })
	return func(m *Machine, x Term) Term { return both(m, x, x) }
}

// onFloats raises an error for a result that is infinite or not a number.
func onFloats(f func(x, y float64) float64) binary {
	return func(m *Machine, a, b Term) Term {
		result := f(toFloat(a), toFloat(b))
		if math.IsNaN(result) {
			m.evaluationError("undefined")
		}
		if math.IsInf(result, 0) {
			m.evaluationError("float_overflow")
		}
		return Float(result)
	}
}

func onWholes(f func(z, x, y *big.Int) *big.Int) binary {
	return func(m *Machine, x, y Term) Term {
		return fromBig(f(new(big.Int), toBig(m.whole(x)), toBig(m.whole(y))))
	}
}

// onNumbers makes an operation from its three forms. The first is for integers of up to so many bits,
// with which it cannot overflow.
func onNumbers(
	bits int,
	small func(x, y int64) int64,
	large func(z, x, y *big.Int) *big.Int,
	float func(x, y float64) float64,
) binary {
	limit := Integer(1) << bits
	wholes := onWholes(large)
	floats := onFloats(float)
	return func(m *Machine, a, b Term) Term {
		x, aIsSmall := a.(Integer)
		y, bIsSmall := b.(Integer)
		switch {
		case aIsSmall && bIsSmall && -limit < min(x, y) && max(x, y) < limit:
			return Integer(small(int64(x), int64(y)))
		case isFloat(a) || isFloat(b):
			return floats(m, a, b)
		}
		return wholes(m, a, b)
	}
}

func sum[T int64 | float64](x, y T) T        { return x + y }
func subtracted[T int64 | float64](x, y T) T { return x - y }
func product[T int64 | float64](x, y T) T    { return x * y }

var (
	plus      = onNumbers(62, sum[int64], (*big.Int).Add, sum[float64])
	minus     = onNumbers(62, subtracted[int64], (*big.Int).Sub, subtracted[float64])
	times     = onNumbers(31, product[int64], (*big.Int).Mul, product[float64])
	quotient  = dividing(func(x, y int64) int64 { return x / y }, (*big.Int).Quo)
	ratio     = onFloats(func(x, y float64) float64 { return x / y })
	remainder = dividing(func(x, y int64) int64 { return x % y }, (*big.Int).Rem)
)

// dividing makes an operation on whole numbers, of which the second may not be zero.
func dividing(small func(x, y int64) int64, large func(z, x, y *big.Int) *big.Int) binary {
	operation := onNumbers(62, small, large, nil)
	return func(m *Machine, x, y Term) Term {
		m.whole(x)
		if sign(m.whole(y)) == 0 {
			m.evaluationError("zero_divisor")
		}
		return operation(m, x, y)
	}
}

// divide gives an integer if two integers divide exactly, and otherwise a float.
func divide(m *Machine, x, y Term) Term {
	if isWhole(x) && isWhole(y) && sign(remainder(m, x, y)) == 0 {
		return quotient(m, x, y)
	}
	if sign(y) == 0 && sign(x) != 0 { // and 0.0 / 0 is undefined
		m.evaluationError("zero_divisor")
	}
	return ratio(m, x, y)
}

// modulo has the sign of the divisor.
func modulo(m *Machine, x, y Term) Term {
	r := remainder(m, x, y)
	if sign(r)*sign(y) < 0 {
		return plus(m, r, y)
	}
	return r
}

func negate(m *Machine, x Term) Term {
	if isFloat(x) {
		return Float(-toFloat(x))
	}
	return minus(m, Integer(0), x)
}

func absolute(m *Machine, x Term) Term {
	if isFloat(x) {
		return Float(math.Abs(toFloat(x)))
	}
	return times(m, x, Integer(sign(x)))
}

func signum(_ *Machine, x Term) Term {
	if isFloat(x) {
		return Float(sign(x))
	}
	return Integer(sign(x))
}

func rounding(round func(float64) float64) unary {
	return func(m *Machine, x Term) Term {
		if !isFloat(x) {
			return x
		}
		rounded := round(toFloat(x))
		if math.IsNaN(rounded) || math.IsInf(rounded, 0) {
			m.evaluationError("undefined")
		}
		n, _ := big.NewFloat(rounded).Int(nil)
		return fromBig(n)
	}
}

func power(m *Machine, x, y Term) Term {
	if sign(x) == 0 && sign(y) < 0 {
		m.evaluationError("zero_divisor")
	}
	if isFloat(x) || isFloat(y) || sign(y) < 0 && absolute(m, x) != Integer(1) {
		return onFloats(math.Pow)(m, x, y)
	}
	base := toBig(x)
	exponent := absolute(m, y)
	m.affordable(int64(min(float64(base.BitLen()-1)*toFloat(exponent), math.MaxInt32))) // the bits of the result
	return fromBig(base.Exp(base, toBig(exponent), nil))
}

func shift(m *Machine, x, y Term) Term {
	n := toBig(m.whole(x))
	places := m.Integer(y)
	if places < 0 {
		return fromBig(n.Rsh(n, uint(-places)))
	}
	return fromBig(n.Lsh(n, uint(m.affordable(places))))
}

func randomBelow(m *Machine, limit Term) Term {
	n := m.Integer(limit)
	if n <= 0 {
		m.evaluationError("undefined")
	}
	return Integer(m.generator().Int64N(n))
}

func between(m *Machine, a []Term) Attempts {
	next := m.Integer(a[0])
	last := int64(math.MaxInt64)
	if a[1] != atom("inf") && a[1] != atom("infinite") {
		last = m.Integer(a[1])
	}
	if !isVariable(a[2]) {
		n := m.Integer(a[2])
		return once(func() bool { return next <= n && n <= last })
	}
	return func() (holds, more bool) {
		n := next
		next++
		return n <= last && m.Unify(a[2], Integer(n)), n < last
	}
}
