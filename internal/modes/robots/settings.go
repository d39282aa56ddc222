package robots

import (
	"errors"
	"fmt"

	"pathlab/internal/setting"
	"pathlab/learn/formation"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

type controller string

const (
	potential controller = "potential"
	follow    controller = "follow"
	learner   controller = "learner"
)

// exchange is a policy of the worlds, or the baseline that any of them must beat.
type exchange struct {
	worlds.Exchange
	single bool // one world gets all the episodes
}

func (e exchange) String() string {
	if e.single {
		return "single"
	}
	return e.Exchange.String()
}

type options struct {
	command    command
	controller controller
	gain       float64

	body    robot.Config
	robots  int
	shape   robot.Shape
	spacing float64

	learning   setting.Set
	training   worlds.Config
	exchange   exchange
	iterations int
	extraMaps  int
	episodes   int

	from, out       setting.File
	resume          bool
	checkpointEvery int
	world           string

	showRays, showRoute, showTrails, showWorlds bool
}

func (o *options) learns() bool { return o.controller == learner }

func (o *options) controlSettings() setting.Set {
	return setting.Set{
		setting.OneOf(&o.controller, "controller", []controller{potential, follow, learner}, "A potential field, a script that follows the route, or a learner that is trained first"),
		setting.Float(&o.gain, "gain", 2, 0, 100, "K, the strength of the potential's pull toward the spacing").Slider(0, 10).When(func() bool { return o.controller == potential }),
	}
}

func (o *options) bodySettings() setting.Set {
	b, d := &o.body, robot.DefaultConfig()
	return setting.Set{
		setting.Int(&o.robots, "robots", 3, 2, robot.MaxRobots, "How many robots").Slider(2, 16),
		setting.OneOf(&o.shape, "formation", []robot.Shape{robot.Triangle, robot.Line, robot.Wedge, robot.Ring}, "The formation's shape"),
		setting.Float(&o.spacing, "spacing", 50, 4, 1000, "The distance between neighbours, in pixels").Slider(20, 100),
		setting.Float(&b.TurnRate, "turn-rate", 0, 1, 1e5, "The fastest turn, in degrees a second; auto has no limit").Slider(30, 720),
		setting.Float(&b.Noise, "noise", 0, 0, 1, "The relative deviation of each range and wheel speed").Slider(0, 0.5),
		setting.Float(&b.Drift, "drift", 0, 0, 0.9, "Each motor is off by up to this share, for a whole episode").Slider(0, 0.5),
		setting.Float(&b.Tolerance, "tolerance", d.Tolerance, 0.1, 1000, "A pair within this many pixels of its spacing is in range").As(setting.Command),
		setting.Float(&b.Radius, "radius", d.Radius, 2, 200, "A robot's radius, in pixels").As(setting.Command),
		setting.Float(&b.Wheelbase, "wheelbase", d.Wheelbase, 1, 400, "The distance between the wheels").As(setting.Command),
		setting.Float(&b.Cruise, "cruise", d.Cruise, 0.1, 2000, "The cruising speed, in pixels a second").As(setting.Command),
		setting.Float(&b.MinSpeed, "min-speed", d.MinSpeed, -2000, 0, "The fastest speed in reverse").As(setting.Command),
		setting.Float(&b.MaxSpeed, "max-speed", d.MaxSpeed, 0.1, 2000, "The top speed").As(setting.Command),
		setting.Int(&b.Rays, "rays", d.Rays, 1, 360, "The number of ultrasonic rays").As(setting.Command),
		setting.Float(&b.Fan, "fan", d.Fan, 1, 360, "The angle that the rays cover, in degrees").As(setting.Command),
		setting.Float(&b.Range, "range", d.Range, 1, 5000, "A ray's length").As(setting.Command),
		setting.Float(&b.Tick, "tick", d.Tick, 0.001, 1, "The length of a tick, in seconds").As(setting.Command),
		setting.Int(&b.MaxTicks, "max-ticks", d.MaxTicks, 1, mostTicks, "An episode times out after this many ticks").Slider(0, 0),
		setting.Float(&b.GoalRadius, "goal-radius", d.GoalRadius, 1, 1000, "How near the goal the formation's centre must come").As(setting.Command),
		setting.Int(&o.episodes, "episodes", 0, 1, 100_000, "Also score this many episodes with jittered starts; after training, auto is 100").As(setting.Command),
	}
}

const mostTicks = 100_000

func (o *options) learningSettings() setting.Set {
	t, l, d := &o.training, &o.training.Learner, formation.DefaultConfig(formation.Guided)
	exchanges := []exchange{{Exchange: worlds.Best}, {Exchange: worlds.None}, {Exchange: worlds.Merge}, {worlds.None, true}}
	set := setting.Set{
		setting.OneOf(&l.Kind, "learner", []formation.Kind{formation.Guided, formation.Classic}, "Guided is given the route, and learns the task; classic is the original formulation"),
		setting.Int(&t.Worlds, "worlds", 3, 1, worlds.MaxWorlds, "How many worlds train side by side").Slider(1, 12),
		setting.OneOf(&o.exchange, "exchange", exchanges, "Copy a world that leads on both scores, do nothing, merge all tables, or give one single world all the episodes"),
		setting.Int(&o.iterations, "iterations", 1000, 1, 1_000_000, "How many episodes each world runs").Slider(10, 3000).Curved(),
		setting.Int(&t.MergeEvery, "merge-every", 5, 1, 1_000_000, "The iterations between merges").As(setting.Command),
		setting.Float(&l.Alpha, "alpha", 0, 0.001, 1, "The learning rate; auto is 0.1, falling, for guided and 0.7 for classic").As(setting.Command),
		setting.Float(&l.Gamma, "gamma", d.Gamma, 0, 0.999, "The discount").As(setting.Command),
		setting.Float(&l.Epsilon, "epsilon", d.Epsilon, 0, 1, "The share of actions in training that are random").As(setting.Command),
		setting.Float(&l.Caution, "caution", d.Caution, 0, 1000, "A heading whose ray meets an obstacle within this range is not offered").As(setting.Command),
		setting.Float(&l.SpeedStep, "speed-step", d.SpeedStep, 0, 1000, "What classic's accelerate and decelerate change the speed by").As(setting.Command),
		setting.Bool(&l.StraightStart, "straight-start", d.StraightStart, "Classic drives straight for the first iterations/8 ticks of training").As(setting.Command),
		setting.Bool(&l.RandomStart, "random-start", d.RandomStart, "Classic acts at random for the first ten iterations").As(setting.Command),
		setting.Float(&t.FormationDiscount, "formation-discount", 0.9, 0, 1000, "The weight of the reported formation disruption").As(setting.Command),
		setting.Float(&t.TrajectoryDiscount, "trajectory-discount", 0.7, 0, 1000, "The weight of the reported trajectory disruption").As(setting.Command),
		setting.Int(&o.extraMaps, "extra-maps", 0, 0, 100, "Also train on this many blocks maps, made from the map seeds that follow").As(setting.Command),
	}
	for _, s := range set {
		s.When(o.learns)
	}
	return set
}

// tableShapers names the settings that decide which tables there are, and what their states mean.
var tableShapers = []string{"learner", "worlds", "exchange", "robots", "formation", "turn-rate"}

var errNoRun = &setting.Error{Name: "from", Err: errors.New("name the folder that `pathlab robots train --out` wrote")}

func (o *options) fileSettings() setting.Set {
	return setting.Set{
		setting.Path(&o.from, "from", checkpointExt, "A training run: its folder, or a "+checkpointExt+" file").Labelled("Run").
			OutdatedBy(append([]string{"controller"}, tableShapers...)...),
		setting.Text(&o.world, "world", "best", "Which world to replay: best, all, random, or a number from 0").As(setting.Command),
		setting.Path(&o.out, "out", "", "The folder for checkpoints and history.csv").As(setting.Output),
		setting.Bool(&o.resume, "resume", false, "Carry on from the checkpoint in --out, if there is one, up to --iterations in all").As(setting.Output),
		setting.Int(&o.checkpointEvery, "checkpoint-every", 10, 1, 1_000_000, "The iterations between checkpoints, unless writing would take over a tenth of the time").As(setting.Output),
	}
}

func (o *options) layerSettings() setting.Set {
	return setting.Set{
		setting.Bool(&o.showRays, "sensors", true, "Draw the rays and where they hit").As(setting.Layer),
		setting.Bool(&o.showRoute, "route", true, "Draw the route").As(setting.Layer),
		setting.Bool(&o.showTrails, "trails", true, "Draw each robot's trail").As(setting.Layer),
		setting.Bool(&o.showWorlds, "side-by-side", true, "Draw all worlds during training. Turn it off to edit the map").Labelled("All worlds").As(setting.Layer).When(o.learns),
	}
}

// check refuses settings that contradict each other.
func (o *options) check() error {
	switch {
	case o.spacing <= 2*o.body.Radius:
		return &setting.Error{Name: "spacing", Err: fmt.Errorf("robots %v px wide would overlap; use more than that", 2*o.body.Radius)}
	case o.body.Cruise > o.body.MaxSpeed:
		return &setting.Error{Name: "cruise", Err: errors.New("it is above --max-speed; raise that too")}
	case o.resume && !o.out.Given():
		return &setting.Error{Name: "resume", Err: errors.New("add --out with the run's folder")}
	case o.command == replaying && !o.from.Given():
		return errNoRun
	}
	return nil
}

func (o *options) formation() robot.Formation {
	return robot.NewFormation(o.shape, o.robots, o.spacing)
}

// plan returns the trainer's configuration and how many iterations it runs.
func (o *options) plan(seed int) (worlds.Config, int) {
	config, iterations := o.training, o.iterations
	if config.Exchange = o.exchange.Exchange; o.exchange.single {
		config.Worlds, iterations = 1, iterations*config.Worlds
	}
	config.Schedule, config.Seed = iterations, uint64(seed)
	return config, iterations
}
