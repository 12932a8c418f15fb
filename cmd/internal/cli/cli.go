// Package cli is what the commands of solve share: dispatch, common flags, input and output files, and exit codes.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/sapper/sapper/internal/text"
)

// windDown is how long a command has to finish after Ctrl-C before the process ends anyway.
const windDown = 3 * time.Second

// Main runs the process's command line and returns its exit code.
func (p Program) Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	code := make(chan int, 1)
	go func() { code <- p.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	select {
	case c := <-code:
		return c
	case <-ctx.Done():
	}
	select {
	case c := <-code:
		return c
	case <-time.After(windDown):
		return ExitInterrupted
	}
}

// Run runs one command line and returns its exit code. The end of ctx stands for Ctrl-C.
func (p Program) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	e := &Env{program: p, Ctx: ctx, Stdin: stdin, Stdout: out, Stderr: stderr}
	if IsTerminal(stdout) {
		out.status = &e.status
	}
	err := p.dispatch(e, args)
	e.status.eraseNote()
	for _, cleanup := range e.cleanups {
		cleanup()
	}
	if out.err != nil && !isFailure(err) {
		err = out.err
	}
	if err != nil && ctx.Err() != nil {
		return ExitInterrupted
	}
	if isFailure(err) {
		fmt.Fprintln(stderr, "solve:", text.PrintableLines(err.Error()))
	}
	return exitCode(err)
}
