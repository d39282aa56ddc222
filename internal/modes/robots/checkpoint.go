package robots

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/archive"
	"pathlab/internal/store/memo"
	"pathlab/maps"
)

const (
	checkpointExt = ".run"
	// CheckpointName is the file that holds the run in a training folder.
	CheckpointName = "checkpoint" + checkpointExt
)

var checkpointFormat = archive.Format{Name: "Pathlab training run", Version: 2}

// notOfTraining names the settings that a checkpoint leaves out, since they say how to use it.
var notOfTraining = []string{"controller", "gain", "world", "episodes", "maps", "from", "train-further"}

// manifest is the part of a checkpoint that is JSON. Its setup, and what has been learned, are parts beside it.
type manifest struct {
	// Settings is only in version 1, which had these and a map in place of a setup.
	Settings   setting.Values `json:"settings,omitempty"`
	Iterations int            `json:"iterations"`
	Schedule   int            `json:"schedule"`
	Exchanges  int            `json:"exchanges"`
	// Links and Worlds are for tables, and Best is for networks.
	Links  [][2]int     `json:"links"`
	Worlds []worldState `json:"worlds"`
	Best   int          `json:"best,omitempty"`
}

type worldState struct {
	Random uint64 `json:"random,string"`
	Ticks  int    `json:"ticks"`
}

// checkpoint is a training run, as read from its file. It is never changed.
type checkpoint struct {
	manifest
	path     string
	setup    setup.Layer
	history  History
	networks storedNetworks
	parts    *archive.Reader
}

func (c *checkpoint) neural() bool { return c.setup.Values["learner"] == string(neuralLearner) }

// History is a run's learning curves. One of its two parts is empty.
type History struct {
	Tables   TableHistory
	Networks NetworkHistory
}

// Iterations is how many there have been.
func (h History) Iterations() int { return len(h.Tables.Records) + h.Networks.Iterations() }

// ReadHistory reads the curves of a run from its checkpoint.
func ReadHistory(file *setting.File) (History, error) {
	c, err := openCheckpoint(file)
	if err != nil {
		return History{}, err
	}
	return c.history, nil
}

// encodeCheckpoint writes a trainer's whole state, with the part that holds its setup.
func encodeCheckpoint(w io.Writer, t trainer, trainedOn archive.Part) error {
	head, parts, err := t.contents()
	if err != nil {
		return err
	}
	return archive.Write(w, checkpointFormat, head, slices.Insert(parts, 0, trainedOn)...)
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
	if c.neural() {
		c.networks, c.history.Networks, err = readNetworks(c.parts)
	} else {
		err = c.readTableHistory()
	}
	if err != nil {
		return err
	}
	if c.history.Iterations() != c.Iterations || c.Schedule < 1 {
		return archive.Damaged(errors.New("its history does not match its count of iterations"))
	}
	if c.Best < 0 || c.Best >= max(1, len(c.networks.policies)) {
		return archive.Damaged(errors.New("its best world is not one of its worlds"))
	}
	return nil
}

func (c *checkpoint) readTableHistory() error {
	numbers, err := archive.ReadArray[float64](c.parts, "history")
	resolution, _ := strconv.ParseFloat(c.setup.Values["resolution"], 64) // 0 for auto
	c.history.Tables = TableHistory{Records: recordsOf(numbers, len(c.Links)), Links: c.Links, Resolution: resolution}
	return err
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
		values["size"] = m.Grid.String()
	}
	if values["fan"] == "360" { // it then cast its first and last rays the same way, which its tables have learned
		values["fan"] = "359.9999999999999"
	}
	return setup.FromVersion1(setup.Layer{Origin: c.path, Mode: "robots", Values: values, Tiles: m.Grid}), nil
}
