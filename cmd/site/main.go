// Site writes the play page and the position editor as a static site, with the solver compiled to WebAssembly.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/page/play"
)

const help = `Usage: go run ./cmd/site --out DIR

Writes index.html, worker.js and solver.wasm into DIR, ready for any static web
host. It replaces those three files, and leaves any others alone. The site is the
page of "solve play", with the solver running in the visitor's browser.

%s
Example:
  go run ./cmd/site --out site
  python3 -m http.server --bind 127.0.0.1 --directory site
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	code := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

// run returns the exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	folder, err := parse(args, stdout)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintln(stderr, "site:", err)
		return 2
	}
	err = writeSite(ctx, folder)
	switch {
	case err == nil:
		fmt.Fprintln(stdout, "wrote the site into", folder)
		return 0
	case ctx.Err() != nil:
		return 130
	}
	fmt.Fprintln(stderr, "site:", err)
	return 1
}

// writeSite writes nothing unless the whole site can be built.
func writeSite(ctx context.Context, folder string) error {
	files, err := play.BuildSite(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// parse returns the folder to write into.
func parse(args []string, stdout io.Writer) (string, error) {
	flags := pflag.NewFlagSet("site", pflag.ContinueOnError)
	folder := flags.String("out", "", "write the site into the folder `DIR`, which is made if need be")
	flags.Usage = func() { fmt.Fprintf(stdout, help, flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return "", err
	}
	if *folder == "" || flags.NArg() > 0 {
		return "", errors.New("name one folder for the site, with --out DIR")
	}
	return *folder, nil
}
