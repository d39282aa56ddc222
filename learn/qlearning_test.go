package learn_test

import (
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/learn"
)

func TestUpdatesWorkedOutOnPaper(t *testing.T) {
	for name, c := range map[string]struct {
		next    int
		blocked learn.Actions
		want    float64
	}{
		"the best next action":   {next: 1, want: 2 + 0.25*(1+0.5*10-2)},
		"another one is blocked": {next: 1, blocked: learn.Only(0), want: 2 + 0.25*(1+0.5*10-2)},
		"the best is blocked":    {next: 1, blocked: learn.Only(1), want: 2 + 0.25*(1+0.5*6-2)},
		"the end":                {next: learn.End, blocked: learn.Only(1), want: 2 + 0.25*(1-2)},
	} {
		table := gridtest.Must(learn.NewTable(2, 3, 2))
		table.Set(1, 1, 10)
		table.Set(1, 2, 6)
		learn.QUpdate(&learn.Agent{Table: table, Alpha: 0.25, Gamma: 0.5}, 0, 2, 1, c.next, c.blocked)
		if got := table.Q(0, 2); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
