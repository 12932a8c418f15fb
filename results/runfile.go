package results

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"strconv"
	"time"
)

// A run file is a line of text and then frames, so that a crash can only cut the last frame short:
//
//	"sapper-run 1\n" | frame: the Header as JSON | frame: a block | frame: a block | ...
//
//	frame:  | length of the payload, 4 | CRC-32 of the length, 4 | payload | CRC-32 of the payload, 4 |
//	block:  | first game's index | wall | CPU | play | slowest | slowest game's index | game | game | ...
//	game:   | guesses<<4 + inexact<<3 + outcome | adjusted, zigzag | hash, 4 | clicks | 3BV |
//	note:   | next game's index | 0 | 0 | 0 | 0 | blunders<<1 + lost by blunder |
//
// A size in bytes marks a little-endian number; the others are varints. Times are nanoseconds, and cover the
// block alone. The length has a checksum of its own so that a damaged one is not taken for a cut.
//
// A note gives the blunders of the game after it, and says that the games from there on were refereed. It has the
// shape of a block with no games and no cost, so a reader that knows nothing of notes passes over it.
//
// Only a won game has clicks and 3BV, and only if the header says so. The version marks a file that an older reader
// would misread. Version 2 is for one with a label, forfeits or no-guess boards, and version 3 for one with clicks or
// with no-guess boards of a chosen level.
const (
	magicName     = "sapper-run "
	magicLength   = len(magicName + "1\n")
	newestVersion = 3

	frameHead  = 8
	frameTail  = 4
	maxPayload = 1 << 20

	outcomeBits  = 0b0111
	inexactBit   = 0b1000
	guessesShift = 4
)

// The ways in which a run file can be unreadable. Test for them with [errors.Is].
var (
	ErrDamaged    = errors.New("the run file is damaged")
	ErrUnfinished = errors.New("the run is unfinished") // it is still going, was stopped, or the file was cut short
)

var littleEndian = binary.LittleEndian

// magic returns the first line of a file.
func magic(version int) string { return magicName + strconv.Itoa(version) + "\n" }

func appendFrame(b, payload []byte) []byte {
	b = littleEndian.AppendUint32(b, uint32(len(payload)))
	b = littleEndian.AppendUint32(b, crc32.ChecksumIEEE(b[len(b)-4:]))
	b = append(b, payload...)
	return littleEndian.AppendUint32(b, crc32.ChecksumIEEE(payload))
}

func appendBlockHead(b []byte, first uint64, t Timing) []byte {
	b = binary.AppendUvarint(b, first)
	for _, d := range [...]time.Duration{t.Wall, t.CPU, t.Play, t.Slowest} {
		b = binary.AppendUvarint(b, uint64(max(d, 0)))
	}
	return binary.AppendUvarint(b, t.SlowestGame)
}

func appendNote(b []byte, g Game) []byte {
	return appendBlockHead(b, g.Index, Timing{SlowestGame: uint64(g.Blunders)<<1 | bit(g.LostByBlunder)})
}

func appendGame(b []byte, g Game, withClicks bool) []byte {
	packed := uint64(g.Guesses)<<guessesShift | uint64(g.Outcome)
	if g.Inexact {
		packed |= inexactBit
	}
	b = binary.AppendUvarint(b, packed)
	b = binary.AppendVarint(b, int64(g.Adjusted))
	b = littleEndian.AppendUint32(b, g.Hash)
	if withClicks && g.Won() {
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(g.Clicks)), uint64(g.BBBV))
	}
	return b
}

// blockDecoder reads the fields of one block. Once a field is malformed, bad stays set.
type blockDecoder struct {
	rest []byte
	bad  bool
}

func (d *blockDecoder) uvarint(limit uint64) uint64 {
	value, n := binary.Uvarint(d.rest)
	if n <= 0 || value > limit {
		d.bad = true
		return 0
	}
	d.rest = d.rest[n:]
	return value
}

func (d *blockDecoder) head() (first uint64, t Timing) {
	first = d.uvarint(MaxGames)
	for _, field := range [...]*time.Duration{&t.Wall, &t.CPU, &t.Play, &t.Slowest} {
		*field = time.Duration(d.uvarint(math.MaxInt64))
	}
	t.SlowestGame = d.uvarint(MaxGames)
	return first, t
}

func (d *blockDecoder) game(index uint64, withClicks bool) Game {
	packed, zigzag := d.uvarint(math.MaxUint32<<guessesShift|inexactBit|outcomeBits), uint32(d.uvarint(math.MaxUint32))
	if len(d.rest) < 4 {
		d.bad = true
		return Game{}
	}
	hash := littleEndian.Uint32(d.rest)
	d.rest = d.rest[4:]
	g := Game{
		Index: index, Outcome: Outcome(packed & outcomeBits), Inexact: packed&inexactBit != 0,
		Guesses: uint32(packed >> guessesShift), Hash: hash, Adjusted: int32(zigzag>>1) ^ -int32(zigzag&1),
	}
	if withClicks && g.Won() {
		g.Clicks, g.BBBV = uint32(d.uvarint(math.MaxUint32)), uint32(d.uvarint(math.MaxUint32))
	}
	return g
}
