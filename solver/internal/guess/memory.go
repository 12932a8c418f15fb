package guess

import (
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

const (
	earlyCells = 24 // positions with more settled cells than this seldom come again
	memorySize = 1 << 16
)

// memory holds the decisions of early positions, which are most of those ranked and come again game after game.
type memory []struct {
	key       uint64
	winChance float64
	cell      int32
	why       Why
}

// Remembered is Choose, but quicker for an early position that it has met before. The decision may lack its slices.
func (c *Chooser) Remembered(b *deduce.Board, o *odds.Odds) Decision {
	if c.Candidates == 0 || b.Size.Cells()-b.Unknowns > earlyCells {
		return c.Choose(b, o)
	}
	if c.memory == nil {
		c.memory = make(memory, memorySize)
	}
	key := Key(b)
	slot := &c.memory[key%memorySize]
	if slot.key != key {
		d := c.Choose(b, o)
		slot.key, slot.winChance, slot.cell, slot.why = key, d.WinChance, int32(d.Cell), d.Why
	} else {
		c.attach(b, o)
	}
	return Decision{Cell: int(slot.cell), Why: slot.why, WinChance: slot.winChance}
}

// Key hashes all that bears on the rest of a game: the size, the mines left, and every cell but the numbers that
// are finished.
func Key(b *deduce.Board) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	key := b.HashTotals()
	for cell, t := range b.Tiles {
		if !t.IsSafe() || t.Unknown() != 0 {
			mixed := (uint64(cell)<<32 | uint64(t)) * multiplier
			key += (mixed ^ mixed>>29) * (mixed>>32 | 1)
		}
	}
	return random.Mix(key)
}
