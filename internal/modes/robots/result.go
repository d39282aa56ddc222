package robots

import (
	"pathlab/internal/mode"
	"pathlab/learn/worlds"
	"pathlab/sim/robot"
)

// driver names what drove the robots.
type driver struct {
	Controller controller `json:"controller"`
	Learner    string     `json:"learner,omitempty"`
}

func (r *run) driver() driver {
	if r.learns() {
		return driver{Controller: learner, Learner: r.setup.Value("learner")}
	}
	return driver{Controller: r.controller}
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
	CleanSuccess     float64 `json:"clean_success" mean:"share"`
	MeanInRange      float64 `json:"mean_in_range" mean:"share"`
	MeanSpacingError float64 `json:"mean_spacing_error"`
	tickResult
}

// tickResult is how long episodes took: all of them, in which one that timed out counts its limit, and the arrivals.
type tickResult struct {
	MeanTicks        float64  `json:"mean_ticks"`
	Arrivals         int      `json:"arrivals"`
	MeanArrivalTicks *float64 `json:"mean_arrival_ticks"`
}

func ticksOf(s *robot.Summary) tickResult {
	out := tickResult{MeanTicks: s.Ticks, Arrivals: s.Arrivals}
	if s.Arrivals > 0 {
		out.MeanArrivalTicks = new(s.ArrivalTicks)
	}
	return out
}

type trainResult struct {
	Status string `json:"status"`
	driver
	Iterations   int     `json:"iterations"`
	Exchanges    int     `json:"exchanges"`
	Ticks        int     `json:"ticks"`
	BestWorld    int     `json:"best_world"`
	CleanSuccess float64 `json:"clean_success" mean:"share"`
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
	if s := r.summary; s != nil {
		out.trialResult = &trialResult{
			CleanSuccess:     s.CleanSuccess,
			MeanInRange:      s.InRange,
			MeanSpacingError: s.SpacingError,
			tickResult:       ticksOf(s),
		}
	}
	if len(replays) > 1 {
		for _, one := range replays {
			out.Worlds = append(out.Worlds, r.episodeResult(one))
		}
	}
	return out
}

func (r *run) trainResult() trainResult {
	trainer := r.learning.trainer
	return trainResult{
		Status:       "trained",
		driver:       r.driver(),
		Iterations:   trainer.Iteration(),
		Exchanges:    worlds.Exchanges(trainer.History),
		Ticks:        trainer.Ticks(),
		BestWorld:    r.best,
		CleanSuccess: r.summary.CleanSuccess,
		InRange:      r.summary.InRange,
		SpacingError: r.summary.SpacingError,
		tickResult:   ticksOf(r.summary),
		Seconds:      r.watch.Seconds,
	}
}

func (r *run) episodeResult(one *replay) episodeResult {
	score := one.episode.Score()
	out := episodeResult{
		Status:       "timeout",
		Ticks:        score.Ticks,
		Contacts:     score.Contacts,
		InRange:      score.InRange,
		SpacingError: score.SpacingError,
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
