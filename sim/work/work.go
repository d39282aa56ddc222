// Package work is the one way in which long work shares its thread.
//
// A browser has a single thread, and a window must draw sixty times a second. So every library call that
// may take more than a few milliseconds accepts a [Yield], and calls it as it goes. The caller can then
// draw a frame, show progress or wait, before the work goes on. Yielding never changes a result.
package work

// Yield hands control to the caller for a moment. Pass nil to let the work run straight through.
type Yield func()

// Now yields.
func (y Yield) Now() {
	if y != nil {
		y()
	}
}

// Every yields on each nth round of a loop, for rounds too short to be worth a call each.
func (y Yield) Every(n, round int) {
	if y != nil && round%n == 0 {
		y()
	}
}
