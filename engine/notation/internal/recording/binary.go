package recording

import (
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine/notation/internal/document"
)

// binaryReplays lists the decoders, those with the clearest marks first.
var binaryReplays = []struct {
	format document.Format
	name   string
	decode func([]byte) ([]*recording, error)
}{
	{document.RMV, "RMV replay", single(RMV)},
	{document.MVF, "MVF replay", single(MVF)},
	{document.EVF, "EVFS set of replays", EVFS},
	{document.EVF, "EVF replay", single(EVF)},
	{document.AVF, "AVF replay", single(AVF)},
	{document.MVF, "MVF replay, or MBF board with bytes to spare", single(OldMVF)},
}

func single(decode func([]byte) (*recording, error)) func([]byte) ([]*recording, error) {
	return func(data []byte) ([]*recording, error) {
		r, err := decode(data)
		return []*recording{r}, err
	}
}

// ReadBinary reads a file that is not a sound MBF board. Most of these formats have no magic number, so the
// first that decodes the file wins, and failing that the first that recognised it gives the error.
func ReadBinary(data []byte, each document.Sink) error {
	var damage error
	for _, candidate := range binaryReplays {
		set, err := candidate.decode(data)
		if err == ErrTooManyGames {
			return err
		}
		documents := make([]*document.Document, len(set))
		for i := 0; i < len(set) && err == nil; i++ {
			documents[i], err = replayDocument(candidate.format, set[i])
		}
		if err == nil {
			for i := 0; i < len(documents) && err == nil; i++ {
				err = each(documents[i])
			}
			return err
		}
		if damage == nil && err != errOtherFormat {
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
