package navigation

import (
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Scripted is one place of an [Env] in which a controller chooses the commands. It is paid as the environment pays,
// so the rewards of a script can be set beside a learner's. A step is one tick.
type Scripted struct {
	slot
	controller robot.Controller
	weights    Terms
}

// NewScripted begins an episode, with the same draws from the source as a [robot.Evaluation] makes.
func NewScripted(task *robot.Task, source random.Source, placement robot.Placement, newController robot.NewController) (
	*Scripted, error,
) {
	if err := checkAlike(task, task); err != nil {
		return nil, err
	}
	robots := len(task.Slots)
	s := &Scripted{weights: DefaultWeights()}
	s.source = source
	s.rewards = make([]float32, robots)
	s.terms = make([]Terms, robots)
	s.contacts = make([]bool, robots)
	s.costs = make([]float64, robots)
	s.episode.Reset(task, &s.source, placement)
	for r, pose := range s.episode.Poses {
		s.costs[r], _ = task.Route.At(pose.Vec)
	}
	var err error
	s.controller, err = newController(&s.episode, &s.source)
	return s, err
}

// SharedEpisode returns the episode to read, but not to step.
func (s *Scripted) SharedEpisode() *robot.Episode { return &s.episode }

// Step runs one tick, and returns what each robot earned. The next step reuses the slice.
func (s *Scripted) Step() []float32 {
	s.controller.Tick()
	copy(s.contacts, s.episode.Blocked)
	s.pay(&s.weights, 1)
	return s.rewards
}
