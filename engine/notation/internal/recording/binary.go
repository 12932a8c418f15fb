package recording

import (
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine/notation/internal/document"
)

// binaryReplay is a binary format of replays.
type binaryReplay struct {
	format document.Format
	name   string
	decode func([]byte) (*recording, error)
	split  func([]byte) ([][]byte, error) // for a file that holds many games
}

// binaryReplays lists the formats, those with the clearest marks first.
var binaryReplays = []binaryReplay{
	{document.RMV, "RMV replay", decodeRMV, nil},
	{document.MVF, "MVF replay", decodeMVF, nil},
	{document.EVF, "EVFS set of replays", decodeEVF, splitEVFS},
	{document.EVF, "EVF replay", decodeEVF, nil},
	{document.AVF, "AVF replay", decodeAVF, nil},
	{document.MVF, "MVF replay, or MBF board with bytes to spare", decodeOldMVF, nil},
}

func (b binaryReplay) read(game []byte) (*document.Document, error) {
	r, err := b.decode(game)
	if err != nil {
		return nil, err
	}
	return replayDocument(b.format, r)
}

// check reads a whole file, and returns its first game and the bytes of any others. A set of games would take much
// memory, so those are read again one at a time.
func (b binaryReplay) check(data []byte) (first *document.Document, others [][]byte, err error) {
	games := [][]byte{data}
	if b.split != nil {
		if games, err = b.split(data); err != nil {
			return nil, nil, err
		}
	}
	first, err = b.read(games[0])
	for i := 1; i < len(games) && err == nil; i++ {
		_, err = b.read(games[i])
	}
	return first, games[1:], err
}

// ReadBinary reads a file that is not a sound MBF board. Most of these formats have no magic number, so the
// first that decodes the file wins, and failing that the first that recognised it gives the error.
func ReadBinary(data []byte, each document.Sink) error {
	var damage error
	for _, candidate := range binaryReplays {
		first, others, err := candidate.check(data)
		switch {
		case err == nil:
			err = each(first)
			for i := 0; i < len(others) && err == nil; i++ {
				err = each.One(candidate.read(others[i]))
			}
			return err
		case err == ErrTooManyGames:
			return err
		case damage == nil && err != errOtherFormat:
			damage = fmt.Errorf("damaged %s: %w", candidate.name, err)
		}
	}
	if damage != nil {
		return damage
	}
	_, err := Board(data)
	if len(data) >= 4 {
		// It looks like a board if its mines could fit, and it is about as long as they would make it.
		cells, mines := int(data[0])*int(data[1]), int(data[2])<<8|int(data[3])
		if mines <= cells && len(data) < 2*(4+2*mines)+32 {
			return fmt.Errorf("damaged MBF board, or a file of no known format: %w", err)
		}
	}
	return errors.New("it is not a board, position or replay in any known format; .mvr, .umf and .fsvf replays must be turned into RAWVF first")
}
