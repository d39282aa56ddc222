package robot_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"pathlab/internal/dev/gridtest"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// traceToDiscs moves along a ray by the distance to the nearest disc, until it touches one or is at its reach.
func traceToDiscs(from, direction robot.Vec, discs []robot.Pose, radius, reach float64) float64 {
	for distance := 0.0; distance < reach; {
		at := from.Add(direction.Mul(distance))
		gap := math.Inf(1)
		for _, disc := range discs {
			gap = min(gap, math.Hypot(disc.X-at.X, disc.Y-at.Y)-radius)
		}
		if gap < 1e-9 {
			return distance
		}
		distance += gap
	}
	return reach
}

func TestRaysAgainstMoversMatchBruteForce(t *testing.T) {
	field := builtIn("arena")
	bare := openTask(1)
	rapid.Check(t, func(t *rapid.T) {
		task := *bare
		task.Field = field
		task.Rays = rapid.SampledFrom([]int{1, 9, 25, 64, 360}).Draw(t, "rays")
		task.Fan = rapid.SampledFrom([]float64{10, 180, 350, 360}).Draw(t, "fan")
		task.RayDirections = nil
		for ray := range task.Rays {
			task.RayDirections = append(task.RayDirections, robot.Facing(task.RayAngle(ray)))
		}
		source := random.New(rapid.Uint64().Draw(t, "seed"), 0)
		somewhere := func() robot.Pose { return pose(source.Between(200, 400), source.Between(10, 200)) }
		from := somewhere()
		from.Heading = source.Between(-math.Pi, math.Pi)
		var movers []robot.Pose
		for range 8 {
			movers = append(movers, somewhere())
		}
		for ray, got := range task.Scan([]float64{-1}, from, movers)[1:] {
			direction := robot.Facing(from.Heading + task.RayAngle(ray))
			want := traceToDiscs(from.Vec, direction, movers, task.Radius, field.Cast(from.Vec, direction, task.Range))
			if math.Abs(got-want) > 1e-4 {
				t.Fatalf("ray %d reads %v, want %v", ray, got, want)
			}
		}
	})
}

func TestALidarCastsNoRayTwice(t *testing.T) {
	for _, rays := range []int{2, 9, 360} {
		config := robot.Config{Rays: rays, Fan: 360}
		for ray := range rays {
			angle := config.RayAngle(ray)
			toNext := math.Mod(config.RayAngle((ray+1)%rays)-angle+2*math.Pi, 2*math.Pi)
			nearest, covered := config.NearestRay(robot.Wrap(angle - 0.4*toNext))
			if !near(toNext, 2*math.Pi/float64(rays)) || nearest != ray || !covered {
				t.Errorf("ray %d of %d is %v from the next, and the nearest is %d", ray, rays, toNext, nearest)
			}
		}
		if config.RayAngle(rays/2) != 0 {
			t.Errorf("none of %d rays points ahead", rays)
		}
	}
}

func TestTheLastReadingAndCommandAreKept(t *testing.T) {
	config := robot.DefaultConfig()
	config.Noise = 0.1
	config.Range = 300
	e := begin(gridtest.Must(robot.NewTask(openField, triangle(2), config, openStart, openGoal, nil)))
	step(t, e, drive(10, 20))
	ranges := e.Sense(nil, 1)
	if e.Commands[0] != drive(10, 20) || e.Readings[1].Ticks != 1 || !slices.Equal(e.Readings[1].Ranges, ranges) {
		t.Errorf("%+v, %+v", e.Commands, e.Readings)
	}
	if slices.Equal(ranges, e.Scan(nil, e.Poses[1], nil)) || len(e.Readings[0].Ranges) != 0 {
		t.Errorf("the noise is missing, or robot 0 has sensed: %+v", e.Readings)
	}
	e.Reset(e.Task, random.New(1, 0), robot.Exact)
	if len(e.Readings[1].Ranges) != 0 || e.Commands[0] != (robot.Command{}) {
		t.Errorf("after a reset: %+v, %+v", e.Commands, e.Readings)
	}
}

func BenchmarkScan(b *testing.B) {
	for _, rays := range []int{9, 360} {
		for _, movers := range []int{0, 8} {
			config := robot.DefaultConfig()
			config.Rays = rays
			config.Fan = 360
			task := crossing(builtIn("arena"), 1, config, movers)
			e := begin(task)
			var poses []robot.Pose
			for controller := robot.NewFollow(e); !e.Done(); controller.Tick() {
				poses = append(poses, e.Poses[0])
			}
			b.Run(fmt.Sprintf("rays=%d/movers=%d", rays, movers), func(b *testing.B) {
				var ranges []float64
				for i := 0; b.Loop(); i++ {
					ranges = task.Scan(ranges[:0], poses[i%len(poses)], e.MoverPoses)
				}
			})
		}
	}
}
