package rl

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"pathlab/internal/store/archive"
	"pathlab/maps"
)

const tableExt = ".qtable"

var tableFormat = archive.Format{Name: "Pathlab Q-table", Version: 1}

// tableTask says what a table was trained on. The name is only for people.
type tableTask struct {
	Map   string `json:"map"`
	Size  string `json:"size"`
	Tiles string `json:"tiles_sha256"`
	Goal  string `json:"goal"`
	Moves int    `json:"moves"`
}

func (r *run) task() (tableTask, error) {
	w, digest := r.world, sha256.New()
	err := maps.WriteSetup(digest, "", nil, w.Grid)
	name := w.Name()
	if w.Generated() {
		name = fmt.Sprintf("%s with map seed %d", name, w.MapSeed)
	}
	return tableTask{Map: name, Size: w.Grid.String(), Tiles: fmt.Sprintf("%x", digest.Sum(nil)), Goal: w.Goal.String(), Moves: int(w.Moves)}, err
}

func (r *run) writeTable(w io.Writer) error {
	task, err := r.task()
	if err != nil {
		return err
	}
	if slices.Contains(r.table.Values(), math.Inf(-1)) {
		return errors.New("the sweep is under way; save when it has ended")
	}
	if err = archive.Write(w, tableFormat, task, archive.Array("values", r.table.Values())); err == nil {
		_, r.saved = r.counts()
	}
	return err
}

func (r *run) readTable() error {
	data, err := r.load.Read()
	if err != nil {
		return err
	}
	if err := r.decodeTable(data); err != nil {
		return fmt.Errorf("%s: %w", r.load.Path, err)
	}
	return nil
}

func (r *run) decodeTable(data []byte) error {
	theirs, parts, err := archive.Read[tableTask](data, tableFormat)
	if err != nil {
		return err
	}
	switch ours, err := r.task(); {
	case err != nil:
		return err
	case theirs.Tiles != ours.Tiles:
		return fmt.Errorf("the table is for the map %.80s (%.20s), and this is %s (%s); open that map, or train again", theirs.Map, theirs.Size, ours.Map, ours.Size)
	case theirs.Goal != ours.Goal || theirs.Moves != ours.Moves:
		return fmt.Errorf("the table is for --goal %.20s --moves %d; use those, or train again", theirs.Goal, theirs.Moves)
	}
	values, err := archive.ReadArray[float64](parts, "values")
	states, actions := r.table.Size()
	if err == nil && len(values) != states*actions {
		err = archive.Damaged(fmt.Errorf("it has %d values, not %d", len(values), states*actions))
	}
	for state := 0; err == nil && state < states; state++ {
		r.table.SetRow(state, values[state*actions:])
	}
	return err
}
