package engine

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// BBBV returns the layout's 3BV: the fewest reveals that clear it. That is one for each opening, and one for each safe
// cell that no opening reveals.
func (l *Layout) BBBV() int {
	var g Game
	if g.Load(l, None) != nil {
		return 0
	}
	return g.BBBV()
}

// BBBV returns the 3BV of the game's mines, or 0 while a deal waits for its first click. A run asks it of every game
// that is won, so it is quick, and reuses the game's memory.
func (g *Game) BBBV() int {
	if !g.laid {
		return 0
	}
	// The board is copied, eight tiles at a time, with only the numbers and the mines. Tiles are then marked open as the
	// openings reveal them, so an unmarked zero is a byte of 0.
	const eachByte = 0x0101010101010101
	words := (len(g.tiles) + 7) / 8
	tiles := append(append(g.spareTiles[:0], g.tiles...), make([]tile, 8)...)
	for i := range words {
		word := tiles[8*i:]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)&(uint64(numberBits|mineBit)*eachByte))
	}
	tiles = tiles[:len(g.tiles)]
	g.markBorder(tiles)
	tiles[len(tiles)-1] = openBit

	openings, stride, zeros := 0, g.stride, g.spareZeros
	for from := 0; ; openings++ {
		skip := bytes.IndexByte(tiles[from:], 0)
		if skip < 0 {
			break
		}
		from += skip
		tiles[from] = openBit
		for zeros = append(zeros[:0], int32(from)); len(zeros) > 0; {
			at := int(zeros[len(zeros)-1])
			zeros = zeros[:len(zeros)-1]
			for row := at - stride - 1; row < at+stride; row += stride {
				three := binary.LittleEndian.Uint32(tiles[row:])
				binary.LittleEndian.PutUint32(tiles[row:], three|uint32(openBit)*0x010101)
				// No tile has its top bit set, so adding 127 sets it in all but the zeros.
				for found := ^(three + 0x7f7f7f) & 0x808080; found != 0; found &= found - 1 {
					zeros = append(zeros, int32(row+bits.TrailingZeros32(found)/8))
				}
			}
		}
	}
	g.spareTiles, g.spareZeros = tiles, zeros

	marked := 0
	for i := range words {
		marked += bits.OnesCount64(binary.LittleEndian.Uint64(tiles[8*i:8*i+8]) & (uint64(openBit) * eachByte))
	}
	return openings + len(tiles) - marked - g.size.Mines
}
