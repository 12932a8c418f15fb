package links

import (
	"cmp"
	"crypto/sha1"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// A game ID of Simon Tatham's Mines is its parameters, a colon and a description:
//
//	9x9n10 : 4,4, m 49998cc38828532721618
//	|  |     |    | a bit for each cell, row by row, the highest first
//	|  |     |    m if those bits are masked, and u if they are not
//	|  |     the first click, which may be left out
//	|  more parameters, which only the generator needs
//	the width and the height
//
// His program is lenient, since people type IDs by hand. One number stands for both sides of a square, it skips
// whatever follows the sides, and the bits need neither letter.
const tathamParameters = `(\d{1,9})(?:x(\d{1,9}))?(?:[A-Za-wyz][\w.%]*)?`

var (
	tathamID          = regexp.MustCompile(`(?:^|[^\w.:])(` + tathamParameters + `):((?:\d+,\d+,[um]?|[um])[[:xdigit:]]\w*|[A-Fa-f][[:xdigit:]]*\b)`)
	tathamSides       = regexp.MustCompile(`^` + tathamParameters + `$`)
	tathamDescription = regexp.MustCompile(`^(?:(\d+,\d+),)?([um]?)(.*)$`)
	tathamUndealt     = regexp.MustCompile(`\b\d+(?:x\d+)?n\d+a?#\w|^\d+x\d+#\w|mines\.html#\w+#\w|\b\d+\w*:r\d+,[ua],`)
)

// findTathamID returns the parameters and the description of the ID in a text, or nil. Words such as "1:made" or
// "9x9:fade" could pass for the shortest forms, so those count only if they are sound.
func findTathamID(text string) []string {
	match := tathamID.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	if isPlain := strings.Contains(match[4], ",") || match[3] != "" && strings.ContainsAny(match[4][:1], "um"); !isPlain {
		if _, err := decodeTatham(match[1], match[4]); err != nil {
			return nil
		}
	}
	return []string{match[1], match[4]}
}

var errTathamUndealt = errors.New("it names a seed or an unstarted game of Tatham's Mines, which holds no board: " +
	"make the first click there, and then copy the game ID or save the game")

// readTathamID reads the ID in a line, and returns how many of the lines below it wraps onto.
func readTathamID(text string, below []line) (d *document.Document, wrapped int, err error) {
	id := findTathamID(text)
	parameters, description := id[0], id[1]
	d, err = decodeTatham(parameters, description)
	if joined, lines := unwrap(text, description, below); err != nil && lines > 0 {
		if whole, err := decodeTatham(parameters, joined); err == nil {
			d, wrapped = whole, lines
		}
	}
	if d == nil {
		return nil, 0, err
	} else if d.Start == nil {
		return d, wrapped, nil
	}
	game, err := d.NewGame(engine.None)
	if err != nil {
		return nil, 0, err
	}
	game.Reveal(*d.Start) // as his program does on loading the ID
	d.Position = game.Position()
	return d, wrapped, nil
}

// decodeTatham returns the untouched board of an ID's two parts, with its first click if it has one.
func decodeTatham(parameters, description string) (*document.Document, error) {
	sides := tathamSides.FindStringSubmatch(parameters)
	if sides == nil {
		return nil, fmt.Errorf("%.30q is not the size of a board", parameters)
	}
	size, err := engine.ParseSize(sides[1] + "x" + cmp.Or(sides[2], sides[1]) + "x0")
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(description, "r") {
		return nil, errTathamUndealt
	}
	parts := tathamDescription.FindStringSubmatch(description)
	click, masked, hexBits := parts[1], parts[2] == "m", parts[3]
	if bad := strings.TrimLeft(hexBits, "0123456789abcdefABCDEF"); bad != "" {
		return nil, fmt.Errorf("the game ID holds %.1q, which is not a hexadecimal digit", bad)
	}
	if want := (size.Cells() + 3) / 4; len(hexBits) != want {
		return nil, fmt.Errorf("the game ID has %d hexadecimal digits, but a %dx%d board takes %d", len(hexBits), size.Width, size.Height, want)
	}
	bits, _ := hex.DecodeString(hexBits + "0"[:len(hexBits)%2])
	if masked {
		unmaskTatham(bits, size.Cells())
	}
	layout := &engine.Layout{Size: size, Mined: make([]bool, size.Cells())}
	for i := range layout.Mined {
		layout.Mined[i] = bits[i/8]&(0x80>>(i%8)) != 0
	}
	layout.Size.Mines = len(layout.Mines())
	d := document.OfLayout(document.Tatham, layout)
	if click == "" {
		return d, nil
	}
	start, err := engine.ParseCell(click)
	if err != nil || !size.Contains(start) {
		return nil, fmt.Errorf("the first click, %.30s, is off board %v", click, layout.Size)
	}
	// One wrong digit of a masked ID changes every cell. His generator always leaves an opening at the first click.
	d.Start = &start
	if masked && layout.Number(start) > 0 && 5*layout.Size.Mines > 2*size.Cells() {
		document.Warnf(d, "the game ID may be mistyped: it has %d mines, and no opening at its first click", layout.Size.Mines)
	}
	return d, nil
}

// The mask keeps a player from reading the mines off an ID. It cuts the bytes into two halves, and scrambles each
// with a hash of the other. The bits past the last cell stay clear throughout.

func maskTatham(bits []byte, cells int) {
	first, second := bits[:len(bits)/2], bits[len(bits)/2:]
	scramble(first, second)
	scramble(second, first)
	clearSpareBits(bits, cells)
}

func unmaskTatham(bits []byte, cells int) {
	first, second := bits[:len(bits)/2], bits[len(bits)/2:]
	scramble(second, first)
	clearSpareBits(bits, cells)
	scramble(first, second)
}

func clearSpareBits(bits []byte, cells int) { bits[len(bits)-1] &= 0xff << (8*len(bits) - cells) }

// scramble XORs target with SHA-1(key + "0"), SHA-1(key + "1") and so on, joined. Doing it twice undoes it.
func scramble(target, key []byte) {
	keyed := sha1.New()
	keyed.Write(key)
	counter := 0
	for block := range slices.Chunk(target, sha1.Size) {
		h, _ := keyed.(hash.Cloner).Clone() // so that a long key is hashed only once
		h.Write([]byte(strconv.Itoa(counter)))
		subtle.XORBytes(block, block, h.Sum(nil))
		counter++
	}
}

// WriteTatham writes a game ID. It is masked, so it gives nothing away to someone who wants to play it.
func WriteTatham(d *document.Document) ([]byte, error) {
	layout, size := d.Layout, d.Layout.Size
	bits := make([]byte, (size.Cells()+7)/8)
	for i, mined := range layout.Mined {
		if mined {
			bits[i/8] |= 0x80 >> (i % 8)
		}
	}
	maskTatham(bits, size.Cells())
	click := ""
	if d.Start != nil {
		click = d.Start.String() + ","
	}
	return fmt.Appendf(nil, "%dx%d:%sm%s\n", size.Width, size.Height, click, hex.EncodeToString(bits)[:(size.Cells()+3)/4]), nil
}
