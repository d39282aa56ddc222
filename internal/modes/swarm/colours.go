package swarm

import (
	"slices"
	"strconv"
	"strings"

	"pathlab/internal/setup/setting"
	"pathlab/sprites"
)

// Agents take the palette's colours in turn. Once one has been removed, the setup lists the colours of the rest,
// so that each keeps its own.

func (t *task) colourOf(agent int) sprites.Color { return sprites.Series(t.colours[agent]) }

func coloursInTurn(agents int) []int {
	colours := make([]int, agents)
	for i := range colours {
		colours[i] = i
	}
	return colours
}

// readColours returns a colour for each wanted trip.
func (t *task) readColours() ([]int, error) {
	colours := coloursInTurn(len(t.wanted))
	fields := strings.Fields(t.colourList)
	if t.placed == nil || len(fields) == 0 {
		return colours, nil
	}
	if len(fields) != len(colours) {
		return nil, setting.Errorf("colours", "give one for each placed agent: %d, not %d", len(colours), len(fields))
	}
	for i, field := range fields {
		colour, err := strconv.ParseUint(field, 10, 16)
		if err != nil {
			return nil, setting.Errorf("colours", "use whole numbers from 0 to 65535, not %.40q", field)
		}
		colours[i] = int(colour)
	}
	return colours, nil
}

// spellColours is the text that readColours reads.
func spellColours(colours []int) string {
	if slices.Equal(colours, coloursInTurn(len(colours))) {
		return ""
	}
	fields := make([]string, len(colours))
	for i, colour := range colours {
		fields[i] = strconv.Itoa(colour)
	}
	return strings.Join(fields, " ")
}

// unusedColour returns the first that no agent has.
func unusedColour(colours []int) (unused int) {
	for _, colour := range slices.Sorted(slices.Values(colours)) {
		if colour == unused {
			unused++
		}
	}
	return unused
}
