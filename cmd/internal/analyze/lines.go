package analyze

import (
	"bytes"
	"context"
	"errors"
	"os"
	"runtime"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/heatmap"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// question is one line of the input.
type question struct {
	wire.Line // its Text is nil once it has been read into the rest

	position *engine.Position // nil for a blank line
	options  solver.AnalysisOptions
}

// longLine is the length, in bytes, past which a line is read at once. The others wait as text for a worker to read
// them, and a queue of long ones could fill the memory.
const longLine = 1 << 20

// answer is one line of the output, with its line feed.
type answer struct {
	text    []byte
	refused bool
}

// runLines is "analyze --lines". It answers every line of the input with one line, as soon as it can.
func (a *analyzer) runLines(e *cli.Env, args []string, spec solver.Spec) error {
	if unwanted := cli.FirstChanged(a.flags, "html", "why", "start", "mines", "read-as", "board", "difficulty"); unwanted != "" {
		return cli.Usagef("--%s has no use with --lines", unwanted)
	}
	path := "-"
	if len(args) > 0 {
		path = args[0]
	}
	in, err := e.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	ctx, stop := context.WithCancel(e.Ctx)
	defer stop()
	questions := func(yield func(question) bool) {
		// The Python package sets this. Its input ends only when it has exited, and no search should outlive it.
		if os.Getenv("SAPPER_ATTACHED") != "" {
			defer stop()
		}
		for line := range wire.Lines(in) {
			q := question{Line: line}
			if q.Err != nil && !errors.Is(q.Err, wire.ErrLongLine) {
				q.Err = brokenStream{cli.FileError(path, q.Err)}
			} else if len(q.Text) > longLine {
				a.read(&q)
			}
			if !yield(q) {
				return
			}
		}
	}
	// Little outlives its line, so the garbage collector would run every few dozen lines, and take a quarter of
	// the time. This block, which is never touched, makes it wait for a fixed amount more.
	defer runtime.KeepAlive(make([]byte, 12<<20))

	a.options.Memory = cli.MemoryForCounting(engine.Size{}, *a.workers)
	a.options.Workers = 1 // the lines already keep every thread busy
	newWorker := func() lineWorker { return lineWorker{a, spec.String(), spec.New()} }
	refused := 0
	err = ordered.Map(ctx, questions, *a.workers, newWorker, func(out answer) error {
		if out.refused {
			refused++
		}
		_, err := e.Stdout.Write(out.text)
		return err
	})
	if err == nil && refused > 0 {
		e.Warnf("%s got an error in place of an analysis", text.Counted(refused, "line"))
	}
	return err
}

// brokenStream is an error of the input as a whole, and not of one line.
type brokenStream struct{ error }

// read turns the text of a question into its position and options, or into its error.
func (a *analyzer) read(q *question) {
	if len(q.Text) == 0 {
		return
	}
	line, err := wire.ParsePosition(q.Text)
	q.Text, q.options, q.Err = nil, a.options, err
	if err != nil {
		return
	}
	if flag := a.flags.Lookup("open-edges"); flag.Changed {
		edges, _ := engine.ParseEdges(flag.Value.String()) // package cli has refused a wrong value
		line.OpenEdges = &edges
	}
	var rule engine.Rule
	q.position, rule, q.Err = line.Decode()
	if !a.flags.Changed("first-click") {
		q.options.Rule = rule
	}
	q.options.NoGuess = line.NoGuess
	a.chooseFlags(&q.options, line.TrustFlags, line.IgnoreFlags)
}

// lineWorker answers lines with a solver of its own.
type lineWorker struct {
	*analyzer
	name   string
	player *solver.Solver
}

// Do fails only if the stream cannot go on. A line that cannot be analysed gets its error as its answer.
func (w lineWorker) Do(ctx context.Context, q question) (answer, error) {
	if broken, is := q.Err.(brokenStream); is {
		return answer{}, broken.error
	}
	if w.read(&q); q.Err == nil && q.position == nil {
		return answer{text: []byte("\n")}, nil // so that line N of the output still answers line N of the input
	}
	reply, refusal := w.analyze(ctx, q)
	if ctx.Err() != nil {
		return answer{}, ctx.Err()
	}
	if refusal != nil {
		reply = map[string]any{"error": refusal.Error(), "line": q.Number}
	}
	var line bytes.Buffer
	err := cli.WriteJSON(&line, reply)
	return answer{line.Bytes(), refusal != nil}, err
}

func (w lineWorker) analyze(ctx context.Context, q question) (any, error) {
	if q.Err != nil {
		return nil, q.Err
	}
	if err := cli.CheckMemory(q.position.Size, cli.BytesToPlay**w.workers); err != nil {
		return nil, err
	}
	analysis, err := w.player.Analyze(ctx, q.position, q.options)
	if err != nil {
		return nil, err
	}
	return heatmap.Report{Analysis: analysis, Solver: w.name}.JSON(), nil
}
