package notation_test

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// The samples all tell of one game, as far as each format can.
const (
	seen      = " [4x3x2 01FH 012H 001H]"
	unseen    = " [4x3x2 HHHH HHHH HHHH]"
	withMines = " mines [2,0 3,2]"

	sampleSave = `{
  "format": "sapper-game",
  "version": 1,
  "board": "4x3x2",
  "first_click": "safe",
  "state": "playing",
  "open": 8,
  "flags": 1,
  "mines": [
    "..*.",
    "....",
    "...*"
  ],
  "view": [
    "01FH",
    "012H",
    "001H"
  ],
  "moves": "0,0"
}
`
	boardHead = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: 3\ncolumns: 4\nmines: 2\ngame_mode: classic\n"
)

// textSamples are frozen: Write must go on producing them, and Read taking them.
var textSamples = []struct{ text, want string }{
	{"4x3x2\n01FH\n012H\n001H\n", "mine" + seen},
	{"4x3x2\n01Mh\n012h\n001m\n", "mine" + seen + withMines},
	{"04 03 00 02 02 00 03 02\n", "hex" + unseen + withMines},
	{"?b=43&m=408\n", "link" + unseen + withMines},
	{"?analysis=aeadaaacc2SclSclS\n", "analysis" + seen},
	{".1*x\n.12x\n..1x\n", "minesweepr" + seen},
	{boardHead + "\n[real]\n01*1\n0122\n001*\n\n[view]\n01FU\n012U\n001U\n", "board" + seen + withMines},
	{sampleSave, "save" + seen + withMines + " start 0,0"},
	{"4x3x2 0,0 001000000001\n", "list" + unseen + withMines + " start 0,0"},
	{
		"RawVF_Version: Rev5\nProgram: Sapper\nLevel: custom\nWidth: 4\nHeight: 3\nMines: 2\nMarks: off\nMode: classic\n" +
			"BBBV: 3\nTime: 1.500\nBoard:\n00*0\n0000\n000*\nEvents:\n0.000 lc 1 1 (8 8)\n0.000 lr 1 1 (8 8)\n" +
			"0.250 rc 3 1 (40 8)\n0.250 rr 3 1 (40 8)\n1.500 lc 4 3 (56 40)\n1.500 lr 4 3 (56 40)\n",
		"rawvf" + seen + withMines + " start 0,0",
	},
}

var twoMines = notation.WithMines(2)

func TestFrozenSamples(t *testing.T) {
	for _, sample := range append(textSamples, struct{ text, want string }{"\x04\x03\x00\x02\x02\x00\x03\x02", "mbf" + unseen + withMines}) {
		d := read(t, sample.text, twoMines)
		if got := describe(d); got != sample.want {
			t.Errorf("%q reads as %s, want %s", sample.text, got, sample.want)
		}
		if d.Format == notation.Save { // the sample is of an older version than the one that is written
			if got := describe(convert(t, d, d.Format)); got != sample.want {
				t.Errorf("%q is saved again as %s", sample.text, got)
			}
		} else if got := write(t, d, d.Format); got != sample.text {
			t.Errorf("%q is written as %q", sample.text, got)
		}
	}
}

func toUTF16(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestTextAsPeoplePasteIt(t *testing.T) {
	lineEnds := func(with string) func(string) string {
		return func(s string) string { return strings.ReplaceAll(s, "\n", with) }
	}
	between := func(before, after string) func(string) string {
		return func(s string) string { return before + s + after }
	}
	for name, change := range map[string]func(string) string{
		"CRLF": lineEnds("\r\n"), "CR": lineEnds("\r"), "CRCRLF": lineEnds("\r\r\n"), "blank rows": lineEnds("\n\n \n"),
		"trailing blanks": lineEnds(" \t\u00a0\n"), "indented": lineEnds("\n\t  "), "quoted": lineEnds("\n> "),
		"zero-width": lineEnds("\u200b\n"), "no last line end": strings.TrimSpace,
		"byte order mark": between("\ufeff", ""), "DOS end": between("", "\x1a"),
		"title":          between("My game from Tuesday\n", ""),
		"title as a key": between("Board:\n", ""),
		"Latin-1 title":  between("Partie de J\xe9r\xf4me\n", ""),
		"sized title":    between("Stuck on 30x16x99 again, so here is a small one\n\nPlease look:\n", ""),
		"comment":        between("# 2 mines\n", "# the end\n"),
		"fence":          between("Any ideas?\n```text\n", "```\n"),
		"UTF-16":         func(s string) string { return toUTF16("\ufeff"+s, false) },
		"UTF-16 BE":      func(s string) string { return toUTF16("\ufeff"+s, true) },
	} {
		for _, sample := range textSamples {
			text := change(sample.text)
			d, err := notation.Read(iotest.OneByteReader(strings.NewReader(text)), twoMines)
			if err != nil {
				t.Errorf("%s: %q: %v", name, text, err)
			} else if got := describe(d); got != sample.want {
				t.Errorf("%s: %q reads as %s", name, text, got)
			}
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	for want, texts := range map[string][]string{
		"mine" + seen: {
			"4 x 3 x 2\n0 1 F H\n0 1 2 H\n0 0 1 H", "4X3X2\n01fh\n012h\n001h", "4×3×2\n01O?\n012I\n001H",
			"4x3x2\n01MH\n012H\n001H\nMSG: hello\n1.000000\n", "Board: 4x3x2\n01FH\n012H\n001H",
			"4x3x2,,,\n0,1,F,H\n0,1,2,H\n,,,\n0,0,1,H", "4x3x2\n0\t1\tF\tH\n0\t1\t2\tH\n0\t0\t1\tH",
			"4x3x2\n|0|1|F|H|\n|-|-|-|-|\n|0|1|2|H|\n|0|0|1|H|", "４ｘ３ｘ２\n０１ＦＨ\n012H\n001H",
			"4x3/2\n01FH\n012H\n001H", "Small (4x3/2):\n01FH\n012H\n001H", "```4x3x2\n01FH\n012H\n001H```",
			"4x3x2\n01FH\n012H\n001H\n{\"seed\": 1}\n[view]\nwidth: 4\nheight: 3",
			"4x3x2\n.1*x\n.12x\n..1x", "4 x 3\n01FH\n012H\n001H", "01FH\n012H\n001H",
		},
		"minesweepr" + seen: {
			".1*x .12x ..1x", "01*X\n012X\n001X", ". 1 * x\n. 1 2 x\n. . 1 x", ".1*x\n.12x\n..1x\nThanks a lot!",
			`{"board": ".1*x\n.12x\n..1x", "total_mines": 2}`, `{"board": ".1*x .12x ..1x", "total_mines": 2.0}`,
			`{"board": ".1*x .12x ..1x", "total_mines": "2"}`, `{"board": ".1*x .12x ..1x"}`, "```.1*x\n.12x\n..1x```",
		},
		"minesweepr [2x2x2 HH 12]":       {"```xx\n12\n```"},
		"minesweepr [5x2x2 1H2H1 11211]": {"1x2x1\n11211"},
		"minesweepr [5x2x2 11211 1H2H1]": {"11211\n1x2x1"},
		"mine [5x1x2 HHHHH]":             {"5x1x2\nxxxxx"},
		"hex" + unseen + withMines: {
			"0403000203020200", "04 03\n00 02\n02 00\n03 02", "0x04, 0x03, 0x00, 0x02, 0x02, 0x00, 0x03, 0x02",
			"Small 4x3x2 board\n04 03 00 02 02 00 03 02",
		},
		"hex [15x1x2 HHHHHHHHHHHHHHH] mines [10,0 14,0]": {"0F 01 00 02 0A 00 0E 00", "0f0100020a000e00"},
		"link" + unseen + withMines: {
			"b=43&m=408", "https://example.org/#/game/board-editor?b=43&m=408&c=0a", "?m=408&amp;b=0403", "?B=43&M=408",
			"See [this](https://example.org/?b=43&m=408).", "<https://example.org/?b=43&m=408>", "`?b=43&m=408`",
			"Try ?b=43&m=408.", `"b=43&m=408"`, "example.org/#b=43&m=408", "?b=43\n&m=408", "?b=43&\nm=408",
			"https://example.org/safe?url=example.org%2F%3Fb%3D43%26m%3D408&data=1", "?b=43&m=4\n08", "?b=43&m=408\nthanks",
		},
		"analysis" + seen: {
			"https://example.org/index.html?board=4x3x2&analysis=aeadaaacc2SclSclS#top", "analysis=aeadaaacc2S\nclSclS",
			"analysis=aeadaaacbl9SblsSclS\nthanks",
		},
		"analysis [4x3x2 01HH 012H 001H]": {"analysis=aeadaaaccOSclSclS"},
		"board" + seen: {
			boardHead + "author: a: b\n[VIEW]\n# note\n0 1 f ?\n012u\n001@",
			strings.Replace(boardHead, "ascii", "emoji", 1) + "[view]\n0️⃣1️⃣🚩❓\n0️⃣1️⃣2️⃣⬜\n0️⃣0️⃣1️⃣💥",
		},
		"board [4x3x2 H1FH 012H 001H]": {boardHead + "[view]\n#1FU\n012U\n001X"},
		"list" + unseen + withMines + " start 0,0": {
			"4 X 3 X 2\t(0, 0)\t0010 0000 0001 # easy", "size,start,bits\n4x3x2,\"0,0\",001000000001",
			strings.Repeat("# a long comment\n", 5000) + "4x3x2 0,0 001000000001",
		},
	} {
		for _, text := range texts {
			if got := describe(read(t, text, twoMines)); got != want {
				t.Errorf("%.200q reads as %s, want %s", text, got, want)
			}
		}
	}
}

func TestLinkSizes(t *testing.T) {
	for b, want := range map[string]string{
		"1": "9x9x0", "2": "16x16x0", "3": "30x16x0", "11": "1x1x0", "830": "8x30x0", "3008": "30x8x0",
		"08100": "8x100x0", "100008": "100x8x0",
	} {
		d := read(t, "?b="+b)
		if got := write(t, d, notation.BoardLink); d.Layout.Size.String() != want || got != "?b="+b+"\n" || d.Warnings != nil {
			t.Errorf("b=%s is %v, written %q, with warnings %q", b, d.Layout.Size, got, d.Warnings)
		}
	}
}

func TestMessagesGiveTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "it is empty",
		"\ufeff \r\n```\n```":              "it is empty",
		"# nothing\n":                      "it holds only comments",
		"\nhello world":                    `line 2: "hello world" starts no known board`,
		"\x89PNG\r\n\x1a\n\x00\x00\x10":    "the picture is damaged",
		"\x00\x00\x00\x18ftypheic\x00\x00": "it is a HEIC picture: save it as a PNG first",
		"\x00\x00\x00\x1cftypavif\x00\x00": "it is an AVIF picture",
		"II*\x00\x08\x00\x00\x00":          "it is a TIFF picture",
		"MM\x00*\x00\x00\x00\x08":          "it is a TIFF picture",
		`{"x_size": 2, "y_size": 1, "mine_coords": [[0, 0], [0, 0]]}`: "several mines in one cell",
		"\x1f\x8b\x08\x00\x00":                          "it is a gzip archive",
		"?board=30x16x99&seed=12":                       "holds only a seed",
		"4x3x2\n01FH\n012H\nCreated by me":              "line 3: the rows stop after 2 of the board's 3",
		`{"board": "1x", "total_mines": "some"}`:        `line 1: "total_mines" is`,
		`{"board": "1x", "total_mines": 1.5}`:           `line 1: "total_mines" is`,
		`{"board": "1x"}`:                               "does not give its mine total",
		"{\n\"board\": \"1x\",\n\"total_mines\": 1,\n}": "line 4: invalid character",
		"minesweeper.online/game/1234":                  "holds only a game's number",
		"4x3x2\n01FH\n\n012H\n":                         "line 4: the rows stop after 2 of the board's 3",
		"4x3x2\r\n01FH\r\n012\r\n001H":                  "line 3: the row has 3 cells, but the board is 4 wide",
		"4x3x2\r01FH\r012HH\r001H":                      "line 3: the row has 5 cells",
		"4x3x2\n01FH\n019H\n001H":                       `line 3: cell 2,1 would be "9"`,
		"4x3x2\n01FH\n0\x072H\n001H":                    "known format",
		"4x3x2\n01FH\n012H\n1.000000":                   "line 4: the row has 8 cells",
		"title\n4x3x13\n01FH":                           "line 2: board 4x3x13 has more mines than its 12 cells",
		"0x3x0\n":                                       "line 1: board 0x3x0 is too small",
		"4x3x-1\n":                                      "line 1: board 4x3x-1 has a negative number of mines",
		"4x3\n01FH\n012H":                               "line 3: the rows stop after 2 of the board's 3",
		".1*x\n.12\n..1x":                               "line 2: the row has 3 cells, but the board is 4 wide",
		".1*y\n.12x\n..1x":                              "line 1: cell 3,0",
		".1*x\n.12x\n..9x":                              "line 3: cell 2,2",
		".1*x\n.12x\n..1x":                              "the position does not give its mine total",
		"04 03 00 02 02 00 03":                          "line 1: damaged hex board: it is cut short",
		"04 03 00 02\n02 00 03 0":                       "line 2: the hex board has an odd number of digits",
		"04 03 00 02 02 00 03 0g":                       `line 1: "g" is not a hexadecimal digit`,
		"04 03 00 02 02 00 03 02 00":                    "it is 9 bytes long, but a board with 2 mines takes 8",
		"04 03 00 02 02 00 02 00":                       "the mine at 2,0 is listed twice",
		"\x04\x03\x00\x02\x02\x00\x04\x02":              "the mine at 4,2 is off the 4x3 board",
		"\x04\x03\x00\x02\x02\x00\x03":                  "it is cut short",
		"\x04\x03\x00\x01\x02\x00\n":                    "it is 7 bytes long",
		"\x00\x03\x00\x00":                              "too small",
		"\n?b=4&m=408":                                  "line 2: b=4 is no size",
		"?b=43&m=40z":                                   "line 1: m holds 'z'",
		"?b=43&m=409":                                   "line 1: m has mines beyond the last cell",
		"?analysis=aead":                                "cut short in its size",
		"?analysis=aeadaaacc2SclS":                      "it has 8 of the 12 cells",
		"?analysis=aeadaaacc2SclSclT":                   "more cells than the 12",
		"?analysis=acabaaabM2":                          "cell 0,0 shows 9",
		boardHead:                                       "line 6: the .board file ends with neither",
		boardHead + "[real]\n0000\n0000\n000*":          "line 7: [real] has 1 mines, but the header says 2",
		boardHead + "[view]\nUUUU\nUUUU\nUUUU\nUUUU":    "line 11: [view] has more than the 3 rows",
		"rows: three\ncolumns: 4\nmines: 2\n[view]":     `line 1: rows is "three"`,
		"# MINESWEEPER-BOARD v2.0":                      "line 1: the .board file is of version 2",
		"Saved:\n\n" + sampleSave[:60]:                  "damaged saved game: line 6: ",
		`{"games": 10}`:                                 "not a saved game",
		`{"board": "", "total_mines": 2}`:               `line 1: "board" does not hold rows`,
		"4x3x2 0,0 00100000000":                         "line 1: there are 11 cells, but board 4x3x2 has 12",
		"4x3x2 0,0 001000000000":                        "line 1: there are 1 mines, but board 4x3x2 has 2",
		"4x3x2 4,0 001000000001":                        "line 1: the first click, 4,0, is off board 4x3x2",
		"4x3x2 0,0 002000000001":                        "line 1: '2' is not a cell",
		"4x3x2 001000000001":                            "write WxHxM X,Y BITS",
		"4x3 0,0 001000000001\n4x3x2 0,0 001000000001":  "line 1: ",
		"4x3x2 0,0 001000000001\n\nand so on":           `line 3: "and so on" is not a board`,
	} {
		checkRefused(t, text, want)
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"?b=43&m=41":                           "has 2 of 3 digits",
		boardHead + "[real]\n00*0\n0000\n000*": "cell 1,0 shows 0",
		"4x3x3\n01Mh\n012m\n001m":              "taken as 2, though the file says 3",
	} {
		if d := read(t, text, twoMines); len(d.Warnings) != 1 || !strings.Contains(d.Warnings[0], want) {
			t.Errorf("%q warns %q, want %q", text, d.Warnings, want)
		}
	}
}

func TestHugeBoardsAreRefusedBeforeAllocation(t *testing.T) {
	for text, want := range map[string]string{
		"100000x100000x1\nH":                                    "too large",
		"99999999999999999999x2x1\nH":                           "too large",
		"4294967296x4294967296x1 0,0 1":                         "too large",
		"?b=99999999":                                           "too large",
		"?analysis=9999aaabR":                                   "too large",
		"rows: 9999\ncolumns: 9999\nmines: 1\n[view]":           "too large",
		"Width: 9999\nHeight: 9999\nMines: 1\nBoard:":           "too large",
		strings.Replace(sampleSave, "4x3x2", "9999x9999x2", 1):  "too large",
		strings.Replace(sampleSave, "4x3x2", "2000x2000x2", 1):  "has 3 rows",
		"2000x2000x1\nH":                                        "the row has 1 cells",
		"2000x2000x1 0,0 1":                                     "there are 1 cells",
		"?analysis=GaGaaaabS" + strings.Repeat("0", 100):        "more cells",
		"Width: 2000\nHeight: 2000\nMines: 1\nBoard:\n0":        "the row has 1 cells",
		"rows: 2000\ncolumns: 2000\nmines: 1\n[real]\n0":        "the row has 1 cells",
		"\x03\x00\x00\xff\xff\x00\x01\x10\x00\x00\x00\x01\x00.": "cut short",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		checkRefused(t, text, want)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Errorf("%.40q took %d bytes", text, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestShortLinksCannotFillMemory(t *testing.T) {
	err := notation.Scan(strings.NewReader(strings.Repeat("?b=20002000\n", 1000)), func(*notation.Document) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "too many games") {
		t.Errorf("got %v", err)
	}
}

func TestReadErrorsComeThrough(t *testing.T) {
	broken := errors.New("broken disk")
	if _, err := notation.Read(iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestHiddenMinesLeaveThePositionAlone(t *testing.T) {
	for _, text := range []string{"4x3x2\n01Mh\n012h\n001m", "4x3x2\n01Mh\n012m\n001h", "4x3x2\n01Mm\n012h\n001h", "4x3x2\n01Mm\n012m\n001m"} {
		if got := describe(read(t, text)); !regexp.MustCompile(`^mine` + regexp.QuoteMeta(seen) + `( mines .*\d\])?$`).MatchString(got) {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

func TestNewGame(t *testing.T) {
	for text, want := range map[string]string{
		"4x3x2\n01Mh\n012h\n001m": "[4x3x2 01FH 012H 001H] playing xp",
		"4x3x2\n0hmF\nhh2h\nhhhm": "[4x3x2 0HHF HH2H HHHH] playing xp",
		"4x3x2\n01M1\n0122\n001m": "[4x3x2 01F1 0122 001H] won xp",
		"?b=43&m=408":             "[4x3x2 HHHH HHHH HHHH] playing xp",
		sampleSave:                "[4x3x2 01FH 012H 001H] playing safe",
		sampleAVF():               "[4x5x4 HHHH HHHH HHHH HHHH HHHH] playing xp",
		"4x3x2\n01Mm\n012h\n001h": "cell 2,2 shows 1, but the mines around it number 0",
		"4x3x2\n01FH\n012H\n001H": notation.ErrNoLayout.Error(),
	} {
		g, err := read(t, text).NewGame(engine.XP)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(strings.Fields(g.Position().String()), g.State(), g.Rule())
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestLimitsOnAFile(t *testing.T) {
	checkRefused(t, strings.Repeat("Hello\n", 1000)+"1x1x0\nH", "starts no known board")
	checkRefused(t, strings.Repeat("xx ", 20_000), "too large")
	checkRefused(t, strings.Repeat("z", 6<<20), "line 1: it is longer than the limit of 5 MiB")
	checkRefused(t, string(make([]byte, 64<<20+1)), "larger than the limit of 64 MiB")
}

func BenchmarkReadLongLine(b *testing.B) {
	text := "2048x2048x0 0,0 " + strings.Repeat("0", engine.MaxCells)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		read(b, text)
	}
}
