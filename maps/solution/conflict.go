package solution

import (
	"fmt"

	"pathlab/sim/grid"
)

// Kind is a way in which a plan breaks the rules.
type Kind string

// The kinds of conflict, and what [Conflict.Other] holds for each.
const (
	// Shared is an agent's arrival on a tile that then holds several. The literature calls it a vertex conflict.
	Shared Kind = "shared"
	// Swap is two agents that trade tiles in one step, or an edge conflict. Other is where the first came from.
	Swap Kind = "swap"
	// Jump is a move to a tile that is not one of the four neighbours. Other is where the agent came from.
	Jump Kind = "jump"
	// Wall is an agent's arrival on an obstacle, or off the map.
	Wall Kind = "wall"
	// WrongStart is a path that begins elsewhere than at its agent's start, which is Other.
	WrongStart Kind = "start"
	// WrongGoal is a path that ends elsewhere than at its agent's goal, which is Other.
	WrongGoal Kind = "goal"
)

// Conflict is one breach of the rules. Agents that go on standing where they should not make no further ones.
type Conflict struct {
	Kind Kind
	// At that step, the first of the agents is on the tile.
	Step   int
	Tile   grid.Pos
	Agents []int // in order
	// Other is the second tile that the kind speaks of, or else Tile again.
	Other grid.Pos
}

// String says what happens, without the step.
func (c Conflict) String() string {
	who := c.who()
	switch c.Kind {
	case Shared:
		return fmt.Sprintf("%s share %v", who, c.Tile)
	case Swap:
		return fmt.Sprintf("%s swap %v and %v", who, c.Other, c.Tile)
	case Jump:
		return fmt.Sprintf("%s jumps from %v to %v", who, c.Other, c.Tile)
	case Wall:
		return fmt.Sprintf("%s is on %v, which is not a free tile", who, c.Tile)
	case WrongStart:
		return fmt.Sprintf("%s starts on %v instead of %v", who, c.Tile, c.Other)
	case WrongGoal:
		return fmt.Sprintf("%s ends on %v instead of %v", who, c.Tile, c.Other)
	}
	return string(c.Kind)
}

func (c Conflict) who() string {
	switch len(c.Agents) {
	case 0:
		return "no agent"
	case 1:
		return fmt.Sprint("agent ", c.Agents[0])
	case 2:
		return fmt.Sprint("agents ", c.Agents[0], " and ", c.Agents[1])
	}
	return fmt.Sprint("agents ", c.Agents[0], ", ", c.Agents[1], " and more")
}
