//go:build !js

// Pathlab is a 2D simulator for seeing and measuring how agents find their way.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"pathlab/internal/cli"
)

func main() {
	// A Prolog search makes garbage on a tiny heap, and a swarm keeps a huge one. Pages that are never
	// touched cost nothing and space out the first's collections; the low percentage bounds the second.
	ballast := make([]byte, 96<<20)
	debug.SetGCPercent(25)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl+C kills at once
	status := cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
