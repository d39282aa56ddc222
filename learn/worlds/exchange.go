package worlds

import (
	"math"

	"pathlab/learn/formation"
	"pathlab/sim/robot"
)

// Exchange is what worlds do with their tables after an iteration.
type Exchange int

// The policies.
const (
	// Best gives every world a copy of the tables of one that is first on both scores.
	Best Exchange = iota
	// None leaves each world on its own.
	None
	// Merge makes all tables their visit-weighted mean, every few iterations.
	Merge
)

func (e Exchange) String() string { return [...]string{"best", "none", "merge"}[e] }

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

// Leader returns the world that is strictly first on both scores, or NoDonor.
func Leader(scores []robot.Score) int {
	leader := 0
	for i, score := range scores {
		if score.Formation < scores[leader].Formation {
			leader = i
		}
	}
	for i, score := range scores {
		if i != leader && (score.Formation <= scores[leader].Formation || score.Trajectory <= scores[leader].Trajectory) {
			return NoDonor
		}
	}
	return leader
}

// conclude records the iteration that has just ended, and makes its exchange.
func (t *Trainer) conclude() {
	share := 1 / float64(len(t.Worlds))
	record := Record{LeastReward: math.Inf(1), GreatestReward: math.Inf(-1), Donor: NoDonor, Distances: make([]float64, len(t.Tasks[0].Links))}
	scores, brains := make([]robot.Score, len(t.Worlds)), make([]formation.Brain, len(t.Worlds))
	for i, w := range t.Worlds {
		scores[i], brains[i], w.Ticks = w.Episode.Score(), w.Crew.Brain, w.Ticks+w.Episode.Ticks
		record.MeanReward += share * w.Crew.Reward
		record.LeastReward, record.GreatestReward = min(record.LeastReward, w.Crew.Reward), max(record.GreatestReward, w.Crew.Reward)
		record.Formation += share * t.FormationDiscount * scores[i].Formation
		record.Trajectory += share * t.TrajectoryDiscount * scores[i].Trajectory
		for link := range record.Distances {
			record.Distances[link] += share * w.Episode.MeanDistance(link)
		}
	}
	switch {
	case len(t.Worlds) == 1:
	case t.Exchange == Best:
		record.Donor = Leader(scores)
		for i := 0; record.Donor != NoDonor && i < len(brains); i++ {
			if i != record.Donor {
				brains[i].CopyFrom(brains[record.Donor])
			}
		}
	case t.Exchange == Merge && (t.Iteration()+1)%t.MergeEvery == 0:
		record.Donor = Merged
		formation.Merge(brains)
	}
	t.History = append(t.History, record)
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
