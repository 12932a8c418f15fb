package cli

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
)

// Games is a range of a list's games, without End itself.
type Games struct {
	*notation.List
	First, End int
}

// Count returns the number of games in the range.
func (g Games) Count() int { return g.End - g.First }

// Largest returns the size with the most cells in the range.
func (g Games) Largest() (largest engine.Size) {
	for game := g.First; game < g.End; game++ {
		if size := g.Size(game); size.Cells() > largest.Cells() {
			largest = size
		}
	}
	return largest
}

// ReadGames reads the one file of a command that works on known boards, and returns those that --game asks for. It
// refuses several if there is also --out, which holds one.
func (e *Env) ReadGames(args []string, game uint64) (g Games, err error) {
	switch {
	case len(args) == 0:
		return g, Usagef("%s needs a file, a link or a game ID, or - for standard input", nameOf(e.command))
	case len(args) > 1:
		return g, Usagef("%s takes one file, and %.40q is a second", nameOf(e.command), args[1])
	}
	if g.List, err = e.ReadList(args[0]); err != nil {
		return g, err
	}
	switch flags, all := e.command.Flags(), text.Counted(g.Len(), "game"); {
	case game >= uint64(g.Len()):
		return g, Usagef("there is no game %d: the file has %s, numbered from 0", game, all)
	case flags.Changed("game"):
		return Games{g.List, int(game), int(game) + 1}, nil
	case flags.Changed("out") && g.Len() > 1:
		return g, Usagef("--out is for one game, but the file has %s: choose one with --game", all)
	}
	return Games{g.List, 0, g.Len()}, nil
}
