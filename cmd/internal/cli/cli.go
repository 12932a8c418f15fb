// Package cli is the command line of solve. Each command has a file of its own and a line in [commands].
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// windDown is how long a command has to finish after Ctrl-C before the process ends anyway.
const windDown = 3 * time.Second

// Main runs the process's command line and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	code := make(chan int, 1)
	go func() { code <- Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	select {
	case c := <-code:
		return c
	case <-ctx.Done():
	}
	select {
	case c := <-code:
		return c
	case <-time.After(windDown):
		return exitInterrupted
	}
}

// Run runs one command line and returns its exit code. The end of ctx stands for Ctrl-C.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &checkedWriter{Writer: stdout}
	e := &env{ctx: ctx, stdin: stdin, stdout: out, stderr: stderr}
	err := dispatch(e, args)
	if out.err != nil && !isFailure(err) {
		err = out.err
	}
	if err != nil && ctx.Err() != nil {
		return exitInterrupted
	}
	if isFailure(err) {
		fmt.Fprintln(stderr, "solve:", printableLines(err.Error()))
	}
	return exitCode(err)
}
