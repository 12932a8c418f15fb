package tactics

import "github.com/sapper/sapper/solver/internal/deduce"

const (
	earlyCells             = 24 // a position with more settled cells than this seldom comes again
	fewestSlots, mostSlots = 1 << 8, 1 << 16
	mostSmallSlots         = 1 << 12
)

// Cache keeps a value, such as the guess that was chosen, for each early position. Games start alike, so the same
// few positions account for most of the guesses in a run. The zero Cache is empty.
//
// A position is known by what was shown, in order, and by how many cells were proved from it. So a value that was
// put once the odds had proved nothing is found before they are worked out, and a player can skip them.
type Cache[T any] struct {
	// Small suits values that are quick to work out again. A large table would cost them as much in memory traffic as it saves.
	Small bool

	slots []cacheSlot[T]
	puts  int
}

type cacheSlot[T any] struct {
	key   uint64
	value T
}

// Get returns the value that was put for the board's position, if it is still there.
func (c *Cache[T]) Get(b *deduce.Board) (value T, found bool) {
	if c.slots == nil || !isEarly(b) {
		return value, false
	}
	slot, key := c.slot(b)
	return slot.value, slot.key == key
}

// Put keeps a value for the board's position, unless it is too late in a game to be worth keeping.
func (c *Cache[T]) Put(b *deduce.Board, value T) {
	if !isEarly(b) {
		return
	}
	// The table starts small, so that a solver that plays one game does not pay for it. Growing forgets all.
	c.puts++
	if c.puts > len(c.slots)/4 && len(c.slots) < mostSlots && !(c.Small && len(c.slots) >= mostSmallSlots) {
		c.slots = make([]cacheSlot[T], max(fewestSlots, 16*len(c.slots)))
	}
	slot, key := c.slot(b)
	slot.key, slot.value = key, value
}

func (c *Cache[T]) slot(b *deduce.Board) (slot *cacheSlot[T], key uint64) {
	key = b.History ^ b.HashTotals() + uint64(b.Unknowns)
	return &c.slots[key>>48&uint64(len(c.slots)-1)], key
}

func isEarly(b *deduce.Board) bool { return b.Size.Cells()-b.Unknowns <= earlyCells }
