package gridworld_test

import (
	"fmt"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
	"pathlab/learn/gridworld"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

var corridor = gridtest.Problem{Grid: gridtest.Draw("...."), Moves: grid.Four, Goal: grid.Pos{X: 3}}

func TestTheGreedyPathShowsTheCirclesThatPlaybackBreaks(t *testing.T) {
	const straight = "[0,0 1,0 2,0 3,0]"
	env := newEnv(corridor, gridworld.Cost)
	for best, want := range map[grid.Dir]string{ // on the third tile
		grid.East:  straight + " false",
		grid.West:  "[0,0 1,0 2,0 1,0] true",
		grid.North: "[0,0 1,0 2,0] true",
	} {
		table := newTable(corridor)
		table.Set(2, int(best), 101)
		path, circles, err := env.GreedyPath(table)
		if got := fmt.Sprint(path.Tiles(corridor.Grid.Size), circles); err != nil || got != want {
			t.Errorf("%v: the greedy path is %s, want %s: %v", best, got, want, err)
		}
		if got := gridtest.Must(env.Playback(table)).Tiles(corridor.Grid.Size); fmt.Sprint(got) != straight {
			t.Errorf("%v: the playback is %v", best, got)
		}
	}
}

func TestATableOfAnotherMapIsRefused(t *testing.T) {
	env := newSlippery(corridor, 2)
	table := gridtest.Must(learn.NewTable(5, 4, 0))
	_, _, greedyErr := env.GreedyPath(table)
	_, playbackErr := env.Playback(table)
	_, replayErr := env.Replay(table, random.New(1, 0))
	_, costErr := env.PolicyCost(table, nil)
	if greedyErr == nil || playbackErr == nil || replayErr == nil || costErr == nil {
		t.Error(greedyErr, playbackErr, replayErr, costErr)
	}
}
