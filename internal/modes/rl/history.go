package rl

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"pathlab/internal/view"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/random"
)

// history is the learning curve: the episodes from the task's own start.
type history struct {
	rows             []historyRow
	explored, greedy view.Curve
	lastGreedy       int // the steps of training when the greedy policy was last tried
}

type historyRow struct {
	learn.Episode
	envSteps int
}

func (row historyRow) cost() float64 {
	if row.Ended {
		return gridworld.GoalReward - row.Reward
	}
	return -row.Reward
}

func (r *run) record(e learn.Episode) {
	h := &r.history
	_, steps := r.counts()
	row := historyRow{Episode: e, envSteps: steps}
	h.rows = append(h.rows, row)
	if !r.watched {
		return
	}
	h.explored.Add(float64(e.Number), row.cost())
	if steps >= h.lastGreedy+r.trainer.Pairs() { // so that trying takes a small part of the time
		h.lastGreedy = steps
		h.greedy.Add(float64(e.Number), r.greedyCost(r.source(steps)))
	}
}

// recordReview draws the curve of a method that plays no episodes.
func (r *run) recordReview(reviews int) {
	if r.watched && !r.config.Plays() {
		r.history.greedy.Add(float64(reviews), r.greedyCost(r.source(showStream+reviews)))
	}
}

// recentCost is the mean cost of the last episodes from the start. It is infinite if there have been none.
func (h *history) recentCost() float64 {
	const episodes = 100
	recent := h.rows[max(0, len(h.rows)-episodes):]
	if len(recent) == 0 {
		return math.Inf(1)
	}
	sum := 0.0
	for _, row := range recent {
		sum += row.cost()
	}
	return sum / float64(len(recent))
}

// greedyCost is the cost of one run with no exploring, cut short if it goes in circles.
func (r *run) greedyCost(source *random.Source) float64 {
	cost := 0.0
	state := int(r.start)
	for range r.trainer.Pairs() / 4 {
		next, reward := r.world.Step(state, r.table.Greedy(state), source)
		cost -= reward
		if next == learn.End {
			return math.Max(cost+gridworld.GoalReward, 1e-3)
		}
		state = next
	}
	return cost
}

func (r *run) writeHistory(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "episode,env_steps,length,reward,cost,reached")
	for _, row := range r.history.rows {
		fmt.Fprintf(out, "%d,%d,%d,%.6g,%.6g,%t\n",
			row.Number, row.envSteps, row.Steps, row.Reward, row.cost(), row.Ended)
	}
	return out.Flush()
}
