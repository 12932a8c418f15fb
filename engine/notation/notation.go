// Package notation reads and writes the formats in which people keep Minesweeper boards, positions and replays.
//
// [Read] tells a format by its content and returns a [Document]. [Write] writes one in another format, and
// reports what that format cannot hold. [Scan] and [ReadList] read many boards in little memory.
//
// Each family of formats has a package of its own under internal/. They share only package document.
package notation

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/links"
)

// Document is what one file says about one game: its Format, the Position that a player sees, and, where the file
// gives them, the Layout of the mines, the first click (Start) and its Rule, a saved Game, and the marks NoGuess,
// TrustFlags and IgnoreFlags. Its NewGame method returns a game to play on.
type Document = document.Document

// Replay is what a person's recorded game holds besides its clicks: its Player, Date, Duration and Mode, whether its
// deal was Uniform, every event of its Mouse, and the length of the mouse's Path.
type Replay = document.Replay

// Format is a format's name.
type Format = document.Format

// The formats. All are read; those of [Writable] are also written.
const (
	Mine          = document.Mine
	JSMinesweeper = document.JSMinesweeper
	Minesweepr    = document.Minesweepr
	Board         = document.Board
	Grid          = document.Grid
	Save          = document.Save
	MBF           = document.MBF
	Hex           = document.Hex
	BoardList     = document.BoardList
	BoardLink     = document.BoardLink
	AnalysisLink  = document.AnalysisLink
	Tatham        = document.Tatham
	TathamSave    = document.TathamSave
	RAWVF         = document.RAWVF
	AVF           = document.AVF
	RMV           = document.RMV
	EVF           = document.EVF
	MVF           = document.MVF
	Screenshot    = document.Screenshot
)

// ErrNoMineTotal is the error for a position that does not say how many mines it has, read with neither [WithMines]
// nor [AllowUnknownTotal].
var ErrNoMineTotal = document.ErrNoMineTotal

// ErrNoLayout is the error for a document that is asked for mines which it does not give.
var ErrNoLayout = document.ErrNoLayout

// AmbiguousError is the error for a grid or a picture that cannot be read until the user settles a doubt. It has a
// Reason, and Readings whose Value goes to [ParseReading].
type AmbiguousError = document.AmbiguousError

// Reading is one way to settle a doubt: a Value such as "dot=hidden", and the same in Words.
type Reading = document.Reading

// Option adjusts how a file is read.
type Option func(*document.Options)

func optionsOf(with []Option) (o document.Options) {
	for _, option := range with {
		option(&o)
	}
	return o
}

// WithMines gives the mine total of a position, flagged mines included. If the file states another, this one
// stands, and the document keeps only its position.
func WithMines(total int) Option { return func(o *document.Options) { o.Mines = &total } }

// AllowUnknownTotal lets a position have no mine total. It then has TotalUnknown set.
func AllowUnknownTotal() Option { return func(o *document.Options) { o.AllowUnknownTotal = true } }

// WithOpenEdges gives the sides beyond which the board goes on, in place of any that the file gives. A position with
// an open edge has no mine total, and needs none.
func WithOpenEdges(sides engine.Edges) Option {
	return func(o *document.Options) { o.OpenEdges = &sides }
}

// WithRule gives a first-click rule in place of one that the file names. A saved game keeps its own.
func WithRule(rule engine.Rule) Option { return func(o *document.Options) { o.Rule = &rule } }

// ParseReading returns an option that settles the doubts of an [AmbiguousError]. The text is what --read-as takes: a
// list such as "dot=hidden,star=flag", whose items docs/formats.md describes.
func ParseReading(text string) (Option, error) {
	hint, err := document.Hint{}.With(text)
	if err != nil {
		return nil, err
	}
	return func(o *document.Options) { o.Hint = hint }, nil
}

// IsLink reports whether a text is a link or a game ID, which [Read] would decode or explain, and so is unlikely to be
// the name of a file.
func IsLink(text string) bool { return links.Has(line{Text: text}) || links.IsAddress(text) }
