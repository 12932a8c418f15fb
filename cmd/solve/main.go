// Solve plays, measures and analyses Minesweeper. Run "solve --help" for its commands.
package main

import (
	"os"

	"github.com/sapper/sapper/cmd/internal/commands"
)

func main() { os.Exit(commands.All.Main()) }
