package worlds

import (
	"cmp"
	"fmt"

	"pathlab/learn/formation"
	"pathlab/sim/robot"
)

// Exchange is what worlds do with their tables after an iteration.
type Exchange int

const (
	// Best gives every world a copy of the tables of one that is first on both scores.
	// A lone robot has no formation to score, so there it is the one that did best: see [LoneLeader].
	Best Exchange = iota
	// None leaves each world on its own.
	None
	// Merge makes all tables their visit-weighted mean, every few iterations.
	Merge
)

var exchangeNames = [...]string{Best: "best", None: "none", Merge: "merge"}

func (e Exchange) known() bool { return e >= 0 && int(e) < len(exchangeNames) }

func (e Exchange) String() string {
	if !e.known() {
		return fmt.Sprintf("Exchange(%d)", int(e))
	}
	return exchangeNames[e]
}

// exchange makes any exchange that is due at the end of this iteration, and returns its [Record.Donor].
func (t *Trainer) exchange(scores []robot.Score) (donor int, err error) {
	mergeDue := (t.Iteration()+1)%t.config.MergeEvery == 0
	switch {
	case len(t.Worlds) == 1:
		return NoDonor, nil
	case t.config.Exchange == Best:
		return t.copyLeader(scores)
	case t.config.Exchange == Merge && mergeDue:
		return Merged, t.merge()
	}
	return NoDonor, nil
}

func (t *Trainer) copyLeader(scores []robot.Score) (donor int, err error) {
	if len(t.tasks[0].Slots) == 1 {
		donor = LoneLeader(scores)
	} else {
		donor = Leader(scores)
	}
	if donor == NoDonor {
		return NoDonor, nil
	}
	for i, w := range t.Worlds {
		if i == donor {
			continue
		}
		if err := w.Tables.CopyFrom(t.Worlds[donor].Tables); err != nil {
			return NoDonor, err
		}
	}
	return donor, nil
}

func (t *Trainer) merge() error {
	teams := make([]formation.Tables, len(t.Worlds))
	for i, w := range t.Worlds {
		teams[i] = w.Tables
	}
	return formation.Merge(teams)
}

// Leader returns the world that is strictly first on both scores, or NoDonor.
func Leader(scores []robot.Score) int {
	if len(scores) == 0 {
		return NoDonor
	}
	leader := 0
	for i, score := range scores {
		if score.Formation < scores[leader].Formation {
			leader = i
		}
	}
	for i, score := range scores {
		behind := score.Formation > scores[leader].Formation && score.Trajectory > scores[leader].Trajectory
		if i != leader && !behind {
			return NoDonor
		}
	}
	return leader
}

// LoneLeader returns the world whose lone robot arrived with the fewest contacts, and then in the fewest ticks.
// If none arrived, or two are equally good, it returns NoDonor.
func LoneLeader(scores []robot.Score) int {
	leader := NoDonor
	tied := false
	for i, score := range scores {
		if !score.Arrived {
			continue
		}
		order := -1
		if leader != NoDonor {
			best := scores[leader]
			order = cmp.Or(cmp.Compare(score.Contacts, best.Contacts), cmp.Compare(score.Ticks, best.Ticks))
		}
		if order < 0 {
			leader = i
		}
		if order <= 0 {
			tied = order == 0
		}
	}
	if tied {
		return NoDonor
	}
	return leader
}
