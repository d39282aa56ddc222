//go:build !js

// Pathlab is a 2D simulator for seeing and measuring how agents find their way.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"pathlab/internal/cli"
	"pathlab/internal/job/heap"
	"pathlab/internal/modes/plan/sandbox"
)

func main() {
	sandbox.ServeIfChild()
	heap.Tune()
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // under nohup, a closed terminal must not stop the run
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// A second Ctrl+C kills. Schedulers signal both a job's script and its children, so one that comes at once
	// does not.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
