package main

import (
	"pathlab/game"
	"pathlab/internal/heap"
)

func main() {
	heap.Tune()
	game.RunInBrowser()
}
