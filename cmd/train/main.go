// Train makes the model of the learned solver, by self-play. With no flags but --out, it reproduces the shipped one.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/sapper/sapper/solver/train"
)

func main() {
	debug.SetGCPercent(10) // the examples take gigabytes, and by default the heap would grow to twice that
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	code := train.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}
