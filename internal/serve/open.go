package serve

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/store/safefile"
)

// maxBatch is the most episodes that one environment steps together.
const maxBatch = 1 << 16

// environmentName says which environment to open.
type environmentName string

const (
	gridName   environmentName = "grid"
	robotsName environmentName = "robots"
	trialName  environmentName = "trial"
)

// openRequest is the body of the first request.
type openRequest struct {
	Protocol    int             `json:"protocol"`
	Environment environmentName `json:"environment"`
	Settings    setting.Values  `json:"settings"`
	Batch       int             `json:"batch"`
	Autoreset   bool            `json:"autoreset"`
	StepLimit   int             `json:"step_limit"` // or 0
	// Watched says that frames will be asked for, so that trails are worth keeping.
	Watched bool `json:"watched"`
}

// description is the reply to it.
type description struct {
	Protocol int      `json:"protocol"`
	Notes    []string `json:"notes,omitempty"`
	Action   *layout  `json:"action"`
	State    *layout  `json:"state"`
	// StepSeconds is how long a step should be on show.
	StepSeconds float64 `json:"step_seconds"`
	Picture     [3]int  `json:"picture"`

	Grid   *gridDescription   `json:"grid,omitempty"`
	Robots *robotsDescription `json:"robots,omitempty"`
}

func decodeOpen(body []byte) (openRequest, error) {
	request := openRequest{Batch: 1}
	if len(body) > maxJSON {
		return request, fmt.Errorf("an open request of %d bytes is over the limit of %d", len(body), maxJSON)
	}
	// The version is read by itself, since the other fields of another version may differ.
	var version struct{ Protocol int }
	if err := json.Unmarshal(body, &version); err != nil {
		return request, fmt.Errorf("the open request is not a JSON object: %w", err)
	}
	if version.Protocol != Version {
		return request, fmt.Errorf("the client speaks protocol %d and this program %d; use both from one release",
			version.Protocol, Version)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return request, fmt.Errorf("in the open request: %w", err)
	}
	if request.Batch < 1 || request.Batch > maxBatch {
		return request, fmt.Errorf("a batch has from 1 to %d environments, not %d", maxBatch, request.Batch)
	}
	if request.StepLimit < 0 {
		return request, fmt.Errorf("a limit on steps cannot be %d", request.StepLimit)
	}
	return request, nil
}

// opening is an open request while an environment is made for it, which adds its part to the description.
type opening struct {
	openRequest
	reply    description
	gif      string
	gifSpeed float64
	inputs   []string // every path that has been read
}

func (o *opening) newEnvironment() (environment, error) {
	switch o.Environment {
	case gridName:
		return newGridEnvironment(o)
	case robotsName:
		return newRobotsEnvironment(o)
	case trialName:
		return newTrialEnvironment(o)
	}
	return nil, fmt.Errorf("there is no environment %.40q; use %s, %s or %s",
		o.Environment, gridName, robotsName, trialName)
}

func (o *opening) read(path string) (*setting.File, error) {
	o.inputs = append(o.inputs, path)
	return setup.ReadFile(path)
}

// resolve makes the setup as a command does from its flags. The own settings are the environment's,
// which no command has, and so no setup file either.
func (o *opening) resolve(schema *setup.Schema, own ...*setting.Setting) (setup.Setup, error) {
	var config string
	own = append(own,
		setting.Path(&config, "config", "A saved setup, which the other settings override"),
		setting.Path(&o.gif, "gif", "Record the first environment as a GIF"),
		setting.Float(&o.gifSpeed, "gif-speed", 1, 0.05, 1000, "How many times faster than normal the GIF plays"),
	)
	typed := o.Settings.Without(setting.Set(own).Values().Names()...)
	if err := setting.Set(own).Apply(o.Settings.Without(typed.Names()...)); err != nil {
		return setup.Setup{}, err
	}
	var layers []setup.Layer
	if config != "" {
		saved, err := o.readSetup(config)
		if err != nil {
			return setup.Setup{}, err
		}
		layers = append(layers, saved)
	}
	layers = append(layers, setup.Layer{Values: typed, Typed: true})
	resolved, err := catalog.All.Resolver(o.read).Resolve(schema, nil, layers...)
	o.reply.Notes = resolved.Notes
	if o.gif == "" && o.Settings.Has("gif-speed") {
		o.reply.Notes = append(o.reply.Notes, setup.NoEffect("gif-speed", "--gif"))
	}
	return resolved.Setup, err
}

func (o *opening) readSetup(path string) (setup.Layer, error) {
	file, err := o.read(path)
	if err != nil {
		return setup.Layer{}, err
	}
	return catalog.All.ReadSetup(file)
}

// watched reports whether the episode at a place of the batch may be drawn.
func (o *opening) watched(place int) bool { return o.Watched || o.gif != "" && place == 0 }

// open makes the session's environment. After an error, the client may try again.
func (s *session) open(body []byte) ([]byte, error) {
	if s.env != nil {
		return nil, errors.New("an environment is open already; start another server for another")
	}
	request, err := decodeOpen(body)
	if err != nil {
		return nil, err
	}
	o := &opening{openRequest: request}
	o.reply = description{
		Protocol: Version,
		Action:   &layout{rows: o.Batch},
		State:    &layout{rows: o.Batch},
		Picture:  pictureShape,
	}
	env, err := o.newEnvironment()
	if err != nil {
		return nil, err
	}
	if o.gif != "" {
		err = safefile.CheckDistinct(o.inputs, []safefile.Output{{Flag: "gif", Path: o.gif}})
		if err == nil {
			err = s.recording.start(o.gif, o.reply.StepSeconds/o.gifSpeed)
		}
		if err != nil {
			return nil, err
		}
	}
	s.env = env
	s.autoreset = o.Autoreset
	s.stepLimit = cmp.Or(o.StepLimit, noLimit)
	s.places = make([]place, o.Batch)
	for i := range s.places {
		s.places[i].seed = uint64(i)
	}
	s.terminated = o.reply.State.add("terminated", boolElement)
	s.truncated = o.reply.State.add("truncated", boolElement)
	s.state = o.reply.State.allocate()
	s.actionSize = o.reply.Action.Size
	return json.Marshal(o.reply)
}
