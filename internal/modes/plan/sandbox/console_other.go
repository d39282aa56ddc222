//go:build !windows && !js

package sandbox

import "os/exec"

// hideConsole has nothing to do, since only Windows opens a console for a child.
func hideConsole(*exec.Cmd) {}
