package robots

import (
	"cmp"
	"slices"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/learn/formation"
	"pathlab/learn/navigation"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

type controller string

const (
	potential controller = "potential"
	follow    controller = "follow"
	compass   controller = "compass"
	neural    controller = "neural"
	learner   controller = "learner"
)

type learnerKind string

const (
	guidedLearner  learnerKind = "guided"
	classicLearner learnerKind = "classic"
	neuralLearner  learnerKind = "neural"
)

func (k learnerKind) tabular() formation.Learner {
	if k == classicLearner {
		return formation.Classic{}
	}
	return formation.Guided{}
}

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

const mostTicks = 100_000

type options struct {
	controller controller
	gain       float64

	measures            measures
	body                body // in pixels
	robots              int
	shape               robot.Shape
	episodes, givenMaps int // 0 for auto

	learner learnerKind
	observe navigation.Observe

	worldsConfig worlds.Config
	exchange     exchange
	iterations   int
	extraMaps    int

	from         *setting.File
	trainFurther bool
	world        string

	out             string
	resume          bool
	checkpointEvery int

	mapName func() string

	showRays, showRoute, showTrails, showWorlds bool
}

func optionsOf(s setup.Setup) *options {
	o := &options{}
	s.Bind(o.declare)
	o.body = o.measures.inPixels()
	return o
}

// learns reports whether the run has a training of its own, new or saved.
func (o *options) learns() bool {
	return o.controller == learner || o.controller == neural && o.from != nil
}

func (o *options) playsShipped() bool { return o.controller == neural && o.from == nil }

// mayTrain reports whether the run has a learner that is to do more than play a saved policy.
func (o *options) mayTrain() bool {
	return o.controller == learner && (o.from == nil || o.trainFurther)
}

// knowsRoute reports whether the robots are told which way the route leads.
func (o *options) knowsRoute() bool {
	if !o.learns() {
		return o.controller == follow || o.controller == compass
	}
	return o.learner != neuralLearner || o.observe == navigation.Route
}

func (o *options) iterationsBetweenCheckpoints() int {
	if o.learner == neuralLearner {
		return cmp.Or(o.checkpointEvery, 100)
	}
	return cmp.Or(o.checkpointEvery, 10)
}

func (o *options) declare(common *setup.Common) setting.Set {
	common.Settings.Find("map-seed").OrWhen(func() bool { return o.mayTrain() && o.extraMaps > 0 })
	o.measures.recipe = &common.Recipe
	o.mapName = common.Settings.Find("map").Value.String
	o.measures.needsThesis = o.playsShipped
	return slices.Concat(
		o.controlSettings(),
		o.learningSettings(),
		o.teamSettings(),
		o.scoringSettings(),
		o.savedRunSettings(),
		o.layerSettings(),
	)
}

func (o *options) controlSettings() setting.Set {
	return setting.Set{
		setting.OneOf(&o.controller, "controller", []controller{potential, follow, compass, neural, learner},
			"A potential field; a script that follows the route; guided's moves with a rule for a table; "+
				"the shipped network, or the one in --from; or a learner. "+
				"A learner's own flags, and --from, choose the learner"),
		setting.Float(&o.gain, "gain", 2, 0, 100, "K, the strength of the potential's pull toward the spacing").
			Slider(0, 10).
			When(setting.Needs("--controller potential", func() bool { return o.controller == potential })),
	}
}

func (o *options) teamSettings() setting.Set {
	hasLinks := setting.Needs("more than one robot", func() bool { return o.robots > 1 })
	team := setting.Set{
		setting.Int(&o.robots, "robots", 3, 1, robot.MaxRobots, "How many robots").Slider(1, 16),
		setting.OneOf(&o.shape, "formation", []robot.Shape{robot.Triangle, robot.Line, robot.Wedge, robot.Ring},
			"The formation's shape").When(hasLinks),
	}
	return slices.Concat(team, o.measures.settings(hasLinks))
}

func (o *options) scoringSettings() setting.Set {
	return setting.Set{
		setting.Int(&o.episodes, "episodes", 0, 1, 100_000,
			"Also score this many episodes with jittered starts. Auto is one for each of --maps, "+
				"and at least 100 for a learner, except in a demo"),
		setting.Int(&o.givenMaps, "maps", 0, 1, 100_000,
			"Spread the scored episodes over this many maps, made from --map-seed and the seeds that follow. "+
				"Auto is 200 after neural training on courses, and else 1"),
	}.As(setting.NoControl)
}

// forTheLearner marks settings that only the learner has. Typing one chooses it.
func (o *options) forTheLearner(set setting.Set) setting.Set {
	for _, s := range set {
		s.Implies("controller", string(learner))
	}
	return set.When(setting.Needs("--controller learner", o.learns))
}

func (o *options) learningSettings() setting.Set {
	w := &o.worldsConfig
	exchanges := []exchange{
		{Exchange: worlds.Best},
		{Exchange: worlds.None},
		{Exchange: worlds.Merge},
		{Exchange: worlds.None, single: true},
	}
	main := setting.Set{
		setting.OneOf(&o.learner, "learner", []learnerKind{guidedLearner, classicLearner, neuralLearner},
			"Guided has a table, and is given the route. Classic is the original formulation. "+
				"Neural trains a network that has only its sensors, by default on fresh courses"),
		setting.OneOf(&o.observe, "observe", []navigation.Observe{navigation.Sensors, navigation.Route},
			"What a network is told: what its robot senses, or also the route's direction, for floor plans").
			Implies("learner", string(neuralLearner)).
			When(setting.Needs("--learner neural", func() bool { return o.learner == neuralLearner })),
		setting.Int(&w.Worlds, "worlds", 3, 1, worlds.MaxWorlds, "How many worlds train side by side; 1 for neural").
			Slider(1, 12),
		setting.OneOf(&o.exchange, "exchange", exchanges,
			"Copy the world that leads, do nothing, merge all tables or average all weights, "+
				"or give one single world all the episodes"),
		setting.Int(&o.iterations, "iterations", 1000, 1, 1_000_000,
			"How many episodes each world runs. For neural, how many rounds of PPO, by default "+
				spell.Count(navigation.DefaultConfig().PPO.Iterations)).
			Slider(10, 3000).Curved().Implies("train-further", "true"),
	}
	return o.forTheLearner(slices.Concat(main, o.tuningSettings().As(setting.NoControl)))
}

func (o *options) tuningSettings() setting.Set {
	w := &o.worldsConfig
	team := &w.Team
	d := formation.DefaultConfig(formation.Guided{})
	training := setting.Needs("training; with --from, add --train-further", func() bool {
		return o.mayTrain() || !o.learns()
	})
	merging := setting.Needs("--exchange merge, or --learner neural", func() bool {
		return o.exchange.Exchange == worlds.Merge || o.learner == neuralLearner
	})
	tabular := setting.Needs("--learner guided or classic", func() bool { return o.learner != neuralLearner })
	onOwnMap := setting.Needs("a --map other than course, with --learner neural", func() bool {
		return o.learner != neuralLearner || o.mapName() != courseMap
	})
	classic := setting.Needs("--learner classic", func() bool { return o.learner == classicLearner })
	return setting.Set{
		setting.Int(&w.MergeEvery, "merge-every", 5, 1, 1_000_000,
			"The iterations between merges, and for neural between exchanges of either kind").When(training, merging),
		setting.Float(&team.Alpha, "alpha", 0, 0.001, 1,
			"The learning rate; auto is 0.1, falling, for guided and 0.7 for classic").When(training, tabular),
		setting.Float(&team.Gamma, "gamma", d.Gamma, 0, 0.999, "The discount").When(training, tabular),
		setting.Float(&team.Epsilon, "epsilon", d.Epsilon, 0, 1, "The share of actions in training that are random").
			When(training, tabular),
		setting.Float(&team.Caution, "caution", d.Caution, 0, 1000,
			"A heading whose ray meets an obstacle within this range is not offered. A radius counts as 7.5").
			When(tabular),
		setting.Float(&team.SpeedStep, "speed-step", d.SpeedStep, 0, 1000,
			"What classic's accelerate and decelerate change the speed by").When(classic),
		setting.Bool(&team.StraightStart, "straight-start", d.StraightStart,
			"Classic drives straight for the first iterations/8 ticks of training").When(training, classic),
		setting.Bool(&team.RandomStart, "random-start", d.RandomStart,
			"Classic acts at random for the first ten iterations").When(training, classic),
		setting.Int(&o.extraMaps, "extra-maps", 0, 0, 100,
			"Also train on this many blocks maps, made from the map seeds that follow").When(training, onOwnMap),
	}
}

func (o *options) savedRunSettings() setting.Set {
	hasRun := setting.Needs("--from", func() bool { return o.from != nil })
	hasFolder := setting.Needs("--out", func() bool { return o.out != "" })
	w := &o.worldsConfig
	return slices.Concat(
		setting.Set{
			setting.Float(&w.FormationDiscount, "formation-discount", 0.9, 0, 1000,
				"The weight of the reported formation disruption"),
			setting.Float(&w.TrajectoryDiscount, "trajectory-discount", 0.7, 0, 1000,
				"The weight of the reported trajectory disruption"),
			setting.Input(&o.from, "from", checkpointExt,
				"A training run to play, with its map and settings: its folder, or a "+checkpointExt+" file").
				OrFolder(CheckpointName).Labelled("Policy").Holding("the training").
				Implies("controller", string(learner)),
		}.As(setting.NoControl),
		o.forTheLearner(setting.Set{
			setting.Bool(&o.trainFurther, "train-further", false,
				"Train the run in --from up to --iterations before playing it. Giving --iterations turns this on").
				When(hasRun),
			setting.Text(&o.world, "world", "best", "Which world to replay: best, all, random, or a number from 0"),
		}.As(setting.NoControl)),
		setting.Set{
			setting.Path(&o.out, "out", "The folder for checkpoints and history.csv"),
			setting.Bool(&o.resume, "resume", false,
				"Carry on from the checkpoint in --out, if there is one, up to --iterations in all"),
			setting.Int(&o.checkpointEvery, "checkpoint-every", 0, 1, 1_000_000,
				"The iterations between checkpoints, unless writing would take over a tenth of the time. "+
					"Auto is 10, and 100 for neural").
				When(hasFolder),
		}.As(setting.Output),
	)
}

func (o *options) layerSettings() setting.Set {
	return setting.Set{
		setting.Bool(&o.showRays, "sensors", true, "Draw the rays and where they hit"),
		setting.Bool(&o.showRoute, "route", true, "Draw the route, if the robots are given it").
			When(setting.Needs("robots that are given the route", o.knowsRoute)),
		setting.Bool(&o.showTrails, "trails", true, "Draw each robot's trail"),
		setting.Bool(&o.showWorlds, "side-by-side", true,
			"Draw all worlds during training. Turn it off to edit the map").
			Labelled("All worlds").When(setting.Needs("--controller learner", o.learns)),
	}.As(setting.Layer)
}

// formation returns the formation, or refuses settings that contradict each other.
func (o *options) formation() (robot.Formation, error) {
	if err := o.measures.check(); err != nil {
		return robot.Formation{}, err
	}
	return robot.NewFormation(o.shape, o.robots, o.body.spacing)
}
