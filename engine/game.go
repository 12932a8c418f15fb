package engine

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// State says whether a game is over, and how.
type State uint8

// The states of a game.
const (
	Playing State = iota
	Won           // every safe cell is open
	Lost          // a mine was revealed
)

// String returns "playing", "won" or "lost".
func (s State) String() string { return [...]string{"playing", "won", "lost"}[min(s, Lost)] }

// Opened is a cell that a move opened, with the number that it shows.
type Opened struct {
	Cell   Cell
	Number int
}

// A tile is one cell of a game's grid, which has a border of open tiles so that no neighbour is out of bounds.
//
//	  7    6      5      4     3..0
//	| - | open | flag | mine | mines that touch it |
type tile = uint8

const (
	numberBits tile = 0x0f
	mineBit    tile = 0x10
	flagBit    tile = 0x20
	openBit    tile = 0x40
)

// Game is one game, hidden mines included. The zero Game is ready for Deal or Load, and reusing one Game for
// many deals allocates nothing.
type Game struct {
	size   Size
	rule   Rule
	state  State
	open   int
	flags  int
	moves  []Cell
	tiles  []tile
	stride int
	dealer dealer
	laid   bool     // the mines are in place; a deal waits for the first click
	queue  []Opened // the flood's queue, which is also its report

	spareTiles []tile // the memory of [Game.BBBV]
	spareZeros []int32

	noGuess     bool
	minesInView bool
	start       *Cell // see [Game.SetStart]
	begun       bool  // some cells were opened by nobody; see [Game.Given]
	givenClick  *Cell // the first click of such a game, if its position named one
	clicks      int
	log         gameLog

	relay func(Action) (*Position, State) // set only in the mineless game behind a [Relay]
}

// Deal starts game number index of a seed. The mines are placed at the first reveal, and are a pure function
// of the arguments and that click, on every platform and in every release.
//
// If the first click leaves too little room for an opening (see [Size.CheckStart]), the clicked cell is still
// safe and its neighbours take the mines that fit nowhere else.
func (g *Game) Deal(size Size, rule Rule, seed, index uint64) error {
	if err := size.Check(rule); err != nil {
		return err
	}
	g.reset(size, rule)
	g.dealer.seed, g.dealer.index = seed, index
	return nil
}

// Load starts a game on a given layout. The rule is only what players are told: no mine moves, so a first
// click on one loses.
func (g *Game) Load(layout *Layout, rule Rule) error {
	if err := layout.Check(); err != nil {
		return err
	}
	if err := rule.check(); err != nil {
		return err
	}
	g.reset(layout.Size, rule)
	g.layAll(layout)
	return nil
}

func (g *Game) layAll(layout *Layout) {
	for c := range layout.Size.All() {
		if layout.IsMine(c) {
			g.lay(g.at(c))
		}
	}
	g.laid = true
	g.checkWon()
}

// Clone returns an independent copy of the game, so that moves can be tried on it. A deal that still waits for its
// first click places the same mines in both, given the same click.
func (g *Game) Clone() *Game {
	clone := *g
	clone.moves, clone.tiles, clone.queue = slices.Clone(g.moves), slices.Clone(g.tiles), nil
	clone.log.entries, clone.log.opened = slices.Clone(g.log.entries), slices.Clone(g.log.opened)
	clone.spareTiles, clone.spareZeros = nil, nil
	clone.dealer = dealer{seed: g.dealer.seed, index: g.dealer.index}
	return &clone
}

func (g *Game) reset(size Size, rule Rule) {
	g.size, g.rule, g.state, g.stride = size, rule, Playing, size.Width+2
	g.open, g.flags, g.laid, g.moves = 0, 0, false, g.moves[:0]
	g.noGuess, g.minesInView, g.start, g.begun, g.givenClick, g.clicks = false, false, nil, false, nil, 0
	g.log.given, g.log.entries, g.log.opened = 0, g.log.entries[:0], g.log.opened[:0]
	n := g.stride * (size.Height + 2)
	g.tiles = slices.Grow(g.tiles[:0], n+1)[:n+1]
	clear(g.tiles)
	g.markBorder(g.tiles)
}

// markBorder opens the tiles around the board.
func (g *Game) markBorder(tiles []tile) {
	n := len(tiles) - 1 // without the spare one
	for x := range g.stride {
		tiles[x], tiles[n-1-x] = openBit, openBit
	}
	for at := g.stride; at < n; at += g.stride {
		tiles[at-1], tiles[at] = openBit, openBit
	}
}

func (g *Game) at(c Cell) int { return (c.Y+1)*g.stride + c.X + 1 }

// lay puts a mine on a tile and counts it on the eight around.
func (g *Game) lay(at int) {
	add := func(first int, three uint32) { // three tiles at once, which is why the grid has a spare one at its end
		tiles := g.tiles[first : first+4]
		binary.LittleEndian.PutUint32(tiles, binary.LittleEndian.Uint32(tiles)+three)
	}
	add(at-g.stride-1, 0x01_01_01)
	add(at-1, 0x01_00_01|uint32(mineBit)<<8)
	add(at+g.stride-1, 0x01_01_01)
}

// Do carries out an action, counts it as a click and logs it, whether or not it changes anything. After the end of
// the game it does nothing at all.
//
// An open floods outward from every zero, passing over flagged cells, and a chord is an open of each of its
// [Game.Targets]. Revealing a mine loses the game and opens nothing. Do returns the cells that were opened, each
// revealed cell before its flood, in a slice that the next action overwrites.
func (g *Game) Do(a Action) []Opened {
	g.queue = g.queue[:0]
	if g.state != Playing {
		return g.queue
	}
	moves, flags := len(g.moves), g.flags
	switch a.Kind {
	case Open:
		g.reveal(a.Cell)
	case Flag, Unflag:
		g.setFlag(a)
	case Chord:
		var around [8]Cell
		for _, c := range g.appendTargets(around[:0], a) {
			g.reveal(c)
		}
	}
	g.clicks++
	if !g.log.off {
		g.record(a, len(g.moves) != moves || g.flags != flags)
	}
	return g.queue
}

// Reveal is [Game.Do] with an untimed open of c.
func (g *Game) Reveal(c Cell) []Opened {
	if opened := g.revealNumber(c); opened != nil {
		return opened
	}
	return g.Do(Action{Kind: Open, Cell: c})
}

// revealNumber is the short way for the move that a run makes most: with no log, it reveals a hidden, unflagged number that
// sets off no flood. For any other move it does nothing, and returns nil.
func (g *Game) revealNumber(c Cell) []Opened {
	made := len(g.moves)
	if !g.log.off || g.state != Playing || !g.size.Contains(c) || made == cap(g.moves) || cap(g.queue) == 0 {
		return nil
	}
	t := &g.tiles[g.at(c)]
	number := *t
	if number == 0 || number > numberBits { // before the deal, every tile is 0
		return nil
	}
	*t = number | openBit
	g.moves = g.moves[:made+1]
	g.moves[made] = c
	g.open, g.clicks = g.open+1, g.clicks+1
	g.checkWon()
	opened := g.queue[:1:1]
	opened[0] = Opened{c, int(number)}
	return opened
}

// Targets lists the cells that an action would reveal if it were made now, row by row: the cell of an open, or the
// hidden, unflagged neighbours of a chord. It lists none for a flag, or for a click that would be wasted.
func (g *Game) Targets(a Action) []Cell { return g.appendTargets(nil, a) }

func (g *Game) appendTargets(targets []Cell, a Action) []Cell {
	if g.state != Playing || !g.size.Contains(a.Cell) {
		return targets
	}
	if a.Kind == Open && g.At(a.Cell) == Hidden {
		return append(targets, a.Cell)
	}
	if a.Kind != Chord {
		return targets
	}
	flags, before := Square(0), len(targets)
	for n := range g.size.Neighbours(a.Cell) {
		switch g.At(n) {
		case Flagged:
			flags++
		case Hidden:
			targets = append(targets, n)
		}
	}
	if g.At(a.Cell) != flags {
		return targets[:before]
	}
	return targets
}

func (g *Game) reveal(c Cell) {
	if g.state != Playing || !g.size.Contains(c) {
		return
	}
	at := g.at(c)
	if g.tiles[at]&(openBit|flagBit) != 0 {
		return
	}
	if !g.laid {
		g.deal(c)
	}
	g.moves = append(g.moves, c)
	t := g.tiles[at]
	if t&mineBit != 0 {
		g.state = Lost
		return
	}
	first := len(g.queue)
	g.tiles[at] = t | openBit
	g.queue = append(g.queue, Opened{c, int(t)})
	if t == 0 {
		g.flood(first)
	}
	g.open += len(g.queue) - first
	g.checkWon()
}

// flood is breadth-first. A cell is marked open as it joins the queue, so it joins once.
func (g *Game) flood(head int) {
	tiles, queue, stride := g.tiles, g.queue, g.stride
	for ; head < len(queue); head++ {
		if queue[head].Number != 0 {
			continue
		}
		c := queue[head].Cell
		at := g.at(c)
		// Bit 4 × row + column says that a neighbour is to be opened. Finding all at once saves eight branches.
		closed := closedOfThree(tiles[at-stride-1:]) | closedOfThree(tiles[at-1:])<<4 | closedOfThree(tiles[at+stride-1:])<<8
		for ; closed != 0; closed &= closed - 1 {
			bit := bits.TrailingZeros32(closed)
			dx, dy := bit&3-1, bit>>2-1
			t := &tiles[at+dy*stride+dx]
			queue = append(queue, Opened{Cell{c.X + dx, c.Y + dy}, int(*t)})
			*t |= openBit
		}
	}
	g.queue = queue
}

// closedOfThree returns a bit for each of the first three tiles that is neither open nor flagged.
func closedOfThree(tiles []tile) uint32 {
	_ = tiles[2]
	return closedBit(tiles[0]) | closedBit(tiles[1])<<1 | closedBit(tiles[2])<<2
}

func closedBit(t tile) uint32 { return (uint32(t&(openBit|flagBit)) - 1) >> 31 }

func (g *Game) checkWon() {
	if g.open == g.size.Cells()-g.size.Mines {
		g.state = Won
	}
}

func (g *Game) setFlag(a Action) {
	switch shown := g.At(a.Cell); {
	case a.Kind == Flag && shown == Hidden && g.size.Contains(a.Cell):
		g.tiles[g.at(a.Cell)] |= flagBit
		g.flags++
	case a.Kind == Unflag && shown == Flagged:
		g.tiles[g.at(a.Cell)] &^= flagBit
		g.flags--
	}
}

// Flag is a right click: it takes the flag off c if it has one, and otherwise puts one on. It reports whether that
// changed anything.
func (g *Game) Flag(c Cell) bool {
	a, before := Action{Kind: Flag, Cell: c}, g.flags
	if g.At(c) == Flagged {
		a.Kind = Unflag
	}
	g.Do(a)
	return g.flags != before
}

// Chord is [Game.Do] with an untimed chord on c.
func (g *Game) Chord(c Cell) []Opened { return g.Do(Action{Kind: Chord, Cell: c}) }

// At returns what a player sees at c. A cell off the board is Hidden, and so is the mine that lost a game.
func (g *Game) At(c Cell) Square {
	if !g.size.Contains(c) {
		return Hidden
	}
	switch t := g.tiles[g.at(c)]; {
	case t&openBit != 0:
		return Square(t & numberBits)
	case t&flagBit != 0:
		return Flagged
	}
	return Hidden
}

// Position returns a copy of all that a player sees.
func (g *Game) Position() *Position {
	p := &Position{Size: g.size, Squares: make([]Square, 0, g.size.Cells())}
	for c := range g.size.All() {
		p.Squares = append(p.Squares, g.At(c))
	}
	if click, known := g.FirstClick(); known && g.rule == XP && p.At(click).IsOpen() {
		p.FirstClick = &click
	}
	return p
}

// FirstClick returns the first cell that was revealed, on which the odds depend under the rule [XP]. It returns false
// if there is none yet, or if the game began from a position that does not say which it was.
func (g *Game) FirstClick() (Cell, bool) {
	switch {
	case g.givenClick != nil:
		return *g.givenClick, true
	case len(g.moves) == 0 || g.begun:
		return Cell{}, false
	}
	return g.moves[0], true
}

// Layout returns a copy of the mines, or nil while a deal waits for its first click.
func (g *Game) Layout() *Layout {
	if !g.laid {
		return nil
	}
	l := &Layout{g.size, make([]bool, g.size.Cells())}
	for y := range g.size.Height {
		mined := l.Mined[y*g.size.Width:][:g.size.Width]
		for x, t := range g.tiles[g.at(Cell{Y: y}):][:len(mined)] {
			mined[x] = t&mineBit != 0
		}
	}
	return l
}

// Size returns the board's size and mine total.
func (g *Game) Size() Size { return g.size }

// Rule returns the first-click rule.
func (g *Game) Rule() Rule { return g.rule }

// NoGuess reports whether the board was dealt to need no guess. Such boards are not an even deal of the mines, which
// is what odds assume.
func (g *Game) NoGuess() bool { return g.noGuess }

// MarkNoGuess records that the board just loaded was dealt to need no guess. The game does not check it.
func (g *Game) MarkNoGuess() { g.noGuess = true }

// MinesInView reports whether the game's player could see the mines, so that no action was a risk.
func (g *Game) MinesInView() bool { return g.minesInView }

// MarkMinesInView records that the player of the board just loaded can see its mines.
func (g *Game) MarkMinesInView() { g.minesInView = true }

// SetStart records the first click for which the board just loaded was dealt, without making it.
func (g *Game) SetStart(c Cell) { g.start = &c }

// Start returns the first move, or before it the cell given to SetStart, or else nil.
func (g *Game) Start() *Cell {
	switch {
	case len(g.moves) > 0:
		return new(g.moves[0])
	case g.start != nil:
		return new(*g.start)
	}
	return nil
}

// State says whether the game is over.
func (g *Game) State() State { return g.state }

// OpenCount returns the number of open cells.
func (g *Game) OpenCount() int { return g.open }

// FlagCount returns the number of flags.
func (g *Game) FlagCount() int { return g.flags }

// Moves lists the reveals that did something, in order; in a lost game the last is the mine. Cells opened by
// the flood are not moves. The slice is the game's own: the next Deal or Load overwrites it.
func (g *Game) Moves() []Cell { return g.moves }
