package learn

// Episode is the record of an episode.
type Episode struct {
	Number, Steps int
	Reward        float64
	// Ended says that it reached the end, and was not cut at the step limit.
	Ended bool
}

// runner plays one agent's episodes, one after another. It can stop after any step, and go on later.
type runner struct {
	loop
	agent Agent

	starts        []int32
	ownStartEvery int // one episode in this many begins at the task's own start, and the rest at any start
	stepLimit     int // of one episode

	episode Episode // the one under way

	episodes int // finished
	steps    int // in all episodes
}

// begin starts the next episode.
func (r *runner) begin() {
	r.episode = Episode{Number: r.episodes + 1}
	start := r.starts[0]
	if !r.fromOwnStart() {
		start = r.starts[r.source.IntN(len(r.starts))]
	}
	r.turn = Turn{Agent: &r.agent, State: End, Next: int(start)}
	r.reward = 0
}

func (r *runner) fromOwnStart() bool { return (r.episode.Number-1)%r.ownStartEvery == 0 }

// play goes on for up to n steps or until the episode is over, and returns how many steps it took.
func (r *runner) play(n int) (steps int) {
	steps = r.run(min(n, r.stepLimit-r.episode.Steps))
	r.episode.Steps += steps
	r.episode.Reward = r.reward
	r.episode.Ended = r.turn.Next == End
	r.steps += steps
	return steps
}

// over reports whether the episode has ended or has been cut.
func (r *runner) over() bool { return r.episode.Ended || r.episode.Steps >= r.stepLimit }
