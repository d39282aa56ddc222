package main

import "pathlab/game"

func main() { game.RunInBrowser() }
