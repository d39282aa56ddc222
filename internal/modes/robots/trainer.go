package robots

import (
	"io"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/store/archive"
	"pathlab/internal/view"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// trainer is one way of learning, with what it has learned: Q-tables, or neural networks.
type trainer interface {
	pacer
	trainingShow

	// retask moves the training to an edited map.
	retask(s setup.Setup, scenarios []scenario, yield work.Yield) error
	progress() progress
	exchanges() int
	newController(world int) robot.NewController
	// bestWorld may score each world, on the job's cores.
	bestWorld(j *job.Job) (int, error)
	// contents returns all that a checkpoint holds, apart from the setup.
	contents() (manifest, []archive.Part, error)
	writeHistory(w io.Writer) error
	close()
}

// pacer spreads training over the seconds of the show.
type pacer interface {
	// pass lets some seconds go by, and step a moment. Both make training due.
	pass(seconds float64) error
	step() error
	due() bool
	// work does some of what is due, and no more than the rest of an iteration.
	work(slice job.Slice) (iterationEnded bool, err error)
	finishIteration() error
}

// trainingShow is the picture of a training.
type trainingShow interface {
	scenes(own scenario) []scene
	// doing says what goes on in the worlds.
	doing() string
	// charts returns the learning curves, the main one first.
	charts(o *options) []view.Chart
}

// progress is how much training there has been. Its ticks grow with any of it.
type progress struct {
	worlds, iterations, ticks int
	// samples counts the robots' decisions that networks have learned from, and success is that of their last test.
	samples int64
	success *float64
	bytes   int64 // of what has been learned
}
