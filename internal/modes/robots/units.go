package robots

import (
	"fmt"
	"math"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/sim/robot"
)

// units puts the simulation's pixels in the user's terms.
type units struct{ setup.Units }

func unitsOf(s setup.Setup) units { return units{s.Units()} }

func (u units) vec(place *setting.Point) robot.Vec { return robot.Vec(u.Pixels(*place)) }

func (u units) pose(p robot.Pose) robot.Pose {
	return robot.Pose{Vec: robot.Vec(u.Place(setting.Point(p.Vec))), Heading: u.Heading(p.Heading)}
}

// spell writes a length with its unit.
func (u units) spell(pixels float64) string {
	return spell.Amount(math.Round(u.Length(pixels)*u.precision())/u.precision()) + " " + u.Symbol()
}

// precision is how many parts of a unit are worth showing.
func (u units) precision() float64 {
	if u.Metric() {
		return 1000
	}
	return 100
}

// spellPlace writes a place as a flag takes it.
func (u units) spellPlace(p robot.Vec) string {
	place := u.Place(setting.Point(p))
	if u.Metric() {
		return fmt.Sprintf("%.2f,%.2f", place.X, place.Y)
	}
	return fmt.Sprintf("%.0f,%.0f", place.X, place.Y)
}

// spellRoughly is for a length that is only advice.
func (u units) spellRoughly(pixels float64) string {
	if u.Metric() {
		return fmt.Sprintf("%.2f m", u.Length(pixels))
	}
	return fmt.Sprintf("%.0f px", pixels)
}
