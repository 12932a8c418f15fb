package paint

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/sapper/sapper/internal/shape"
)

// Typeface gives the shape of a character. It is centred on the origin, and a digit is 1 high.
type Typeface func(rune) shape.Shape

// GoFonts returns the typefaces that come with Go.
var GoFonts = sync.OnceValue(func() (all []Typeface) {
	for _, file := range [][]byte{goregular.TTF, gobold.TTF, gomonobold.TTF} {
		face, err := ParseFont(file)
		if err != nil {
			panic(err)
		}
		all = append(all, face)
	}
	return all
})

// ParseFont reads a TrueType or OpenType file.
func ParseFont(file []byte) (Typeface, error) {
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 56, DPI: 72})
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	shapes := map[rune]shape.Shape{}
	return func(r rune) shape.Shape {
		mu.Lock()
		defer mu.Unlock()
		if shapes[r] == nil {
			shapes[r] = traced(face, r)
		}
		return shapes[r]
	}, nil
}

// traced draws a character, and turns the drawing into a table of distances from its outline.
func traced(face font.Face, r rune) shape.Shape {
	const side, reach = 80, 6 // the size of the table, and the greatest distance in it
	bounds, _, _ := face.GlyphBounds(r)
	eight, _, _ := face.GlyphBounds('8')
	height := float64(eight.Max.Y-eight.Min.Y) / 64
	drawing := image.NewAlpha(image.Rect(0, 0, side, side))
	pen := font.Drawer{Dst: drawing, Src: image.Opaque, Face: face, Dot: fixed.P(side/2, side/2).Sub(bounds.Min.Add(bounds.Max).Div(fixed.I(2)))}
	pen.DrawString(string(r))

	var distances [side][side]float64
	for i := range side * side {
		x, y, nearest := i%side, i/side, reach*reach
		isInside := drawing.AlphaAt(x, y).A >= 128
		for dy := -reach; dy <= reach; dy++ {
			for dx := -reach; dx <= reach; dx++ {
				if dx*dx+dy*dy < nearest && drawing.AlphaAt(x+dx, y+dy).A >= 128 != isInside {
					nearest = dx*dx + dy*dy
				}
			}
		}
		distances[y][x] = (math.Sqrt(float64(nearest)) - 0.5) / height
		if isInside {
			distances[y][x] *= -1
		} else if nearest == reach*reach {
			distances[y][x] = 1
		}
	}
	return func(x, y float64) float64 {
		if column, row := int(x*height+side/2), int(y*height+side/2); min(column, row) >= 0 && max(column, row) < side {
			return distances[row][column]
		}
		return 1
	}
}

// penPaths holds ways to write each character with one stroke of a pen, as x and y in tenths of its box. They stand
// for the blocky digits that games draw pixel by pixel, which no font has.
var penPaths = map[rune][][]float64{
	'0': {{2, 0, 8, 0, 10, 2, 10, 8, 8, 10, 2, 10, 0, 8, 0, 2, 2, 0}},
	'1': {{1, 3, 5, 0, 5, 10, 1, 10, 9, 10}, {3, 2, 6, 0, 6, 10}, {2, 0, 5, 0, 5, 10, 2, 10, 8, 10}, {5, 0, 5, 10}, {0, 1.5, 5, 1.5, 5, 0, 5, 10, 0, 10, 10, 10}, {2, 3.5, 5, 0, 5, 3, 2, 3.5, 5, 3, 5, 10, 1, 10, 9, 10}},
	'2': {{0, 2, 2, 0, 8, 0, 10, 2, 9, 4, 0, 8.5, 0, 10, 10, 10}, {0, 0, 9, 0, 10, 1, 10, 4, 9, 5, 1, 5, 0, 6, 0, 10, 10, 10}, {0, 1.5, 1, 0, 9, 0, 10, 1.5, 10, 3.5, 5, 6, 0, 8, 0, 10, 10, 10}},
	'3': {{0, 0, 9, 0, 10, 1.5, 10, 3.5, 8, 5, 3.5, 5, 8, 5, 10, 6.5, 10, 8.5, 9, 10, 0, 10}, {0, 0, 10, 0, 10, 5, 2, 5, 10, 5, 10, 10, 0, 10}, {0, 2, 2, 0, 8, 0, 10, 2, 8, 5, 5, 5, 8, 5, 10, 7.5, 8, 10, 2, 10, 0, 8}},
	'4': {{8, 10, 8, 0, 6, 0, 0, 7, 10, 7}, {3, 0, 0, 5, 10, 5, 8.5, 5, 8.5, 0, 8.5, 10}, {0, 0, 0, 5.5, 10, 5.5, 10, 0, 10, 10}, {2, 0, 0, 6.5, 10, 6.5, 8, 6.5, 8, 1, 8, 10}, {4, 0, 0, 5, 10, 5, 7.5, 5, 7.5, 0, 7.5, 10}},
	'5': {{10, 0, 0, 0, 0, 4.5, 8.5, 4.5, 10, 6, 10, 8.5, 8.5, 10, 0, 10}, {10, 0, 0, 0, 0, 5, 10, 5, 10, 10, 0, 10}, {9, 0, 1, 0, 0, 4, 8, 4, 10, 7, 8, 10, 2, 10, 0, 8.5}},
	'6': {{9, 0, 1.5, 0, 0, 1.5, 0, 8.5, 1.5, 10, 8.5, 10, 10, 8.5, 10, 6, 8.5, 4.8, 0, 4.8}, {10, 0, 0, 0, 0, 10, 10, 10, 10, 5, 0, 5}, {8, 0, 4, 0, 0, 4, 0, 8, 2, 10, 8, 10, 10, 7, 8, 4.5, 0, 4.5}},
	'7': {{0, 0, 10, 0, 4, 10}, {0, 0, 10, 0, 10, 3, 5, 10}, {0, 2, 0, 0, 10, 0, 10, 2, 5, 6, 5, 10}, {0, 0, 10, 0, 10, 10}},
	'8': {{2, 5, 0, 3.5, 0, 1.5, 1.5, 0, 8.5, 0, 10, 1.5, 10, 3.5, 8, 5, 2, 5, 0, 6.5, 0, 8.5, 1.5, 10, 8.5, 10, 10, 8.5, 10, 6.5, 8, 5}, {0, 5, 0, 0, 10, 0, 10, 10, 0, 10, 0, 5, 10, 5}},
}

// penFace returns a typeface that writes digits along penPaths, with a pen that is wider than it is high. The style
// picks among the ways to write each, and the other characters come from a font.
func penFace(style int, width, pen float64) Typeface {
	return func(r rune) shape.Shape {
		ways := penPaths[r]
		if ways == nil {
			return GoFonts()[1](r)
		}
		const broad = 1.35
		var points []float64
		for i, tenths := range ways[style>>(r-'0')%len(ways)] {
			points = append(points, (tenths/10-0.5)*[2]float64{(width - broad*pen) / broad, 1 - pen}[i%2])
		}
		path := shape.Path(pen/2, points...)
		return func(x, y float64) float64 {
			if max(math.Abs(x), math.Abs(y)) > 0.8 {
				return 1
			}
			return path(x/broad, y)
		}
	}
}

// Lettering is a typeface at a size and weight. Its lengths are in cells.
type Lettering struct {
	Typeface
	Height, Stretch, Bolder, Slant, Right, Down float64

	Blocks float64 // how many square blocks high a digit is, if it is built of them
}

// Shape returns a character as it stands in a cell.
func (l Lettering) Shape(r rune) shape.Shape {
	s := l.Typeface(r)
	if smooth := s; l.Blocks > 0 {
		middle := func(at float64) float64 { return (math.Floor((at+0.5)*l.Blocks)+0.5)/l.Blocks - 0.5 }
		s = func(x, y float64) float64 { return math.Copysign(1, smooth(middle(x), middle(y))-0.3/l.Blocks) }
	}
	return func(x, y float64) float64 {
		return l.Height * (s((x-l.Right+l.Slant*y)/l.Height/l.Stretch, (y-l.Down)/l.Height) - l.Bolder)
	}
}

// Lettering makes up the lettering of a skin, in one of the given typefaces or with a pen.
func (d Dice) Lettering(typefaces []Typeface) Lettering {
	l := Lettering{Height: d.Between(0.28, 0.8), Stretch: 1, Right: d.Between(-0.04, 0.04), Down: d.Between(-0.05, 0.05)}
	if l.Height < 0.6 && d.Chance(0.15) { // digits that are set carelessly
		l.Right, l.Down = d.Between(-0.14, 0.14), d.Between(-0.12, 0.12)
	}
	if d.Chance(0.3) {
		l.Height = max(l.Height, d.Between(0.38, 0.6))
		l.Typeface = penFace(d.IntN(1<<20), d.Between(0.65, 1.08), d.Between(0.1, 0.24))
		return l
	}
	l.Typeface, l.Stretch, l.Bolder = typefaces[d.IntN(len(typefaces))], d.Between(0.78, 1.15), d.Between(0, 0.025)
	if d.Chance(0.1) { // a wide, heavy face
		l.Stretch, l.Bolder = d.Between(1.15, 1.35), d.Between(0, 0.035)
	} else if d.Chance(0.08) {
		l.Slant = d.Between(0, 0.2)
	} else if d.Chance(0.12) {
		l.Blocks = float64(8 + d.IntN(5))
	}
	return l
}
