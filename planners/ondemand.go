package planners

import (
	"pathlab/sim/grid"
	"pathlab/sim/queue"
	"pathlab/sim/work"
)

// OnDemand is the A* oracle. It gives the same distances as a [grid.TerrainCost] field, but searches only as far
// as it must. It keeps what it finds, so it is not safe for concurrent use.
//
// It is Reverse Resumable A* (Silver, 2005): one search, backward from the goal, toward the first tile that it is
// asked about. A tile that A* has closed has its true distance. For any other, the same search goes on until that
// one is closed too. So however many questions there are, no tile is expanded twice.
type OnDemand struct {
	graph  *grid.Graph
	goal   grid.Cell
	ground openGround // for the heuristic. It is 0 where a teleport could beat it
	aim    grid.Pos

	// labels has g+1 for a closed tile, −(g+1) for an open one, and 0 for one that has not been reached.
	labels   pagedCosts
	open     queue.Heap[grid.Cell]
	expanded int
}

// NewOnDemand returns an oracle for one goal.
func NewOnDemand(g *grid.Graph, goal grid.Cell) (*OnDemand, error) {
	if err := CheckCell(g, "goal", goal); err != nil {
		return nil, err
	}
	o := &OnDemand{graph: g, goal: goal, labels: newPagedCosts(g.Size)}
	if g.PortalCount() == 0 {
		o.ground = newOpenGround(g, g.Moves() == grid.Eight)
	}
	return o, nil
}

// ForGoal returns an oracle for another goal on the same graph.
func (o *OnDemand) ForGoal(goal grid.Cell) (*OnDemand, error) { return NewOnDemand(o.graph, goal) }

// Distance returns the least cost from c to the goal. It is [grid.Unreachable] if there is no path,
// as from a cell off the map.
func (o *OnDemand) Distance(c grid.Cell) grid.Cost { return o.Measure(c, nil) }

// Lookup is Distance with an error for a cell off the map.
func (o *OnDemand) Lookup(c grid.Cell) (grid.Cost, error) {
	return o.Distance(c), checkOnMap(o.graph.Size, "start", c)
}

// Measure is Distance for a tile that may be far from those before it. It yields every few thousand tiles.
func (o *OnDemand) Measure(c grid.Cell, yield work.Yield) grid.Cost {
	g := o.graph
	if g.Tile(c) == grid.Obstacle || g.Tile(o.goal) == grid.Obstacle {
		return grid.Unreachable
	}
	at := g.Pos(c)
	if o.expanded == 0 {
		o.aim = at
		o.relax(o.goal, g.Pos(o.goal), 0)
	}
	label := o.labels.at(at)
	for rounds := 1; *label <= 0; rounds++ {
		if o.open.Len() == 0 {
			return grid.Unreachable
		}
		o.expandNext()
		yield.Every(tilesPerYield, rounds)
	}
	return *label - 1
}

// Expanded returns the number of tiles that the oracle has expanded so far.
func (o *OnDemand) Expanded() int { return o.expanded }

// Bytes returns the memory that its distances take so far: about eight bytes for each tile that it has reached.
func (o *OnDemand) Bytes() int { return o.labels.bytes() }

// expandNext closes the open tile with the least f, and relaxes the tiles from which a move ends on it.
func (o *OnDemand) expandNext() {
	g := o.graph
	_, tile := o.open.Pop()
	label := o.labels.at(g.Pos(tile))
	if *label > 0 {
		return // it has since been lowered, and closed
	}
	*label = -*label
	distance := *label - 1
	o.expanded++

	var entrances [4]grid.Cell
	for _, via := range g.Entrances(entrances[:0], tile) {
		at := g.Pos(via)
		for exits := g.Exits(via); exits != 0; exits &= exits - 1 {
			d := exits.First() // a direction and its opposite cost the same
			o.relax(via+g.Stride(d), at.Add(d.Offset()), distance+g.Tile(via).EntryCost(d))
		}
	}
}

func (o *OnDemand) relax(c grid.Cell, at grid.Pos, distance grid.Cost) {
	label := o.labels.at(at)
	if *label == 0 || distance+1 < -*label {
		*label = -(distance + 1)
		o.open.Push(int64(distance+o.ground.cost(at, o.aim)), c)
	}
}
