package paint

import (
	"image/color"
	"math"

	"github.com/sapper/sapper/internal/shape"
)

// Classic is like the game that came with Windows, and Light is like Tatham's Mines.
var (
	Classic = bevelled(grey(192), grey(192), grey(128), 0.125, Lettering{Typeface: penFace(0, 1, 0.2), Height: 0.62, Stretch: 1})
	Light   = bevelled(grey(230), grey(218), grey(153), 0.1, Lettering{Typeface: penFace(0, 0.75, 0.2), Height: 0.62, Stretch: 1})
)

var classicInks = [9]color.RGBA{
	1: {0, 0, 255, 255}, 2: {0, 128, 0, 255}, 3: red, 4: {0, 0, 128, 255},
	5: {128, 0, 0, 255}, 6: {0, 128, 128, 255}, 7: black, 8: grey(128),
}

func bevelled(hidden, open, shadow color.RGBA, bevel float64, l Lettering) *Skin {
	s := &Skin{Page: hidden, Hidden: hidden, Flagged: hidden, Shadow: shadow, Bevel: bevel, Line: bevel / 2, Frame: 0.15}
	for n := range s.Open {
		s.Open[n] = open
		if n > 0 {
			s.Digits[n] = Figure{{l.Shape('0' + rune(n)), classicInks[n]}}
		}
	}
	s.Flag = Figure{
		{shape.Polygon(0, -0.2, 0.07, -0.2, 0.07, 0.17, 0.3, 0.3, -0.25, 0.3, 0, 0.17), black},
		{shape.Polygon(0.07, -0.32, 0.07, 0.03, -0.28, -0.15), red},
	}
	s.Question = Figure{{shape.Union(shape.Path(0.06, -0.15, -0.15, -0.07, -0.25, 0.08, -0.25, 0.15, -0.14, 0, 0.06), shape.Disc(0, 0.25, 0.07)), black}}
	s.Mine = Figure{{shape.Union(shape.Disc(0, 0, 0.27), shape.Star(2, 0.36, 0.035)), black}}
	return s
}

// Skin makes up a skin whose numbers are in a given lettering.
func (d Dice) Skin(l Lettering) *Skin {
	open := d.Colour(black, 0)
	s := &Skin{Hidden: d.Colour(open, 35), Frame: d.Between(0.08, 0.25) * float64(d.IntN(2))}
	s.Page, s.Shadow = d.apartFrom(20, open, s.Hidden), d.apartFrom(25, open, s.Hidden)
	switch d.IntN(6) {
	case 0, 1: // raised cells, which may have the colour of the open ones
		open = mixed(grey(uint8(d.Between(70, 210))), open, d.Between(0, 0.2))
		s.Hidden = Shaded(open, d.Between(0, 30)*float64(d.IntN(2)))
		s.Shadow, s.Bevel, s.Line, s.Frame = Shaded(open, -d.Between(35, 65)), d.Between(0.08, 0.15), d.Between(0.03, 0.07), d.Between(0.1, 0.2)
		if d.Chance(0.6) {
			s.Page = s.Hidden
		}
	case 2: // lines
		s.Line, s.Dashed = d.Between(0.02, 0.08), d.Chance(0.3)
	case 3, 4: // tiles
		s.Gap, s.Round, s.Frame = d.Between(0.04, 0.16), d.Between(0.01, 0.2), 0
	case 5: // a chequer, or nothing at all
		s.Chequer = d.Between(5, 14) * float64(min(1, d.IntN(4)))
	}
	if s.Bevel+s.Line+s.Gap > 0 {
		s.MergesOpen = d.Chance(0.12)
		s.MergesHidden = d.Chance(0.1) && s.Bevel == 0
	}
	if d.Chance(0.25) {
		s.Gloss = d.Between(-20, 55)
	}
	if d.Chance(0.1) {
		s.Grain = d.Between(2, 9)
	}
	if d.Chance(0.1) && s.Bevel+s.Gap > 0 {
		s.Fade = d.Between(0, 0.4) * math.Abs(brightness(s.Hidden)-brightness(open))
	}
	if d.Chance(0.15) {
		s.Emboss = d.Between(-25, 25)
	}
	s.Flagged = s.Hidden
	if d.Chance(0.15) {
		s.Flagged = d.Colour(open, 30)
	}
	d.numbers(s, open, l)
	s.Flag, s.Mine = d.Flag(s.Flagged), d.Mine(open)
	s.Question = Figure{{l.Shape('?'), d.Colour(s.Hidden, 60)}}
	return s
}

// numbers colours the numbers of a skin: all in one ink, each in its own, or each on a face of its own.
func (d Dice) numbers(s *Skin, open color.RGBA, l Lettering) {
	ink, style := d.Colour(open, 90), d.IntN(5)
	s.Open[0] = open
	for n := 1; n <= 8; n++ {
		s.Open[n] = open
		switch {
		case style == 0 && s.Gap > 0:
			s.Open[n] = d.Colour(ink, 80)
		case style >= 2 && brightness(open) > 180:
			ink = classicInks[n]
		case style >= 2:
			ink = d.Colour(open, 55)
		}
		s.Digits[n] = Figure{{l.Shape('0' + rune(n)), ink}}
	}
}

// apartFrom returns a colour whose brightness is at least a given distance from those of two others.
func (d Dice) apartFrom(distance float64, a, b color.RGBA) color.RGBA {
	for {
		if c := d.Colour(a, distance); math.Abs(brightness(c)-brightness(b)) >= distance {
			return c
		}
	}
}
