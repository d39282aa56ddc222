package planners

import (
	"math"

	"pathlab/sim/grid"
)

// Heuristic is a way to estimate the cost from a tile to the goal.
type Heuristic int

// Safe never overestimates, on any terrain and with any specials. The others are the textbook
// distances in tiles: the first three at the map's cheapest entry cost, and Squared as it is.
const (
	Safe Heuristic = iota
	Manhattan
	Euclidean
	Octile
	Squared
)

func (h Heuristic) String() string {
	return [...]string{"safe", "manhattan", "euclidean", "octile", "squared"}[h]
}

// Admissible reports whether h, times weight, never overestimates on g. A* then finds the least cost.
func (h Heuristic) Admissible(g *grid.Graph, weight float64) bool {
	switch {
	case weight == 0:
		return true
	case weight > 1 || h == Squared:
		return false
	case h == Safe:
		return true
	}
	return len(g.Portals()) == 0 && (h != Manhattan || g.Moves() == grid.Four)
}

// With more specials than this, Safe stops measuring to each one and uses one bound for them all.
const maxShortcuts = 32

// A shortcut is a special tile, with a lower bound on the cost from its landing to the goal.
type shortcut struct {
	at, landing grid.Pos
	rest        grid.Cost
}

// estimator evaluates a heuristic for one goal.
type estimator struct {
	kind            Heuristic
	weight          float64
	goal            grid.Pos
	straight, extra grid.Cost // the cheapest step, and what covering the other axis with it adds
	plain           bool      // the estimate is just the distance across open ground
	ceiling         grid.Cost
	shortcuts       []shortcut
}

func (e *estimator) aim(g *grid.Graph, goal grid.Cell) {
	e.goal = g.Pos(goal)
	e.straight, _ = g.EntryCosts()
	e.extra = e.straight
	if e.kind == Octile || e.kind == Safe && g.Moves() == grid.Eight {
		e.extra = e.straight/grid.Tenth*grid.DiagonalTenth - e.straight
	}
	if e.weight == 0 {
		e.straight, e.extra = 0, 0
	}
	e.ceiling, e.shortcuts = math.MaxInt64, e.shortcuts[:0]
	detours := e.kind == Safe && len(g.Portals()) > 0
	e.plain = e.weight == 0 || e.weight == 1 && !detours && e.kind != Euclidean && e.kind != Squared
	if detours && !e.plain {
		e.boundShortcuts(g)
	}
}

// boundShortcuts solves the problem among the specials alone, as if the map were open ground.
func (e *estimator) boundShortcuts(g *grid.Graph) {
	for _, c := range g.Portals() {
		landing := g.Pos(g.Landing(c))
		if rest := e.across(landing, e.goal); len(g.Portals()) > maxShortcuts {
			e.ceiling = min(e.ceiling, rest)
		} else {
			e.shortcuts = append(e.shortcuts, shortcut{g.Pos(c), landing, rest})
		}
	}
	for improved := true; improved; {
		improved = false
		for i, s := range e.shortcuts {
			if rest := e.viaShortcuts(s.landing); rest < s.rest {
				e.shortcuts[i].rest, improved = rest, true
			}
		}
	}
}

// across is the cost between two tiles over open ground of the cheapest kind.
func (e *estimator) across(a, b grid.Pos) grid.Cost {
	dx, dy := grid.Cost(max(a.X-b.X, b.X-a.X)), grid.Cost(max(a.Y-b.Y, b.Y-a.Y))
	return e.straight*max(dx, dy) + e.extra*min(dx, dy)
}

func (e *estimator) viaShortcuts(p grid.Pos) grid.Cost {
	cost := min(e.across(p, e.goal), e.ceiling)
	for _, s := range e.shortcuts {
		cost = min(cost, e.across(p, s.at)+s.rest)
	}
	return cost
}

func (e *estimator) estimate(p grid.Pos) grid.Cost {
	d := p.Sub(e.goal)
	var cost float64
	switch squared := float64(d.X*d.X + d.Y*d.Y); e.kind {
	case Euclidean:
		cost = math.Sqrt(squared) * float64(e.straight)
	case Squared:
		cost = squared * float64(10*grid.Tenth)
	default:
		cost = float64(e.viaShortcuts(p))
	}
	return grid.Cost(min(cost*e.weight, 1<<61))
}
