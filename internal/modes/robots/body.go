package robots

import (
	"cmp"
	"math"
	"slices"

	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view/spell"
	"pathlab/sim/robot"
)

// bodyKind is a set of defaults for the body, the sensor and the spacing.
type bodyKind string

const (
	autoBody   bodyKind = setting.Auto
	thesisBody bodyKind = "thesis"
	burgerBody bodyKind = "burger"
)

// body is the robots and their spacing, all in one unit of length.
type body struct {
	robot.Config
	spacing float64
}

func (b body) scaled(factor float64) body {
	return body{Config: b.Scaled(factor), spacing: b.spacing * factor}
}

// auto marks a number that the body decides. It is outside the range of every one.
const auto = -1e9

// measures is the settings of the body, as they were given, in the map's units.
type measures struct {
	kind  bodyKind
	given body
	// recipe is the map's, which says what those units are.
	recipe *setup.Recipe
	// needsThesis reports whether the controller can drive no other kind of body.
	needsThesis func() bool
}

// metresPerPixel is the scale at which the two kinds of body are equally large.
var metresPerPixel = robot.Burger().Radius / robot.DefaultConfig().Radius

// resolved is the kind that was given, or the one that auto stands for.
func (m *measures) resolved() bodyKind {
	switch {
	case m.kind != autoBody:
		return m.kind
	case m.recipe.Scaled() && !m.needsThesis():
		return burgerBody
	}
	return thesisBody
}

// standard returns the kind's own body, in the map's units.
func (m *measures) standard() body {
	thesis := body{Config: robot.DefaultConfig(), spacing: 50}
	burger := body{Config: robot.Burger(), spacing: robot.BurgerSpacing}
	switch metric := m.recipe.Scaled(); {
	case metric && m.resolved() == thesisBody:
		thesis.MaxTicks = 0 // real maps are larger than its arenas
		return thesis.scaled(metresPerPixel)
	case metric:
		return burger
	case m.kind == burgerBody:
		return burger.scaled(1 / metresPerPixel)
	}
	thesis.Unit = 1 // whatever the radius
	return thesis
}

// dimension is one length or speed of the body, with its range in pixels.
type dimension struct {
	name, help      string
	of              func(*body) *float64
	lowest, highest float64
}

var dimensions = []dimension{
	{"spacing", "The distance between neighbours", func(b *body) *float64 { return &b.spacing }, 2, 1000},
	{"tolerance", "A pair within this much of its spacing is in range",
		func(b *body) *float64 { return &b.Tolerance }, 0.1, 1000},
	{"radius", "A robot's radius", func(b *body) *float64 { return &b.Radius }, 1, 200},
	{"wheelbase", "The distance between the wheels", func(b *body) *float64 { return &b.Wheelbase }, 0.5, 400},
	{"cruise", "The cruising speed, a second", func(b *body) *float64 { return &b.Cruise }, 0.1, 2000},
	{"min-speed", "The fastest speed in reverse", func(b *body) *float64 { return &b.MinSpeed }, -2000, 0},
	{"max-speed", "The top speed", func(b *body) *float64 { return &b.MaxSpeed }, 0.1, 2000},
	{"range", "A ray's length", func(b *body) *float64 { return &b.Range }, 1, 5000},
	{"goal-radius", "How near the goal the formation's centre must come",
		func(b *body) *float64 { return &b.GoalRadius }, 1, 1000},
	{"mover-speed", "A mover's speed; auto is half the cruise",
		func(b *body) *float64 { return &b.MoverSpeed }, 0, 2000},
}

// inMapUnits returns the standard body, with whatever was given in its place.
func (m *measures) inMapUnits() body {
	b := m.standard()
	for _, d := range dimensions {
		if given := *d.of(&m.given); given != auto {
			*d.of(&b) = given
		}
	}
	b.TurnRate = cmp.Or(m.given.TurnRate, b.TurnRate)
	b.Rays = cmp.Or(m.given.Rays, b.Rays)
	b.Fan = cmp.Or(m.given.Fan, b.Fan)
	b.Tick = cmp.Or(m.given.Tick, b.Tick)
	b.MaxTicks = cmp.Or(m.given.MaxTicks, b.MaxTicks)
	b.Noise = m.given.Noise
	b.Drift = m.given.Drift
	b.Movers = m.given.Movers
	return b
}

func (m *measures) inPixels() body {
	if !m.recipe.Scaled() {
		return m.inMapUnits()
	}
	return m.inMapUnits().scaled(1 / m.recipe.Resolution)
}

// check refuses a body that cannot be simulated on this map.
func (m *measures) check() error {
	given, pixels := m.inMapUnits(), m.inPixels()
	unit := m.measure(0).Unit
	for _, d := range dimensions {
		x := *d.of(&pixels)
		if x >= d.lowest && x <= d.highest {
			continue
		}
		if !m.recipe.Scaled() {
			return setting.Errorf(d.name, "use from %v to %v pixels, not %v; for metres, give the map a --resolution",
				d.lowest, d.highest, x)
		}
		return setting.Errorf(d.name, "%s m is %s pixels of this map, and it must be from %v to %v; "+
			"change it, or give the map other pixels with --size",
			spell.Amount(*d.of(&given)), spell.Amount(x), d.lowest, d.highest)
	}
	if width := 2 * given.Radius; given.spacing <= width {
		return setting.Errorf("spacing",
			"robots %v %s wide would overlap at %v %[2]s apart; use more, or a smaller --radius",
			width, unit, given.spacing)
	}
	if given.Cruise > given.MaxSpeed {
		return setting.Errorf("cruise", "it is above --max-speed; raise that too")
	}
	return nil
}

// measure says how the sidebar shows a length.
func (m *measures) measure(standard float64) setting.Measure {
	if m.recipe.Scaled() {
		return setting.Measure{Unit: "m", Scale: metresPerPixel, Auto: standard}
	}
	return setting.Measure{Unit: "px", Scale: 1, Auto: standard}
}

// automatic shows what a number without a length is by default, or auto where that is 0.
func (m *measures) automatic(of func(body) float64) func() setting.Measure {
	return func() setting.Measure { return setting.Measure{Scale: 1, Auto: cmp.Or(of(m.standard()), math.NaN())} }
}

func (m *measures) dimensionSettings() (set setting.Set) {
	for _, d := range dimensions {
		lowest := min(d.lowest, 0.001) // in metres it may be far less than in pixels
		s := setting.Float(d.of(&m.given), d.name, auto, lowest, d.highest, d.help+", in the map's units").
			As(setting.NoControl).OutdatedBy(setting.NewUnits).
			Measured(func() setting.Measure { return m.measure(*d.of(new(m.standard()))) })
		set = append(set, s)
	}
	return set
}

func (m *measures) settings(hasLinks setting.Condition) setting.Set {
	b := &m.given
	lengths := m.dimensionSettings()
	lengths.Find("tolerance").When(hasLinks)
	lengths.Find("mover-speed").When(setting.Needs("--movers", func() bool { return b.Movers > 0 }))
	return slices.Concat(
		setting.Set{
			lengths.Find("spacing").As(setting.Restart).Slider(20, 100).When(hasLinks),
			setting.Int(&b.Movers, "movers", 0, 0, robot.MaxMovers,
				"How many discs walk about at random. Rays see them, but no map or route does").Slider(0, 20),
			setting.OneOf(&m.kind, "body", []bodyKind{autoBody, thesisBody, burgerBody},
				"What auto means for the body, the sensor and the spacing. Burger is a TurtleBot3 Burger. "+
					"Auto is a network's own, else burger on a map with a scale, and else thesis"),
			setting.Float(&b.TurnRate, "turn-rate", 0, 1, 1e5,
				"The fastest turn, in degrees a second. The thesis body has no limit").
				Slider(30, 720).Measured(m.automatic(func(b body) float64 { return b.TurnRate })),
			setting.Float(&b.Noise, "noise", 0, 0, 1, "The relative deviation of each range and wheel speed").
				Slider(0, 0.5),
			setting.Float(&b.Drift, "drift", 0, 0, 0.9, "Each motor is off by up to this share, for a whole episode").
				Slider(0, 0.5),
			setting.Int(&b.Rays, "rays", 0, 1, 360, "The number of rays. With --fan 360 they are a lidar").
				NoSlider().Measured(m.automatic(func(b body) float64 { return float64(b.Rays) })),
			setting.Float(&b.Fan, "fan", 0, 1, 360, "The angle that the rays cover, in degrees").
				NoSlider().Measured(m.automatic(func(b body) float64 { return b.Fan })),
			setting.Int(&b.MaxTicks, "max-ticks", 0, 1, mostTicks,
				"An episode times out after this many ticks. Auto is 1,500 for the thesis body in pixels, "+
					"and else follows the route's length").
				NoSlider().OutdatedBy(setting.NewUnits).
				Measured(m.automatic(func(b body) float64 { return float64(b.MaxTicks) })),
			setting.Float(&b.Tick, "tick", 0, 0.001, 1, "The length of a tick, in seconds").
				As(setting.NoControl).OutdatedBy(setting.NewUnits),
		},
		lengths.Without("spacing"),
	)
}
