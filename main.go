//go:build !js

// Pathlab is a 2D simulator for seeing and measuring how agents find their way.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"pathlab/internal/cli"
	"pathlab/internal/heap"
)

func main() {
	ballast := heap.Tune()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl+C kills at once
	status := cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}
