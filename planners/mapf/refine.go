package mapf

import "slices"

// refiner improves a plan by large neighbourhood search. Each round takes out a group of agents, a delayed one and
// a few that are in its way. It plans them again one by one, and keeps their new paths unless those cost more.
type refiner struct {
	*instance
	paths      [][]vertex // they change only when a whole group has new ones, so the planner may share them
	totalDelay int        // of those that have been entered
	reserved   reservationTable
	entered    int // how many of the paths are in that table
	sipp       *sipp

	group    []int32
	newPaths [][]vertex
	bySize   [len(groupSizes)]record
	byWeight [len(extraWeights)]record
	steps    int // reserved or walked so far
	stall
}

// The options for a round; see adaptive.go.
var (
	groupSizes   = [...]int{1, 2, 3, 5, 8, 14}
	extraWeights = [...]int32{0, 1, 3, 8} // for sipp
)

func newRefiner(problem *instance, paths [][]vertex) *refiner {
	reserved := make(reservationTable, len(problem.adjacent))
	return &refiner{
		instance: problem,
		paths:    paths,
		reserved: reserved,
		sipp:     newSIPP(problem, reserved),
		stall:    stall{stateLimit: firstStateLimit},
	}
}

// reserveNext enters one more path in the reservation table, or returns false once all are there.
func (r *refiner) reserveNext() bool {
	if r.entered == len(r.paths) {
		return false
	}
	r.reserve(int32(r.entered), r.paths[r.entered])
	r.totalDelay += int(r.delay(int32(r.entered)))
	r.entered++
	return true
}

func (r *refiner) reserve(agent int32, path []vertex) {
	r.reserved.reserve(agent, path)
	r.steps += len(path)
}

// effort is counted and not timed, so that a seed fixes every round.
func (r *refiner) effort() int {
	const stepsPerExpansion = 4
	return r.steps + stepsPerExpansion*r.sipp.expanded
}

// delayOn is how much later a path brings an agent to its goal than if it were alone.
func (r *refiner) delayOn(agent int32, path []vertex) int32 {
	return int32(len(path)-1) - r.distances[agent]
}

func (r *refiner) delay(agent int32) int32 { return r.delayOn(agent, r.paths[agent]) }

// improve runs one round, and returns by how much it lowered the sum of costs. Some agent must be delayed.
func (r *refiner) improve() (gain int) {
	if r.joint == nil && r.hasStalled() {
		r.beginJointSearch()
	}
	if r.joint != nil {
		return r.continueJointSearch()
	}
	size := chooseOption(r.bySize[:], r.source)
	weight := chooseOption(r.byWeight[:], r.source)
	r.sipp.extraWeight = extraWeights[weight]
	before := r.effort()
	r.chooseGroup(groupSizes[size])
	gain = r.replanGroup()
	r.bySize[size].add(gain, r.effort()-before)
	r.byWeight[weight].add(gain, r.effort()-before)
	r.idleRounds++
	if gain > 0 {
		r.idleRounds = 0
	}
	return gain
}

// chooseGroup picks a delayed agent, and then those that are in the way of the group so far.
func (r *refiner) chooseGroup(size int) {
	const triesPerMember = 3
	r.group = append(r.group[:0], r.chooseDelayed())
	for try := 0; len(r.group) < size && try < triesPerMember*size; try++ {
		member := r.group[r.source.IntN(len(r.group))]
		r.addBlockers(member, size)
	}
}

// chooseDelayed returns the more delayed of two random agents, and draws more until it has one that is delayed.
func (r *refiner) chooseDelayed() int32 {
	chosen := int32(r.source.IntN(len(r.paths)))
	for {
		other := int32(r.source.IntN(len(r.paths)))
		if r.delay(other) > r.delay(chosen) {
			chosen = other
		}
		if r.delay(chosen) > 0 {
			return chosen
		}
	}
}

// addBlockers walks the shortest way to an agent's goal from a random step of its path, and adds whoever it meets.
func (r *refiner) addBlockers(agent int32, size int) {
	path := r.paths[agent]
	time := int32(r.source.IntN(len(path)))
	if r.goalIsCrossedLate(agent) && r.coinFlip() {
		if enough := r.addGoalCrossers(agent, size); enough {
			return
		}
	}
	for v := path[time]; v != r.goals[agent] && len(r.group) < size; time++ {
		v = r.randomStepToGoal(agent, v)
		r.join(r.reserved.occupant(v, time+1), size)
		r.join(r.reserved.occupant(v, time), size)
		r.steps++
	}
}

// goalIsCrossedLate reports whether someone is on an agent's goal just before it arrives, so that it may have waited.
func (r *refiner) goalIsCrossedLate(agent int32) bool {
	const margin = 3
	atGoal := r.reserved[r.goals[agent]] // the last is the agent's own
	return len(atGoal) > 1 && atGoal[len(atGoal)-2].until+margin >= int32(len(r.paths[agent]))
}

// addGoalCrossers adds those that cross an agent's goal, the latest first. After each, it may decide that is enough.
func (r *refiner) addGoalCrossers(agent int32, size int) (enough bool) {
	atGoal := r.reserved[r.goals[agent]]
	for i := len(atGoal) - 2; i >= 0 && len(r.group) < size; i-- {
		crosser := atGoal[i].agent
		r.join(crosser, size)
		if crosser != agent && r.coinFlip() {
			return true
		}
	}
	return false
}

func (r *refiner) coinFlip() bool { return r.source.IntN(2) == 0 }

func (r *refiner) randomStepToGoal(agent int32, from vertex) vertex {
	neighbours := r.neighbours(from)
	i := r.source.IntN(len(neighbours))
	for !r.toGoal[agent].nearer(from, neighbours[i]) {
		i = (i + 1) % len(neighbours)
	}
	return neighbours[i]
}

func (r *refiner) join(agent int32, size int) {
	if agent != nobody && len(r.group) < size && !slices.Contains(r.group, agent) {
		r.group = append(r.group, agent)
	}
}

// replanGroup gives the group new paths, unless they would cost more, and returns what that saved.
func (r *refiner) replanGroup() int {
	allowedDelay := r.releaseGroup()
	r.shuffleGroup()
	r.newPaths = r.newPaths[:0]
	for _, agent := range r.group {
		path := r.sipp.quickestPath(agent, r.distances[agent]+allowedDelay)
		if path == nil {
			r.restoreGroup()
			return 0
		}
		r.reserve(agent, path)
		r.newPaths = append(r.newPaths, path)
		allowedDelay -= r.delayOn(agent, path)
	}
	for i, agent := range r.group {
		r.paths[agent] = r.newPaths[i]
	}
	return int(allowedDelay)
}

// releaseGroup takes the group's paths out of the reservation table, and returns the sum of their delays.
func (r *refiner) releaseGroup() (delay int32) {
	for _, agent := range r.group {
		r.reserved.release(r.paths[agent])
		delay += r.delay(agent)
	}
	return delay
}

// shuffleGroup leaves the delayed agent first, so that it gets its way.
func (r *refiner) shuffleGroup() {
	for i := range r.group {
		if j := r.source.IntN(i + 1); j > 0 {
			r.group[i], r.group[j] = r.group[j], r.group[i]
		}
	}
}

// restoreGroup puts the group's old paths back in the reservation table.
func (r *refiner) restoreGroup() {
	for _, path := range r.newPaths {
		r.reserved.release(path)
	}
	r.reserveGroup()
}

func (r *refiner) reserveGroup() {
	for _, agent := range r.group {
		r.reserve(agent, r.paths[agent])
	}
}
