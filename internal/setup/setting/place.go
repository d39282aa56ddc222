package setting

import (
	"cmp"
	"fmt"
	"strings"

	"pathlab/maps/textfile"
	"pathlab/sim/grid"
)

// Positioned is a value that holds places on the map, which must move when the map is scaled.
type Positioned interface {
	// Positions lists the places, in groups whose members must stay on different tiles.
	Positions() [][]*grid.Pos
}

type extent struct{ variable *grid.Size }

// Extent declares a map's size. The variable is zero for auto.
func Extent(variable *grid.Size, name, help string) *Setting {
	*variable = grid.Size{}
	return declare(extent{variable}, name, help)
}

func (e extent) Set(text string) error {
	if strings.EqualFold(text, Auto) {
		*e.variable = grid.Size{}
		return nil
	}
	pair, err := textfile.ParsePair(text)
	if err != nil {
		return fmt.Errorf("use a width and a height, such as 64x48, not %.40q", text)
	}
	size := grid.Size{W: pair.X, H: pair.Y}
	if err := size.Check(); err != nil {
		return err
	}
	*e.variable = size
	return nil
}

func (e extent) String() string {
	if *e.variable == (grid.Size{}) {
		return Auto
	}
	return e.variable.String()
}

func (extent) Type() string { return "WxH" }

// Trip is one agent's start and goal.
type Trip struct{ Start, Goal grid.Pos }

type trips struct {
	variable *[]Trip
	count    *int
	most     int
}

// Trips declares a list of up to that many agents' starts and goals.
// A list that is not empty sets the count, another setting's variable, to its length.
func Trips(variable *[]Trip, count *int, name string, most int, help string) *Setting {
	*variable = nil
	return declare(trips{variable: variable, count: count, most: most}, name, help)
}

// SpellTrips is the text that a [Trips] setting reads.
func SpellTrips(list []Trip) string {
	fields := make([]string, len(list))
	for i, trip := range list {
		fields[i] = trip.Start.String() + ":" + trip.Goal.String()
	}
	return strings.Join(fields, " ")
}

func (t trips) Set(text string) error {
	var list []Trip
	for field := range strings.FieldsSeq(text) {
		from, to, _ := strings.Cut(field, ":")
		start, startErr := textfile.ParsePair(from)
		goal, goalErr := textfile.ParsePair(to)
		if startErr != nil || goalErr != nil {
			return fmt.Errorf("write each agent as X,Y:X,Y, not %.40q", field)
		}
		if len(list) == t.most {
			return fmt.Errorf("the limit is %d agents", t.most)
		}
		list = append(list, Trip{Start: start, Goal: goal})
	}
	*t.variable = list
	*t.count = cmp.Or(len(list), *t.count)
	return nil
}

func (t trips) String() string { return SpellTrips(*t.variable) }
func (trips) Type() string     { return "TEXT" }

func (t trips) Positions() [][]*grid.Pos {
	var starts, goals []*grid.Pos
	for i := range *t.variable {
		trip := &(*t.variable)[i]
		starts = append(starts, &trip.Start)
		goals = append(goals, &trip.Goal)
	}
	return [][]*grid.Pos{starts, goals}
}
