package robots

import (
	"errors"
	"io"
	"strconv"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/learn/navigation"
)

// suitedDefaults are those of a neural policy: the maps that it is made for, and the training that measures best.
func suitedDefaults(settings setting.Set) setting.Values {
	values := settings.Values()
	switch {
	case values["controller"] == string(neural):
		return setting.Values{"map": courseMap}
	case values["controller"] == string(learner) && values["learner"] == string(neuralLearner):
		best := navigation.DefaultConfig()
		return setting.Values{
			"map":        courseMap,
			"worlds":     strconv.Itoa(best.Worlds),
			"iterations": strconv.Itoa(best.PPO.Iterations),
		}
	}
	return nil
}

var (
	trainNetwork = mode.Action{
		Label: "Train",
		Help:  "Train a new network from nothing: on fresh courses if the map is a course, and else on this map",
		Values: setting.Values{
			"controller": string(learner),
			"learner":    string(neuralLearner),
			"worlds":     "1",
			"iterations": "600",
		},
	}
	playShipped = mode.Action{
		Label:  "Play the shipped policy",
		Help:   "Discard this policy, and play the one that comes with Pathlab",
		Values: setting.Values{"controller": string(neural), "from": "", "train-further": "false"},
	}
)

// bodyFlags names the setting of each field that a policy records.
var bodyFlags = map[string]string{
	"Rays": "rays", "Fan": "fan", "Range": "range", "Tick": "tick",
	"MaxSpeed": "max-speed", "MinSpeed": "min-speed", "Wheelbase": "wheelbase", "TurnRate": "turn-rate",
}

// checkDrives refuses a body or a sensor that the policy was not trained for.
func (o *options) checkDrives(policy *navigation.Policy, name string) error {
	if err := o.measures.check(); err != nil {
		return err
	}
	err := policy.Check(o.body.Config)
	other, ok := errors.AsType[*navigation.BodyError](err)
	if !ok {
		return err
	}
	return setting.Errorf(bodyFlags[other.Field],
		"%s was trained with %.4g %s, not %.4g; leave --body and its flags to it, or train another",
		name, other.Trained, other.Unit, other.Given)
}

func (o *options) checkShipped() error {
	if err := o.checkDrives(navigation.Shipped(), "the shipped policy"); err != nil {
		return mode.WithRemedy(err, trainNetwork)
	}
	return nil
}

func weightsExport() mode.Export {
	const help = "With --learner neural, write the best world's network alone, for a Go program to read"
	export := mode.ExportOf("weights", ".policy", help, (*run).writeWeights)
	export.Suits = func(r mode.Run) bool { return r.(*run).learner == neuralLearner }
	return export
}

func (r *run) writeWeights(w io.Writer) error {
	data, err := r.learning.trainer.(*networks).policies[r.best].MarshalBinary()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
