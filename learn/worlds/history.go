package worlds

import (
	"math"

	"pathlab/sim/robot"
)

// Record sums up an iteration. Scores and distances are means over the worlds.
type Record struct {
	MeanReward, LeastReward, GreatestReward float64
	Formation, Trajectory                   float64
	// Donor is the world that was copied, or NoDonor, or Merged.
	Donor     int
	Distances []float64 // by link
}

// What a record's Donor may be, other than a world.
const (
	NoDonor = -1
	Merged  = -2
)

func (t *Trainer) record(scores []robot.Score, donor int) Record {
	r := Record{
		LeastReward:    math.Inf(1),
		GreatestReward: math.Inf(-1),
		Donor:          donor,
		Distances:      make([]float64, len(t.tasks[0].Links)),
	}
	share := 1 / float64(len(t.Worlds))
	for i, w := range t.Worlds {
		reward := w.team.Return()
		r.MeanReward += share * reward
		r.LeastReward = min(r.LeastReward, reward)
		r.GreatestReward = max(r.GreatestReward, reward)
		r.Formation += share * t.config.FormationDiscount * scores[i].Formation
		r.Trajectory += share * t.config.TrajectoryDiscount * scores[i].Trajectory
		for link := range r.Distances {
			r.Distances[link] += share * w.Episode.MeanDistance(link)
		}
	}
	return r
}

// LinkError is how much longer a link was than its own length, on average over a finished iteration.
func (t *Trainer) LinkError(iteration, link int) float64 {
	return t.History[iteration].Distances[link] - t.tasks[0].Links[link].Length
}

// Exchanges counts the iterations that ended in one.
func Exchanges(history []Record) (n int) {
	for _, record := range history {
		if record.Donor != NoDonor {
			n++
		}
	}
	return n
}
