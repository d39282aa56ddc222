package serve

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"pathlab/internal/modes/rl"
	"pathlab/internal/setup/setting"
	"pathlab/learn"
	"pathlab/sim/grid"
	"pathlab/sim/random"
)

type gridDescription struct {
	Width    int      `json:"width"`
	Height   int      `json:"height"`
	Actions  []string `json:"actions"`
	Start    [2]int   `json:"start"`
	Goal     [2]int   `json:"goal"`
	MaxSteps int      `json:"max_steps"`
}

// gridEnvironment is a batch of agents, each by itself in the world of `pathlab learn`.
type gridEnvironment struct {
	world    *rl.External
	actions  int
	maxSteps int
	episodes []gridEpisode

	observation, reward, position *array
}

type gridEpisode struct {
	rl.Frame
	source random.Source
	reward float64 // of the last step
}

func newGridEnvironment(o *opening) (*gridEnvironment, error) {
	const autoStepsPerTile = 4
	const shownSeconds = 0.1
	g := &gridEnvironment{}
	s, err := o.resolve(rl.ExternalSchema(),
		setting.Int(&g.maxSteps, "max-steps", 0, 1, math.MaxInt32, "An episode is cut after this many steps"))
	if err != nil {
		return nil, err
	}
	g.world, err = rl.NewExternal(s)
	if err != nil {
		return nil, err
	}
	_, g.actions = g.world.Size()
	g.maxSteps = cmp.Or(g.maxSteps, autoStepsPerTile*s.Tiles.Cells())
	g.episodes = make([]gridEpisode, o.Batch)

	o.reply.Action.add("action", int64Element)
	g.observation = o.reply.State.add("observation", int64Element)
	g.reward = o.reply.State.add("reward", float64Element)
	g.position = o.reply.State.add("position", int64Element, 2)
	o.reply.StepSeconds = shownSeconds
	o.reply.Grid = &gridDescription{
		Width:    s.Tiles.W,
		Height:   s.Tiles.H,
		Start:    [2]int{s.Start.X, s.Start.Y},
		Goal:     [2]int{s.Goal.X, s.Goal.Y},
		MaxSteps: g.maxSteps,
	}
	for d := range grid.Dir(g.actions) {
		o.reply.Grid.Actions = append(o.reply.Grid.Actions, d.String())
	}
	return g, nil
}

func (g *gridEnvironment) begin(place int, seed, number uint64) error {
	start := rl.Frame{External: g.world, At: g.world.Start, Facing: grid.South}
	g.episodes[place] = gridEpisode{Frame: start, source: *random.New(seed, number)}
	return nil
}

func (g *gridEnvironment) step(actions []byte) error {
	actionAt := func(place int) int64 { return int64(binary.LittleEndian.Uint64(actions[8*place:])) }
	for i := range g.episodes {
		if action := actionAt(i); action < 0 || action >= int64(g.actions) {
			return fmt.Errorf("an action is from 0 to %d, and that of environment %d is %d", g.actions-1, i, action)
		}
	}
	for i := range g.episodes {
		e := &g.episodes[i]
		next, reward := g.world.Step(int(e.At), int(actionAt(i)), &e.source)
		e.At = g.cellOf(next)
		e.Facing = grid.Dir(actionAt(i))
		e.Steps++
		e.Return += reward
		e.reward = reward
	}
	return nil
}

// cellOf gives the end its place, since an observation must be a tile.
func (g *gridEnvironment) cellOf(state int) grid.Cell {
	if state == learn.End {
		return g.world.Goal
	}
	return grid.Cell(state)
}

func (g *gridEnvironment) write(place int) (terminated, truncated bool) {
	e := &g.episodes[place]
	at := g.world.Graph.Pos(e.At)
	g.observation.setInt64(place, int(e.At))
	g.reward.setFloat64(place, e.reward)
	g.position.setInt64(2*place, at.X)
	g.position.setInt64(2*place+1, at.Y)
	terminated = e.At == g.world.Goal
	return terminated, !terminated && e.Steps >= g.maxSteps
}

func (g *gridEnvironment) frame(place int) (Frame, error) { return g.episodes[place].Frame, nil }

// model lists every outcome of every action: its state, action and next state, and its chance and reward.
func (g *gridEnvironment) model() ([]byte, error) {
	const mostTiles = 1 << 20
	tiles := g.world.Graph.Cells()
	if tiles > mostTiles {
		return nil, fmt.Errorf("a model is listed for up to %d tiles, and this map has %d", mostTiles, tiles)
	}
	var rows []byte
	var outcomes []learn.Outcome
	for state := range tiles {
		for action := range g.actions {
			outcomes = g.world.Outcomes(outcomes[:0], state, action)
			for _, outcome := range outcomes {
				rows = binary.LittleEndian.AppendUint32(rows, uint32(state))
				rows = binary.LittleEndian.AppendUint32(rows, uint32(action))
				rows = binary.LittleEndian.AppendUint32(rows, uint32(g.cellOf(outcome.Next)))
				rows = binary.LittleEndian.AppendUint64(rows, math.Float64bits(outcome.Chance))
				rows = binary.LittleEndian.AppendUint64(rows, math.Float64bits(outcome.Reward))
			}
		}
	}
	return rows, nil
}
