package notation_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/sapper/sapper/engine/notation"
)

// fuzzFormats starts from the samples of some formats. Whatever it reads must be sound, and must survive being
// written in every format that takes it; whatever it refuses must get one printable line.
func fuzzFormats(f *testing.F, formats []notation.Format, seeds ...string) {
	samples := sampleReplays()
	for _, sample := range textSamples {
		samples[sample.want] = sample.text
	}
	for name, data := range samples {
		if slices.Contains(formats, notation.Format(strings.Fields(name)[0])) {
			seeds = append(seeds, data)
		}
	}
	slices.Sort(seeds)
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		d, err := notation.Read(strings.NewReader(data))
		if errors.Is(err, notation.ErrNoMineTotal) {
			d, err = notation.Read(strings.NewReader(data), notation.WithMines(1))
		}
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the message %q has control characters", err)
			}
			return
		}
		if d.Position.Size.Cells() > 100_000 {
			t.Skip("a short link to a huge board would stall the search")
		}
		if err := d.Position.Check(); err != nil {
			t.Fatal(err)
		}
		if d.Replay != nil && !slices.Equal(playOut(t, d).Position().Squares, d.Position.Squares) {
			t.Fatal("the actions do not lead to the position")
		}
		if _, err := notation.ReadList(strings.NewReader(data)); err == nil && d.Layout == nil {
			t.Fatal("ReadList finds mines where Read finds none")
		}
		format := notation.Writable()[len(data)%len(notation.Writable())]
		if _, err := notation.Write(io.Discard, d, format); err == nil && d.Position.Size.Cells() < 1000 {
			checkRoundTrip(t, d, format)
		}
	})
}

func only(formats ...notation.Format) []notation.Format { return formats }

func FuzzMine(f *testing.F) {
	fuzzFormats(f, only(notation.Mine), "Title 2x2x1\r\n```\n1 ?\n|I|O|\nMSG", toUTF16("\ufeff1x1x0\n0", false))
}

func FuzzMinesweepr(f *testing.F) {
	fuzzFormats(f, only(notation.Minesweepr), "1x2x1 11211", `{"board": "x1", "total_mines": 1}`)
}

func FuzzGrid(f *testing.F) {
	fuzzFormats(f, nil, "2 mines\n  1##\n112##\n#####", ",,,\n,A,B,C\n1,,1,H\n2,,1,H\n3,,1,F", "3x2x1\n\t1\t-\n\t1\t-\n\t\t",
		"g = [[0, 1, -1],\n [0.0, 1., None]]", `{"mines": 1, "rows": ["1?", "??"]}`, "||💣||||:one:||\n||1️⃣||||1️⃣||",
		"+--+\n|*.|\n|..|\n+--+", "3 | 1 x | 3\n2 | x x | 2\n1 | _ _ | 1\n    a b", "|1|H|\n|-|-|\n|H|H|\n\n1H\nHH", "3x3x1\n 0123\n0 1##\n\n1 1##")
}

// FuzzReadings gives the grid reader a hint too, and follows each reading that it offers.
func FuzzReadings(f *testing.F) {
	f.Add(" 1H\n 1H", "cell-per-space")
	f.Add("4\n\n,,1,1\n,,1,-\nthanks", "lines=2-4,columns=1-4,dash=hidden")
	f.Add("3x2\n  abc\n1 E1P\n2 E11 <- here", "E=hidden,P=flag,row-labels,first-grid")
	f.Fuzz(func(t *testing.T, text, reading string) {
		var try func(reading string, questions int)
		try = func(reading string, questions int) {
			option, err := notation.ParseReading(reading)
			if err != nil {
				return
			}
			d, err := notation.Read(strings.NewReader(text), option, notation.AllowUnknownTotal())
			if ambiguous, ok := errors.AsType[*notation.AmbiguousError](err); ok && questions > 0 {
				for _, offer := range ambiguous.Readings {
					if offer.Value == "" {
						t.Fatalf("%v: an offer is empty", err)
					}
					try(reading+","+offer.Value, questions-1)
				}
			} else if err == nil && d.Position.Check() != nil {
				t.Fatalf("read as %s: %v", reading, d.Position.Check())
			}
		}
		try(reading, 1)
	})
}

func FuzzTatham(f *testing.F) {
	fuzzFormats(f, nil, generatedID, "#4x3n2%3Au2\n01", tathamSave(true, 1, "MOVE O0,0", "RESTART 0,0,u201", "MOVE F2,0;C1,0", "SOLVE S"))
}

func FuzzMBF(f *testing.F) {
	fuzzFormats(f, only(notation.Hex), sampleBoard(0), "0x01, 0x01, 0x00, 0x00\n01010001\n0000")
}

func FuzzLinks(f *testing.F) {
	fuzzFormats(f, only(notation.BoardLink, notation.AnalysisLink), "?b=1&m=0\nv\nanalysis=adabaaabL9O", "?w=2&h=2&mines=1&board=1x:o%21")
}

func FuzzBoardFile(f *testing.F) {
	fuzzFormats(f, only(notation.Board), "rows:1\ncolumns:3\nmines:1\n[view]\n1️⃣🚩❌")
}

func FuzzSave(f *testing.F) {
	fuzzFormats(f, only(notation.Save), `{"format":"sapper-game","version":1,"board":"3x3x1","first_click":"xp",`+
		`"state":"playing","flags":1,"deal":{"seed":"1","game":"2"},"view":["HHH","HFH","HHH"]}`)
}

func FuzzList(f *testing.F) {
	fuzzFormats(f, only(notation.BoardList), "#\n1x2x1 (0,1) 1 0\n1x1x0 0,0 0")
}
func FuzzRAWVF(f *testing.F) { fuzzFormats(f, only(notation.RAWVF)) }
func FuzzAVF(f *testing.F)   { fuzzFormats(f, only(notation.AVF)) }
func FuzzRMV(f *testing.F)   { fuzzFormats(f, only(notation.RMV)) }
func FuzzEVF(f *testing.F)   { fuzzFormats(f, only(notation.EVF), sampleEVFS()) }
func FuzzMVF(f *testing.F)   { fuzzFormats(f, only(notation.MVF)) }
