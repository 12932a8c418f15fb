// Solve plays, measures and analyses Minesweeper. Run "solve --help" for its commands.
package main

import (
	"os"

	"github.com/sapper/sapper/internal/cli"
)

func main() { os.Exit(cli.Main()) }
