package robots

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"pathlab/internal/mode"
	"pathlab/internal/setting"
	"pathlab/internal/store/archive"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/maps"
	"pathlab/sim/grid"
	"pathlab/sim/robot"
)

const (
	checkpointExt  = ".run"
	checkpointName = "checkpoint" + checkpointExt
)

var checkpointFormat = archive.Format{Name: "Pathlab training run", Version: 1}

// manifest is the part of a checkpoint that is JSON. Its map, history and tables are parts beside it.
type manifest struct {
	Settings   setting.Values `json:"settings"`
	Iterations int            `json:"iterations"`
	Schedule   int            `json:"schedule"`
	Exchanges  int            `json:"exchanges"`
	Links      [][2]int       `json:"links"`
	Worlds     []worldState   `json:"worlds"`
}

type worldState struct {
	Random uint64 `json:"random,string"`
	Ticks  int    `json:"ticks"`
}

// checkpoint is a training run, as read from its file.
type checkpoint struct {
	manifest
	path    string
	tiles   *grid.Grid
	history []worlds.Record
	parts   *archive.Reader
}

// recordFields is the length of a stored record, before its distances.
const recordFields = 6

func tablePart(world, table int, kind string) string {
	return fmt.Sprintf("world%d/table%d/%s", world, table, kind)
}

// stored returns the settings that a checkpoint keeps.
func (m *robots) stored(w *mode.World) setting.Values {
	values := mode.Session{Mode: m, World: w}.Portable().Where(func(s *setting.Setting) bool { return s.Role != setting.Layer }).
		Without("controller", "gain", "world", "episodes").Values()
	for name, value := range m.learning.Values() {
		values[name] = value
	}
	values["map-seed"] = fmt.Sprint(w.MapSeed)
	if w.Generated() {
		values["map"] = w.Map.Path
	}
	return values
}

func (r *run) writeCheckpoint(w io.Writer) error {
	t := r.trainer
	if t == nil {
		return errors.New("training has not begun")
	}
	head := manifest{Settings: r.trainedWith, Iterations: t.Iteration(), Schedule: t.Schedule, Exchanges: worlds.Exchanges(t.History), Links: pairsOf(t.Tasks[0].Links)}
	var tiles bytes.Buffer
	if err := r.trainedOn.WriteMap(&tiles, maps.TOML); err != nil {
		return err
	}
	var history []float64
	for _, h := range t.History {
		history = append(append(history, h.MeanReward, h.LeastReward, h.GreatestReward, h.Formation, h.Trajectory, float64(h.Donor)), h.Distances...)
	}
	parts := []archive.Part{{Name: "map.toml", Data: tiles.Bytes(), Pack: true}, archive.Array("history", history)}
	for i, world := range t.Worlds {
		head.Worlds = append(head.Worlds, worldState{world.Source.State, world.Ticks})
		for j, table := range world.Crew.Brain {
			parts = append(parts, archive.Array(tablePart(i, j, "states"), table.Keys()),
				archive.Array(tablePart(i, j, "values"), table.Values()), archive.Array(tablePart(i, j, "visits"), table.Visits))
		}
	}
	err := archive.Write(w, checkpointFormat, head, parts...)
	if err == nil {
		r.saved = t.Iteration()
	}
	return err
}

func pairsOf(links []robot.Link) (pairs [][2]int) {
	for _, link := range links {
		pairs = append(pairs, [2]int{link.A, link.B})
	}
	return pairs
}

// readCheckpoint takes a run's folder or its file. Its errors name the file.
func readCheckpoint(file setting.File) (*checkpoint, error) {
	if info, err := os.Stat(file.Path); file.Data == nil && err == nil && info.IsDir() {
		file.Path = filepath.Join(file.Path, checkpointName)
	}
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	c := &checkpoint{path: file.Path}
	if err := c.decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return c, nil
}

func (c *checkpoint) decode(data []byte) (err error) {
	if c.manifest, c.parts, err = archive.Read[manifest](data, checkpointFormat); err != nil {
		return err
	}
	text, err := c.parts.Part("map.toml")
	if err != nil {
		return err
	}
	m, err := maps.Read(maps.TOML, text, maps.ImageOptions{})
	if err != nil {
		return archive.Damaged(err)
	}
	numbers, err := archive.ReadArray[float64](c.parts, "history")
	if err != nil {
		return err
	}
	width := recordFields + len(c.Links)
	if c.tiles = m.Grid; len(numbers)%width != 0 || len(numbers)/width != c.Iterations || c.Schedule < 1 {
		return archive.Damaged(errors.New("its history does not match its count of iterations"))
	}
	for ; len(numbers) > 0; numbers = numbers[width:] {
		c.history = append(c.history, worlds.Record{
			MeanReward: numbers[0], LeastReward: numbers[1], GreatestReward: numbers[2], Formation: numbers[3], Trajectory: numbers[4],
			Donor: int(numbers[5]), Distances: numbers[recordFields:width],
		})
	}
	return nil
}

// restore puts the checkpoint's state into a new trainer.
func (c *checkpoint) restore(t *worlds.Trainer, pause func()) error {
	if len(c.Worlds) != len(t.Worlds) || len(c.Links) != len(t.Tasks[0].Links) {
		return fmt.Errorf("%s: %w", c.path, archive.Damaged(errors.New("its worlds do not match its settings")))
	}
	t.Schedule, t.History = c.Schedule, c.history[:len(c.history):len(c.history)]
	for i, world := range t.Worlds {
		world.Source.State, world.Ticks = c.Worlds[i].Random, c.Worlds[i].Ticks
		for j, table := range world.Crew.Brain {
			if err := c.restoreTable(table, i, j); err != nil {
				return fmt.Errorf("%s: %w", c.path, err)
			}
			pause()
		}
	}
	return nil
}

func (c *checkpoint) restoreTable(table *formation.Table, world, index int) error {
	parts := *c.parts // each restoring has the whole allowance for unpacking
	states, statesErr := archive.ReadArray[uint32](&parts, tablePart(world, index, "states"))
	values, valuesErr := archive.ReadArray[float64](&parts, tablePart(world, index, "values"))
	visits, visitsErr := archive.ReadArray[uint32](&parts, tablePart(world, index, "visits"))
	if err := cmp.Or(statesErr, valuesErr, visitsErr); err != nil {
		return err
	}
	_, actions := table.Size()
	if len(values) != len(states)*actions || len(visits) != len(values) {
		return archive.Damaged(errors.New("a table has the wrong size"))
	}
	for i, state := range states {
		table.SetRow(table.Number(state), values[i*actions:])
	}
	copy(table.Visits, visits)
	return nil
}

// History is a run's learning curves.
type History struct {
	Records []worlds.Record
	Links   [][2]int
}

// ReadHistory reads the curves of a run, which may still be training.
func ReadHistory(from setting.File) (History, error) {
	if !from.Given() {
		return History{}, errNoRun
	}
	c, err := readCheckpoint(from)
	if err != nil {
		return History{}, err
	}
	return History{c.history, c.Links}, nil
}
