// Package cli is what the commands of solve share: dispatch, common flags, input and output files, and exit codes.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/sapper/sapper/cmd/internal/memory"
	"github.com/sapper/sapper/internal/text"
)

// windDown is how long a command has to finish after Ctrl-C before the process ends anyway.
const windDown = 3 * time.Second

// Main runs the process's command line and returns its exit code.
func (p Program) Main() int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // under nohup, the command is meant to outlive its terminal
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	overdue := make(chan struct{})
	context.AfterFunc(ctx, func() { time.AfterFunc(windDown, func() { close(overdue) }) })

	e := p.newEnv(ctx, os.Stdin, os.Stdout, os.Stderr)
	defer e.cleanUp() // for a command that is left running
	code := make(chan int, 1)
	go func() { code <- e.run(os.Args[1:]) }()
	select {
	case c := <-code:
		return c
	case <-overdue:
		return ExitInterrupted
	case available := <-memory.Exhausted():
		e.Warnf("out of memory: this work needs more than the %s MB that is available", text.Grouped(available/1e6))
		return ExitFailure
	}
}

// Run runs one command line and returns its exit code. The end of ctx stands for Ctrl-C.
func (p Program) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return p.newEnv(ctx, stdin, stdout, stderr).run(args)
}

func (p Program) newEnv(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) *Env {
	e := &Env{program: p, Ctx: ctx, Stdin: stdin, Stderr: stderr, out: checkedWriter{Writer: stdout}}
	e.Stdout = &e.out
	if IsTerminal(stdout) {
		e.out.status = &e.status
	}
	return e
}

// run runs a command line, reports its error and returns the exit code: 0 for none, 130 for any after Ctrl-C, its own
// for an [ExitStatus], 2 for a [usageError] and otherwise 1.
func (e *Env) run(args []string) int {
	err := e.program.dispatch(e, args)
	e.cleanUp()
	status, isStatus := errors.AsType[ExitStatus](err)
	if e.out.err != nil && (err == nil || isStatus) {
		err, isStatus = e.out.err, false
	}
	switch {
	case err == nil:
		return 0
	case e.Ctx.Err() != nil:
		return ExitInterrupted
	case isStatus:
		return int(status)
	}
	e.Warnf("%v", err)
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		return ExitUsage
	}
	return ExitFailure
}
