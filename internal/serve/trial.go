package serve

import (
	"encoding/json"
	"errors"
	"fmt"

	"pathlab/sim/robot"
)

// trialEnvironment plays the episodes that `pathlab robots run` scores, in order. It holds one map at a time.
type trialEnvironment struct {
	*robotsEnvironment
	evaluation robot.Evaluation // on the latest map
	scores     [][]robot.Score  // by map, up to that one
	played     int
}

func newTrialEnvironment(o *opening) (*trialEnvironment, error) {
	if o.Batch != 1 || o.Autoreset {
		return nil, errors.New("a trial plays one episode at a time, with no autoreset")
	}
	r, err := resolveRobots(o)
	if err != nil {
		return nil, err
	}
	t := &trialEnvironment{robotsEnvironment: r}
	if err := t.nextMap(); err != nil {
		return nil, err
	}
	if err := r.start(o, t.evaluation.Task); err != nil {
		return nil, err
	}
	o.reply.Robots.Episodes = r.world.Episodes()
	return t, nil
}

func (t *trialEnvironment) nextMap() error {
	evaluation, err := t.world.Evaluation(len(t.scores))
	if err != nil {
		return err
	}
	t.evaluation = evaluation
	t.scores = append(t.scores, nil)
	return nil
}

func (t *trialEnvironment) mapNumber() int { return len(t.scores) - 1 }

// begin starts the first episode that has not been played to its end, so none can be skipped.
// The setup's seed fixes them all.
func (t *trialEnvironment) begin(place int, _, _ uint64) error {
	if t.played == t.world.Episodes() {
		return fmt.Errorf("all %d episodes of the trial have been played", t.played)
	}
	if len(t.scores[t.mapNumber()]) == t.evaluation.Episodes {
		if err := t.nextMap(); err != nil {
			return err
		}
	}
	stream := t.evaluation.FirstStream + uint64(len(t.scores[t.mapNumber()]))
	t.moveTo(place, t.mapNumber())
	return t.env.ResetEpisode(place, t.evaluation.Task, t.evaluation.Seed, stream)
}

// write also takes the score of an episode that has just ended. A session writes each moment once.
func (t *trialEnvironment) write(place int) (terminated, truncated bool) {
	if e := t.env.SharedEpisode(place); e.Done() {
		t.scores[t.mapNumber()] = append(t.scores[t.mapNumber()], e.Score())
		t.played++
	}
	return t.robotsEnvironment.write(place)
}

func (t *trialEnvironment) score() ([]byte, error) {
	if t.played < t.world.Episodes() {
		return nil, fmt.Errorf("only %d of the trial's %d episodes were played to their end",
			t.played, t.world.Episodes())
	}
	return json.Marshal(t.world.Figures(t.scores))
}
