package navigation

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/maps"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// firstMoves returns the poses after each of the first two seconds' ticks, and every decision on the way.
func firstMoves(policy *Policy, task *robot.Task) (poses []robot.Pose, decisions []Decision) {
	var e robot.Episode
	source := random.New(1, 0)
	e.Reset(task, source, robot.Jittered)
	controller := gridtest.Must(policy.Control(&e, source))
	for range 20 {
		controller.Tick()
		poses = append(poses, e.Poses...)
		decisions = append(decisions, controller.Decision(0), controller.Decision(1), controller.Decision(2))
	}
	return poses, decisions
}

func TestPolicyCannotSeeTheMap(t *testing.T) {
	// The way is at the bottom of one map and at the top of the other, and the walls are out of reach for two seconds.
	var tasks []*robot.Task
	for _, wall := range []image.Rectangle{image.Rect(320, 0, 330, 220), image.Rect(320, 80, 330, 300)} {
		tasks = append(tasks, across(room(500, 300, wall), 3, robot.DefaultConfig()))
	}
	poses, decisions := firstMoves(Shipped(), tasks[0])
	otherPoses, otherDecisions := firstMoves(Shipped(), tasks[1])
	if !slices.Equal(poses, otherPoses) || !reflect.DeepEqual(decisions, otherDecisions) {
		t.Error("the first moves depend on walls that no ray has met")
	}
	if moved := poses[len(poses)-3].X - poses[0].X; moved < 50 {
		t.Errorf("the robots moved only %v px, which shows nothing", moved)
	}

	// The same comparison does tell the maps apart when the route is observed.
	config := smallConfig(3)
	config.Observe = Route
	told := gridtest.Must(NewTrainer(config, nil)).Policy(0)
	_, decisions = firstMoves(told, tasks[0])
	_, otherDecisions = firstMoves(told, tasks[1])
	if decisions[0].Probabilities == otherDecisions[0].Probabilities {
		t.Error("the route made no difference")
	}
}

func TestControllerAndEnvAgree(t *testing.T) {
	body := robot.DefaultConfig()
	body.Noise = 0.2
	body.Drift = 0.2
	body.Movers = 2
	task := across(smallFields[1], 3, body)
	policy := Shipped()
	config := DefaultEnvConfig(task)
	config.Hold = policy.Hold()
	env := gridtest.Must(NewEnv(config))
	if err := env.ResetEpisode(0, task, 4, 7); err != nil {
		t.Fatal(err)
	}
	var e robot.Episode
	e.Reset(task, random.New(4, 7), robot.Jittered)
	controller := gridtest.Must(policy.Control(&e, random.New(1, 0)))
	for !e.Done() {
		for tick := 0; tick < policy.Hold() && !e.Done(); tick++ {
			controller.Tick()
		}
		var observed []float32
		var actions []Action
		for r := range e.Poses {
			decision := controller.Decision(r)
			observed = append(observed, decision.Observation...)
			actions = append(actions, policy.Actions()[decision.Chosen])
		}
		if !slices.Equal(observed, env.SharedObservations()) {
			t.Fatalf("they observe different things before tick %d", e.Ticks)
		}
		step(t, env, actions...)
	}
	if got := env.SharedEpisode(0).Score(); got != e.Score() {
		t.Errorf("the environment scored %+v, and the controller %+v", got, e.Score())
	}
}

func TestShippedCrossesMapsThatItNeverSaw(t *testing.T) {
	var tasks []*robot.Task
	for _, arena := range maps.Arenas() {
		m := gridtest.Must(arena.BuildMap(maps.ArenaSize, 1, nil))
		tasks = append(tasks, across(robot.NewField(m.Grid, nil), 3, robot.DefaultConfig()))
	}
	for seed := range uint64(10) {
		tasks = append(tasks, courseFor(robot.DefaultConfig(), seed))
	}
	scores := make([][]robot.Score, len(tasks))
	var group sync.WaitGroup
	for i, task := range tasks {
		evaluation := robot.Evaluation{Task: task, Episodes: 5, Seed: 1}
		group.Go(func() { scores[i] = gridtest.Must(evaluation.Run(Shipped().NewController, nil)) })
	}
	group.Wait()
	if summary := robot.Summarize(slices.Concat(scores...)); summary.CleanSuccess < 0.95 || summary.InRange < 0.9 {
		t.Errorf("it scored %+v", summary)
	}
}

func TestPolicyRefusesByNameWhatItCannotDrive(t *testing.T) {
	for field, change := range map[string]func(*robot.Config){
		"Rays":      func(c *robot.Config) { c.Rays = 10 },
		"Fan":       func(c *robot.Config) { c.Fan = 181 },
		"Range":     func(c *robot.Config) { c.Range = 60 },
		"Tick":      func(c *robot.Config) { c.Tick = 0.2 },
		"MaxSpeed":  func(c *robot.Config) { c.MaxSpeed = 80 },
		"MinSpeed":  func(c *robot.Config) { c.MinSpeed = 0 },
		"Wheelbase": func(c *robot.Config) { c.Wheelbase = 10 },
		"TurnRate":  func(c *robot.Config) { c.TurnRate = 90 },
	} {
		body := robot.DefaultConfig()
		change(&body)
		_, err := robot.Evaluation{Task: across(smallFields[0], 1, body), Episodes: 1}.Run(Shipped().NewController, nil)
		if refusal, ok := errors.AsType[*BodyError](err); !ok || refusal.Field != field {
			t.Errorf("another %s gave the error %v", field, err)
		}
	}
	body := robot.DefaultConfig().Scaled(0.3)
	body.Noise = 0.5
	if err := Shipped().Check(body); err != nil {
		t.Errorf("the same robot at another scale was refused: %v", err)
	}
	if _, err := Shipped().Control(&robot.Episode{}, random.New(1, 0)); err == nil {
		t.Error("an episode with no task was accepted")
	}
}

func TestEncodingKeepsAPolicy(t *testing.T) {
	config := smallConfig(1)
	config.Observe = Route
	config.Hold = 3
	config.PPO.Hidden = []int{5, 7, 3}
	policy := gridtest.Must(NewTrainer(config, nil)).Policy(0)
	if read := gridtest.Must(ReadPolicy(gridtest.Must(policy.MarshalBinary()))); !reflect.DeepEqual(read, policy) {
		t.Errorf("it came back as %+v, want %+v", read, policy)
	}
	if !bytes.Equal(gridtest.Must(Shipped().MarshalBinary()), shippedBytes) {
		t.Error("the shipped policy encodes to other bytes than it came from")
	}
}

func TestReadPolicyNamesTheDamage(t *testing.T) {
	// edited overwrites a word, and mends the checksum.
	edited := func(offset int, word uint32) []byte {
		data := slices.Clone(shippedBytes[:len(shippedBytes)-crc32.Size])
		binary.LittleEndian.PutUint32(data[offset:], word)
		return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	}
	for want, data := range map[string][]byte{
		"not a policy": []byte("hello"),
		"cut short":    shippedBytes[:40],
		"checksum":     shippedBytes[:len(shippedBytes)-1],
		"version 2":    edited(4, 2),
		"Observe":      edited(8, 9),
		"hold":         edited(12, 0),
		"Rays":         edited(16, 0),
		"bytes for":    edited(16, 8),
		"not finite":   edited(binary.Size(header{}), math.Float32bits(float32(math.Inf(1)))),
	} {
		if _, err := ReadPolicy(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}
