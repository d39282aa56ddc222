package learn_test

import (
	"strings"

	"pathlab/learn"
	"pathlab/sim/random"
)

// board is a toy-text task of Gymnasium's kind: S start, G goal, H a hole that ends the episode, C the cliff.
// On a lake the goal pays 1 and nothing else counts. Elsewhere each step costs 1.
type board struct {
	rows           []string
	lake, slippery bool
}

var (
	lake4 = board{lake: true, slippery: true, rows: []string{"SFFF", "FHFH", "FFFH", "HFFG"}}
	lake8 = board{lake: true, slippery: true, rows: []string{
		"SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF", "FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG",
	}}
	firmLake8 = board{lake: true, rows: lake8.rows}
	cliff     = board{rows: []string{"FFFFFFFFFFFF", "FFFFFFFFFFFF", "FFFFFFFFFFFF", "SCCCCCCCCCCG"}}
)

// published has the optimal values of the start, at γ = 0.9, 0.99 and 1.
var published = map[string]struct {
	board
	values map[float64]float64
}{
	"FrozenLake 4×4": {board: lake4, values: map[float64]float64{0.9: 0.068890905, 0.99: 0.542025932, 1: 0.823529412}},
	"FrozenLake 8×8": {board: lake8, values: map[float64]float64{0.9: 0.006411114, 0.99: 0.414640362, 1: 1}},
	"CliffWalking":   {board: cliff, values: map[float64]float64{0.9: -7.458134172, 0.99: -12.247897700, 1: -13}},
}

func (b board) Size() (states, actions int) { return len(b.rows) * len(b.rows[0]), 4 }
func (b board) start() int                  { return strings.Index(strings.Join(b.rows, ""), "S") }

func (b board) Starts() []int32 {
	starts := []int32{int32(b.start())}
	for i, tile := range strings.Join(b.rows, "") {
		if tile == 'F' {
			starts = append(starts, int32(i))
		}
	}
	return starts
}

func (b board) Outcomes(dst []learn.Outcome, state, action int) []learn.Outcome {
	turns := []int{0}
	if b.slippery {
		turns = []int{3, 0, 1}
	}
	for _, turn := range turns {
		next, reward := b.move(state, (action+turn)%4)
		dst = append(dst, learn.Outcome{Chance: 1 / float64(len(turns)), Next: next, Reward: reward})
	}
	return dst
}

func (b board) move(state, direction int) (next int, reward float64) {
	width := len(b.rows[0])
	step := [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}[direction]
	x := max(0, min(state%width+step[0], width-1))
	y := max(0, min(state/width+step[1], len(b.rows)-1))
	if !b.lake {
		reward = -1
	}
	switch tile := b.rows[y][x]; {
	case tile == 'C':
		return b.start(), -100
	case tile == 'G' && b.lake:
		return learn.End, 1
	case tile == 'G' || tile == 'H':
		return learn.End, reward
	}
	return y*width + x, reward
}

// boardEnv is a board with every action's outcomes listed once.
type boardEnv struct {
	board
	outcomes [][]learn.Outcome
}

func (b board) env() *boardEnv {
	env := &boardEnv{board: b}
	states, actions := b.Size()
	for state := range states {
		for action := range actions {
			env.outcomes = append(env.outcomes, b.Outcomes(nil, state, action))
		}
	}
	return env
}

func (e *boardEnv) Step(state, action int, source *random.Source) (int, float64) {
	outcomes := e.outcomes[4*state+action]
	if !e.slippery {
		return outcomes[0].Next, outcomes[0].Reward
	}
	return learn.Sample(outcomes, source)
}
