package mapf

import (
	"slices"

	"pathlab/sim/work"
)

// PIBT looks only one step ahead. So an agent often walks into a corridor just to be pushed out again,
// and others wait for it meanwhile. Two passes over the finished plan take out much of that waste.
//
// The first removes loops, as in Surynek's redundancy elimination. If an agent comes back to a tile that no other
// has used since it left, it might as well have waited there.
//
// The second keeps only the order in which the agents visit each tile, which is known as a temporal plan graph.
// It makes every move as early as that order allows. No agent arrives later than before.

// visit is one agent's stay on one tile. Visits name each other by their indices.
type visit struct {
	at     vertex
	agent  int32 // nobody, once the visit has been removed
	time   int32 // the step at which it begins, or unscheduled
	before int32 // the visit to this tile before it
	came   int32 // the agent's visit before it
	went   int32 // the agent's visit after it
}

const (
	noVisit     = -1
	unscheduled = -1
)

// planGraph is a plan as its visits, in the order in which they were made.
type planGraph struct {
	visits   []visit
	latestAt []int32  // by vertex
	latestOf []int32  // by agent
	standing []vertex // by agent
	chain    []int32  // memory for schedule
}

// worthTightening reports whether the agents spend a quarter of their time in corridors. Elsewhere it saves next to
// nothing, and it leaves agents waiting close together, where refining has to go round them.
func worthTightening(steps [][]vertex, l *lattice) bool {
	const stepsPerSample = 16
	narrow := 0
	sampled := 0
	for step := 0; step < len(steps); step += stepsPerSample {
		for _, v := range steps[step] {
			sampled++
			if l.isNarrow(v) {
				narrow++
			}
		}
	}
	return 4*narrow >= sampled
}

// tighten turns the configuration of each step into the path of each agent.
func tighten(steps [][]vertex, vertices int, yield work.Yield) [][]vertex {
	const visitsPerYield = 1 << 15
	starts := steps[0]
	g := &planGraph{
		visits:   make([]visit, 0, len(starts)+countMoves(steps)),
		latestAt: slices.Repeat([]int32{noVisit}, vertices),
		latestOf: make([]int32, len(starts)),
		standing: slices.Clone(starts),
	}
	for agent, v := range starts {
		g.add(visit{at: v, agent: int32(agent), before: noVisit, came: noVisit})
	}
	for _, configuration := range steps[1:] {
		for agent, v := range configuration {
			if v != g.standing[agent] {
				g.move(int32(agent), configuration)
			}
		}
		yield.Now()
	}
	for i := range g.visits {
		if v := &g.visits[i]; v.agent != nobody && v.time == unscheduled {
			g.schedule(int32(i))
		}
		yield.Every(visitsPerYield, i+1)
	}
	return g.paths()
}

func countMoves(steps [][]vertex) (moves int) {
	for step, before := range steps[:len(steps)-1] {
		for agent, v := range steps[step+1] {
			if v != before[agent] {
				moves++
			}
		}
	}
	return moves
}

func (g *planGraph) add(v visit) {
	index := int32(len(g.visits))
	g.visits = append(g.visits, v)
	g.latestAt[v.at] = index
	g.latestOf[v.agent] = index
}

// kept returns a visit, or if it has been removed, the latest one to its tile before it that has not.
func (g *planGraph) kept(index int32) int32 {
	for index != noVisit && g.visits[index].agent == nobody {
		index = g.visits[index].before
	}
	return index
}

// move takes an agent to its tile in a configuration. That either adds a visit, or closes a loop and removes it.
func (g *planGraph) move(agent int32, configuration []vertex) {
	to := configuration[agent]
	g.standing[agent] = to
	last := g.kept(g.latestAt[to])
	if last != noVisit {
		// The agent that is leaving that tile moves first, since it may close a loop too.
		if other := g.visits[last].agent; g.standing[other] != configuration[other] {
			g.move(other, configuration)
			last = g.kept(last)
		}
	}
	if last == noVisit || g.visits[last].agent != agent {
		came := g.latestOf[agent]
		g.visits[came].went = int32(len(g.visits))
		g.add(visit{at: to, agent: agent, time: unscheduled, before: last, came: came})
		return
	}
	for i := g.latestOf[agent]; i != last; i = g.visits[i].came {
		g.visits[i].agent = nobody
	}
	g.latestAt[to] = last
	g.latestOf[agent] = last
}

// schedule gives a visit its earliest time: a step after the agent's last move, and no sooner than the tile is left.
// The move that leaves the tile may have no time yet either, so it follows the chain of such moves to its end.
func (g *planGraph) schedule(first int32) {
	g.chain = g.chain[:0]
	latest := int32(0)
	next := first
	for next != noVisit && g.visits[next].time == unscheduled {
		v := &g.visits[next]
		v.time = g.visits[v.came].time + 1
		latest = max(latest, v.time)
		g.chain = append(g.chain, next)
		next = g.kept(v.before)
		if next != noVisit {
			next = g.visits[next].went
		}
	}
	time := int32(0)
	if next == first { // the agents rotate, and so must all move at once
		time = latest
	} else if next != noVisit {
		time = g.visits[next].time
	}
	for _, index := range slices.Backward(g.chain) {
		time = max(time, g.visits[index].time)
		g.visits[index].time = time
	}
}

func (g *planGraph) paths() [][]vertex {
	paths := make([][]vertex, len(g.latestOf))
	for agent, last := range g.latestOf {
		paths[agent] = make([]vertex, 0, g.visits[last].time+1)
	}
	for _, v := range g.visits {
		if v.agent == nobody {
			continue
		}
		path := paths[v.agent]
		for len(path) < int(v.time) {
			path = append(path, path[len(path)-1]) // it waits
		}
		paths[v.agent] = append(path, v.at)
	}
	return paths
}
