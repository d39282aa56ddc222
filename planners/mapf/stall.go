package mapf

import "slices"

// Planning agents one by one soon comes to a local optimum in a tight place. When it has gained nothing for
// a while, the refiner plans a group jointly instead; see joint.go. A change to a dearer kind of step at a local
// optimum is known as variable neighbourhood search.  A large task seldom stalls, and so pays little for it.

const (
	patiencePerAgent = 100 // rounds without a gain
	// A joint search may keep few states at first, and more after each one that needed more.
	firstStateLimit = 1 << 15
	lastStateLimit  = 1 << 20 // about 100 MB
	limitGrowth     = 2
)

// jointSizes are taken in turn, and a gain starts them again. So the dearest search comes only when many small
// groups have had nothing to gain.
var jointSizes = [...]int{2, 3, 4, 3, 4, 4, 4, 4, 5, largestJointGroup}

// stall is what the refiner knows of its joint searches.
type stall struct {
	idleRounds int // since the last gain or joint search
	notBefore  int // the effort at which the next joint search may begin
	searches   int // since the last one that gained
	restarts   int // that came before this refiner; see restart.go
	stateLimit int
	joint      *jointSearch // nil between searches
	optimal    bool         // one search has taken in all the agents, and run to its end
}

func (r *refiner) hasStalled() bool {
	return r.idleRounds >= patiencePerAgent*len(r.paths) && r.effort() >= r.notBefore
}

// beginJointSearch takes a group out of the reservation table, until its search ends.
func (r *refiner) beginJointSearch() {
	r.chooseCrossingGroup(jointSizes[r.searches])
	r.searches++
	delay := r.releaseGroup()
	limit := r.stateLimit
	if r.groupIsAlone() { // it is a puzzle of its own, which this search can settle
		limit = lastStateLimit
	}
	r.joint = newJointSearch(r.instance, r.reserved, r.group, delay, limit)
}

// groupIsAlone reports whether no other agent uses a tile of the paths of the group, which has been released.
func (r *refiner) groupIsAlone() bool {
	isUsed := func(v vertex) bool { return len(r.reserved[v]) > 0 }
	return !slices.ContainsFunc(r.group, func(agent int32) bool { return slices.ContainsFunc(r.paths[agent], isUsed) })
}

// chooseCrossingGroup picks a delayed agent, and then those that use any tile that the group so far uses.
func (r *refiner) chooseCrossingGroup(size int) {
	r.chooseGroup(size)
	for i := 0; i < len(r.group) && len(r.group) < size; i++ {
		for _, v := range r.paths[r.group[i]] {
			for _, visit := range r.reserved[v] {
				r.join(visit.agent, size)
			}
		}
	}
}

// continueJointSearch searches for a while, and returns by how much that lowered the sum of costs.
func (r *refiner) continueJointSearch() (gain int) {
	progress := r.joint.advance()
	if progress == searching {
		return 0
	}
	if progress == found {
		r.searches = 0
		for member, path := range r.joint.paths() {
			agent := r.group[member]
			gain += len(r.paths[agent]) - len(path)
			r.paths[agent] = path
		}
	}
	r.reserveGroup()
	if len(r.joint.states) > r.joint.limit {
		r.stateLimit = min(limitGrowth*r.stateLimit, lastStateLimit)
	}
	r.optimal = progress != tooLarge && len(r.group) == len(r.paths)
	r.idleRounds = 0
	r.notBefore = r.effort() + r.joint.tried // so that the two kinds of step share the time
	r.joint = nil
	return gain
}
