package learn_test

import (
	"math"
	"slices"
	"testing"

	"pathlab/learn"
)

func TestPolicyIterationAgreesWithThePublishedValue(t *testing.T) {
	first := make([]int, 64)
	policy, values, err := learn.PolicyIteration(lake8, first, 0.99, nil)
	if err != nil || math.Abs(values[0]-0.414640362) > 1e-9 {
		t.Fatal(values, err)
	}
	if slices.Max(first) != 0 || slices.Max(policy) == 0 {
		t.Errorf("the first policy became %v, and the result is %v", first, policy)
	}
}

func TestAPolicyMustFitItsProcess(t *testing.T) {
	if _, _, err := learn.PolicyIteration(lake8, make([]int, 16), 0.99, nil); err == nil {
		t.Error("a short policy was accepted")
	}
	if _, err := learn.Evaluate(lake8, func(int) int { return 4 }, 0.99, nil); err == nil {
		t.Error("a fifth action was accepted")
	}
}
