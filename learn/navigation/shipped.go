package navigation

import (
	_ "embed" // for the shipped weights
	"sync"
)

//go:embed shipped.policy
var shippedBytes []byte

var shipped = sync.OnceValue(func() *Policy {
	policy, err := ReadPolicy(shippedBytes)
	if err != nil {
		panic("navigation: shipped.policy: " + err.Error()) // a test reads it, so no build gets here
	}
	return policy
})

// Shipped returns the policy that comes with the package. It is what [DefaultConfig] trains on random courses,
// for a triangle of three robots of [robot.DefaultConfig], 50 pixels apart, that observe only their [Sensors].
func Shipped() *Policy { return shipped() }
