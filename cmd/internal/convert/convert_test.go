package convert

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
)

func init() { clitest.Use(Command()) }

const (
	convertPosition = "4x3x2\n01FH\n012H\n001H\n"
	convertComplete = "4x3x2\n01Mh\n012h\n001m\n"
	convertList     = "4x3x2 0,0 001000000001\n3x3x1 2,2 100000000\n"
	convertReplay   = "Width: 3\nHeight: 1\nMines: 1\nBoard:\n0*0\n0.00 lr (8 8)\n1.25 lr (24 8)\n"
)

func TestConvertBetweenStreams(t *testing.T) {
	for _, test := range []struct{ stdin, args, stdout, stderr string }{
		{convertComplete, "- -", convertComplete, ""},
		{convertComplete, "- - --hide-mines", convertPosition, ""},
		{convertPosition, "- - --mines 3 --open-edges right", "4x3" + convertPosition[5:] + "# open edges right\n", "total of 3 is not used"},
		{convertComplete, "- - --to LINK", "?b=43&m=408\n", "the link format cannot hold: the open cells and flags"},
		{".1*x .12x ..1x", "- - --mines 2", convertPosition, ""},
		{convertPosition, "- - --mines 3", "4x3x3" + convertPosition[5:], "taken as 3, though the file says 2"},
		{"", "https://example.org/?b=43&m=408 - --to list --start 0,0", "4x3x2 0,0 001000000001\n", ""},
		{".1F.\n.12.\n..1.", "- - --mines 2 --read-as dot=hidden --read-as F=hidden", "4x3x2\nH1HH\nH12H\nHH1H\n", ""},
		{convertComplete, "- - --to jsminesweeper", "4x3x2\n01FH\n012H\n001?\n", ""},
		{"4x3x2\n01MF\n012h\n001m", "- - --to jsminesweeper", "4x3x2\n01FH\n012H\n001?\n", "cannot hold: the flags on safe cells"},
		{"", "4x3:0,0,u201 - --to list", "4x3x2 0,0 001000000001\n", ""},
		{convertList, "- - --to list", convertList, ""},
		{convertList, "- - --to hex", "04 03 00 02 02 00 03 02\n03 03 00 01 00 00\n", "cannot hold: the first click"},
		{convertList, "- -", "4x3x2\nhhmh\nhhhh\nhhhm\n3x3x1\nmhh\nhhh\nhhh\n", "the first click"},
		{convertList, "- - --to list --game 1", "3x3x1 2,2 100000000\n", ""},
		{convertReplay, "- -", "3x1x1\nhmh\n", "cannot hold: the first click; the moves; the times"},
		{convertReplay, "- - --hide-mines", "3x1x1\n1HH\n", ""},
	} {
		end := clitest.Try(t, test.stdin, "convert "+test.args)
		if end.Code != 0 || end.Stdout != test.stdout || !strings.Contains(end.Stderr, test.stderr) || test.stderr == "" && end.Stderr != "" {
			t.Errorf("convert %s of %q: got %+v", test.args, test.stdin, end)
		}
	}
}

func TestConvertOffersTheReadingsOfAnAmbiguousGrid(t *testing.T) {
	end := clitest.Try(t, "01F.\n012.\n001.", "convert - - --mines 2")
	for _, want := range []string{"dots seem to mean hidden cells", "add --read-as dot=hidden if", "add --read-as dot=0 if"} {
		if end.Code != 1 || end.Stdout != "" || !strings.Contains(end.Stderr, want) {
			t.Errorf("got %+v, want %q", end, want)
		}
	}
	if end := clitest.Try(t, "", "convert - - --read-as dots"); end.Code != 2 || !strings.Contains(end.Stderr, "SYMBOL=MEANING") {
		t.Errorf("got %+v", end)
	}
}

func TestPartOfABoardIsNotAskedForATotalThatItCannotUse(t *testing.T) {
	end := clitest.Try(t, convertPosition+"# open edges top\n", "convert - - --mines 2 --to board")
	if end.Code != 1 || !strings.Contains(end.Stderr, "add --open-edges none") {
		t.Errorf("got %+v", end)
	}
}

func TestGameIDsKeepEveryBoardOfAList(t *testing.T) {
	ids := clitest.Try(t, convertList, "convert - - --to tatham")
	if back := clitest.Try(t, ids.Stdout, "convert - - --to list"); back.Stdout != convertList || ids.Stderr+back.Stderr != "" {
		t.Errorf("got %+v, and then %+v", ids, back)
	}
}

func TestConvertTellsTheFormatByName(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, format := range map[string]string{
		"a.mine": "mine", "a.txt": "mine", "a.MBF": "mbf", "a.abf": "mbf", "a.mbf.hex": "hex", "a.ptt.txt": "link",
		"a.board": "board", "a.json": "save", "a.rawvf": "rawvf", "a.boards": "list",
	} {
		if end := clitest.Try(t, convertList, "convert - --game 0 "+name); end.Code != 0 || end.Stdout != "" {
			t.Fatalf("%s: got %+v", name, end)
		}
		report := clitest.Object(t, "convert "+name+" back.link --force")
		if data, _ := os.ReadFile("back.link"); report["from"] != format || string(data) != "?b=43&m=408\n" {
			t.Errorf("%s comes back as %q, with report %v", name, data, report)
		}
	}
	const want = "map[from:list games:1 lost:[the first click] to:mbf warnings:[]]"
	if got := fmt.Sprint(clitest.Object(t, "convert a.boards b.mbf")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConvertRefusesAndLeavesFilesAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"position": convertPosition, "list": convertList, "bare": ".1*x", "link": "?b=43&m=408", "kept.list": "mine",
		"damaged": convertList + "3x3x1 0,0 1\n",
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for args, message := range map[string]string{
		"list":                       "two files",
		"list a b":                   "two files",
		"list out":                   "add --to",
		"list out.avf":               "can be read, but not written",
		"list out --to mfb":          "mbf",
		"list - --json":              "name a file as OUT",
		"list out.mbf":               "holds several games, and the mbf format holds one: choose it with --game",
		"list out.mine --game 2":     "holds only 2 games",
		"list out.list --start 1,1":  "a first click of its own, 0,0",
		"link out.list --start 4,0":  "off board 4x3x2",
		"link out.mbf --hide-mines":  "always holds the mines",
		"link out.json --hide-mines": "always holds the mines",
	} {
		clitest.WantRefusal(t, "convert "+args, cli.ExitUsage, message)
	}
	for args, message := range map[string]string{
		"absent out.mine":           "absent: ",
		"list absent/out.mine":      "absent/out.mine: ",
		"list kept.list":            "add --force",
		"damaged kept.list --force": "damaged: line 3: ",
		"position out.mbf":          "does not say where the mines are",
		"bare out.board":            "add --mines",
		"link out.list":             "add --start",
	} {
		clitest.WantRefusal(t, "convert "+args, cli.ExitFailure, message)
	}
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if data, _ := os.ReadFile(entry.Name()); string(data) != files[entry.Name()] || len(entries) != len(files) {
			t.Errorf("%s holds %q, among %d files", entry.Name(), data, len(entries))
		}
	}
}
