package navigation

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"pathlab/learn/neural"
	"pathlab/sim/robot"
)

const (
	policyMagic   = "PLNN"
	policyVersion = 1
)

// header begins an encoded policy. The weights follow as float32, and then a CRC-32 of it all. It is little-endian.
type header struct {
	Magic                        [len(policyMagic)]byte
	Version, Observe, Hold, Rays uint32
	Radius, Wheelbase            float64
	Cruise, MinSpeed, MaxSpeed   float64
	TurnRate, Fan, Range         float64
	Tick, GoalRadius, Tolerance  float64
	// Hidden is the width of each hidden layer, and then zeros.
	Hidden [neural.MaxLayers - 1]uint32
}

// recorded returns the part of a config that a policy records: the robot, and not the conditions of an episode.
func recorded(body robot.Config) robot.Config { return newHeader(&body).body() }

func newHeader(c *robot.Config) *header {
	return &header{
		Magic: [len(policyMagic)]byte([]byte(policyMagic)), Version: policyVersion,
		Radius: c.Radius, Wheelbase: c.Wheelbase,
		Cruise: c.Cruise, MinSpeed: c.MinSpeed, MaxSpeed: c.MaxSpeed, TurnRate: c.TurnRate,
		Rays: uint32(c.Rays), Fan: c.Fan, Range: c.Range,
		Tick: c.Tick, GoalRadius: c.GoalRadius, Tolerance: c.Tolerance,
	}
}

func (h *header) body() robot.Config {
	return robot.Config{
		Radius: h.Radius, Wheelbase: h.Wheelbase,
		Cruise: h.Cruise, MinSpeed: h.MinSpeed, MaxSpeed: h.MaxSpeed, TurnRate: h.TurnRate,
		Rays: int(h.Rays), Fan: h.Fan, Range: h.Range,
		Tick: h.Tick, GoalRadius: h.GoalRadius, Tolerance: h.Tolerance,
	}
}

// MarshalBinary encodes the policy for [ReadPolicy], in four bytes a weight.
func (p *Policy) MarshalBinary() ([]byte, error) {
	h := newHeader(&p.body)
	h.Observe = uint32(p.observe)
	h.Hold = uint32(p.hold)
	sizes := p.network.Sizes()
	for i, width := range sizes[1 : len(sizes)-1] {
		h.Hidden[i] = uint32(width)
	}
	data, err := binary.Append(nil, binary.LittleEndian, h)
	if err != nil {
		return nil, err
	}
	data, err = binary.Append(data, binary.LittleEndian, p.network.SharedWeights())
	if err != nil {
		return nil, err
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

// ReadPolicy decodes what [Policy.MarshalBinary] wrote.
func ReadPolicy(data []byte) (*Policy, error) {
	if !bytes.HasPrefix(data, []byte(policyMagic)) {
		return nil, errors.New("this is not a policy")
	}
	var h header
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || len(data) < size+crc32.Size {
		return nil, errors.New("the policy is cut short")
	}
	if h.Version != policyVersion {
		return nil, fmt.Errorf("the policy is of version %d, and this program reads %d", h.Version, policyVersion)
	}
	end := len(data) - crc32.Size
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, errors.New("the policy is damaged: its checksum is wrong")
	}
	p, err := h.policy(data[size:end])
	if err != nil {
		return nil, fmt.Errorf("the policy is damaged: %w", err)
	}
	return p, nil
}

func (h *header) policy(encodedWeights []byte) (*Policy, error) {
	p := &Policy{body: h.body(), observe: Observe(h.Observe), hold: int(h.Hold)}
	err := errors.Join(p.body.Check(), p.observe.check(), checkHold(p.hold))
	if err != nil {
		return nil, err
	}
	sizes := []int{len(p.Features())}
	for _, width := range h.Hidden {
		if width > 0 {
			sizes = append(sizes, int(width))
		}
	}
	p.network, err = neural.New(append(sizes, Choices)...)
	if err != nil {
		return nil, err
	}
	weights := p.network.SharedWeights()
	size, err := binary.Decode(encodedWeights, binary.LittleEndian, weights)
	if err != nil || size != len(encodedWeights) {
		return nil, fmt.Errorf("it has %d bytes for %d weights", len(encodedWeights), len(weights))
	}
	if slices.ContainsFunc(weights, func(w float32) bool { return !(math.Abs(float64(w)) <= math.MaxFloat32) }) {
		return nil, errors.New("a weight is not finite")
	}
	return p, nil
}
