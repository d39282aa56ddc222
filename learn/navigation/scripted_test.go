package navigation_test

import (
	"testing"

	"pathlab/learn/navigation"
	"pathlab/maps"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

func TestAScriptedEpisodeIsTheEvaluationsAndIsPaidForArriving(t *testing.T) {
	shape, _ := robot.NewFormation(robot.Triangle, 3, 50)
	field := robot.NewField(maps.Course(maps.ArenaSize, 1).Grid, nil)
	start := robot.Vec{X: 70, Y: 190}
	task, err := robot.NewTask(field, shape, robot.DefaultConfig(), start, robot.Vec{X: 720, Y: 90}, nil)
	if err != nil {
		t.Fatal(err)
	}
	follow := func(e *robot.Episode, _ *random.Source) (robot.Controller, error) { return robot.NewFollow(e), nil }
	want, _ := robot.Evaluation{Task: task, Episodes: 1, Seed: 3, FirstStream: 7}.Run(follow, nil)

	scripted, err := navigation.NewScripted(task, *random.New(3, 7), robot.Jittered, follow)
	if err != nil {
		t.Fatal(err)
	}
	var before, last float32
	for !scripted.SharedEpisode().Done() {
		before = last
		last = scripted.Step()[0]
	}
	if got := scripted.SharedEpisode().Score(); got != want[0] || !got.Arrived || last < before+1 {
		t.Errorf("%+v, want %+v; the last rewards are %v and %v", got, want[0], before, last)
	}
}
