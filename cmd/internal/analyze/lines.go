package analyze

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"runtime"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/heatmap"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/sim/positions"
	"github.com/sapper/sapper/solver"
)

// question is one line of the input.
type question struct {
	number int // from 1
	text   []byte
	err    error
}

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
	questions := func(yield func(question) bool) {
		number := 0
		for line, err := range positions.Split(in) {
			number++
			if !yield(question{number, line, err}) {
				return
			}
		}
	}
	// Little outlives its line, so the garbage collector would run every few dozen lines, and take a quarter of
	// the time. This block, which is never touched, makes it wait for a fixed amount more.
	defer runtime.KeepAlive(make([]byte, 12<<20))

	a.options.Memory = cli.MemoryForCounting(engine.Size{}, *a.workers)
	a.options.Workers = 1 // the lines already keep every thread busy
	var edges *engine.Edges
	if given, err := engine.ParseEdges(a.flags.Lookup("open-edges").Value.String()); err == nil {
		edges = &given
	}
	newWorker := func() lineWorker { return lineWorker{a, path, spec.String(), spec.New(), edges} }
	refused := 0
	err = ordered.Map(e.Ctx, questions, *a.workers, newWorker, func(out answer) error {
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

// lineWorker answers lines with a solver of its own.
type lineWorker struct {
	*analyzer
	path, name string
	player     *solver.Solver
	edges      *engine.Edges // those of --open-edges, or nil
}

// Do fails only if the stream cannot go on. A line that cannot be analysed gets its error as its answer.
func (w lineWorker) Do(ctx context.Context, q question) (answer, error) {
	if q.err != nil && !errors.Is(q.err, positions.ErrLongLine) {
		return answer{}, cli.FileError(w.path, q.err)
	}
	if q.err == nil && len(q.text) == 0 {
		return answer{text: []byte("\n")}, nil // so that line N of the output still answers line N of the input
	}
	reply, refusal := w.analyze(ctx, q)
	if ctx.Err() != nil {
		return answer{}, ctx.Err()
	}
	if refusal != nil {
		reply = map[string]any{"error": refusal.Error(), "line": q.number}
	}
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(reply)
	return answer{line.Bytes(), refusal != nil}, err
}

func (w lineWorker) analyze(ctx context.Context, q question) (any, error) {
	if q.err != nil {
		return nil, q.err
	}
	line, err := wire.ParsePosition(q.text)
	if err != nil {
		return nil, err
	}
	line.OpenEdges = cmp.Or(w.edges, line.OpenEdges)
	position, rule, err := line.Decode()
	if err != nil {
		return nil, err
	}
	if err := cli.CheckMemory(position.Size, cli.BytesToPlay**w.workers); err != nil {
		return nil, err
	}
	options := w.options
	options.NoGuess = line.NoGuess
	w.chooseFlags(&options, line.TrustFlags, line.IgnoreFlags)
	if !w.flags.Changed("first-click") {
		options.Rule = rule
	}
	report := heatmap.Report{Solver: w.name}
	report.Analysis, err = w.player.Analyze(ctx, position, options)
	if err != nil {
		return nil, err
	}
	return report.JSON(), nil
}
