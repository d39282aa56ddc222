package navigation

import (
	"fmt"
	"math"

	"pathlab/sim/robot"
)

// Action is what a robot does for a step. Each part is a share of its limit, from −1 to 1, and is clamped to that.
type Action struct {
	// Speed is a share of MaxSpeed, or below 0 of MinSpeed.
	Speed float32
	// Turn is a share of [TurnLimit], toward a growing heading.
	Turn float32
}

// TurnLimit is a robot's fastest turn, in radians a second. If it has no TurnRate, that is
// the turn that it makes with its wheels at top speed in opposite directions.
func TurnLimit(body *robot.Config) float64 {
	if body.TurnRate == 0 {
		return 2 * body.MaxSpeed / body.Wheelbase
	}
	return body.TurnRate * math.Pi / 180
}

func (a Action) clamped() Action {
	return Action{Speed: clamp(a.Speed, -1, 1), Turn: clamp(a.Turn, -1, 1)}
}

// Motion returns the speed, in pixels a second, and the turn, in radians a second, that the action asks of a robot.
func (a Action) Motion(body *robot.Config) (speed, turn float64) {
	speed = float64(a.Speed) * body.MaxSpeed
	if a.Speed < 0 {
		speed = float64(-a.Speed) * body.MinSpeed
	}
	return speed, float64(a.Turn) * TurnLimit(body)
}

func (a Action) command(body *robot.Config) robot.Command {
	return robot.Command{Drives: true, Wheels: body.WheelsFor(a.Motion(body))}
}

// Choices is how many actions the network chooses from.
const Choices = 16

// choices returns the network's actions: three speeds with five turns each, and then backing up.
// The turns are the same angles for any robot that can make them in a step.
func choices(body *robot.Config, hold int) (table [Choices]Action) {
	// At the very top speed, a robot too often meets the end of a thin wall before a ray does.
	const fast = 0.85
	const gentle, sharp = 0.18, 0.62 // radians a step
	widest := TurnLimit(body) * body.Tick * float64(hold)
	scale := min(1/widest, 1/sharp)
	turns := [...]float64{-sharp, -gentle, 0, gentle, sharp}
	for row, speed := range [...]float32{0, fast / 2, fast} {
		for column, turn := range turns {
			table[row*len(turns)+column] = Action{Speed: speed, Turn: float32(turn * scale)}.clamped()
		}
	}
	table[Choices-1] = Action{Speed: -1}
	return table
}

// MaxHold is the most ticks that a step may last.
const MaxHold = 1000

func checkHold(hold int) error {
	if hold < 1 || hold > MaxHold {
		return fmt.Errorf("a step must hold for 1 to %d ticks, not %d", MaxHold, hold)
	}
	return nil
}

// suitableHold is the ticks in which a robot at top speed covers about 4/3 of its radius. A slow robot gains
// nothing from deciding more often, and would only take longer to learn what its decisions lead to.
func suitableHold(body *robot.Config) int {
	return int(clamp(math.Round(4./3*body.Radius/(body.MaxSpeed*body.Tick)), 1, MaxHold))
}

// clamp is quicker than min and max, which must care for NaN.
func clamp[T float32 | float64](x, low, high T) T {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
