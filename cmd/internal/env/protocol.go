package env

import (
	"encoding/binary"
	"math"

	"github.com/sapper/sapper/engine"
)

// The protocol. The command first writes a greeting, as a line of JSON. After that, each request holds one order for
// every game, and each reply one record for every game. A client sends a request only after the last one's reply. Any
// error ends the command, with a message on stderr.
//
// Numbers are little-endian, and a cell is its index in reading order. python/src/sapper/_games.py has the same layouts.

// protocolVersion changes with the layouts, so that a client of another build can refuse to go on.
const protocolVersion = 1

type greeting struct {
	Protocol int `json:"protocol"`
	Width    int `json:"width"`
	Height   int `json:"height"`
	Listed   int `json:"listed"` // the number of boards in the list, or 0 if they are dealt
}

// order says what to do with one game.
//
//	byte  0       8       16    20
//	      | seed  | game  | cell |
type order struct {
	seed, game uint64 // which game to deal
	cell       int    // the cell to open, or orderDeal or orderWait
}

const (
	orderLength = 20

	orderDeal = -1 // start another game
	orderWait = -2 // leave the game and its record as they are
)

func readOrder(data []byte) order {
	le := binary.LittleEndian
	return order{le.Uint64(data), le.Uint64(data[8:]), int(int32(le.Uint32(data[16:])))}
}

// record is all that the client is told of one game. It holds nothing that a player could not see or work out.
//
//	byte  0        8      12      16        17      18        18+N             18+9N
//	      | regret | best | mines | outcome | exact | squares | risks, if asked |
//
// A board has N cells. The regret and each risk are a float64, and a square is 0 to 8, or -1 if it is hidden.
type record []byte

const (
	atRegret  = 0
	atBest    = 8
	atMines   = 12
	atOutcome = 16
	atExact   = 17
	atSquares = 18
)

// outcome is what the last order led to.
type outcome byte

const (
	dealt outcome = iota
	survived
	wasted // the cell was open already
	won
	lost
)

func recordLength(size engine.Size, odds bool) int {
	if odds {
		return atSquares + 9*size.Cells()
	}
	return atSquares + size.Cells()
}

func (r record) setOutcome(o outcome, regret float64) {
	r[atOutcome] = byte(o)
	binary.LittleEndian.PutUint64(r[atRegret:], math.Float64bits(regret))
}

func (r record) setBest(cell int) { binary.LittleEndian.PutUint32(r[atBest:], uint32(cell)) }

func (r record) setPosition(p *engine.Position) {
	binary.LittleEndian.PutUint32(r[atMines:], uint32(p.Size.Mines))
	for i, square := range p.Squares {
		r[atSquares+i] = byte(square)
	}
}

func (r record) setOdds(risks []float64, exact bool) {
	r[atExact] = 0
	if exact {
		r[atExact] = 1
	}
	for i, risk := range risks {
		binary.LittleEndian.PutUint64(r[atSquares+len(risks)+8*i:], math.Float64bits(risk))
	}
}
