//go:build !js

package game

const inBrowser = false

// announce has nothing to add to the window's own title.
func announce(_, _ string) {}
