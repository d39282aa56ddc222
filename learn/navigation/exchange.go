package navigation

import (
	"math"

	"pathlab/learn/ppo"
	"pathlab/learn/worlds"
)

// exchange makes any exchange that is due after the iteration that has these records, and notes it in them.
// The actor, the critic and Adam's averages all travel together.
func (t *Trainer) exchange(records []Record) error {
	due := (t.iterations+1)%t.config.ExchangeEvery == 0
	if !due || len(t.worlds) == 1 || t.config.Exchange == worlds.None {
		return nil
	}
	donor := worlds.Merged
	if t.config.Exchange == worlds.Best {
		donor = t.topEarner(records)
	}
	for i := range records {
		records[i].Donor = donor
	}
	if donor == worlds.Merged {
		return t.giveAll(t.meanState())
	}
	return t.giveAll(t.worlds[donor].learner.State())
}

// topEarner returns the world with the most reward since the last exchange.
func (t *Trainer) topEarner(records []Record) (top int) {
	most := math.Inf(-1)
	for i, w := range t.worlds {
		reward := records[i].Reward
		for _, earlier := range w.latest(t.config.ExchangeEvery - 1) {
			reward += earlier.Reward
		}
		if reward > most {
			top = i
			most = reward
		}
	}
	return top
}

func (t *Trainer) meanState() ppo.State {
	mean := t.worlds[0].learner.State()
	for i, w := range t.worlds[1:] {
		state := w.learner.State()
		share := 1 / float32(i+2)
		moveToward(mean.Weights, state.Weights, share)
		moveToward(mean.Mean, state.Mean, share)
		moveToward(mean.MeanSquare, state.MeanSquare, share)
	}
	return mean
}

func moveToward(values, targets []float32, share float32) {
	for i, target := range targets {
		values[i] += (target - values[i]) * share
	}
}

func (t *Trainer) giveAll(state ppo.State) error {
	for _, w := range t.worlds {
		if err := w.learner.Restore(state); err != nil {
			return err
		}
	}
	return nil
}
