package navigation

import (
	"fmt"

	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// Live is an episode to watch while a world trains. The training's own go by far too quickly for that.
// It is played at the caller's pace, on a task that is being trained on, and always by the world's newest weights.
// Nothing is learnt from it, so watching changes no result.
type Live struct {
	Episode *robot.Episode
	// Controller tells of each robot's last decision.
	Controller *Controller
	world      *world
}

// Live begins an episode to watch. The seed chooses its task and its start.
func (t *Trainer) Live(world int, seed uint64) (*Live, error) {
	if world < 0 || world >= len(t.worlds) {
		return nil, fmt.Errorf("there is no world %d among %d", world, len(t.worlds))
	}
	source := random.New(seed, uint64(world))
	episode := &robot.Episode{}
	episode.Reset(t.pool.current[source.IntN(len(t.pool.current))], source, robot.Jittered)
	controller, err := t.Policy(world).Control(episode, source)
	if err != nil {
		return nil, err
	}
	return &Live{Episode: episode, Controller: controller, world: t.worlds[world]}, nil
}

// Tick implements [robot.Controller].
func (l *Live) Tick() {
	l.Controller.use(l.world.policy)
	l.Controller.Tick()
}
