package mapf

import "slices"

// refiner improves a plan by large neighbourhood search: it takes out a delayed agent and a few
// that are in its way, routes them again one by one, and keeps the result unless it costs more.
type refiner struct {
	*timetable
	group  []int32
	routes [][]vertex
	// What each size of group has gained and cost lately, so that the one that pays is used most.
	gains, efforts [len(groupSizes)]float64
}

var groupSizes = [...]int{1, 2, 3, 5, 8, 14}

// Refine improves the plan that [Planner.Solve] found, until proceed returns false or no agent is delayed.
// The plan is valid whenever proceed is called.
func (p *Planner) Refine(proceed func() bool) {
	if p.refiner == nil {
		r := &refiner{timetable: newTimetable(p)}
		for agent, path := range p.paths {
			if r.book(int32(agent), path); !proceed() {
				return
			}
		}
		p.refiner = r
	}
	costs := p.Costs()
	for delay := costs.Sum - costs.LowerBound; delay > 0 && proceed(); {
		delay -= p.refiner.improve()
	}
}

func (r *refiner) delay(agent int32) int32 { return int32(len(r.paths[agent])-1) - r.distances[agent] }

func (r *refiner) improve() (gain int) {
	const memory, tryOthers = 0.998, 6
	size := r.source.IntN(len(groupSizes))
	for other := 0; r.source.State%tryOthers != 0 && other < len(groupSizes); other++ {
		if r.gains[other]*r.efforts[size] > r.gains[size]*r.efforts[other] {
			size = other
		}
	}
	before := r.work
	r.gather(groupSizes[size])
	gain = r.reroute()
	r.gains[size], r.efforts[size] = memory*r.gains[size]+float64(gain), memory*r.efforts[size]+float64(r.work-before)
	return gain
}

// gather picks a delayed agent, and then those that it meets on the way that it would rather take.
func (r *refiner) gather(size int) {
	first := int32(r.source.IntN(len(r.paths)))
	for tries := 0; tries == 0 || r.delay(first) == 0; tries++ {
		if other := int32(r.source.IntN(len(r.paths))); r.delay(other) > r.delay(first) {
			first = other
		}
	}
	r.group = append(r.group[:0], first)
	for tries := 0; len(r.group) < size && tries < 3*size; tries++ {
		r.wander(r.group[r.source.IntN(len(r.group))], size)
	}
}

// wander goes straight for an agent's goal from a random moment of its path, and adds whoever is in the way.
func (r *refiner) wander(agent int32, size int) {
	meet := func(other int32) {
		if other != nobody && len(r.group) < size && !slices.Contains(r.group, other) {
			r.group = append(r.group, other)
		}
	}
	path, goal := r.paths[agent], r.goals[agent]
	time := int32(r.source.IntN(len(path)))
	// Those that cross its goal last keep it from staying there.
	if stays := r.stays[goal]; len(stays) > 1 && stays[len(stays)-2].until+3 >= int32(len(path)) && r.source.IntN(2) == 0 {
		for i := len(stays) - 2; i >= 0 && len(r.group) < size; i-- {
			if meet(stays[i].agent); stays[i].agent != agent && r.source.IntN(2) == 0 {
				return
			}
		}
	}
	for v := path[time]; v != goal && len(r.group) < size; time, r.work = time+1, r.work+1 {
		around := r.links[v].list()
		i := r.source.IntN(len(around))
		for !r.compasses[agent].nearer(v, around[i]) {
			i = (i + 1) % len(around)
		}
		v = around[i]
		meet(r.occupant(v, time+1))
		meet(r.occupant(v, time))
	}
}

// reroute gives the group new paths, unless they would cost more, and returns what that saved.
func (r *refiner) reroute() int {
	slack := int32(0)
	for i, agent := range r.group {
		r.cancel(r.paths[agent])
		slack += r.delay(agent)
		if j := r.source.IntN(i + 1); j > 0 { // the delayed agent goes first
			r.group[i], r.group[j] = r.group[j], r.group[i]
		}
	}
	r.routes = r.routes[:0]
	for _, agent := range r.group {
		path := r.route(agent, r.distances[agent]+slack)
		if path == nil {
			break
		}
		r.book(agent, path)
		r.routes, slack = append(r.routes, path), slack-(int32(len(path)-1)-r.distances[agent])
	}
	if len(r.routes) == len(r.group) {
		for i, agent := range r.group {
			r.paths[agent] = r.routes[i]
		}
		return int(slack)
	}
	for _, path := range r.routes {
		r.cancel(path)
	}
	for _, agent := range r.group {
		r.book(agent, r.paths[agent])
	}
	return 0
}
