package navigation

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
	"pathlab/sim/work"
)

func iterate(t testing.TB, trainer *Trainer, iterations int, yield work.Yield) *Trainer {
	t.Helper()
	for range iterations {
		if err := trainer.Iterate(yield); err != nil {
			t.Fatal(err)
		}
	}
	return trainer
}

func trained(t testing.TB, config Config, iterations int) *Trainer {
	t.Helper()
	return iterate(t, gridtest.Must(NewTrainer(config, nil)), iterations, nil)
}

func TestTrainingLearnsToArrive(t *testing.T) {
	config := smallConfig(1)
	config.PPO.Horizon = 32
	config.PPO.Minibatch = 128
	config.PPO.Iterations = 200
	config.ValidationEpisodes = 20
	trainer := trained(t, config, config.PPO.Iterations)
	records := trainer.Records(0, 0)
	first := records[0]
	last := records[len(records)-1]
	if first.Validation.CleanSuccess > 0.3 || last.Validation.CleanSuccess < 0.8 || last.Success < 0.7 {
		t.Errorf("it went from\n%+v to\n%+v", first, last)
	}
	most := int64(200 * 32 * config.Robots)
	if last.Iteration != 200 || last.Samples > most || last.Samples < most*9/10 {
		t.Errorf("the last record is %+v, after about %d samples", last, most)
	}
	if !trainer.Done() || trainer.Iterate(nil) == nil || len(trainer.Records(0, 198)) != 2 {
		t.Error("the training did not end after its iterations")
	}
}

func TestCoresYieldsAndWatchingChangeNothing(t *testing.T) {
	config := smallConfig(3)
	config.PPO.Workers = 1
	want := trained(t, config, 10).State()

	config.PPO.Workers = 4
	trainer := gridtest.Must(NewTrainer(config, nil))
	live := gridtest.Must(trainer.Live(0, 1))
	iterate(t, trainer, 10, func() {
		live.Tick()
		if len(trainer.Records(0, 0)) != trainer.Iterations() {
			t.Error("a yield saw part of an iteration")
		}
	})
	if !reflect.DeepEqual(trainer.State(), want) {
		t.Error("the states differ")
	}
	live.Tick()
	if live.Controller.policy != trainer.Policy(0) || live.Episode.Ticks < 2 {
		t.Error("the live episode is not played by the newest policy")
	}
}

func TestResumeGoesOnToTheSameBytes(t *testing.T) {
	onCourses := smallConfig(3)
	onCourses.Worlds = 2
	onCourses.Exchange = worlds.Best
	onTasks := smallConfig(1)
	onTasks.Tasks = []*robot.Task{gridtest.Must(onTasks.Courses(0, nil))}
	onTasks.Courses = nil
	for _, config := range []Config{onCourses, onTasks} {
		whole := gridtest.Must(NewTrainer(config, nil))
		var states []State
		for _, iterations := range []int{0, 8, 3} { // the tasks are renewed after the eighth
			states = append(states, iterate(t, whole, iterations, nil).State())
		}
		iterate(t, whole, 6, nil)
		for i, state := range states {
			resumed := gridtest.Must(Resume(config, state, nil))
			iterate(t, resumed, whole.Iterations()-resumed.Iterations(), nil)
			same := reflect.DeepEqual(resumed.State(), whole.State())
			if !same || !slices.Equal(resumed.Records(0, 0), whole.Records(0, 0)) {
				t.Errorf("with %d worlds, the training went another way from state %d", config.Worlds, i)
			}
		}
	}
}

func TestResumeRefusesDamage(t *testing.T) {
	config := smallConfig(3)
	config.Variety.Movers = 0
	trainer := trained(t, config, 2)
	const firstEpisode = 4
	for name, damage := range map[string]func(*State){
		"empty":          func(s *State) { *s = State{} },
		"version":        func(s *State) { s.Counts[0]++ },
		"iterations":     func(s *State) { s.Counts[1] = math.MaxUint64 },
		"worlds":         func(s *State) { s.Counts[2]++ },
		"task":           func(s *State) { s.Counts[firstEpisode] = math.MaxUint64 },
		"length":         func(s *State) { s.Counts[firstEpisode+countsPerEpisode-1] = math.MaxUint64 },
		"few counts":     func(s *State) { s.Counts = s.Counts[:20] },
		"few weights":    func(s *State) { s.Weights = s.Weights[1:] },
		"extra weights":  func(s *State) { s.Weights = append(s.Weights, 0) },
		"NaN":            func(s *State) { s.Weights[0] = float32(math.NaN()) },
		"unknown action": func(s *State) { s.Choices[0] = Choices },
		"few records":    func(s *State) { s.Records = s.Records[1:] },
	} {
		state := trainer.State()
		damage(&state)
		if _, err := Resume(config, state, nil); err == nil {
			t.Errorf("%s: it was accepted", name)
		}
	}
}

func TestExchanges(t *testing.T) {
	after := func(exchange worlds.Exchange) (weights [][]float32, records []Record) {
		config := smallConfig(3)
		config.Worlds = 3
		config.Exchange = exchange
		config.ExchangeEvery = 1
		trainer := trained(t, config, 1)
		for world := range trainer.Worlds() {
			weights = append(weights, trainer.Policy(world).Network().SharedWeights())
			records = append(records, trainer.Records(world, 0)...)
		}
		return weights, records
	}
	apart, records := after(worlds.None)
	if slices.Equal(apart[0], apart[1]) || records[0].Donor != worlds.NoDonor {
		t.Fatal("worlds with no exchange are the same")
	}
	copied, records := after(worlds.Best)
	merged, mergeRecords := after(worlds.Merge)
	donor := records[0].Donor
	for world, record := range records {
		if !slices.Equal(copied[world], apart[donor]) || record.Reward > records[donor].Reward {
			t.Errorf("world %d does not have the weights of the one that earned most", world)
		}
		for i, weight := range merged[world] {
			mean := (apart[0][i] + apart[1][i] + apart[2][i]) / 3
			if math.Abs(float64(weight-mean)) > 1e-6 || mergeRecords[world].Donor != worlds.Merged {
				t.Fatalf("weight %d of world %d is %v, want the mean, %v", i, world, weight, mean)
			}
		}
	}
}

func TestCoursesAreFreshAndHeldOut(t *testing.T) {
	config := smallConfig(1)
	config.PPO.Workers = 1
	courses := config.Courses
	var seeds []uint64
	config.Courses = func(seed uint64, yield work.Yield) (*robot.Task, error) {
		seeds = append(seeds, seed)
		if seed%5 == 0 {
			return nil, &robot.PlaceError{} // it must be passed over
		}
		return courses(seed, yield)
	}
	trainer := gridtest.Must(NewTrainer(config, nil))
	atFirst := len(seeds)
	iterate(t, trainer, 10, nil)
	slices.Sort(seeds)
	if len(seeds) == atFirst || seeds[0] < FirstCourseSeed || len(slices.Compact(slices.Clone(seeds))) < len(seeds) {
		t.Errorf("it asked for %d courses at first, and in all for %v", atFirst, seeds)
	}
}

func TestTrainerRefusesBadInput(t *testing.T) {
	failing := func(err error) Courses { return func(uint64, work.Yield) (*robot.Task, error) { return nil, err } }
	shortSighted := robot.DefaultConfig()
	shortSighted.Range = 50
	unlike := []*robot.Task{across(smallFields[0], 3, robot.DefaultConfig()), across(smallFields[0], 3, shortSighted)}
	var calls atomic.Int64
	for name, damage := range map[string]func(*Config){
		"no tasks":     func(c *Config) { c.Courses = nil },
		"both":         func(c *Config) { c.Tasks = unlike[:1] },
		"no course":    func(c *Config) { c.Courses = failing(nil) },
		"course fails": func(c *Config) { c.Courses = failing(errors.New("no")) },
		"never fits":   func(c *Config) { c.Courses = failing(&robot.PlaceError{}) },
		"unlike robots": func(c *Config) {
			c.Courses = func(uint64, work.Yield) (*robot.Task, error) { return unlike[calls.Add(1)%2], nil }
		},
		"no worlds": func(c *Config) { c.Worlds = 0 },
		"exchange":  func(c *Config) { c.Exchange = 7 },
		"retry":     func(c *Config) { c.Variety.Retry = 1 },
		"rate":      func(c *Config) { c.PPO.Rate = -1 },
		"too large": func(c *Config) { c.PPO.Horizon, c.Worlds = 1<<16, MaxWorlds },
	} {
		config := smallConfig(3)
		damage(&config)
		if _, err := NewTrainer(config, nil); err == nil {
			t.Errorf("%s: it was accepted", name)
		}
	}
}

// BenchmarkTrainer is the default training, with its simulation and its new courses. Use -cpu 1,2.
// Set GOMAXPROCS to choose the cores. The flag -cpu would come too late for a loop that runs only once.
func BenchmarkTrainer(b *testing.B) {
	config := DefaultConfig()
	config.Courses = func(seed uint64, _ work.Yield) (*robot.Task, error) {
		return courseFor(robot.DefaultConfig(), seed), nil
	}
	config.PPO.Iterations = math.MaxInt32
	config.ValidationEpisodes = 1
	trainer := trained(b, config, 20)
	before := trainer.Records(0, 19)[0].Samples
	for b.Loop() {
		iterate(b, trainer, 1, nil)
	}
	samples := trainer.Records(0, trainer.Iterations()-1)[0].Samples - before
	b.ReportMetric(float64(samples)/b.Elapsed().Seconds(), "samples/s")
}
