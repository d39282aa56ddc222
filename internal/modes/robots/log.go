package robots

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pathlab/learn/navigation"
	"pathlab/sim/random"
	"pathlab/sim/robot"
)

// writeLog runs every episode again from its seed, so that no run has to hold them.
// Episode 0 is the one on show, and the scored ones follow.
func (r *run) writeLog(w io.Writer) error {
	log := episodeLog{out: bufio.NewWriter(w), units: unitsOf(r.setup), controller: r.newController(r.shownWorlds()[0])}
	log.writeHeader(r.body.Rays)
	shown := random.New(uint64(r.setup.Seed), playStream)
	if err := log.add(r.scenarios[0].Task, r.setup.MapSeed, shown, robot.Exact); err != nil {
		return err
	}
	for i := range r.maps {
		evaluation, err := r.evaluationOn(i, nil)
		for k := 0; err == nil && k < evaluation.Episodes; k++ {
			source := random.New(evaluation.Seed, evaluation.FirstStream+uint64(k))
			err = log.add(evaluation.Task, r.mapSeed(i), source, robot.Jittered)
		}
		if err != nil {
			return err
		}
	}
	return log.out.Flush()
}

type episodeLog struct {
	out        *bufio.Writer
	units      units
	controller robot.NewController
	episodes   int
}

func (l *episodeLog) writeHeader(rays int) {
	fmt.Fprint(l.out, "episode,map_seed,tick,kind,number,x,y,heading,spin,speed,turn,contact,reward")
	for ray := range rays {
		fmt.Fprint(l.out, ",range_", ray)
	}
	fmt.Fprintln(l.out)
}

// add writes a row for each tick and body: where it was, what it sensed there, and what it then did and earned.
func (l *episodeLog) add(task *robot.Task, mapSeed int, source *random.Source, placement robot.Placement) error {
	scripted, err := navigation.NewScripted(task, *source, placement, l.controller)
	if err != nil {
		return err
	}
	e := scripted.SharedEpisode()
	var robots, movers []robot.Pose
	var ranges []float64
	for !e.Done() {
		tick := e.Ticks
		robots = append(robots[:0], e.Poses...)
		movers = append(movers[:0], e.MoverPoses...)
		rewards := scripted.Step()
		prefix := fmt.Appendf(nil, "%d,%d,%d,", l.episodes, mapSeed, tick)
		for i, pose := range robots {
			ranges = append(ranges[:0], e.Readings[i].Ranges...)
			if sensed := e.Readings[i].Ticks == tick && len(ranges) > 0; !sensed {
				ranges = task.Scan(ranges[:0], pose, movers)
			}
			line := l.appendAction(l.beginRow(prefix, "robot", i, pose), e, i)
			line = appendNumber(line, float64(rewards[i]))
			for _, distance := range ranges {
				line = appendNumber(line, l.units.Length(distance))
			}
			_, err = l.out.Write(append(line, '\n'))
		}
		for i, pose := range movers {
			const actionAndReward = 5 // columns
			line := append(l.beginRow(prefix, "mover", i, pose), strings.Repeat(",", actionAndReward+task.Rays)...)
			_, err = l.out.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
	}
	l.episodes++
	return nil
}

func (l *episodeLog) beginRow(prefix []byte, kind string, number int, inPixels robot.Pose) []byte {
	line := append(append(l.out.AvailableBuffer(), prefix...), kind...)
	line = strconv.AppendInt(append(line, ','), int64(number), 10)
	pose := l.units.pose(inPixels)
	return appendNumber(appendNumber(appendNumber(line, pose.X), pose.Y), pose.Heading)
}

func (l *episodeLog) appendAction(line []byte, e *robot.Episode, i int) []byte {
	var spin, speed, turn float64
	command := e.Commands[i]
	if command.Spins {
		spin = command.Angle
	}
	if command.Drives {
		speed = (command.Wheels.Left + command.Wheels.Right) / 2
		turn = (command.Wheels.Right - command.Wheels.Left) / e.Wheelbase
	}
	line = appendNumber(line, l.units.Turn(spin))
	line = appendNumber(line, l.units.Length(speed))
	line = appendNumber(line, l.units.Turn(turn))
	if e.Blocked[i] {
		return append(line, ",1"...)
	}
	return append(line, ",0"...)
}

func appendNumber(line []byte, x float64) []byte {
	return strconv.AppendFloat(append(line, ','), x, 'f', 4, 64)
}
