// Pathlab is a 2D simulator for seeing and measuring how agents find their way. This is its page in a browser.
package main

import (
	"pathlab/game"
	"pathlab/internal/heap"
)

func main() {
	heap.Tune()
	game.RunInBrowser()
}
