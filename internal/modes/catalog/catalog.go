// Package catalog lists the modes. A new mode needs one line here, and nothing elsewhere.
package catalog

import (
	"pathlab/internal/mode"
	"pathlab/internal/modes/convert"
	"pathlab/internal/modes/plan"
	"pathlab/internal/modes/rl"
	"pathlab/internal/modes/robots"
	"pathlab/internal/modes/swarm"
)

// All is every mode, in the order of the sidebar.
var All = mode.Catalog{
	plan.Kind,
	swarm.Kind,
	rl.Kind,
	robots.RunKind,
	robots.TrainKind,
	robots.DemoKind,
	convert.Kind,
}
