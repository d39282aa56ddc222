package learn

import "pathlab/sim/random"

// Episode is the record of an episode.
type Episode struct {
	Number, Steps int
	Reward        float64
	// Ended says that it reached the end, and was not cut at the step limit.
	Ended bool
}

// runner plays one episode after another. It can stop after any step, and go on later.
type runner struct {
	env    Env
	agent  Agent
	source *random.Source

	starts        []int32
	ownStartEvery int // one episode in this many begins at the task's own start, and the rest at any start
	stepLimit     int // of one episode

	state   int
	episode Episode // the one under way

	episodes int // finished
	steps    int // in all episodes
}

// begin starts the next episode.
func (r *runner) begin() {
	r.episode = Episode{Number: r.episodes + 1}
	if r.fromOwnStart() {
		r.state = int(r.starts[0])
	} else {
		r.state = int(r.starts[r.source.IntN(len(r.starts))])
	}
}

func (r *runner) fromOwnStart() bool { return (r.episode.Number-1)%r.ownStartEvery == 0 }

// run is the loop of reinforcement learning: act, see what comes of it, and learn from that.
// It goes on for up to n steps or until the episode is over, and returns how many steps it took.
func (r *runner) run(n int) (steps int) {
	n = min(n, r.stepLimit-r.episode.Steps)
	left := n
	all := All(r.agent.Table.actions)
	exploreBelow := r.agent.exploreBelow()
	state := r.state
	for ; left > 0 && state != End; left-- {
		// The ε-greedy choice. This is [Agent.Act] with all actions allowed, written out to save the call.
		draw := r.source.Uint64()
		best := r.agent.Table.best[state].actions
		action := choices(all, best, exploreBelow, draw).Pick(draw)

		next, reward := r.env.Step(state, action, r.source)
		r.episode.Reward += reward

		r.agent.Rule(&r.agent, state, action, reward, next, 0)
		state = next
	}
	steps = n - left
	r.state = state
	r.episode.Steps += steps
	r.episode.Ended = state == End
	r.steps += steps
	return steps
}

// over reports whether the episode has ended or has been cut.
func (r *runner) over() bool { return r.episode.Ended || r.episode.Steps >= r.stepLimit }
