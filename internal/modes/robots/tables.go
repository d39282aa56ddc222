package robots

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"pathlab/internal/job"
	"pathlab/internal/setup"
	"pathlab/internal/store/archive"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/random"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

const validationEpisodes = 20

// tables is the [trainer] of the guided and classic learners.
type tables struct {
	*worlds.Trainer
	scenarios  []scenario
	planned    int
	units      units
	resolution float64

	seconds float64    // of the show
	owed    float64    // ticks that are due but not yet taken
	show    *tableShow // nil if nobody watches
}

func (l *learning) newTables(s setup.Setup, scenarios []scenario, yield work.Yield) (trainer, error) {
	config := l.options.worldsConfig
	config.Team.Learner = l.options.learner.tabular()
	config.Worlds = l.worlds
	config.Exchange = l.options.exchange.Exchange
	config.Seed = uint64(s.Seed)
	config.Schedule = l.planned
	if l.opened != nil {
		config.Schedule = l.opened.Schedule
	}
	inWorlds, err := worlds.New(config, tasksOf(scenarios)...)
	if err != nil {
		return nil, err
	}
	t := &tables{Trainer: inWorlds, scenarios: scenarios, planned: l.planned, units: unitsOf(s)}
	t.resolution = s.Resolution
	if l.opened != nil {
		if err := t.restore(l.opened, yield); err != nil {
			return nil, fmt.Errorf("%s: %w", l.opened.path, err)
		}
	}
	if l.watched {
		t.show = newTableShow(t)
	}
	return t, nil
}

func (t *tables) retask(_ setup.Setup, scenarios []scenario, _ work.Yield) error {
	t.scenarios = scenarios
	return t.SetTasks(tasksOf(scenarios)...)
}

func (t *tables) progress() progress {
	p := progress{worlds: len(t.Worlds), iterations: t.Iteration(), ticks: t.Ticks()}

	for _, w := range t.Worlds {
		p.bytes += w.Tables.Bytes()
	}
	return p
}

// pass starts near real time, and quickens until the whole run would take some ten seconds.
func (t *tables) pass(seconds float64) error {
	quickening := math.Exp(min(0.75*t.seconds, 50))
	t.owed += seconds * min(4/t.scenarios[0].Tick*quickening, max(40*float64(t.planned), 400))
	t.seconds += seconds
	return nil
}

func (t *tables) step() error {
	t.owed = 1
	return nil
}

func (t *tables) due() bool { return t.owed >= 1 }

func (t *tables) work(slice job.Slice) (iterationEnded bool, err error) {
	// A call is kept to a few milliseconds, however many worlds and robots there are.
	mostAtOnce := max(1, 40_000/float64(len(t.Worlds)*len(t.scenarios[0].Slots)))
	ticks := int(min(t.owed, mostAtOnce))
	before := 0 // ticks of this iteration
	if t.UnderWay() {
		before = t.Worlds[0].Episode.Ticks
	}
	iterationEnded, err = t.Advance(ticks)
	if iterationEnded { // perhaps before they were all used
		ticks = max(1, t.Worlds[0].Episode.Ticks-before)
	}
	t.owed -= float64(ticks)
	if slice.Spent() {
		t.owed = min(t.owed, 0.999) // a slow machine does not run up a debt
	}
	if t.show != nil {
		t.show.record(t)
	}
	return iterationEnded, err
}

func (t *tables) finishIteration() (err error) {
	for err == nil && t.UnderWay() {
		_, err = t.Advance(mostTicks)
	}
	return err
}

func (t *tables) newController(world int) robot.NewController {
	return func(e *robot.Episode, source *random.Source) (robot.Controller, error) {
		return formation.Greedy(t.Config().Team, t.Worlds[world].Tables, e, source)
	}
}

// bestWorld has the most clean successes, and among equals the least spacing error.
func (t *tables) bestWorld(j *job.Job) (int, error) {
	if len(t.Worlds) == 1 {
		return 0, nil
	}
	validation := robot.Evaluation{
		Task:        t.scenarios[0].Task,
		Episodes:    validationEpisodes,
		Seed:        t.Config().Seed,
		FirstStream: validationStream,
	}
	summaries := make([]robot.Summary, len(t.Worlds))
	err := j.Parallel(len(summaries), func(yield work.Yield) job.Worker {
		return func(world int) error {
			scores, err := validation.Run(t.newController(world), yield)
			summaries[world] = robot.Summarize(scores)
			return err
		}
	})
	best := 0
	for world, s := range summaries {
		order := cmp.Or(
			cmp.Compare(s.CleanSuccess, summaries[best].CleanSuccess),
			cmp.Compare(summaries[best].SpacingError, s.SpacingError))
		if order > 0 {
			best = world
		}
	}
	return best, err
}

func (t *tables) history() TableHistory {
	h := TableHistory{Records: t.History, Resolution: t.resolution}
	for _, link := range t.Links() {
		h.Links = append(h.Links, [2]int{link.A, link.B})
	}
	return h
}

func (t *tables) writeHistory(w io.Writer) error { return t.history().writeCSV(w) }

func (t *tables) close() {}

func tablePart(world, table int, kind string) string {
	return fmt.Sprintf("world%d/table%d/%s", world, table, kind)
}

func (t *tables) contents() (manifest, []archive.Part, error) {
	history := t.history()
	head := manifest{
		Iterations: t.Iteration(),
		Schedule:   t.Config().Schedule,
		Exchanges:  t.exchanges(),
		Links:      history.Links,
	}
	parts := []archive.Part{archive.Array("history", history.numbers())}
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
	return head, parts, nil
}

func (t *tables) exchanges() int { return worlds.Exchanges(t.History) }

func (t *tables) restore(c *checkpoint, yield work.Yield) error {
	if len(c.Worlds) != len(t.Worlds) || len(c.Links) != len(t.Links()) {
		return archive.Damaged(errors.New("its worlds do not match its settings"))
	}
	t.History = slices.Clip(c.history.Tables.Records) // so that appending copies it
	for i, world := range t.Worlds {
		world.Source.State = c.Worlds[i].Random
		world.Ticks = c.Worlds[i].Ticks
		for j, table := range world.Tables {
			if err := restoreTable(table, c.parts, i, j); err != nil {
				return err
			}
			yield.Now()
		}
	}
	return nil
}

func restoreTable(table *formation.Table, parts *archive.Reader, world, index int) error {
	states, statesErr := archive.ReadArray[uint32](parts, tablePart(world, index, "states"))
	values, valuesErr := archive.ReadArray[float64](parts, tablePart(world, index, "values"))
	visits, visitsErr := archive.ReadArray[uint32](parts, tablePart(world, index, "visits"))
	if err := cmp.Or(statesErr, valuesErr, visitsErr); err != nil {
		return err
	}
	if err := table.Load(formation.Contents{States: states, Values: values, Visits: visits}); err != nil {
		return archive.Damaged(err)
	}
	return nil
}
