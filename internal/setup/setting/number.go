package setting

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Auto is the value that leaves the choice to Pathlab.
const Auto = "auto"

// Number is a whole or real number within a range.
type Number struct {
	Min, Max float64
	Whole    bool
	// Low and High are the ends of the sidebar's slider, which has none when they are equal.
	Low, High float64
	// Curved gives most of the slider's length to the low values.
	Curved bool

	get func() float64
	put func(float64)
	// auto is what the variable holds for [Auto], or nil if that is not allowed.
	auto         *float64
	autoOnSlider bool
	measure      func() Measure
}

// Measure says how to show a number whose unit and automatic value depend on other settings.
type Measure struct {
	Unit string
	// Scale multiplies the ends of the slider.
	Scale float64
	// Auto is the value that auto stands for, or NaN if there is none to show.
	Auto float64
}

// Measured has the sidebar show a number by its measure.
func (s *Setting) Measured(measure func() Measure) *Setting {
	s.number().measure = measure
	return s
}

// Measure returns the number's measure, as the other settings now stand.
func (n *Number) Measure() Measure {
	if n.measure == nil {
		return Measure{Scale: 1, Auto: math.NaN()}
	}
	return n.measure()
}

// shown is the value, or what auto stands for, or NaN.
func (n *Number) shown() float64 {
	if n.IsAuto() {
		return n.Measure().Auto
	}
	return n.get()
}

// Float declares a real number from lowest to highest. An initial value outside that range stands for [Auto].
func Float(variable *float64, name string, initial, lowest, highest float64, help string) *Setting {
	return number(variable, name, initial, lowest, highest, help)
}

// Int is [Float] for a whole number.
func Int(variable *int, name string, initial, lowest, highest int, help string) *Setting {
	s := number(variable, name, initial, lowest, highest, help)
	s.number().Whole = true
	return s
}

func number[T int | float64](variable *T, name string, initial, lowest, highest T, help string) *Setting {
	*variable = initial
	n := &Number{
		Min: float64(lowest), Max: float64(highest),
		Low: float64(lowest), High: float64(highest),
		get: func() float64 { return float64(*variable) },
		put: func(x float64) { *variable = T(x) },
	}
	if initial < lowest || initial > highest {
		n.auto = new(float64(initial))
		n.autoOnSlider = true
	}
	return declare(n, name, help)
}

func (s *Setting) number() *Number { return s.Value.(*Number) }

// OrAuto lets a number whose default is in range be [Auto] too. The variable then holds the marker.
func (s *Setting) OrAuto(marker float64) *Setting {
	s.number().auto = &marker
	return s
}

// Slider narrows a number's slider to its useful part. Any value in range can still be typed.
func (s *Setting) Slider(low, high float64) *Setting {
	s.number().Low, s.number().High = low, high
	return s
}

// NoSlider gives a number a plain field.
func (s *Setting) NoSlider() *Setting { return s.Slider(0, 0) }

// Curved gives most of a number's slider to the low values.
func (s *Setting) Curved() *Setting {
	s.number().Curved = true
	return s
}

// Set implements [Value].
func (n *Number) Set(text string) error {
	if n.auto != nil && strings.EqualFold(text, Auto) {
		n.put(*n.auto)
		return nil
	}
	x, err := strconv.ParseFloat(text, 64)
	inRange := x >= n.Min && x <= n.Max
	if err != nil || !inRange || n.Whole && x != math.Trunc(x) {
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

// IsAuto reports whether the choice is left to Pathlab.
func (n *Number) IsAuto() bool { return n.auto != nil && n.get() == *n.auto }

func (n *Number) String() string {
	if n.IsAuto() {
		return Auto
	}
	return plain(n.get())
}

// Brief spells the value in the few digits that a sidebar has room for.
func (n *Number) Brief() string {
	switch x := n.shown(); {
	case math.IsNaN(x):
		return Auto
	case n.Whole:
		return plain(x)
	default:
		return strconv.FormatFloat(x, 'g', 5, 64)
	}
}

// Type implements [Value].
func (n *Number) Type() string { return "N" }

func (n *Number) exponent() float64 {
	if n.Curved {
		return 3
	}
	return 1
}

// Share is the slider's position, from 0 to 1.
func (n *Number) Share() float64 {
	if math.IsNaN(n.shown()) {
		return 0
	}
	linear := (n.shown()/n.Measure().Scale - n.Low) / (n.High - n.Low)
	return math.Pow(max(0, min(1, linear)), 1/n.exponent())
}

// At returns the round value at a position of the slider. Its left end is auto, where that is the default.
func (n *Number) At(share float64) string {
	if share == 0 && n.autoOnSlider {
		return Auto
	}
	low, high := n.Low*n.Measure().Scale, n.High*n.Measure().Scale
	x := low + (high-low)*math.Pow(share, n.exponent())
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64) // two significant digits
	if n.Whole {
		x = math.Round(x)
	}
	return plain(max(n.Min, min(n.Max, math.Round(x*100)/100)))
}
