package robots

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/archive"
	"pathlab/internal/store/memo"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/maps"
	"pathlab/sim/work"
)

const (
	checkpointExt = ".run"
	// CheckpointName is the file that holds the run in a training folder.
	CheckpointName = "checkpoint" + checkpointExt
)

var checkpointFormat = archive.Format{Name: "Pathlab training run", Version: 2}

// notOfTraining names the settings that a checkpoint leaves out, since they say how to use it.
var notOfTraining = []string{"controller", "gain", "world", "episodes", "maps", "from", "train-further"}

// manifest is the part of a checkpoint that is JSON. Its setup, history and tables are parts beside it.
type manifest struct {
	// Settings is only in version 1, which had these and a map in place of a setup.
	Settings   setting.Values `json:"settings,omitempty"`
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

// checkpoint is a training run, as read from its file. It is never changed.
type checkpoint struct {
	manifest
	path    string
	setup   setup.Layer
	history []worlds.Record
	parts   *archive.Reader
}

func tablePart(world, table int, kind string) string {
	return fmt.Sprintf("world%d/table%d/%s", world, table, kind)
}

// encodeCheckpoint writes a trainer's whole state, with the part that holds its setup.
func encodeCheckpoint(w io.Writer, t *worlds.Trainer, trainedOn archive.Part) error {
	history := historyOf(t)
	head := manifest{
		Iterations: t.Iteration(),
		Schedule:   t.Config().Schedule,
		Exchanges:  worlds.Exchanges(t.History),
		Links:      history.Links,
	}
	parts := []archive.Part{trainedOn, archive.Array("history", history.numbers())}
	for i, world := range t.Worlds {
		head.Worlds = append(head.Worlds, worldState{Random: world.Source.State, Ticks: world.Ticks})
		for j, table := range world.Tables {
			contents := table.SharedContents()
			parts = append(parts,
				archive.Array(tablePart(i, j, "states"), contents.States),
				archive.Array(tablePart(i, j, "values"), contents.Values),
				archive.Array(tablePart(i, j, "visits"), contents.Visits))
		}
	}
	return archive.Write(w, checkpointFormat, head, parts...)
}

// checkpoints saves each run of a study, and each restart in the window, from reading the file again.
var checkpoints memo.Table[setting.File, *checkpoint]

// openCheckpoint reads all but the tables. Its errors name the file.
func openCheckpoint(file *setting.File) (*checkpoint, error) {
	return checkpoints.Get(file, func() (*checkpoint, error) {
		c := &checkpoint{path: file.Path}
		return c, file.Blame(c.decode(file.Data))
	})
}

func (c *checkpoint) decode(data []byte) (err error) {
	c.manifest, c.parts, err = archive.Read[manifest](data, checkpointFormat)
	if err != nil {
		return err
	}
	if c.parts.Version == 1 {
		c.setup, err = c.setupOfVersion1()
	} else {
		c.setup, err = setup.ReadPart(c.parts, c.path)
	}
	if err != nil {
		return err
	}
	numbers, err := archive.ReadArray[float64](c.parts, "history")
	if err != nil {
		return err
	}
	c.history = recordsOf(numbers, len(c.Links))
	if len(c.history) != c.Iterations || c.Schedule < 1 {
		return archive.Damaged(errors.New("its history does not match its count of iterations"))
	}
	return nil
}

// setupOfVersion1 makes a layer of the settings and the map. That version kept no map's size.
func (c *checkpoint) setupOfVersion1() (setup.Layer, error) {
	text, err := c.parts.Part("map.toml")
	if err != nil {
		return setup.Layer{}, err
	}
	m, err := maps.Read(maps.TOML, text, maps.ImageOptions{})
	if err != nil {
		return setup.Layer{}, archive.Damaged(err)
	}
	values := c.Settings.With(nil)
	if values.Has("map") && m.Grid.Size != atlas.Size {
		values["size"] = m.Grid.Size.String()
	}
	if values["fan"] == "360" { // it then cast its first and last rays the same way, which its tables have learned
		values["fan"] = "359.9999999999999"
	}
	return setup.FromVersion1(setup.Layer{Origin: c.path, Mode: "robots", Values: values, Tiles: m.Grid}), nil
}

// restore puts the checkpoint's state into a new trainer.
func (c *checkpoint) restore(t *worlds.Trainer, yield work.Yield) error {
	if len(c.Worlds) != len(t.Worlds) || len(c.Links) != len(t.Links()) {
		return fmt.Errorf("%s: %w", c.path, archive.Damaged(errors.New("its worlds do not match its settings")))
	}
	t.History = slices.Clip(c.history) // so that appending copies it
	for i, world := range t.Worlds {
		world.Source.State = c.Worlds[i].Random
		world.Ticks = c.Worlds[i].Ticks
		for j, table := range world.Tables {
			if err := c.restoreTable(table, i, j); err != nil {
				return fmt.Errorf("%s: %w", c.path, err)
			}
			yield.Now()
		}
	}
	return nil
}

func (c *checkpoint) restoreTable(table *formation.Table, world, index int) error {
	states, statesErr := archive.ReadArray[uint32](c.parts, tablePart(world, index, "states"))
	values, valuesErr := archive.ReadArray[float64](c.parts, tablePart(world, index, "values"))
	visits, visitsErr := archive.ReadArray[uint32](c.parts, tablePart(world, index, "visits"))
	if err := cmp.Or(statesErr, valuesErr, visitsErr); err != nil {
		return err
	}
	if err := table.Load(formation.Contents{States: states, Values: values, Visits: visits}); err != nil {
		return archive.Damaged(err)
	}
	return nil
}
