package navigation

import "slices"

// headCounts is how many of a state's counts come before the worlds' own.
const headCounts = 3

// worlds is how many worlds the state has, or 0 if it is damaged.
func (s State) worlds() int {
	if len(s.Counts) < headCounts || s.Counts[2] > MaxWorlds {
		return 0
	}
	return int(s.Counts[2])
}

// History returns each world's records, without the work of a [Resume].
func (s State) History() ([][]Record, error) {
	if s.worlds() == 0 || s.Counts[0] != stateVersion || s.Counts[1] > uint64(len(s.Records)) {
		return nil, errOtherTraining
	}
	iterations := int(s.Counts[1])
	history := make([][]Record, s.worlds())
	for world := range history {
		numbers, ok := take(&s.Records, iterations*recordLength)
		if !ok {
			return nil, errOtherTraining
		}
		for record := range slices.Chunk(numbers, recordLength) {
			history[world] = append(history[world], readRecord(len(history[world])+1, record))
		}
	}
	return history, nil
}

// Restarted returns the state with every episode back at its start, so that it can be resumed on other tasks.
func (s State) Restarted() State {
	if s.worlds() == 0 {
		return s
	}
	s.Counts = slices.Clone(s.Counts)
	s.Choices = nil
	own := s.Counts[headCounts:]
	for world := range slices.Chunk(own, max(1, len(own)/s.worlds())) {
		for episode := range slices.Chunk(world[1:], countsPerEpisode) {
			episode[len(episode)-1] = 0 // its choices so far
		}
	}
	return s
}
