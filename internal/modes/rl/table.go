package rl

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/archive"
	"pathlab/maps"
)

const tableExt = ".qtable"

// Since version 2, a table carries its setup.
var tableFormat = archive.Format{Name: "Pathlab Q-table", Version: 2}

// tableTask says what a table's values are for. The map's name is only for people.
type tableTask struct {
	Map   string `json:"map"`
	Size  string `json:"size"`
	Tiles string `json:"tiles_sha256"`
	Goal  string `json:"goal"`
	Moves int    `json:"moves"`
}

func taskOf(s setup.Setup) (tableTask, error) {
	digest := sha256.New()
	fmt.Fprintln(digest, "version = 1") // stored tables hold the digest of a map file of that version
	err := maps.WriteTiles(digest, s.Tiles)
	name := s.MapName()
	if s.Generated() {
		name = fmt.Sprintf("%s with map seed %d", name, s.MapSeed)
	}
	return tableTask{
		Map:   name,
		Size:  s.Tiles.String(),
		Tiles: fmt.Sprintf("%x", digest.Sum(nil)),
		Goal:  s.Goal.String(),
		Moves: int(s.Moves),
	}, err
}

// check refuses a table for another task.
func (ours tableTask) check(theirs tableTask) error {
	if theirs.Tiles != ours.Tiles {
		return fmt.Errorf("the table is for the map %.80s (%.20s), and this is %s (%s); open that map, or train again",
			theirs.Map, theirs.Size, ours.Map, ours.Size)
	}
	if theirs.Goal != ours.Goal || theirs.Moves != ours.Moves {
		return fmt.Errorf("the table is for --goal %.20s --moves %d; use those, or train again",
			theirs.Goal, theirs.Moves)
	}
	return nil
}

func (r *run) writeTable(w io.Writer) error {
	values := r.table.SharedValues()
	if slices.Contains(values, math.Inf(-1)) {
		return errors.New("the sweep is under way; save when it has ended")
	}
	task, taskErr := taskOf(r.setup)
	made, partErr := r.setup.WithoutImage().Part("load", "episodes")
	if err := cmp.Or(taskErr, partErr); err != nil {
		return err
	}
	if err := archive.Write(w, tableFormat, task, made, archive.Array("values", values)); err != nil {
		return err
	}
	_, r.saved = r.counts()
	return nil
}

// savedSetup returns the setup that the loaded table carries, if there is one.
func savedSetup(settings setting.Set, _ setup.Reader) (*setup.Layer, error) {
	file := settings.File("load")
	if file == nil {
		return nil, nil
	}
	_, parts, err := archive.Read[tableTask](file.Data, tableFormat)
	if err != nil || parts.Version == 1 {
		return nil, file.Blame(err)
	}
	layer, err := setup.ReadPart(parts, file.Path)
	return &layer, file.Blame(err)
}

func (r *run) readTable(data []byte) error {
	theirs, parts, err := archive.Read[tableTask](data, tableFormat)
	if err != nil {
		return err
	}
	ours, err := taskOf(r.setup)
	if err != nil {
		return err
	}
	if err := ours.check(theirs); err != nil {
		return err
	}
	values, err := archive.ReadArray[float64](parts, "values")
	if err != nil {
		return err
	}
	if err := r.table.Load(values); err != nil {
		return archive.Damaged(err)
	}
	return nil
}
