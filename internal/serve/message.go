package serve

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Version is the protocol's. It changes when a client of the last one would go wrong.
const Version = 1

const (
	headerSize = 8
	// maxRequest leaves room for the actions of the largest batch.
	maxRequest = 64 << 20
	// maxJSON limits a request that is not arrays.
	maxJSON    = 1 << 20
	bufferSize = 64 << 10
)

// operation is what a request asks for.
type operation uint32

const (
	opOpen operation = iota + 1
	opReset
	opStep
	opRender
	opShow
	opModel
	opScore
	opFinish
)

// status is the first word of a reply.
type status uint32

const (
	statusOK status = iota
	statusBadRequest
	statusNeedsReset
	statusFailed
)

// statusError is an error that is not the fault of a request's contents.
type statusError struct {
	error
	status status
}

func needsReset(format string, args ...any) error {
	return statusError{error: fmt.Errorf(format, args...), status: statusNeedsReset}
}

// failed marks an error of the window or the disk, if there is one.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return statusError{error: err, status: statusFailed}
}

func statusOf(err error) status {
	if marked, ok := errors.AsType[statusError](err); ok {
		return marked.status
	}
	return statusBadRequest
}

// reader splits a stream into requests.
type reader struct {
	in     io.Reader
	header [headerSize]byte
	body   bytes.Buffer
}

var errCutShort = errors.New("the input ended in the middle of a request")

// next returns a request, whose body the next call overwrites. It returns [io.EOF] only between requests.
func (r *reader) next() (operation, []byte, error) {
	_, err := io.ReadFull(r.in, r.header[:])
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, nil, errCutShort
	}
	if err != nil {
		return 0, nil, err
	}
	op := operation(binary.LittleEndian.Uint32(r.header[:]))
	length := int64(binary.LittleEndian.Uint32(r.header[4:]))
	if length > maxRequest {
		return 0, nil, fmt.Errorf("a request of %d bytes is over the limit of %d", length, maxRequest)
	}
	r.body.Reset()
	_, err = io.CopyN(&r.body, r.in, length) // it takes memory only as the bytes arrive
	if errors.Is(err, io.EOF) {
		return 0, nil, errCutShort
	}
	return op, r.body.Bytes(), err
}

func writeReply(out *bufio.Writer, s status, body []byte) error {
	header := binary.LittleEndian.AppendUint32(out.AvailableBuffer(), uint32(s))
	header = binary.LittleEndian.AppendUint32(header, uint32(len(body)))
	_, _ = out.Write(header) // Flush reports any error
	_, _ = out.Write(body)
	return out.Flush()
}
