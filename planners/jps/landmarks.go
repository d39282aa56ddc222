package jps

import (
	"math"
	"slices"

	"pathlab/sim/grid"
)

const (
	landmarkCount = 8
	// Distances to landmarks drop their low bits, so that a corner's eight fit in half a cache line.
	coarseBits = 12
	// roundingSlack is the most that this can add to a difference of two of them.
	roundingSlack = 2
	// disconnected is the distance from another part of the map than the landmark's.
	disconnected = math.MaxInt32 / 2
)

// landmarkDistances holds a tile's distances to a few far-apart corners, the landmarks. By the triangle
// inequality, two tiles are at least as far apart as their distances to any one landmark differ.
type landmarkDistances [landmarkCount]int32

// measureLandmarks places each landmark as far as it can from those before, in the largest part of the map.
// It must run before there are any labels, which would cut its searches short.
func (b *labeller) measureLandmarks() []landmarkDistances {
	distances := make([]landmarkDistances, b.corners())
	if b.corners() == 0 {
		return distances
	}
	remoteness := b.remotenessInLargestPart()
	for k := range landmarkCount {
		landmark := slices.Index(remoteness, slices.Max(remoteness))
		b.shortestPathTree(int32(landmark))
		for corner, length := range b.lengths {
			distances[corner][k] = int32(min(length>>coarseBits, disconnected))
			remoteness[corner] = min(remoteness[corner], 1+length)
		}
	}
	return distances
}

// remotenessInLargestPart returns 0 for the corners outside the largest connected part of the map.
// For those inside, it returns one more than their distance from the first of them.
func (b *labeller) remotenessInLargestPart() []int64 {
	remoteness := make([]int64, b.corners())
	seen := make([]bool, b.corners())
	largest := 0
	for corner := range seen {
		if seen[corner] {
			continue
		}
		part := b.shortestPathTree(int32(corner))
		for _, v := range part {
			seen[v.corner] = true
		}
		if len(part) > largest {
			largest = len(part)
			clear(remoteness)
			for _, v := range part {
				remoteness[v.corner] = 1 + b.lengths[v.corner]
			}
		}
	}
	return remoteness
}

// lowerBounds returns, for each jump from the start and then each from the goal,
// a length that no path which takes it can beat.
func (l *hubLabels) lowerBounds(fromStart, fromGoal []jump, start, goal grid.Cell) []int64 {
	ofStart := l.landmarksThrough(fromStart)
	ofGoal := l.landmarksThrough(fromGoal)
	l.bounds = l.appendBounds(l.bounds[:0], fromStart, l.table.Pos(goal), &ofGoal)
	l.bounds = l.appendBounds(l.bounds, fromGoal, l.table.Pos(start), &ofStart)
	return l.bounds
}

// landmarksThrough returns a tile's distances to the landmarks, given its jumps to the corners around it.
func (l *hubLabels) landmarksThrough(access []jump) (distances landmarkDistances) {
	for k := range distances {
		distances[k] = disconnected
	}
	for _, j := range access {
		toCorner := int32(j.length >> coarseBits)
		for k, onward := range &l.toLandmarks[l.cornerAt[j.to]] {
			distances[k] = min(distances[k], toCorner+onward)
		}
	}
	return distances
}

func (l *hubLabels) appendBounds(bounds []int64, access []jump, target grid.Pos, ofTarget *landmarkDistances) []int64 {
	for _, j := range access {
		gap := int32(0)
		for k, distance := range &l.toLandmarks[l.cornerAt[j.to]] {
			gap = max(gap, distance-ofTarget[k], ofTarget[k]-distance)
		}
		byLandmarks := int64(gap-roundingSlack) << coarseBits
		byOctile := octileLength(l.table.Pos(j.to), target)
		bounds = append(bounds, j.length+max(byLandmarks, byOctile))
	}
	return bounds
}
