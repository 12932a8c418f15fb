package document

import (
	"errors"

	"github.com/sapper/sapper/engine"
)

// Options is what the user says about a file. It outranks what the file says of itself.
//
// A reader needs them only to choose among readings. It returns a position with the file's own total and edges, and
// with TotalUnknown set where the file gives no total; the caller then applies the options.
type Options struct {
	Mines     *int          // the mine total
	OpenEdges *engine.Edges // the sides beyond which the board goes on
	Rule      *engine.Rule  // the first-click rule
	Hint      Hint

	AllowUnknownTotal bool // a position with no mine total is no error
}

// ErrNoMineTotal is the error for a position whose mine total neither the file nor the user gives.
var ErrNoMineTotal = errors.New("the position does not give its mine total")

// AmbiguousError is the error for a grid or a picture that cannot be read until the user settles a doubt.
type AmbiguousError struct {
	Reason   string
	Readings []Reading // the likeliest first
}

func (e *AmbiguousError) Error() string { return e.Reason }

// Reading is one way to settle a doubt.
type Reading struct {
	Value string // for ParseReading, such as "dot=hidden"
	Words string // for people, such as "dots mean hidden cells"
}

// Apply puts the user's word in place of the file's.
func (o Options) Apply(d *Document) (err error) {
	p := d.Position
	if o.Rule != nil && d.Rule != nil {
		d.Rule = o.Rule
	}
	if o.OpenEdges != nil {
		p.OpenEdges = *o.OpenEdges
	}
	switch {
	case p.OpenEdges != 0: // a total counts mines that may lie outside, so it says nothing of this part
		if o.Mines != nil {
			Warnf(d, "the mine total of %d is not used, since it says nothing of part of a board", *o.Mines)
		}
		p.TotalUnknown, p.Size.Mines = true, 0
	case o.Mines != nil && (p.TotalUnknown || *o.Mines != p.Size.Mines):
		if !p.TotalUnknown {
			Warnf(d, "the mine total is taken as %d, though the file says %d", *o.Mines, p.Size.Mines)
		}
		p.TotalUnknown = false
		p.Size, err = NewSize(p.Size.Width, p.Size.Height, *o.Mines)
	}
	if d.Layout != nil && (p.TotalUnknown || d.Layout.Size != p.Size) {
		d.Layout, d.Game, d.Replay = nil, nil, nil
	}
	if p.TotalUnknown && p.OpenEdges == 0 && !o.AllowUnknownTotal {
		return ErrNoMineTotal
	}
	return err
}
