//go:build js && wasm

// Worker is the static site's WebAssembly program. It gives worker.js one function, which answers a request of the
// page as the server of "solve play" would.
//
// The page may end a worker at any moment, since that is the only way to stop WebAssembly at once. So the page owns
// the games: it sends their snapshot with a request, and gets the next one back with the reply.
package main

import (
	"context"
	"net/url"
	"syscall/js"

	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func main() {
	spec, err := solver.Parse("best")
	if err != nil {
		panic(err)
	}
	w := &worker{spec: spec}
	w.session, err = session.New(context.Background(), session.Config{Size: engine.Expert, Rule: engine.Safe, Solver: spec})
	if err != nil {
		panic(err)
	}
	js.Global().Set("answerRequest", js.FuncOf(func(_ js.Value, args []js.Value) any {
		outcome, err := w.answer(args[0])
		if err != nil {
			return map[string]any{"failure": err.Error()}
		}
		return outcome
	}))
	select {} // the function can be called only while the program runs
}

// worker keeps the session of the last request, which is nearly always that of the next.
type worker struct {
	spec     solver.Spec
	session  *session.Session
	snapshot string // of the session
}

// answer takes a Job of workers.js, and returns its Outcome. A job with no snapshot goes on with the last session.
func (w *worker) answer(job js.Value) (map[string]any, error) {
	if snapshot := job.Get("snapshot").String(); snapshot != "" && snapshot != w.snapshot {
		restored, err := session.Restore([]byte(snapshot), w.spec)
		if err != nil {
			return map[string]any{"unreadable": err.Error()}, nil
		}
		w.session = restored
	}
	request := session.Request{Route: job.Get("route").String(), Body: make([]byte, job.Get("body").Length())}
	js.CopyBytesToGo(request.Body, job.Get("body"))
	var err error
	request.Query, err = url.ParseQuery(job.Get("query").String())
	if err != nil {
		return nil, err
	}
	reply := w.session.Answer(context.Background(), request)
	snapshot, err := w.session.Snapshot()
	w.snapshot = string(snapshot)
	return map[string]any{"status": reply.Status, "body": string(reply.Body), "snapshot": w.snapshot}, err
}
