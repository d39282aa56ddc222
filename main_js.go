// Pathlab is a 2D simulator for seeing and measuring how agents find their way. This is its page in a browser.
package main

import (
	"pathlab/game"
	"pathlab/internal/job/heap"
	"pathlab/internal/modes/catalog"
)

func main() {

	heap.Tune()
	game.RunInBrowser(catalog.All)
}
