package memo_test

import (
	"io"
	"slices"
	"testing"

	"pathlab/internal/store/memo"
)

func TestASourceIsDerivedOnceButAnErrorIsNotKept(t *testing.T) {
	var table memo.Table[string, int]
	source := new("text")
	calls := 0
	derive := func() (int, error) {
		calls++
		if calls == 1 {
			return 0, io.EOF
		}
		return calls, nil
	}
	var got []int
	for _, key := range []*string{source, source, source, new("text")} {
		value, _ := table.Get(key, derive)
		got = append(got, value)
	}
	if !slices.Equal(got, []int{0, 2, 2, 3}) {
		t.Error(got)
	}
}
