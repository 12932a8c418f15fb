package notation

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine/notation/internal/recording"
)

// binaryReplays lists the decoders, those with the clearest marks first.
var binaryReplays = []struct {
	format Format
	name   string
	decode func([]byte) ([]*recording.Recording, error)
}{
	{RMV, "RMV replay", single(recording.RMV)},
	{MVF, "MVF replay", single(recording.MVF)},
	{EVF, "EVFS set of replays", recording.EVFS},
	{EVF, "EVF replay", single(recording.EVF)},
	{AVF, "AVF replay", single(recording.AVF)},
	{MVF, "MVF replay, or MBF board with bytes to spare", single(recording.OldMVF)},
}

func single(decode func([]byte) (*recording.Recording, error)) func([]byte) ([]*recording.Recording, error) {
	return func(data []byte) ([]*recording.Recording, error) {
		r, err := decode(data)
		return []*recording.Recording{r}, err
	}
}

// readBinary reads a file that is not a sound MBF board. Most of these formats have no magic number, so the
// first that decodes the file wins, and failing that the first that recognised it gives the error.
func readBinary(data []byte, each sink) error {
	var damage error
	for _, candidate := range binaryReplays {
		set, err := candidate.decode(data)
		if err == recording.ErrTooManyGames {
			return err
		}
		documents := make([]*Document, len(set))
		for i := 0; i < len(set) && err == nil; i++ {
			documents[i], err = replayDocument(candidate.format, set[i])
		}
		if err == nil {
			for i := 0; i < len(documents) && err == nil; i++ {
				err = each(documents[i])
			}
			return err
		}
		if damage == nil && err != recording.ErrOtherFormat {
			damage = fmt.Errorf("damaged %s: %w", candidate.name, err)
		}
	}
	for magic, what := range lookalikes {
		if bytes.HasPrefix(data, []byte(magic)) {
			return errors.New("it is " + what)
		}
	}
	if damage != nil {
		return damage
	}
	_, err := recording.Board(data)
	if len(data) >= 4 && mbfLength(data) <= 4+2*int(data[0])*int(data[1]) && len(data) < 2*mbfLength(data)+32 {
		return fmt.Errorf("damaged MBF board, or a file of no known format: %w", err)
	}
	return errors.New("it is not a board, position or replay in any known format; .mvr, .umf and .fsvf replays must be turned into RAWVF first")
}

// lookalikes are the files that people most often hand over in place of a game, by their first bytes.
var lookalikes = map[string]string{
	"\x1f\x8b\x08": "a gzip archive: unpack it first", "PK\x03\x04": "a ZIP archive: unpack it first",
	"GIF8": "a GIF picture: save it as a PNG first", "RIFF": "a WebP picture, or a video: save a picture of it as a PNG first",
	"BM": "a BMP picture: save it as a PNG first",
}
