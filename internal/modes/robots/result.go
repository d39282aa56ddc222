package robots

import (
	"pathlab/internal/mode"
)

// driver names what drove the robots.
type driver struct {
	Controller controller `json:"controller"`
	Learner    string     `json:"learner,omitempty"`
	Unit       string     `json:"unit"` // of its lengths
}

func (r *run) driver() driver {
	d := driver{Controller: r.controller, Unit: r.setup.Units().Symbol()}
	if r.learns() {
		d.Learner = r.setup.Value("learner")
	}
	return d
}

type episodeResult struct {
	Status       string  `json:"status"`
	World        *int    `json:"world,omitempty"`
	Ticks        int     `json:"ticks" mean:"successes"`
	Contacts     int     `json:"contacts"`
	InRange      float64 `json:"in_range" mean:"share"`
	SpacingError float64 `json:"spacing_error"`
	Formation    float64 `json:"formation_disruption"`
	Trajectory   float64 `json:"trajectory_disruption"`
}

type runResult struct {
	episodeResult
	driver
	*trialResult
	Worlds  []episodeResult `json:"worlds,omitempty"`
	Seconds float64         `json:"seconds"`
}

func (r runResult) Succeeded() bool { return r.Status == "arrived" }

// trialResult is the means over --episodes.
type trialResult struct {
	cleanResult
	MeanInRange      float64 `json:"mean_in_range" mean:"share"`
	MeanSpacingError float64 `json:"mean_spacing_error"`
	tickResult
}

// cleanResult is the share of episodes that arrived with no contact, and its 95% interval.
type cleanResult struct {
	CleanSuccess float64 `json:"clean_success" mean:"share"`
	CleanLow     float64 `json:"clean_low" mean:"share"`
	CleanHigh    float64 `json:"clean_high" mean:"share"`
}

func cleanOf(t *trial) cleanResult {
	return cleanResult{
		CleanSuccess: t.CleanSuccess,
		// Maps with one episode more weigh a little more in the share than in the interval.
		CleanLow:  min(t.clean.Low, t.CleanSuccess),
		CleanHigh: max(t.clean.High, t.CleanSuccess),
	}
}

// tickResult is how long episodes took: all of them, in which one that timed out counts its limit, and the arrivals.
type tickResult struct {
	MeanTicks        float64  `json:"mean_ticks"`
	Arrivals         int      `json:"arrivals"`
	MeanArrivalTicks *float64 `json:"mean_arrival_ticks"`
}

func ticksOf(s *trial) tickResult {
	out := tickResult{MeanTicks: s.Ticks, Arrivals: s.Arrivals}
	if s.Arrivals > 0 {
		out.MeanArrivalTicks = new(s.ArrivalTicks)
	}
	return out
}

type trainResult struct {
	Status string `json:"status"`
	driver
	Iterations int    `json:"iterations"`
	Exchanges  int    `json:"exchanges"`
	Ticks      int    `json:"ticks"`
	Samples    *int64 `json:"samples,omitempty"` // that networks have learned from
	BestWorld  int    `json:"best_world"`
	cleanResult
	InRange      float64 `json:"in_range" mean:"share"`
	SpacingError float64 `json:"spacing_error"`
	tickResult
	Seconds float64 `json:"seconds"`
}

func (trainResult) Succeeded() bool { return true }

func (r *run) Result() mode.Result {
	if r.command == training {
		return r.trainResult()
	}
	replays := r.player.replays
	out := runResult{episodeResult: r.episodeResult(replays[0]), driver: r.driver(), Seconds: r.watch.Seconds}
	if r.trial != nil {
		out.trialResult = r.resultOf(r.trial)
	}
	if len(replays) > 1 {
		for _, one := range replays {
			out.Worlds = append(out.Worlds, r.episodeResult(one))
		}
	}
	return out
}

func (r *run) resultOf(t *trial) *trialResult {
	return &trialResult{
		cleanResult:      cleanOf(t),
		MeanInRange:      t.InRange,
		MeanSpacingError: r.setup.Units().Length(t.SpacingError),
		tickResult:       ticksOf(t),
	}
}

func (r *run) trainResult() trainResult {
	done := r.learning.trainer.progress()
	out := trainResult{
		Status:       "trained",
		driver:       r.driver(),
		Iterations:   done.iterations,
		Exchanges:    r.learning.trainer.exchanges(),
		Ticks:        done.ticks,
		BestWorld:    r.best,
		cleanResult:  cleanOf(r.trial),
		InRange:      r.trial.InRange,
		SpacingError: r.setup.Units().Length(r.trial.SpacingError),
		tickResult:   ticksOf(r.trial),
		Seconds:      r.watch.Seconds,
	}
	if done.samples > 0 {
		out.Samples = &done.samples
	}
	return out
}

func (r *run) episodeResult(one *replay) episodeResult {
	score := one.episode.Score()
	out := episodeResult{
		Status:       "timeout",
		Ticks:        score.Ticks,
		Contacts:     score.Contacts,
		InRange:      score.InRange,
		SpacingError: r.setup.Units().Length(score.SpacingError),
		Formation:    r.worldsConfig.FormationDiscount * score.Formation,
		Trajectory:   r.worldsConfig.TrajectoryDiscount * score.Trajectory,
	}
	if score.Arrived {
		out.Status = "arrived"
	}
	if r.learning != nil {
		out.World = new(one.world)
	}
	return out
}
