// Package serve lets another program step Pathlab's environments over a pair of pipes. docs/protocol.md has the
// protocol, and the package in python/ is a client of it.
//
// A connection opens one environment, which is a batch of episodes. A session holds what all environments share,
// such as seeds and the order of calls, and each [environment] puts one mode's world into arrays.
package serve

import (
	"bufio"
	"context"
	"errors"
	"io"
)

// Config connects a server to the rest of the program.
type Config struct {
	// Explain words an error for the client.
	Explain func(error) string
	// Show puts a frame in the window.
	Show func(Frame) error
}

// Serve answers requests until the input ends or ctx is cancelled, and then finishes any GIF.
// After a cancellation, a read or a request that is under way is abandoned and not waited for.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	s := &session{config: config}
	ended := make(chan error, 1)
	go func() { ended <- s.answerAll(in, out) }()
	select {
	case err := <-ended:
		return errors.Join(err, s.recording.finish())
	case <-ctx.Done():
		return errors.Join(ctx.Err(), s.recording.finish())
	}
}

func (s *session) answerAll(in io.Reader, out io.Writer) error {
	requests := reader{in: bufio.NewReaderSize(in, bufferSize)}
	replies := bufio.NewWriterSize(out, bufferSize)
	for {
		op, body, err := requests.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil { // nobody can tell where the next request begins
			return errors.Join(err, s.refuse(replies, err))
		}
		reply, err := s.answer(op, body)
		if err != nil {
			err = s.refuse(replies, err)
		} else {
			err = writeReply(replies, statusOK, reply)
		}
		if err != nil {
			return err
		}
	}
}

func (s *session) refuse(replies *bufio.Writer, err error) error {
	return writeReply(replies, statusOf(err), []byte(s.config.Explain(err)))
}
