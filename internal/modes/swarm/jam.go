package swarm

import (
	"strconv"
	"strings"

	"pathlab/internal/mode"
	"pathlab/internal/setup/setting"
	"pathlab/internal/view"
	"pathlab/internal/view/spell"
	"pathlab/planners/mapf"
	"pathlab/sim/grid"
	"pathlab/sim/walk"
)

const (
	// jamTime is the simulated time without progress after which a swarm may be jammed.
	// It is ten times the mean stay on the slowest kind of tile.
	jamTime = 20
	// blockedTime is for how much of that its agents must be seen to be blocked, since any may be for a moment.
	blockedTime = 4
	// looseBeta is a pull under which agents back out of a corridor often enough to untangle.
	looseBeta = 2
)

// jam tells when agents block each other for long. They still move now and then, so the run is not stuck.
// It changes only what the window says.
type jam struct {
	// remaining is the sum of the agents' distances to their goals, less what it was at the start.
	// Progress is a new least value.
	remaining, least grid.Cost
	progressTime     float64
	// freeTime is the last time at which the swarm was not both stalled and blocked.
	freeTime float64
	seen     bool
}

func (j *jam) follow(e walk.Event, oracle walk.Oracle) {
	j.remaining += oracle.Distance(e.Move.To) - oracle.Distance(e.Move.From)
	if j.remaining < j.least {
		j.least = j.remaining
		j.progressTime = e.Time
	}
}

// lookForJam needs half of the agents on their way to be blocked, since a weak pull makes slow progress too.
// A jam lasts until both signs have gone, so that the verdict does not flicker.
func (r *run) lookForJam() {
	j := &r.jam
	stalled := r.now-j.progressTime >= jamTime
	blocked := (stalled || j.seen) && r.mostlyBlocked()
	if !stalled || !blocked {
		j.freeTime = r.now
	}
	if j.seen {
		j.seen = stalled || blocked
	} else {
		j.seen = r.now-j.freeTime >= blockedTime
	}
}

func (r *run) mostlyBlocked() bool { return 2*r.countBlocked() >= r.onTheWay() }

// countBlocked counts the agents that have another on every tile that would bring them nearer to their goals.
func (r *run) countBlocked() (blocked int) {
	taken := make(map[grid.Cell]bool, len(r.walkers))
	for agent := range r.walkers {
		if !r.swarm.Gone(agent) {
			taken[r.swarm.At(agent)] = true
		}
	}
	for agent, walker := range r.walkers {
		at := r.swarm.At(agent)
		nearer := 0
		free := 0
		for move := range r.graph.MovesFrom(at) {
			if walker.Oracle.Distance(move.To) >= walker.Oracle.Distance(at) {
				continue
			}
			nearer++
			if !taken[move.To] {
				free++
			}
		}
		if nearer > 0 && free == 0 {
			blocked++
		}
	}
	return blocked
}

// remedy is a change that may untangle a swarm.
type remedy struct {
	advice string // completes "Try …"
	mode.Action
}

// remedies lists the two that are most likely to help.
func (r *run) remedies() []remedy {
	var remedies []remedy
	switch {
	case r.config.Arrival == walk.Stay && !r.config.MakeWay:
		remedies = append(remedies, remedy{advice: "make-way", Action: mode.Action{
			Label:  "Make way",
			Help:   "Start again, and let blocked agents ask parked ones to step aside",
			Values: setting.Values{"make-way": "true"},
		}})
	case r.beta > looseBeta:
		remedies = append(remedies, remedy{advice: "a lower β, so that they back up more often", Action: mode.Action{
			Label:  "Lower β to " + strconv.Itoa(looseBeta),
			Help:   "Carry on with a weaker pull toward the goals",
			Values: setting.Values{"beta": strconv.Itoa(looseBeta)},
		}})
	default:
		remedies = append(remedies, remedy{advice: "fewer agents"})
	}
	if mapf.Suits(r.graph) == nil {
		remedies = append(remedies, remedy{advice: "a plan made in advance", Action: mode.Action{
			Label:  "Plan it",
			Help:   "Start again, with every move planned by LaCAM",
			Values: setting.Values{"coordinator": string(lacam)},
		}})
	}
	return remedies
}

func (r *run) jammed() bool { return r.jam.seen && !r.ended() }

func (r *run) advice() string {
	var advice []string
	for _, remedy := range r.remedies() {
		advice = append(advice, remedy.advice)
	}
	return "Try " + strings.Join(advice, ", or ") + "."
}

func (r *run) jamVerdict() view.Verdict {
	cause := spell.Plural(r.onTheWay(), "agent") + " cannot get past. "
	return view.Warning.Says("The swarm is jammed", cause+r.advice())
}

// Actions offers a jammed swarm's remedies as buttons.
func (r *run) Actions() (actions []mode.Action) {
	if !r.jammed() {
		return nil
	}
	for _, remedy := range r.remedies() {
		if remedy.Values != nil {
			actions = append(actions, remedy.Action)
		}
	}
	return actions
}
