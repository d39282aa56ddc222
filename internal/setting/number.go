package setting

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const auto = "auto"

// Number is a whole or real number within a range.
type Number struct {
	Min, Max float64
	Whole    bool
	// Low and High are the ends of the sidebar's slider, which has none when they are equal.
	Low, High float64
	// Curved gives most of the slider's length to the low values.
	Curved bool

	get     func() float64
	put     func(float64)
	hasAuto bool
	auto    float64
}

// Float declares a real number from lowest to highest.
func Float(variable *float64, name string, initial, lowest, highest float64, help string) *Setting {
	return number(variable, name, initial, lowest, highest, help)
}

// Int declares a whole number from lowest to highest.
func Int(variable *int, name string, initial, lowest, highest int, help string) *Setting {
	return number(variable, name, initial, lowest, highest, help)
}

// number treats an initial value outside the range as "auto": the mode then chooses.
func number[T int | float64](variable *T, name string, initial, lowest, highest T, help string) *Setting {
	*variable = initial
	return declare(&Number{
		Min: float64(lowest), Max: float64(highest), Low: float64(lowest), High: float64(highest), Whole: T(1)/2 == 0,
		get: func() float64 { return float64(*variable) }, put: func(x float64) { *variable = T(x) },
		hasAuto: initial < lowest || initial > highest, auto: float64(initial),
	}, name, help)
}

// Slider narrows a number's slider to its useful part. Any value in range can still be typed.
func (s *Setting) Slider(low, high float64) *Setting {
	if n, ok := s.Value.(*Number); ok {
		n.Low, n.High = low, high
	}
	return s
}

// Curved gives most of a number's slider to the low values.
func (s *Setting) Curved() *Setting {
	if n, ok := s.Value.(*Number); ok {
		n.Curved = true
	}
	return s
}

// Set implements [Value].
func (n *Number) Set(text string) error {
	if n.hasAuto && strings.EqualFold(text, auto) {
		n.put(n.auto)
		return nil
	}
	x, err := strconv.ParseFloat(text, 64)
	if inRange := x >= n.Min && x <= n.Max; err != nil || !inRange || n.Whole && x != math.Trunc(x) {
		return fmt.Errorf("use %s, not %.40q", n.Range(), text)
	}
	n.put(x)
	return nil
}

// Range describes the values allowed.
func (n *Number) Range() string {
	kind := "a number"
	if n.Whole {
		kind = "a whole number"
	}
	return fmt.Sprintf("%s from %s to %s", kind, plain(n.Min), plain(n.Max))
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func (n *Number) isAuto() bool { return n.hasAuto && n.get() == n.auto }

func (n *Number) String() string {
	if n.isAuto() {
		return auto
	}
	return plain(n.get())
}

// Brief spells the value in the few digits that a sidebar has room for.
func (n *Number) Brief() string {
	if n.Whole || n.isAuto() {
		return n.String()
	}
	return strconv.FormatFloat(n.get(), 'g', 5, 64)
}

// Type implements [Value].
func (n *Number) Type() string { return "N" }

// Stored implements [Value].
func (n *Number) Stored() any {
	switch {
	case n.isAuto():
		return nil
	case n.Whole:
		return int64(n.get())
	}
	return n.get()
}

func (n *Number) curve() float64 {
	if n.Curved {
		return 3
	}
	return 1
}

// Share is the slider's position, from 0 to 1.
func (n *Number) Share() float64 {
	return math.Pow(max(0, min(1, (n.get()-n.Low)/(n.High-n.Low))), 1/n.curve())
}

// At returns the round value at a position of the slider.
func (n *Number) At(share float64) string {
	x := n.Low + (n.High-n.Low)*math.Pow(share, n.curve())
	if n.hasAuto && share == 0 {
		return auto
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	if n.Whole {
		x = math.Round(x)
	}
	return plain(max(n.Low, min(n.High, math.Round(x*100)/100)))
}
