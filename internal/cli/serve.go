package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pathlab/game"
	"pathlab/internal/serve"
)

func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "",
		Short: "Let another program step an environment, over standard input and output",
		Long: "Serve is the child process of the Python package, and of any client that follows docs/protocol.md.\n" +
			"It ends when its input does, or its parent.",
		Args: cobra.NoArgs,
		RunE: runServer,
	}
}

func runServer(cmd *cobra.Command, _ []string) error {
	if file, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return errors.New("serve speaks to a program and not to a terminal; see docs/python.md")
	}
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	go stopWithParent(ctx, stop)

	viewer := game.NewViewer()
	config := serve.Config{Explain: explain, Show: func(frame serve.Frame) error { return viewer.Show(frame) }}
	served := make(chan error, 1)
	go func() {
		served <- serve.Serve(ctx, cmd.InOrStdin(), cmd.OutOrStdout(), config)
		stop()
	}()
	viewer.Run(ctx) // the engine needs this goroutine
	return <-served
}

// stopWithParent covers what the end of the input does not: a parent that dies during a long request,
// or whose pipe lives on in a process that it forked.
func stopWithParent(ctx context.Context, stop func()) {
	parent := os.Getppid()
	for ctx.Err() == nil && os.Getppid() == parent {
		time.Sleep(200 * time.Millisecond)
	}
	stop()
}
