package cli

import (
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
)

// ChooseGames returns the range of a list's games that --game asks for, without end itself. It refuses several if there
// is also --out, which holds one.
func ChooseGames(flags *pflag.FlagSet, game uint64, list *notation.List) (first, end int, err error) {
	end = list.Len()
	if flags.Changed("game") {
		if game >= uint64(end) {
			return 0, 0, Usagef("there is no game %d: the file has %s, numbered from 0", game, text.Counted(end, "game"))
		}
		first, end = int(game), int(game)+1
	}
	if flags.Changed("out") && end-first > 1 {
		return 0, 0, Usagef("--out is for one game, but the file has %s: choose one with --game", text.Counted(end, "game"))
	}
	return first, end, nil
}

// LargestBoard returns the size with the most cells in a range of a list's games.
func LargestBoard(list *notation.List, first, end int) (largest engine.Size) {
	for game := first; game < end; game++ {
		if size := list.Size(game); size.Cells() > largest.Cells() {
			largest = size
		}
	}
	return largest
}
