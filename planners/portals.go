package planners

import (
	"math"

	"pathlab/sim/grid"
)

// With more portals than this, measuring to each one would slow the search, so one bound serves for them all.
const maxPortalBounds = 32

// portalBounds keeps the [Safe] heuristic admissible where teleports and jumps make shortcuts.
// It gives the least cost to the goal over open ground that has the same portals.
type portalBounds struct {
	ground  openGround
	goal    grid.Pos
	each    []portalBound
	ceiling grid.Cost // where there are too many portals: the least cost from any landing
}

type portalBound struct {
	entrance, landing grid.Pos
	rest              grid.Cost // from the landing to the goal
}

func (b *portalBounds) reset(g *grid.Graph, portals []grid.Cell, ground openGround, goal grid.Pos) {
	*b = portalBounds{ground: ground, goal: goal, each: b.each[:0], ceiling: math.MaxInt64}
	for _, c := range portals {
		landing := g.Pos(g.Landing(c))
		rest := ground.cost(landing, goal)
		if len(portals) > maxPortalBounds {
			b.ceiling = min(b.ceiling, rest)
		} else {
			b.each = append(b.each, portalBound{entrance: g.Pos(c), landing: landing, rest: rest})
		}
	}
	// One portal may lead on to another, so lower the bounds until none changes, as Bellman–Ford does.
	for improved := true; improved; {
		improved = false
		for i, portal := range b.each {
			if rest := b.costToGoal(portal.landing); rest < portal.rest {
				b.each[i].rest = rest
				improved = true
			}
		}
	}
}

func (b *portalBounds) costToGoal(from grid.Pos) grid.Cost {
	cost := min(b.ground.cost(from, b.goal), b.ceiling)
	for i := range b.each {
		portal := &b.each[i]
		cost = min(cost, b.ground.cost(from, portal.entrance)+portal.rest)
	}
	return cost
}
