package serve

import (
	"encoding/binary"
	"fmt"
	"math"

	"pathlab/internal/job"
	"pathlab/internal/modes/robots"
	"pathlab/internal/setup/setting"
	"pathlab/learn/navigation"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// robotsDescription is in the map's units.
type robotsDescription struct {
	Robots       int       `json:"robots"`
	Features     []string  `json:"features"`
	FeatureLimit float64   `json:"feature_limit"`
	Unit         string    `json:"unit"`
	Radius       float64   `json:"radius"`
	MinSpeed     float64   `json:"min_speed"`
	MaxSpeed     float64   `json:"max_speed"`
	TurnRate     float64   `json:"turn_rate"` // of the heading, at a turn of 1
	Range        float64   `json:"range"`
	RayAngles    []float64 `json:"ray_angles"`
	Episodes     int       `json:"episodes,omitempty"` // of a trial
}

// robotsEnvironment is a [navigation.Env] on the maps of `pathlab robots run`.
type robotsEnvironment struct {
	world   *robots.External
	units   robots.ExternalUnits
	config  navigation.EnvConfig
	env     *navigation.Env
	actions []navigation.Action
	places  []robotsPlace

	observation, reward, rewards *array
	poses, movers, goal, mapSeed *array
	ranges, contacts             *array
	terms                        [len(navigation.Terms{})]*array
}

type robotsPlace struct {
	mapNumber int
	watched   bool
	trail     []robot.Pose
}

func newRobotsEnvironment(o *opening) (*robotsEnvironment, error) {
	r, err := resolveRobots(o)
	if err != nil {
		return nil, err
	}
	tasks, err := r.world.Tasks()
	if err != nil {
		return nil, err
	}
	return r, r.start(o, tasks...)
}

// resolveRobots returns an environment that knows its settings, and has yet to start.
func resolveRobots(o *opening) (*robotsEnvironment, error) {
	r := &robotsEnvironment{config: navigation.DefaultEnvConfig()}
	s, err := o.resolve(robots.ExternalSchema(o.Environment == trialName),
		setting.OneOf(&r.config.Observe, "observe", []navigation.Observe{navigation.Sensors, navigation.Route},
			"Only what a robot senses, or the route's direction too"),
		setting.Int(&r.config.Hold, "hold", r.config.Hold, 1, navigation.MaxHold, "How many ticks a step lasts"))
	if err != nil {
		return nil, err
	}
	r.world, err = robots.NewExternal(s)
	return r, err
}

func (r *robotsEnvironment) start(o *opening, tasks ...*robot.Task) (err error) {
	const bytesPerBody = 512 // at most, for a robot or a mover, without its rays
	task := tasks[0]
	bytes := int64(o.Batch) * int64(len(task.Slots)+task.Movers) * bytesPerBody
	if err := job.CheckMemory(bytes, fmt.Sprintf("a batch of %d", o.Batch), "use fewer environments"); err != nil {
		return err
	}
	r.config.Tasks = tasks
	r.config.Episodes = o.Batch
	r.env, err = navigation.NewEnv(r.config)
	if err != nil {
		return err
	}
	r.units = r.world.Units()
	r.actions = make([]navigation.Action, o.Batch*r.env.Robots())
	r.places = make([]robotsPlace, o.Batch)
	for i := range r.places {
		r.places[i].watched = o.watched(i)
	}
	r.addArrays(o, task)
	o.reply.StepSeconds = task.Tick * float64(r.config.Hold)
	o.reply.Robots = r.describe(task)
	return nil
}

func (r *robotsEnvironment) addArrays(o *opening, task *robot.Task) {
	team := r.env.Robots()
	o.reply.Action.add("action", float32Element, team, 2)
	r.observation = o.reply.State.add("observation", float32Element, team, len(r.env.Features()))
	r.reward = o.reply.State.add("reward", float64Element)
	r.poses = o.reply.State.add("poses", float64Element, team, 3)
	r.movers = o.reply.State.add("movers", float64Element, task.Movers, 3)
	r.goal = o.reply.State.add("goal", float64Element, 2)
	r.mapSeed = o.reply.State.add("map_seed", int64Element)
	r.ranges = o.reply.State.add("ranges", float32Element, team, task.Rays)
	r.contacts = o.reply.State.add("contacts", boolElement, team)
	r.rewards = o.reply.State.add("rewards", float32Element, team)
	for term := range r.terms {
		r.terms[term] = o.reply.State.add("reward_"+navigation.Term(term).String(), float32Element, team)
	}
}

func (r *robotsEnvironment) describe(task *robot.Task) *robotsDescription {
	d := &robotsDescription{
		Robots:       r.env.Robots(),
		Features:     r.env.Features(),
		FeatureLimit: navigation.FeatureLimit,
		Unit:         r.units.Symbol(),
		Radius:       r.units.Length(task.Radius),
		MinSpeed:     r.units.Length(task.MinSpeed),
		MaxSpeed:     r.units.Length(task.MaxSpeed),
		TurnRate:     r.units.Turn(navigation.TurnLimit(&task.Config)),
		Range:        r.units.Length(task.Range),
	}
	for ray := range task.Rays {
		d.RayAngles = append(d.RayAngles, r.units.Turn(task.RayAngle(ray)))
	}
	return d
}

// begin starts the episode that a [robot.Evaluation] with that seed has under that number, on a random map.
func (r *robotsEnvironment) begin(place int, seed, number uint64) error {
	mapStream := ^number // which no episode has
	mapNumber := random.New(seed, mapStream).IntN(len(r.config.Tasks))
	r.moveTo(place, mapNumber)
	return r.env.ResetEpisode(place, r.config.Tasks[mapNumber], seed, number)
}

func (r *robotsEnvironment) moveTo(place, mapNumber int) {
	r.places[place].mapNumber = mapNumber
	r.places[place].trail = nil // a frame may still hold the old one
}

func (r *robotsEnvironment) step(actions []byte) error {
	for i := range r.actions {
		r.actions[i].Speed = math.Float32frombits(binary.LittleEndian.Uint32(actions[8*i:]))
		r.actions[i].Turn = math.Float32frombits(binary.LittleEndian.Uint32(actions[8*i+4:]))
	}
	return r.env.Step(r.actions)
}

func (r *robotsEnvironment) write(place int) (terminated, truncated bool) {
	e := r.env.SharedEpisode(place)
	p := &r.places[place]
	if p.watched {
		p.trail = append(p.trail, e.Poses...)
	}
	observations := r.env.SharedObservations()
	width := len(observations) / len(r.places)
	r.observation.setFloat32s(place*width, observations[place*width:][:width])
	r.writePoses(r.poses, place, e.Poses)
	r.writePoses(r.movers, place, e.MoverPoses)
	goal := r.units.Place(setting.Point(e.Goal))
	r.goal.setFloat64(2*place, goal.X)
	r.goal.setFloat64(2*place+1, goal.Y)
	r.mapSeed.setInt64(place, r.world.MapSeed(p.mapNumber))
	r.writeRobots(place, e)
	return e.Status() == robot.Arrived, e.Status() == robot.TimedOut
}

func (r *robotsEnvironment) writePoses(a *array, place int, poses []robot.Pose) {
	metric := r.units.Metric()
	for i, pose := range poses {
		if metric { // pixels stay as they are, and the call is dear in this loop
			pose = r.units.Pose(pose)
		}
		first := 3 * (place*len(poses) + i)
		a.setFloat64(first, pose.X)
		a.setFloat64(first+1, pose.Y)
		a.setFloat64(first+2, pose.Heading)
	}
}

// writeRobots writes what each robot sensed and earned.
func (r *robotsEnvironment) writeRobots(place int, e *robot.Episode) {
	unitsPerPixel := r.units.Length(1)
	total := 0.0
	for i := range e.Readings {
		row := place*len(e.Readings) + i
		r.ranges.setScaled(row*e.Rays, e.Readings[i].Ranges, unitsPerPixel)
		r.contacts.setBool(row, r.env.Contact(place, i))
		for term, amount := range r.env.Terms(place, i) {
			r.terms[term].setFloat32(row, float32(amount))
		}
		reward := r.env.SharedRewards()[row]
		r.rewards.setFloat32(row, reward)
		total += float64(reward)
	}
	r.reward.setFloat64(place, total/float64(len(e.Readings)))
}

func (r *robotsEnvironment) frame(place int) (Frame, error) {
	p := &r.places[place]
	return r.world.Frame(p.mapNumber, r.env.SharedEpisode(place), p.trail)
}
