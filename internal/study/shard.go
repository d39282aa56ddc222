package study

import (
	"fmt"
	"strconv"
	"strings"
)

// Shard is one of several equal shares of a study. The zero value is all of it.
type Shard struct{ index, count int }

// ParseShard reads I/N. Shares N and 0 are the same, so a job array may count from 0 or from 1.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || count < 1 || index < 0 || index > count {
		return Shard{}, fmt.Errorf("use I/N with I from 0 to N, such as 2/8, not %.40q", text)
	}
	return Shard{index: index % count, count: count}, nil
}

func (s Shard) isWhole() bool { return s.count == 0 }

// runs lists the shard's share of that many runs.
func (s Shard) runs(total int) []int {
	var runs []int
	for run := s.index; run < total; run += min(max(1, s.count), total) {
		runs = append(runs, run)
	}
	return runs
}
