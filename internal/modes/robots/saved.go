package robots

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"pathlab/internal/mode"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

// savedSetup returns the setup of the run that --from or --resume names, for the other layers to be laid over.
func savedSetup(settings setting.Set, _ setup.Reader) (*setup.Layer, error) {
	values := settings.Values()
	resumes := values["resume"] == "true" && values["out"] != ""
	var c *checkpoint
	var err error
	if resumes {
		c, err = readFolder(values["out"])
	} else if file := settings.File("from"); file != nil {
		c, err = openCheckpoint(file)
	}
	if err != nil || c == nil {
		return nil, err
	}
	layer := c.setup
	layer.Values = layer.Values.Without(slices.Concat(notOfTraining, folderSettings)...).With(onlyTheLearner)
	if c.neural() && !resumes && layer.Values["body"] == setting.Auto { // on any map, it drives the body that it knows
		layer.Values["body"] = string(burgerBody)
		if layer.Values["resolution"] == setting.Auto {
			layer.Values["body"] = string(thesisBody)
		}
	}
	layer.Binding = resumes
	return &layer, nil
}

// readFolder returns the checkpoint in a folder, or nil if training there has not got as far as writing one.
// It is the one file that a command both reads and replaces.
func readFolder(folder string) (*checkpoint, error) {
	file, err := setup.ReadFile(filepath.Join(folder, CheckpointName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return openCheckpoint(file)
}

var (
	// policyShapers names the settings that decide which policies there are, and what they observe.
	policyShapers = []string{"learner", "observe", "worlds", "exchange"}
	// teamShapers are binding on tables too, and on a network that is to train further.
	teamShapers = []string{"robots", "formation"}
)

var trainAfresh = mode.Action{
	Label:  "Train afresh",
	Help:   "Discard the policy, and train a new one on this map with these settings",
	Values: setting.Values{"controller": string(learner), "from": "", "train-further": "false"},
}

// checkPlays refuses a setup that the checkpoint's policies make no sense in.
func (c *checkpoint) checkPlays(s setup.Setup, o *options) error {
	const advice = "use that, or train afresh"
	if o.controller == neural && !c.neural() {
		err := setting.Errorf("from", "%s holds tables, and no network; use --controller learner", c.path)
		return mode.WithRemedy(err, playShipped)
	}
	err := c.checkAgrees(s, policyShapers, advice)
	if err == nil && (!c.neural() || o.mayTrain()) {
		err = c.checkAgrees(s, teamShapers, advice)
	}
	if c.neural() {
		err = cmp.Or(err, o.checkDrives(c.networks.policies[0], c.path))
	} else {
		err = cmp.Or(err, c.checkTurning(s))
	}
	if err != nil {
		return mode.WithRemedy(err, trainAfresh)
	}
	return nil
}

// checkTurning refuses a limit on turning where there was none, or the reverse.
// With one, whatever it is, the heading is part of the state.
func (c *checkpoint) checkTurning(s setup.Setup) error {
	values := setting.Values{}
	for _, name := range []string{"body", "resolution", "turn-rate"} {
		values[name] = cmp.Or(c.setup.Values[name], setting.Auto)
	}
	trained, err := s.With(setup.Layer{Origin: c.path, Values: values})
	if err != nil {
		return err
	}
	was := optionsOf(trained).body.TurnRate
	is := optionsOf(s).body.TurnRate
	switch {
	case was > 0 && is == 0:
		return setting.Errorf("turn-rate", "%s was trained with a limit, %v; give one, or train afresh", c.path, was)
	case was == 0 && is > 0:
		return setting.Errorf("turn-rate",
			"%s was trained with no limit; use --body thesis with no --turn-rate, or train afresh", c.path)
	}
	return nil
}

// checkResumes refuses a setup that differs from the checkpoint's in anything but its iterations.
// The map is compared tile by tile, so it may be named in any way.
func (c *checkpoint) checkResumes(s setup.Setup) error {
	const advice = "leave it out, or train in a new folder"
	if err := c.checkAgrees(s, []string{"map-seed", "resolution", "origin"}, advice); err != nil {
		return err
	}
	if !c.setup.Tiles.Equal(s.Tiles) {
		return setting.Errorf("map",
			"%s was trained on another map; leave the map's flags out, or train in a new folder", c.path)
	}
	binding := s.Settings().InRoles(setting.Restart, setting.NoControl).Without("iterations", "maps")
	return c.checkAgrees(s.Pinned(), binding.Values().Names(), advice)
}

func (c *checkpoint) checkAgrees(s setup.Setup, names []string, advice string) error {
	trained := s.Settings() // to spell the stored values as a setup does
	for _, name := range names {
		if !c.setup.Values.Has(name) {
			continue
		}
		value := trained.Find(name).Value
		if err := value.Set(c.setup.Values[name]); err != nil || value.String() != s.Value(name) {
			return setting.Errorf(name, "%s was trained with %.40s, not %s; %s",
				c.path, c.setup.Values[name], s.Value(name), advice)
		}
	}
	return nil
}
