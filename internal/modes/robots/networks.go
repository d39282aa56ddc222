package robots

import (
	"cmp"
	"fmt"
	"io"
	"math"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/store/archive"
	"pathlab/learn/navigation"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

// networks is the [trainer] of the neural learner.
type networks struct {
	config navigation.Config
	robots int
	// onCourses says that the last training was on fresh courses, and not on one map.
	onCourses bool
	// training is nil if the networks are only played, which needs no courses. Their state is then the stored one.
	training  *navigation.Trainer
	stored    navigation.State
	iterating *job.Job // nil between iterations

	// These are as of the last whole iteration, and by world.
	policies []*navigation.Policy
	history  NetworkHistory
	best     int

	seconds float64      // of the show
	owed    float64      // iterations that are due but not yet done
	show    *networkShow // nil if nobody watches
}

func (l *learning) newNetworks(s setup.Setup, scenarios []scenario, yield work.Yield) (trainer, error) {
	o := l.options
	n := &networks{config: navigation.DefaultConfig(), robots: o.robots, owed: 0.999}
	n.config.Observe = o.observe
	n.config.Worlds = l.worlds
	n.config.Exchange = o.exchange.Exchange
	n.config.ExchangeEvery = o.worldsConfig.MergeEvery
	n.config.PPO.Seed = uint64(s.Seed)
	n.config.PPO.Iterations = l.planned
	n.setTasks(s, scenarios)
	if l.watched {
		n.show = &networkShow{}
	}
	var err error
	if l.opened == nil {
		n.training, err = navigation.NewTrainer(n.config, yield)
	} else {
		err = n.restore(l, s, yield)
	}
	if err != nil {
		return nil, err
	}
	n.refresh()
	if n.show != nil {
		n.show.exchanges.forgetLatest()
	}
	return n, n.beginLiveEpisodes()
}

func (n *networks) setTasks(s setup.Setup, scenarios []scenario) {
	n.config.Courses = nil
	n.config.Tasks = nil
	n.onCourses = onCourses(s)
	if n.onCourses {
		n.config.Courses = coursesFor(s, scenarios[0].Formation)
		return
	}
	n.config.Tasks = tasksOf(scenarios)
	for _, one := range scenarios {
		rememberTiles(one.Field, one.tiles)
	}
}

func (n *networks) restore(l *learning, s setup.Setup, yield work.Yield) (err error) {
	c := l.opened
	n.stored = c.networks.state
	n.policies = c.networks.policies
	n.history = c.history.Networks.clipped()
	n.best = c.Best
	if !l.trains() {
		n.onCourses = c.setup.Values["map"] == courseMap
		return nil
	}
	state := n.stored
	if c.checkResumes(s) != nil { // the episodes under way were on other maps, or for other robots
		state = state.Restarted()
	}
	n.training, err = navigation.Resume(n.config, state, yield)
	if err != nil {
		return fmt.Errorf("%s: %w", c.path, err)
	}
	return nil
}

func (n *networks) retask(s setup.Setup, scenarios []scenario, yield work.Yield) error {
	if n.training == nil || n.onCourses && onCourses(s) {
		return nil
	}
	if err := n.finishIteration(); err != nil {
		return err
	}
	n.setTasks(s, scenarios)
	training, err := navigation.Resume(n.config, n.training.State().Restarted(), yield)
	if err != nil {
		return err
	}
	n.training = training
	return n.beginLiveEpisodes()
}

// refresh takes up the outcome of the last iteration.
func (n *networks) refresh() {
	if t := n.training; t != nil {
		n.policies = make([]*navigation.Policy, t.Worlds())
		n.history = append(n.history, make(NetworkHistory, t.Worlds()-len(n.history))...)
		for world := range n.policies {
			n.policies[world] = t.Policy(world)
			n.history[world] = append(n.history[world], t.Records(world, len(n.history[world]))...)
		}
		n.best = t.Best()
	}
	if n.show != nil {
		n.show.record(n)
	}
}

func (n *networks) progress() progress {
	const bytesPerRecord = 128
	p := progress{worlds: len(n.history), iterations: n.history.Iterations()}
	p.samples = n.history.Samples(p.iterations)
	p.ticks = int(p.samples * int64(n.policies[0].Hold()) / int64(n.robots))
	p.bytes = int64(p.worlds) * int64(p.iterations) * bytesPerRecord
	if last, ok := n.history.lastValidation(n.best); ok {
		p.success = new(last.CleanSuccess)
	}
	return p
}

func (n *networks) exchanges() (count int) {
	for _, r := range n.history[0] {
		if r.Donor != worlds.NoDonor {
			count++
		}
	}
	return count
}

// pass starts slowly, since most is learned in the first hundred iterations, and soon runs flat out.
func (n *networks) pass(seconds float64) error {
	const mostOwed = 16 // so that a pause takes effect soon
	if seconds == 0 {
		return nil
	}
	perSecond := math.Exp(min(0.2*n.seconds, 50))
	n.owed = min(min(n.owed, 0.999)+seconds*perSecond, mostOwed)
	n.seconds += seconds
	return n.playLiveEpisodes(seconds)
}

func (n *networks) step() error {
	n.owed = 1
	return n.playLiveEpisodes(0.25)
}

func (n *networks) due() bool { return n.owed >= 1 || n.iterating != nil }

func (n *networks) work(slice job.Slice) (iterationEnded bool, err error) {
	if n.iterating == nil {
		n.iterating = job.New(n.training.Iterate)
		n.owed--
	}
	if err := n.iterating.Advance(slice); err != nil || !n.iterating.Done() {
		return false, err
	}
	n.iterating = nil
	n.refresh()
	return true, nil
}

func (n *networks) finishIteration() (err error) {
	if n.iterating != nil {
		_, err = n.work(job.Slice{})
	}
	return err
}

func (n *networks) newController(world int) robot.NewController {
	return n.policies[world].NewController
}

func (n *networks) bestWorld(*job.Job) (int, error) {
	err := n.finishIteration() // the user may have cut the training short
	return n.best, err
}

func (n *networks) writeHistory(w io.Writer) error { return n.history.writeCSV(w) }

func (n *networks) close() { n.iterating.Stop() }

func policyPart(world int) string { return fmt.Sprintf("world%d/policy", world) }

func (n *networks) contents() (manifest, []archive.Part, error) {
	if err := n.finishIteration(); err != nil {
		return manifest{}, nil, err
	}
	state := n.stored
	if n.training != nil {
		state = n.training.State()
	}
	parts := []archive.Part{
		archive.Array("counts", state.Counts),
		archive.Array("weights", state.Weights),
		archive.Array("choices", state.Choices),
		archive.Array("records", state.Records),
	}
	for world, policy := range n.policies {
		data, err := policy.MarshalBinary()
		if err != nil {
			return manifest{}, nil, err
		}
		parts = append(parts, archive.Part{Name: policyPart(world), Data: data})
	}
	head := manifest{
		Iterations: n.history.Iterations(),
		Schedule:   n.config.PPO.Iterations,
		Exchanges:  n.exchanges(),
		Best:       n.best,
	}
	return head, parts, nil
}

// storedNetworks is the neural learner's part of a checkpoint.
type storedNetworks struct {
	state    navigation.State
	policies []*navigation.Policy // by world
}

func readNetworks(parts *archive.Reader) (stored storedNetworks, history NetworkHistory, err error) {
	counts, countsErr := archive.ReadArray[uint64](parts, "counts")
	weights, weightsErr := archive.ReadArray[float32](parts, "weights")
	choices, choicesErr := archive.ReadArray[uint8](parts, "choices")
	records, recordsErr := archive.ReadArray[float64](parts, "records")
	if err := cmp.Or(countsErr, weightsErr, choicesErr, recordsErr); err != nil {
		return stored, nil, err
	}
	stored.state = navigation.State{Counts: counts, Weights: weights, Choices: choices, Records: records}
	history, err = stored.state.History()
	if err != nil {
		return stored, nil, archive.Damaged(err)
	}
	for world := range history {
		data, err := parts.Part(policyPart(world))
		if err != nil {
			return stored, nil, err
		}
		policy, err := navigation.ReadPolicy(data)
		if err != nil {
			return stored, nil, archive.Damaged(err)
		}
		stored.policies = append(stored.policies, policy)
	}
	return stored, history, nil
}
