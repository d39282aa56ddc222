package setting

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"pathlab/sim/grid"
)

var pairPattern = regexp.MustCompile(`^[(\[]?\s*(-?\d{1,9})\s*[,xX× ]\s*(-?\d{1,9})\s*[)\]]?$`)

// ParsePair reads two whole numbers, such as 3,4 or 64x48.
func ParsePair(text string) (grid.Pos, error) {
	match := pairPattern.FindStringSubmatch(text)
	if match == nil {
		return grid.Pos{}, fmt.Errorf("use two whole numbers, such as 3,4, not %.40q", text)
	}
	x, _ := strconv.Atoi(match[1]) // the pattern admits only what parses
	y, _ := strconv.Atoi(match[2])
	return grid.Pos{X: x, Y: y}, nil
}

type place struct{ variable **grid.Pos }

// Place declares a position, which is nil until it is given.
func Place(variable **grid.Pos, name, help string) *Setting {
	*variable = nil
	return declare(place{variable}, name, help)
}

func (p place) Set(text string) error {
	if strings.EqualFold(text, auto) {
		*p.variable = nil
		return nil
	}
	pos, err := ParsePair(text)
	if err == nil {
		*p.variable = &pos
	}
	return err
}

func (p place) String() string {
	if *p.variable == nil {
		return auto
	}
	return (*p.variable).String()
}

func (place) Type() string { return "X,Y" }

func (p place) Stored() any {
	if pos := *p.variable; pos != nil {
		return []int{pos.X, pos.Y}
	}
	return nil
}

type extent struct{ variable *grid.Size }

// Extent declares a map's size, which is zero until it is given.
func Extent(variable *grid.Size, name, help string) *Setting {
	*variable = grid.Size{}
	return declare(extent{variable}, name, help)
}

func (e extent) Set(text string) error {
	if strings.EqualFold(text, auto) {
		*e.variable = grid.Size{}
		return nil
	}
	pair, err := ParsePair(text)
	if err != nil {
		return fmt.Errorf("use a width and a height, such as 64x48, not %.40q", text)
	}
	size := grid.Size{W: pair.X, H: pair.Y}
	if err = size.Check(); err == nil {
		*e.variable = size
	}
	return err
}

func (e extent) String() string {
	if *e.variable == (grid.Size{}) {
		return auto
	}
	return e.variable.String()
}

func (extent) Type() string { return "WxH" }

func (e extent) Stored() any {
	if *e.variable == (grid.Size{}) {
		return nil
	}
	return e.String()
}

type text struct{ variable *string }

// Text declares a short text that the mode itself interprets.
func Text(variable *string, name, initial, help string) *Setting {
	*variable = initial
	return declare(text{variable}, name, help)
}

func (t text) Set(s string) error { *t.variable = s; return nil }
func (t text) String() string     { return *t.variable }
func (text) Type() string         { return "TEXT" }

func (t text) Stored() any {
	if *t.variable == "" {
		return nil
	}
	return *t.variable
}
