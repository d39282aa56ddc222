package job_test

import (
	"errors"
	"io"
	"slices"
	"testing"

	"pathlab/internal/job"
	"pathlab/sim/work"
)

var spent = job.SliceOf(-1)

func TestAJobGoesOnlyAsFarAsItsSlicesAndCleansUpWhenStopped(t *testing.T) {
	rounds := 0
	cleaned := false
	j := job.New(func(yield work.Yield) error {
		defer func() { cleaned = true }()
		for {
			rounds++
			yield()
		}
	})
	for range 3 {
		if err := j.Advance(spent); err != nil || j.Done() {
			t.Fatal(err)
		}
	}
	j.Stop()
	if rounds != 3 || !cleaned || !j.Done() {
		t.Errorf("%d rounds, cleaned: %v", rounds, cleaned)
	}
}

func TestParallelDoesEachItemOnceOrReturnsItsError(t *testing.T) {
	for _, failure := range []error{nil, io.EOF} {
		counts := make([]int, 100)
		var j *job.Job
		j = job.New(func(work.Yield) error {
			return j.Parallel(len(counts), func(work.Yield) job.Worker {
				return func(item int) error {
					counts[item]++
					return failure
				}
			})
		})
		var err error
		for !j.Done() {
			err = j.Advance(spent)
		}
		if !errors.Is(err, failure) || slices.Max(counts) != 1 || failure == nil && slices.Min(counts) != 1 {
			t.Errorf("%v, %v", err, counts)
		}
	}
}
