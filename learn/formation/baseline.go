package formation

import "pathlab/sim/robot"

// Compass is [Guided] with a rule in place of its table: take the offered heading that is nearest the route's.
// It is the baseline that shows how much the table adds.
type Compass struct {
	env     *Env[Observation]
	actions []int
}

// NewCompass returns the controller of an episode that has just been reset.
func NewCompass(config Config, e *robot.Episode) (*Compass, error) {
	env, err := NewEnv(Guided{}.Formulate(config))
	if err != nil {
		return nil, err
	}
	env.Reset(e)
	return &Compass{env: env, actions: make([]int, len(e.Poses))}, nil
}

// Tick implements [robot.Controller].
func (c *Compass) Tick() {
	for who := range c.actions {
		if observation, ready := c.env.Sense(who); ready {
			c.actions[who] = nearestTheRoute(observation)
		}
	}
	_, _ = c.env.Step(c.actions) // every action is one that was offered
}

func nearestTheRoute(o Observation) int {
	for _, heading := range [headings]int{0, 1, 7, 2, 6, 3, 5, 4} {
		if o.Allowed&(1<<heading) != 0 {
			return heading
		}
	}
	return 0
}
