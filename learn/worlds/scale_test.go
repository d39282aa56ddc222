package worlds_test

import (
	"math"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/grid"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// burgerRoom is 4 m by 2.5, with a wall 0.7 m long from one side.
func burgerRoom(pixelsPerMetre float64, robots, movers int) *robot.Task {
	pixels := func(metres float64) int { return int(math.Round(metres * pixelsPerMetre)) }
	g := grid.New(grid.Size{W: pixels(4), H: pixels(2.5)})
	for y := range pixels(0.7) {
		for x := pixels(2); x < pixels(2.1); x++ {
			g.Set(grid.Pos{X: x, Y: y}, grid.Obstacle)
		}
	}
	config := robot.Burger().Scaled(pixelsPerMetre)
	config.Movers = movers
	config.MaxTicks = 300
	shape := gridtest.Must(robot.NewFormation(robot.Triangle, robots, robot.BurgerSpacing*pixelsPerMetre))
	start := robot.Vec{X: 0.8, Y: 1.2}.Mul(pixelsPerMetre)
	goal := robot.Vec{X: 3.2, Y: 1.2}.Mul(pixelsPerMetre)
	return gridtest.Must(robot.NewTask(robot.NewField(g, nil), shape, config, start, goal, nil))
}

// trainAndScore returns the mean return in training, and the score of the greedy policies, over several worlds.
func trainAndScore(t *testing.T, learner formation.Learner, task *robot.Task) (float64, robot.Summary) {
	t.Helper()
	config := worlds.Config{Team: formation.DefaultConfig(learner), Worlds: 4, Exchange: worlds.None, Schedule: 200}
	if learner == (formation.Classic{}) { // its episodes are long, so it is compared by its early returns
		config.Schedule = 20
	}
	trainer := gridtest.Must(worlds.New(config, task))
	if err := trainer.Train(config.Schedule, nil); err != nil {
		t.Fatal(err)
	}
	meanReturn := 0.0
	for _, record := range trainer.History {
		meanReturn += record.MeanReward / float64(config.Schedule)
	}
	var scores []robot.Score
	for _, world := range trainer.Worlds {
		greedy := func(e *robot.Episode, source *random.Source) (robot.Controller, error) {
			return formation.Greedy(config.Team, world.Tables, e, source)
		}
		scores = append(scores, gridtest.Must(robot.Evaluation{Task: task, Episodes: 25}.Run(greedy, nil))...)
	}
	return meanReturn, robot.Summarize(scores)
}

func TestLearnersScoreTheSameAtThreeResolutions(t *testing.T) {
	for _, learner := range []formation.Learner{formation.Guided{}, formation.Classic{}} {
		for _, robots := range []int{1, 3} {
			wantReturn, want := trainAndScore(t, learner, burgerRoom(20, robots, 0))
			if learner == (formation.Guided{}) && want.CleanSuccess < 0.9 {
				t.Errorf("%v with %d robots: %+v", learner, robots, want)
			}
			for _, scale := range []float64{40, 80} {
				gotReturn, got := trainAndScore(t, learner, burgerRoom(scale, robots, 0))
				if math.Abs(got.CleanSuccess-want.CleanSuccess) > 0.1 || math.Abs(got.Ticks/want.Ticks-1) > 0.15 ||
					math.Abs(gotReturn/wantReturn-1) > 0.05 {
					t.Errorf("%v with %d robots at %v px/m: %v and %+v, want %v and %+v",
						learner, robots, scale, gotReturn, got, wantReturn, want)
				}
			}
		}
	}
}

func TestALearnerSeesMoversFarFromAnyWall(t *testing.T) {
	if _, got := trainAndScore(t, formation.Guided{}, burgerRoom(20, 1, 4)); got.CleanSuccess < 0.9 {
		t.Errorf("%+v", got)
	}
}

func TestTheLoneLeaderArrivedCleanestAndThenSoonest(t *testing.T) {
	slow := robot.Score{Arrived: true, Ticks: 200}
	quick := robot.Score{Arrived: true, Ticks: 100}
	rough := robot.Score{Arrived: true, Ticks: 50, Contacts: 1}
	lost := robot.Score{Ticks: 10}
	for _, c := range []struct {
		scores []robot.Score
		want   int
	}{
		{scores: []robot.Score{lost, rough, slow}, want: 2},
		{scores: []robot.Score{slow, slow, quick}, want: 2},
		{scores: []robot.Score{quick, quick, slow}, want: worlds.NoDonor},
		{scores: []robot.Score{lost, lost}, want: worlds.NoDonor},
	} {
		if got := worlds.LoneLeader(c.scores); got != c.want {
			t.Errorf("%+v: %d", c.scores, got)
		}
	}
}

func TestTheHistoryGivesEachLinksError(t *testing.T) {
	config := worlds.Config{Team: formation.DefaultConfig(formation.Guided{}), Worlds: 1}
	trainer := gridtest.Must(worlds.New(config, burgerRoom(20, 3, 0)))
	sum := 0.0
	trainer.Worlds[0].Watch = func(e *robot.Episode) { sum += e.Poses[0].Sub(e.Poses[1].Vec).Length() - 10 }
	if err := trainer.Train(1, nil); err != nil {
		t.Fatal(err)
	}
	if got := trainer.LinkError(0, 0); math.Abs(got-sum/float64(trainer.Ticks())) > 1e-9 {
		t.Error(got)
	}
}

func TestLoneRobotsExchangeTables(t *testing.T) {
	config := worlds.Config{Team: formation.DefaultConfig(formation.Guided{}), Worlds: 3, Exchange: worlds.Best}
	trainer := gridtest.Must(worlds.New(config, burgerRoom(20, 1, 0)))
	if err := trainer.Train(10, nil); err != nil || worlds.Exchanges(trainer.History) == 0 {
		t.Error(trainer.History, err)
	}
}
