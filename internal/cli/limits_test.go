package cli_test

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pathlab/internal/dev/clitest"
	"pathlab/internal/dev/gridtest"
	"pathlab/internal/mode"
	"pathlab/internal/modes/catalog"
	"pathlab/internal/setup"
	"pathlab/internal/setup/setting"
)

func eachNumber(visit func(kind *mode.Kind, name string, n *setting.Number)) {
	for _, kind := range catalog.All {
		for _, s := range kind.Offered() {
			if n, ok := s.Value.(*setting.Number); ok {
				visit(kind, s.Name, n)
			}
		}
	}
}

func TestWildNumbersAreRefusedThroughFlagFileAndLink(t *testing.T) {
	t.Chdir(t.TempDir())
	eachNumber(func(kind *mode.Kind, name string, n *setting.Number) {
		below := fmt.Sprint(n.Min - 1)
		above := fmt.Sprint(2 * (n.Max + 1))
		for _, wild := range []string{"nan", "inf", "-inf", "1e300", below, above} {
			clitest.Refuses(t, "--"+name+": use a", kind.Command, "--"+name+"="+wild)
			file := clitest.Write(t, "a.toml", name+" = "+wild)
			clitest.Refuses(t, "a.toml: "+name+": use a", kind.Command, "--config", file)
			if kind.Offered().Find(name).Role == setting.Output {
				continue // a link never says what to write
			}
			link := url.Values{"mode": {kind.Command}, name: {wild}}.Encode()
			_, _, err := resolve(gridtest.Must(setup.ReadLink(link)))
			if err == nil || !strings.Contains(err.Error(), name+": use a") {
				t.Errorf("a link to %s with %s=%s: %v", kind.Command, name, wild, err)
			}
		}
	})
}

// A run may be refused, but it must not panic, and each slice of it must end.
func TestEveryNumberWorksAtBothEndsOfItsRange(t *testing.T) {
	gridtest.SkipUnlessLong(t)
	swarm := setting.Values{"size": "9x7", "agents": "3"}
	robots := setting.Values{"size": "260x140", "map": "empty"}
	training := robots.With(setting.Values{"iterations": "1"})
	variants := map[string][]setting.Values{
		"plan":         {{"size": "9x7"}},
		"swarm":        {swarm, swarm.With(setting.Values{"coordinator": "lacam"})},
		"learn":        {{"size": "6x5"}, {"size": "6x5", "stochastic": "true"}},
		"robots run":   {robots, robots.With(setting.Values{"controller": "follow"})},
		"robots train": {training, training.With(setting.Values{"learner": "classic"})},
	}
	ran := 0
	eachNumber(func(kind *mode.Kind, name string, n *setting.Number) {
		for _, variant := range variants[kind.Command] {
			for _, end := range []float64{n.Min, n.Max} {
				values := variant.With(setting.Values{name: strconv.FormatFloat(end, 'f', -1, 64)})
				layer := setup.Layer{Mode: kind.Command, Values: values}
				if catalog.All.Resolver(noFiles).Check(kind.Schema, layer) != nil {
					t.Errorf("%s refuses %s = %v", kind.Command, name, end)
				} else if runBriefly(layer) == nil {
					ran++
				}
			}
		}
	})
	if ran < 250 {
		t.Errorf("only %d ran", ran)
	}
}

func TestEachLimitFromBothSides(t *testing.T) {
	for _, c := range []struct{ within, beyond string }{
		{
			within: "plan --map open --size 4096x4096",
			beyond: "plan --map open --size 4097x4096",
		},
		{
			within: "swarm --map open --size 150x150 --agents 20000 --max-events 1000",
			beyond: "swarm --map open --size 150x150 --agents 20001",
		},
		{
			within: "robots run --map empty --size 1200x800 --robots 64",
			beyond: "robots run --map empty --size 1200x800 --robots 65",
		},
		{
			within: "robots train --map empty --worlds 1024 --iterations 1 --max-ticks 20 --episodes 1000",
			beyond: "robots train --worlds 1025",
		},
	} {
		if o := clitest.Run(c.within); o.Status > 1 || o.Stdout == "" {
			t.Errorf("%s: %+v", c.within, o)
		}
		clitest.Refuses(t, "from", c.beyond)
	}
}
