package serve

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"pathlab/internal/view/picture"
)

// environment is a batch of one mode's episodes. Each has a place in the batch, numbered from 0.
type environment interface {
	// begin starts the episode with that number among those of a seed. They are the same at any place.
	begin(place int, seed, number uint64) error
	// step takes an action at every place. What it does to an episode that has ended does not matter, since
	// another is begun there. After an error, nothing has moved.
	step(actions []byte) error
	// write puts an episode into its row of the state's arrays, and says whether it is over.
	write(place int) (terminated, truncated bool)
	frame(place int) (Frame, error)
}

const noLimit = math.MaxInt

// session is one connection.
type session struct {
	config    Config
	env       environment // nil until it is opened
	autoreset bool
	stepLimit int
	places    []place

	actionSize            int
	state                 []byte // the reply to a reset or a step
	terminated, truncated *array

	picture   *picture.Picture // nil until one is asked for
	recording recording
}

// place is how one place of the batch stands.
type place struct {
	seed     uint64
	episodes uint64 // begun with that seed
	steps    int    // of this episode
	ended    bool
}

func (p place) begun() bool { return p.episodes > 0 }

// answer returns the body of a reply, which the next call may overwrite.
func (s *session) answer(op operation, body []byte) ([]byte, error) {
	switch {
	case op < opOpen || op > opFinish:
		return nil, fmt.Errorf("there is no operation %d", op)
	case op == opOpen:
		return s.open(body)
	case s.env == nil:
		return nil, errors.New("open an environment first")
	case op == opReset:
		return s.reset(body)
	case op == opStep:
		return s.step(body)
	case op == opRender:
		return s.render(body)
	case op == opShow:
		return nil, s.show(body)
	case len(body) > 0:
		return nil, fmt.Errorf("operation %d takes no body", op)
	case op == opModel:
		return s.model()
	case op == opScore:
		return s.score()
	}
	return nil, failed(s.recording.finish())
}

func (s *session) model() ([]byte, error) {
	if env, ok := s.env.(*gridEnvironment); ok {
		return env.model()
	}
	return nil, errors.New("only a grid has a model")
}

func (s *session) score() ([]byte, error) {
	if env, ok := s.env.(*trialEnvironment); ok {
		return env.score()
	}
	return nil, errors.New("only a trial has a score")
}

// What a reset does at one place.
const (
	keepEpisode = iota
	nextEpisode
	reseed
)

// reset takes a seed for each place, and then a byte for each that says what to do there.
func (s *session) reset(body []byte) ([]byte, error) {
	const seedSize = 8
	if want := len(s.places) * (seedSize + 1); len(body) != want {
		return nil, fmt.Errorf("a reset of this batch takes %d bytes, not %d", want, len(body))
	}
	orders := body[len(s.places)*seedSize:]
	if most := slices.Max(orders); most > reseed {
		return nil, fmt.Errorf("a reset takes 0, 1 or 2 for each environment, not %d", most)
	}
	if slices.Contains(orders, keepEpisode) && !s.places[0].begun() {
		return nil, needsReset("the first reset must be of every environment")
	}
	for i, order := range orders {
		if order == reseed {
			s.places[i] = place{seed: binary.LittleEndian.Uint64(body[i*seedSize:])}
		}
		if order == keepEpisode {
			continue
		}
		if err := s.begin(i); err != nil {
			return nil, err
		}
		s.write(i)
	}
	if orders[0] == keepEpisode {
		return s.state, nil
	}
	return s.state, s.record()
}

func (s *session) begin(i int) error {
	p := &s.places[i]
	if err := s.env.begin(i, p.seed, p.episodes); err != nil {
		return err
	}
	p.episodes++
	p.steps = 0
	return nil
}

func (s *session) step(actions []byte) ([]byte, error) {
	if !s.places[0].begun() {
		return nil, needsReset("call reset before the first step")
	}
	if !s.autoreset && slices.ContainsFunc(s.places, func(p place) bool { return p.ended }) {
		return nil, needsReset("the episode has ended; call reset before the next step")
	}
	if len(actions) != s.actionSize {
		return nil, fmt.Errorf("the actions of this batch take %d bytes, not %d", s.actionSize, len(actions))
	}
	if err := s.env.step(actions); err != nil {
		return nil, err
	}
	for i := range s.places {
		s.places[i].steps++
		if s.places[i].ended {
			if err := s.begin(i); err != nil {
				return nil, err
			}
		}
		s.write(i)
	}
	return s.state, s.record()
}

func (s *session) write(i int) {
	p := &s.places[i]
	terminated, truncated := s.env.write(i)
	truncated = truncated || p.steps >= s.stepLimit
	p.ended = terminated || truncated
	s.terminated.setBool(i, terminated)
	s.truncated.setBool(i, truncated)
}
