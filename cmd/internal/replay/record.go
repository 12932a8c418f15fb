package replay

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// RecordedGame plays a person's replay to its end.
func RecordedGame(d *notation.Document, rule engine.Rule) (*engine.Game, error) {
	game, err := d.NewGame(rule)
	if err != nil {
		return nil, err
	}
	for _, action := range d.Replay.Actions {
		action.Apply(game)
	}
	return game, nil
}

// Human is the player of a recorded game. The name in the file is never read.
const Human = "human"
