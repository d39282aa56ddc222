package serve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"image/gif"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pathlab/internal/dev/gridtest"
	"pathlab/internal/setup/setting"
)

var noWindow = Config{Explain: error.Error, Show: func(Frame) error { return errors.New("there is no window") }}

// client drives a session with no pipes between them.
type client struct {
	testing.TB
	session
	description
}

func openBody(name environmentName, batch int, settings setting.Values) []byte {
	request := openRequest{Protocol: Version, Environment: name, Settings: settings, Batch: batch, Autoreset: batch > 1}
	return gridtest.Must(json.Marshal(request))
}

func newClient(t testing.TB, name environmentName, batch int, settings setting.Values) *client {
	c := &client{TB: t}
	c.config = noWindow
	if err := json.Unmarshal(c.ask(opOpen, openBody(name, batch, settings)), &c.description); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *client) ask(op operation, body []byte) []byte {
	reply, err := c.answer(op, body)
	if err != nil {
		c.Fatal(err)
	}
	return reply
}

func encode[T any](values ...T) []byte {
	return gridtest.Must(binary.Append(nil, binary.LittleEndian, values))
}

func resetBody(seeds ...uint64) []byte {
	return append(encode(seeds...), bytes.Repeat([]byte{reseed}, len(seeds))...)
}

// read decodes an array of the last state, by the description alone.
func read[T any](c *client, name string) []T {
	a := c.State.Arrays[slices.IndexFunc(c.State.Arrays, func(a *array) bool { return a.Name == name })]
	count := 1
	for _, length := range a.Shape {
		count *= length
	}
	values := make([]T, count)
	gridtest.Must(binary.Decode(c.state[a.Offset:], binary.LittleEndian, values))
	return values
}

func message(op operation, body []byte) []byte {
	return append(encode(uint32(op), uint32(len(body))), body...)
}

type reply struct {
	status status
	body   string
}

// converse gives a server all its input at once.
func converse(t testing.TB, input []byte) (replies []reply, err error) {
	var out bytes.Buffer
	err = Serve(context.Background(), bytes.NewReader(input), &out, noWindow)
	for out.Len() > 0 {
		var header [2]uint32
		if binary.Read(&out, binary.LittleEndian, &header) != nil || int(header[1]) > out.Len() {
			t.Fatal("a reply is cut short")
		}
		replies = append(replies, reply{status: status(header[0]), body: string(out.Next(int(header[1])))})
	}
	return replies, err
}

func TestABadRequestGetsAnErrorAndTheNextIsAnswered(t *testing.T) {
	open := func(text string) []byte { return []byte(`{"protocol":1,` + text + `}`) }
	nan := float32(math.NaN())
	script := []struct {
		op     operation
		body   []byte
		status status
		says   string
	}{
		{op: 99, status: statusBadRequest, says: "no operation 99"},
		{op: opStep, status: statusBadRequest, says: "open an environment first"},
		{op: opOpen, body: []byte("[1"), status: statusBadRequest, says: "not a JSON object"},
		{op: opOpen, body: make([]byte, maxJSON+1), status: statusBadRequest, says: "over the limit"},
		{op: opOpen, body: []byte(`{"protocol":2,"new":1}`), status: statusBadRequest, says: "speaks protocol 2"},
		{op: opOpen, body: open(`"colour":1`), status: statusBadRequest, says: `unknown field "colour"`},
		{op: opOpen, body: open(`"environment":"sea"`), status: statusBadRequest, says: `no environment "sea"`},
		{op: opOpen, body: open(`"batch":0`), status: statusBadRequest, says: "from 1 to 65536"},
		{op: opOpen, body: open(`"step_limit":-1`), status: statusBadRequest, says: "cannot be -1"},
		{op: opOpen, body: openBody(trialName, 2, nil), status: statusBadRequest, says: "one episode at a time"},
		{
			op:     opOpen,
			body:   openBody(gridName, 1, setting.Values{"alpha": "1"}),
			status: statusBadRequest,
			says:   "alpha",
		},
		{
			op:     opOpen,
			body:   openBody(robotsName, 1, setting.Values{"map": "course", "maps": "100000"}),
			status: statusBadRequest,
			says:   "use fewer --maps",
		},
		{op: opOpen, body: openBody(robotsName, 1, setting.Values{"robots": "1", "max-ticks": "1"})},
		{op: opOpen, body: openBody(gridName, 1, nil), status: statusBadRequest, says: "open already"},
		{op: opStep, body: encode[float32](0, 0), status: statusNeedsReset, says: "before the first step"},
		{op: opRender, body: encode[uint32](0), status: statusNeedsReset, says: "before render"},
		{op: opReset, body: make([]byte, 9), status: statusNeedsReset, says: "of every environment"},
		{op: opReset, body: resetBody(1, 2), status: statusBadRequest, says: "9 bytes, not 18"},
		{op: opReset, body: bytes.Repeat([]byte{3}, 9), status: statusBadRequest, says: "0, 1 or 2"},
		{op: opReset, body: resetBody(1)},
		{op: opStep, body: encode[float32](0), status: statusBadRequest, says: "8 bytes, not 4"},
		{op: opStep, body: encode(0, nan), status: statusBadRequest, says: "not finite"},
		{op: opRender, body: encode[uint32](1), status: statusBadRequest, says: "no environment 1"},
		{op: opShow, body: encode[uint32](0), status: statusFailed, says: "no window"},
		{op: opModel, status: statusBadRequest, says: "only a grid"},
		{op: opScore, status: statusBadRequest, says: "only a trial"},
		{op: opFinish, body: []byte{0}, status: statusBadRequest, says: "no body"},
		{op: opStep, body: encode[float32](0, 0)},
		{op: opStep, body: encode[float32](0, 0), status: statusNeedsReset, says: "has ended"},
	}
	var input []byte
	for _, line := range script {
		input = append(input, message(line.op, line.body)...)
	}
	replies, err := converse(t, input)
	if err != nil || len(replies) != len(script) {
		t.Fatalf("%d replies to %d requests, and %v", len(replies), len(script), err)
	}
	for i, line := range script {
		if got := replies[i]; got.status != line.status || !strings.Contains(got.body, line.says) {
			t.Errorf("request %d got %d %.100q, want %d %q", i, got.status, got.body, line.status, line.says)
		}
	}
}

func TestBrokenFramingGetsAnErrorAndEndsTheServer(t *testing.T) {
	for says, input := range map[string][]byte{
		"over the limit": encode(uint32(opStep), maxRequest+1),
		"in the middle":  message(opStep, make([]byte, 10))[:12],
		"input ended":    {1, 0, 0},
	} {
		replies, err := converse(t, input)
		if err == nil || len(replies) != 1 || !strings.Contains(replies[0].body, says) {
			t.Errorf("%q: got %v and %v", says, replies, err)
		}
	}
}

func TestAnInterruptionKeepsTheGIFSoFar(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.gif")
	ctx, interrupt := context.WithCancel(t.Context())
	requests, toServer := io.Pipe()
	fromServer, replies := io.Pipe()
	defer toServer.Close()
	ended := make(chan error)
	go func() { ended <- Serve(ctx, requests, replies, noWindow) }()
	answers := reader{in: bufio.NewReader(fromServer)} // a reply is framed as a request is
	for _, request := range [][]byte{
		message(opOpen, openBody(robotsName, 1, setting.Values{"gif": path, "robots": "1"})),
		message(opReset, resetBody(1)),
		message(opStep, encode[float32](1, 0)),
	} {
		gridtest.Must(toServer.Write(request))
		if status, body, err := answers.next(); status != 0 || err != nil {
			t.Fatalf("%s, %v", body, err)
		}
	}
	interrupt()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	written := gridtest.Must(os.ReadFile(path))
	if frames := gridtest.Must(gif.DecodeAll(bytes.NewReader(written))).Image; len(frames) < 2 {
		t.Errorf("the GIF has %d frames", len(frames))
	}
}

// FuzzServe feeds any bytes to a server, with each environment open and with none.
func FuzzServe(f *testing.F) {
	openings := [][]byte{
		nil,
		message(opOpen, openBody(gridName, 2, setting.Values{"size": "8x8", "stochastic": "true", "max-steps": "2"})),
		message(opOpen, openBody(robotsName, 2, setting.Values{"size": "160x60", "robots": "1", "max-ticks": "2"})),
		message(opOpen, openBody(trialName, 1, setting.Values{"size": "160x60", "robots": "1", "max-ticks": "1"})),
	}
	for opening := range uint8(len(openings)) {
		pair := message(opStep, make([]byte, 16))
		f.Add(opening, slices.Concat(message(opReset, resetBody(1, 2)), pair, pair, pair, message(opModel, nil)))
		f.Add(opening, slices.Concat(message(opReset, resetBody(1)), message(opStep, make([]byte, 8))))
		f.Add(opening, slices.Concat(message(opShow, encode[uint32](0)), message(opScore, nil), []byte{1}))
	}
	f.Add(uint8(0), message(opOpen, []byte(`{"protocol":1,"environment":"grid","batch":3,"step_limit":1}`)))
	f.Fuzz(func(t *testing.T, opening uint8, input []byte) {
		lower := bytes.ToLower(input)
		if bytes.Contains(lower, []byte("etting")) || bytes.Contains(lower, []byte(`\u`)) {
			t.Skip("settings name files to read and write, and the command line's fuzzers cover them")
		}
		input = slices.Concat(openings[int(opening)%len(openings)], input)
		requests, whole := countRequests(input)
		replies, err := converse(t, input)
		if len(replies) != requests || whole != (err == nil) {
			t.Fatalf("%d replies to %d requests, and %v", len(replies), requests, err)
		}
		for _, r := range replies {
			if r.status > statusFailed || r.status != statusOK && r.body == "" {
				t.Errorf("a reply has the status %d, and says %q", r.status, r.body)
			}
		}
	})
}

// countRequests counts a broken one at the end too.
func countRequests(input []byte) (requests int, whole bool) {
	for len(input) > 0 {
		requests++
		if len(input) < headerSize {
			return requests, false
		}
		size := headerSize + int(binary.LittleEndian.Uint32(input[4:]))
		if size > len(input) {
			return requests, false
		}
		input = input[size:]
	}
	return requests, true
}
