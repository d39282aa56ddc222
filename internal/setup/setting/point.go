package setting

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Point is a place: a tile, or on a map with a scale, metres.
type Point struct{ X, Y float64 }

func (p Point) String() string { return plain(p.X) + "," + plain(p.Y) }

// farthest bounds a coordinate. It is enough for UTM, and leaves a float64 a nanometre of precision.
const farthest = 1e7

// parseNumbers reads a list of numbers, with commas or spaces between them and any brackets around them.
func parseNumbers(text string) (numbers []float64, ok bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(",;xX×()[] \t", r) }
	for _, field := range strings.FieldsFunc(text, isSeparator) {
		x, err := strconv.ParseFloat(field, 64)
		if inRange := math.Abs(x) <= farthest; err != nil || !inRange {
			return nil, false
		}
		numbers = append(numbers, x)
	}
	return numbers, true
}

// PlaceValue is a point, or auto.
type PlaceValue struct{ variable **Point }

// Place declares a point. The variable is nil for auto.
func Place(variable **Point, name, help string) *Setting {
	*variable = nil
	return declare(PlaceValue{variable}, name, help)
}

// Set implements [Value].
func (p PlaceValue) Set(text string) error {
	if strings.EqualFold(text, Auto) {
		*p.variable = nil
		return nil
	}
	numbers, ok := parseNumbers(text)
	if !ok || len(numbers) != 2 {
		return fmt.Errorf("use two numbers, such as 3,4, not %.40q", text)
	}
	*p.variable = &Point{X: numbers[0], Y: numbers[1]}
	return nil
}

func (p PlaceValue) String() string {
	if *p.variable == nil {
		return Auto
	}
	return (*p.variable).String()
}

// Type implements [Value].
func (PlaceValue) Type() string { return "X,Y" }

// Pose is a point and an angle in radians.
type Pose struct {
	Point
	Yaw float64
}

type poseValue struct{ variable *Pose }

// PoseOf declares a pose, whose angle may be left out.
func PoseOf(variable *Pose, name, help string) *Setting {
	*variable = Pose{}
	return declare(poseValue{variable}, name, help)
}

func (p poseValue) Set(text string) error {
	numbers, ok := parseNumbers(text)
	if !ok || len(numbers) < 2 || len(numbers) > 3 {
		return fmt.Errorf("use x, y and an angle, such as -10,-10,0, not %.40q", text)
	}
	numbers = append(numbers, 0)
	*p.variable = Pose{Point: Point{X: numbers[0], Y: numbers[1]}, Yaw: numbers[2]}
	return nil
}

func (p poseValue) String() string { return p.variable.String() + "," + plain(p.variable.Yaw) }

func (poseValue) Type() string { return "X,Y,YAW" }
