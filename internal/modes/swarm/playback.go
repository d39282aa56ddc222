package swarm

import (
	"fmt"
	"io"
	"math"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/view"
	"pathlab/maps/solution"
	"pathlab/sim/grid"
)

const (
	leastStepsPerSecond = 7
	// A long plan plays faster, so that none takes more seconds than this.
	longestShow = 20
)

// playback plays a plan, whether it is our own or from a file.
type playback struct {
	*task
	plan     solution.Plan
	makespan int

	clock  float64 // in steps
	posed  int     // the step for which the crowd has been arranged, or -1
	places []grid.Pos
}

func (p *playback) setPlan(plan solution.Plan) {
	p.plan = plan
	p.makespan = plan.Makespan()
	p.posed = -1
}

func (p *playback) hasPlan() bool { return p.plan.Agents() > 0 }

func (p *playback) played() bool { return p.clock >= float64(p.makespan) }

// step is the one that the agents have reached, or are moving toward.
func (p *playback) step() int { return int(math.Ceil(p.clock)) }

func (p *playback) setClock(steps float64) {
	p.clock = min(steps, float64(p.makespan))
	p.countDwell()
}

func (p *playback) stepsPerSecond() float64 {
	return max(leastStepsPerSecond, float64(p.makespan)/longestShow)
}

func (p *playback) play(seconds float64) { p.setClock(p.clock + seconds*p.stepsPerSecond()) }

func (p *playback) Step() error {
	p.setClock(math.Floor(p.clock) + 1)
	return nil
}

func (p *playback) Position() (float64, bool) { return p.shareAt(p.clock), p.hasPlan() }

func (p *playback) shareAt(steps float64) float64 { return steps / float64(max(1, p.makespan)) }

func (p *playback) Seek(share float64) { p.setClock(share * float64(p.makespan)) }

func (p *playback) Draw(v *view.View) {
	p.drawGround(v)
	p.pose()
	p.crowd.draw(v, p.clock)
}

// countDwell brings the time on each tile up to the clock, while that heatmap is on show.
func (p *playback) countDwell() {
	shown := p.watched && p.heatmap == timeHeat
	if !shown || p.step() < p.dwell.steps {
		p.dwell = dwell{}
	}
	for ; shown && p.dwell.steps < p.step(); p.dwell.steps++ {
		for agent := range p.plan.Agents() {
			if p.dwell.steps < p.plan.Arrival(agent) {
				p.dwell.add(p.graph.Size, p.cellNear(p.plan.At(agent, p.dwell.steps)), 1)
			}
		}
	}
}

// onMap returns the nearest tile of the map, since a plan from a file may leave it.
func (p *playback) onMap(at grid.Pos) grid.Pos {
	return grid.Pos{X: max(0, min(at.X, p.graph.W-1)), Y: max(0, min(at.Y, p.graph.H-1))}
}

func (p *playback) cellNear(at grid.Pos) grid.Cell { return p.graph.Cell(p.onMap(at)) }

// pose arranges the crowd for the step on show, with the steps before it as trails.
func (p *playback) pose() {
	step := p.step()
	if step == p.posed || !p.hasPlan() {
		return
	}
	p.posed = step
	first := max(0, step-trailSize)
	if len(p.trips) > 4*mostDecorated {
		first = max(0, step-1)
	}
	// Each path is a cache miss, and in a loop that does nothing else the misses overlap.
	p.places = slices.Grow(p.places[:0], len(p.trips))[:len(p.trips)]
	for agent := range p.places {
		p.places[agent] = p.plan.At(agent, first)
	}
	for agent, from := range p.places {
		p.crowd.members[agent] = standingAt(p.cellNear(from))
		for t := first; t < step; t++ {
			to := p.plan.At(agent, t+1)
			if to != from {
				p.crowd.move(agent, p.moveBetween(from, to), float64(t))
			}
			from = to
		}
	}
}

// moveBetween makes a move to draw, even if it is not a legal one.
func (p *playback) moveBetween(from, to grid.Pos) grid.Move {
	move := grid.Move{From: p.cellNear(from), Via: p.cellNear(to), To: p.cellNear(to)}
	switch {
	case to.X > from.X:
		move.Dir = grid.East
	case to.X < from.X:
		move.Dir = grid.West
	case to.Y > from.Y:
		move.Dir = grid.South
	default:
		move.Dir = grid.North
	}
	return move
}

var errNoPlan = fmt.Errorf("%w, since there is no plan", mode.ErrNothingToSave)

func (p *playback) writeTrace(w io.Writer) error {
	starts := p.starts()
	for agent := range p.plan.Agents() {
		starts[agent] = p.plan.Start(agent) // a plan from a file may begin elsewhere than it should
	}
	out := newTraceWriter(w, starts)
	for step, moves := range p.plan.Steps() {
		for _, m := range moves {
			_ = out.row(float64(step), m.Agent, m.To) // an error comes back from Flush
		}
	}
	return out.Flush()
}

func (p *playback) writeSolution(w io.Writer) error {
	if !p.hasPlan() {
		return errNoPlan
	}
	return p.plan.Write(w)
}
