// Package heap sets the garbage collector for Pathlab's two extremes: a Prolog search makes
// garbage on a tiny heap, and a swarm keeps a huge one.
package heap

import "runtime/debug"

// Tune returns ballast, which the caller keeps alive. Its pages are never touched, so they cost no
// memory, yet they space out the collections of a tiny heap. The low percentage bounds a huge one.
func Tune() (ballast []byte) {
	debug.SetGCPercent(25)
	return make([]byte, 96<<20)
}
