package sandbox

import (
	"bytes"
	"errors"
	"io"
	"sync"
	"syscall/js"
)

// The page and its worker run this same program. The script on each side gives it an object to talk through:
// pathlab.startWorker in pathlab.js, and pathlabParent in worker.js.

// A worker is served before main, and before the engine's own start-up, which needs a page.
// Go orders that by imports and then by name, so the browser's test of Prolog guards it.
func init() { ServeIfChild() }

// ServeIfChild serves the page if this is its worker, and then never returns.
func ServeIfChild() {
	parent := js.Global().Get("pathlabParent")
	if !parent.Truthy() {
		return
	}
	p := newPort()
	p.peer = parent
	parent.Call("listen", p.onBytes)
	serve(p, p)
}

// watchMemory has nothing to do. A worker has one thread, so worker.js checks each time that the memory grows.
func watchMemory(int64) {}

// port is a stream of bytes each way, over the messages between a page and its worker.
type port struct {
	peer    js.Value // has a method send
	onBytes js.Func
	changed *sync.Cond
	unread  bytes.Buffer
	closed  bool
}

func newPort() *port {
	p := &port{changed: sync.NewCond(&sync.Mutex{})}
	p.onBytes = js.FuncOf(func(_ js.Value, args []js.Value) any {
		data := make([]byte, args[0].Length())
		js.CopyBytesToGo(data, args[0])
		p.change(func() { p.unread.Write(data) })
		return nil
	})
	return p
}

func (p *port) change(do func()) {
	p.changed.L.Lock()
	defer p.changed.L.Unlock()
	do()
	p.changed.Broadcast()
}

func (p *port) Read(into []byte) (int, error) {
	p.changed.L.Lock()
	defer p.changed.L.Unlock()
	for p.unread.Len() == 0 {
		if p.closed {
			return 0, io.EOF
		}
		p.changed.Wait()
	}
	return p.unread.Read(into)
}

func (p *port) Write(data []byte) (int, error) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	p.peer.Call("send", array)
	return len(data), nil
}

// worker is the [host] in a browser.
type worker struct {
	*port
	onEnd  js.Func
	ending ending
}

// startHost starts this same program again, in a Web Worker.
func startHost(limits Limits) (host, error) {
	page := js.Global().Get("pathlab")
	if !page.Truthy() {
		return nil, errors.New("your own Prolog planners need Pathlab's page, which can stop one that runs away")
	}
	w := &worker{port: newPort()}
	w.onEnd = js.FuncOf(func(_ js.Value, args []js.Value) any {
		said := args[0].String()
		w.ending = ending{lastWords: said, status: said}
		w.kill()
		return nil
	})
	w.peer = page.Call("startWorker", limits.Megabytes, w.onBytes, w.onEnd)
	return w, nil
}

func (w *worker) kill() {
	w.peer.Call("kill")
	w.change(func() { w.closed = true })
}

func (w *worker) wait() ending {
	w.onBytes.Release()
	w.onEnd.Release()
	return w.ending
}
