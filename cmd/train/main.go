// Train makes the model of the learned solver, by self-play. With no flags but --out, it reproduces the shipped one.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/sapper/sapper/solver/train"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	code := train.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}
