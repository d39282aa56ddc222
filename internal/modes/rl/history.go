package rl

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"pathlab/internal/mode"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/random"
)

// history is the learning curve: the episodes from the task's own start.
type history struct {
	rows             []historyRow
	explored, greedy mode.Curve
	lastGreedy       int
}

type historyRow struct {
	learn.Episode
	steps int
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
	h.rows = append(h.rows, historyRow{e, steps})
	if !r.watched {
		return
	}
	h.explored.Add(float64(e.Number), h.rows[len(h.rows)-1].cost())
	if steps >= h.lastGreedy+r.trainer.Pairs() {
		h.lastGreedy = steps
		h.greedy.Add(float64(e.Number), r.greedyCost(random.New(uint64(r.world.Seed), uint64(steps))))
	}
}

// greedyCost is the cost of one run with no exploring, cut short if it goes in circles.
func (r *run) greedyCost(source *random.Source) float64 {
	cost, state := 0.0, int(r.start)
	for range r.trainer.Pairs() / 4 {
		next, reward := r.env.Step(state, r.table.Greedy(state), source)
		if cost, state = cost-reward, next; state == learn.End {
			return math.Max(cost+gridworld.GoalReward, 1e-3)
		}
	}
	return cost
}

func (r *run) writeHistory(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "episode,env_steps,length,reward,cost,reached")
	for _, row := range r.history.rows {
		fmt.Fprintf(out, "%d,%d,%d,%.6g,%.6g,%t\n", row.Number, row.steps, row.Steps, row.Reward, row.cost(), row.Ended)
	}
	return out.Flush()
}
