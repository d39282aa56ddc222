package ppo

// Env is a batch of agents that step together, each in an episode of its own or several to an episode.
//
// It begins new episodes by itself, as Gymnasium's vector environments do: the step after an episode's last
// ignores the action, and gives the first observation of the next, with the status Running.
type Env interface {
	Shape() Shape
	// Current returns what the last step led to. The next step may reuse its memory.
	Current() Outcome
	// Step takes an action, from 0 to Actions−1, for each agent.
	Step(actions []int)
}

// Shape is the sizes of an environment.
type Shape struct {
	Agents, Actions int
	// Features is the length of an observation.
	Features int
	// Privileged is how many more numbers the critic gets, and may be 0. The critic is only used in training,
	// so it may know what an agent cannot.
	Privileged int
}

// Outcome has a row or a value for each agent.
type Outcome struct {
	Observations, Privileged []float32
	Rewards                  []float32
	Statuses                 []Status
}

// Status says whether an agent's episode is over, and why.
type Status uint8

const (
	// Running means that the episode goes on.
	Running Status = iota
	// Terminated means that it has come to its end, so no more reward could follow.
	Terminated
	// Truncated means that it was cut short, by a limit that the agent does not observe.
	Truncated
)
