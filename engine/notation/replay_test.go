package notation_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func actionsOf(d *notation.Document) string {
	var words []string
	for _, a := range d.Game.Actions() {
		words = append(words, fmt.Sprintf("%v %v at %v", a.Kind, a.Cell, a.Time))
	}
	return strings.Join(words, "; ")
}

const sampleActions = "open 0,0 at 0s; flag 3,0 at 200ms; chord 2,0 at 1.1s; open 1,4 at 2.1s; open 2,4 at 2.34s"

func TestEveryVersionOfEveryReplayFormat(t *testing.T) {
	for name, data := range sampleReplays() {
		t.Run(name, func(t *testing.T) {
			d := read(t, data)
			if got := actionsOf(d); got != sampleActions {
				t.Errorf("actions: %s", got)
			}
			got := fmt.Sprintln(d.Format, d.Layout.Size, d.Layout.Mines(), d.Start, playOut(t, d).State(),
				d.Replay.Duration, d.Replay.Mode, d.Replay.Uniform, d.Warnings)
			want := strings.Fields(name)[0] + " 4x5x4 [3,0 0,3 0,4 3,4] 0,0 won 2.34s classic true []\n"
			if got != want {
				t.Errorf("got  %swant %s", got, want)
			}
			checkKeepsEveryClick(t, d)
		})
	}
}

// checkKeepsEveryClick takes a replay through RAWVF and through a saved game.
func checkKeepsEveryClick(t *testing.T, d *notation.Document) {
	t.Helper()
	again, saved := convert(t, d, notation.RAWVF), convert(t, d, notation.Save)
	if !reflect.DeepEqual(again.Replay.Mouse, d.Replay.Mouse) || !again.Replay.Date.Equal(d.Replay.Date) || again.Replay.Player != "" {
		t.Errorf("%s: as RAWVF its mouse or its date changes, or it names the player", describe(d))
	}
	for _, other := range []*notation.Document{again, saved} {
		if !slices.Equal(other.Game.Actions(), d.Game.Actions()) {
			t.Errorf("as %s the clicks\n%s\nbecome\n%s", other.Format, actionsOf(d), actionsOf(other))
		}
	}
	// Made up from the log, a mouse keeps each click's time and effect, if not the cell of every wasted one.
	sameEffect := func(a, b engine.Entry) bool {
		return a.Time == b.Time && a.Changed == b.Changed && (!a.Changed || a.Action == b.Action)
	}
	if mimed := convert(t, saved, notation.RAWVF); !slices.EqualFunc(mimed.Game.Log(), d.Game.Log(), sameEffect) {
		t.Errorf("through a saved game the clicks\n%s\nbecome\n%s", actionsOf(d), actionsOf(mimed))
	}
}

func TestANoGuessBoardStaysOne(t *testing.T) {
	d := read(t, sampleBoard(0))
	d.NoGuess, d.Start = true, &engine.Cell{X: 1, Y: 1}
	for _, format := range []notation.Format{notation.Save, notation.RAWVF, notation.Save} {
		if d = convert(t, d, format); !d.NoGuess || !d.Game.NoGuess() || fmt.Sprint(d.Start) != "1,1" {
			t.Fatalf("as %s: no guess %v, start %v", format, d.NoGuess, d.Start)
		}
	}
}

func TestPlayersAndDates(t *testing.T) {
	samples := sampleReplays()
	for name, want := range map[string]string{
		"avf": "name", "evf 1": "text", "evf 4": "text", "mvf 0.97": "name", "mvf 0.96": "name", "mvf nameless": "", "rmv 1": "",
	} {
		if r := read(t, samples[name]).Replay; r.Player != want || !r.Date.IsZero() {
			t.Errorf("%s was played by %q on %v", name, r.Player, r.Date)
		}
	}
	for _, stamp := range []string{"3.2.2021.04:05:06:7890", "2021-02-03T04:05:06", "2021-02-03T05:05:06+01:00", "1612325106", "1612325106000000"} {
		if date := read(t, "Timestamp: "+stamp+"\n"+sampleRAWVF()).Replay.Date; date.Format(time.DateTime) != "2021-02-03 04:05:06" {
			t.Errorf("%s is read as %v", stamp, date)
		}
	}
}

func TestThePathIsMeasuredOverTheBoardFromTheFirstOpen(t *testing.T) {
	d := read(t, "Width: 3\nHeight: 1\nSquareSize: 32\nBoard:\n0*0\n"+
		"0 mv (90 0)\n0 lr (0 0)\n1 mv (30 -99)\n2 mv (40 30)\n3 lr (80 0)\n4 mv (0 0)\n")
	if path := d.Replay.Path; path == nil || *path != 50 {
		t.Errorf("two steps of 50 pixels on cells of 32 make %v", path)
	}
}

// EVF's bit for question marks is written both ways, so only the outcome can show that they were on.
func TestEVFIsPlayedWithQuestionMarksOnlyIfItsEndNeedsThem(t *testing.T) {
	for _, test := range []struct {
		rightClicks int
		want        string
	}{{2, "flag 1, unflag 1, open 1"}, {3, "flag 1, unflag 1, unflag 1, open 1"}} {
		for _, bit := range []int{0, 0x80} {
			data := be(1, 3, 0, bit, 1, 2) + be(2, 1) + be(1, 16) + be(2, 0, 1) + be(3, 0) + strings.Repeat("\x00", 8) + "\x40"
			for _, code := range append(slices.Repeat([]int{4, 5}, test.rightClicks), 2, 3) {
				data += be(1, code) + be(3, 0) + be(2, 24, 8)
			}
			d := read(t, data+"\xff")
			if got := kindsOf(d); got != test.want || d.Game.State() != engine.Lost || d.Replay.Mouse.Marks != (test.rightClicks == 3) {
				t.Errorf("bit %#x: %s, and the game is %v", bit, got, d.Game.State())
			}
		}
	}
}

// kindsOf lists a game's actions with their columns.
func kindsOf(d *notation.Document) string {
	var words []string
	for _, a := range d.Game.Actions() {
		words = append(words, fmt.Sprint(a.Kind, a.Cell.X))
	}
	return strings.Join(words, ", ")
}

func TestSetOfReplays(t *testing.T) {
	all, err := readAll(sampleEVFS())
	if err != nil || len(all) != 2 || actionsOf(all[0]) != sampleActions || actionsOf(all[1]) != sampleActions {
		t.Fatalf("got %d games, error %v", len(all), err)
	}
	if _, err := notation.Read(strings.NewReader(sampleEVFS())); err != notation.ErrSeveralGames {
		t.Errorf("Read of a set gives error %v", err)
	}
	checkRefused(t, sampleEVFS()[:len(sampleEVFS())-20], "replay 2 of the set: it is cut short")
}

// Only what follows the game, such as a name or a checksum, may go missing unremarked.
func TestEveryTruncationGetsAMessage(t *testing.T) {
	for name, data := range sampleReplays() {
		for length := range len(data) {
			d, err := notation.Read(strings.NewReader(data[:length]))
			if err != nil || len(d.Warnings) > 0 || d.Format == notation.MBF && length == len(sampleBoard(0)) {
				continue
			}
			if d.Replay == nil || playOut(t, d).State() != engine.Won {
				t.Errorf("%s: %d of its %d bytes read with no message", name, length, len(data))
			}
		}
	}
}

func TestCorruptReplays(t *testing.T) {
	board, mvf := sampleBoard(0), sampleMVF('5')
	for _, test := range []struct{ data, from, to, want string }{
		{sampleRMV(1), "*rmv\x00\x01", "*rmv\x00\x03", "version 3"},
		{sampleRMV(1), board, board[:4] + "\x09" + board[5:], "the mine at 9,0 is off the 4x5 board"},
		{sampleRMV(2), board, board[:7] + "\x04" + board[8:], "the mine at 0,4 is listed twice"},
		{sampleRMV(2), "\x09\x03\x00", "\x63\x03\x00", "holds 99, which is no kind of event"},
		{sampleRMV(2), "\x03\x00\x18ext", "\x03\x00\x00ext", "its cells have no size"},
		{sampleRMV(2), board, board[:4] + "\x01" + board[5:], "it claims a win, but its clicks do not clear its board"},
		{sampleEVF(3), "\x00\x10\x08\x90", "\x00\x11\x08\x90", "its map has 5 mines, but its header says 4"},
		{sampleAVF(), "\x01\x04\x04\x01", "\x01\x05\x04\x01", "damaged AVF replay: the mine at 4,0 is off"},
		{sampleAVF(), "B3T", "B4T", "it claims a 3BV of 4, but its board has 3"},
		{sampleAVF(), "\x91", "\x92", "of no known kind"},
		{sampleRAWVF(), "Mines: 4", "Mines: 5", "line 6: the board has 4 mines, but the header says 5"},
		{sampleRAWVF(), "Mines: 4", "Mines: 4\nMode: Cheat", "line 6: a game in cheat mode"},
		{sampleRAWVF(), "Mines: 4", "Mines: 4\nlevel: MARATHON", "line 6: a marathon"},
		{sampleRAWVF(), "Mines: 4", "Mines: 4\nSquareSize: 0", "line 6: SquareSize"},
		{sampleRAWVF(), "Height: 5\n", "", `line 5: the header ends without a line for "height"`},
		{sampleRAWVF(), "Width: 4", "Width: 4000000", "line 3: board 4000000x5x4 is too large"},
		{sampleRAWVF(), "2.34 won\n", "2.34 lr 3 5 (3", "the file may be cut short"},
		{sampleRAWVF(), "2.34 won", "2.34 lr 3 5 (35 69)\x00\x07", "bytes that are not text"},
		{mvf, mvf[len(mvf)-20 : len(mvf)-15], "\xff\xff\xff\xff\xff", "its clock runs backwards"},
		{sampleRAWVF(), "0.00 start", "0000", `line 13: "0000" is not an event`},
		{sampleRAWVF(), "0.00 start", "jump 1 1", "line 13 is no known event"},
	} {
		if !strings.Contains(test.data, test.from) {
			t.Fatalf("%q is not in the sample", test.from)
		}
		d, err := notation.Read(strings.NewReader(strings.Replace(test.data, test.from, test.to, 1)))
		message := fmt.Sprint(err)
		if err == nil {
			message = fmt.Sprint(d.Warnings)
		}
		if !strings.Contains(message, test.want) {
			t.Errorf("got %q, want %q", message, test.want)
		}
	}
}

// TestMouse plays events, written as NAME and a column, on a board whose top row is 1 * 1 0 and whose other row
// is all safe.
func TestMouse(t *testing.T) {
	for _, test := range []struct{ name, header, events, want string }{
		{"a release opens where it is", "", "lc0 lr2", "open 2"},
		{"a release needs no press", "", "lr0", "open 0"},
		{"flags cycle", "", "rc1 rr1 rc1 rr1 rc1", "flag 1, unflag 1, flag 1"},
		{"question marks cycle", "Marks: on", "rc1 rr1 rc1 rr1 rc1 rr1", "flag 1, unflag 1, unflag 1"},
		{"and come round again", "QuestionMarks: ON", "rc1 rr1 rc1 rr1 rc1 rr1 rc1", "flag 1, unflag 1, unflag 1, flag 1"},
		{"a question mark opens", "", "mt0 rc0 rr0 rc0 rr0 lc0 lr0", "flag 0, unflag 0, open 0"},
		{"a flag does not open", "", "rc0 rr0 lc0 lr0", "flag 0, open 0"},
		{"a right click on a number is wasted", "", "lr0 rc0 rr0", "open 0, flag 0"},
		{"a stray release is no click", "", "lr0 lr0", "open 0"},
		{"chord on the left release", "", "pf1 lr0 rc0 lc0 lr0 rr0", "flag 1, open 0, chord 0"},
		{"chord on the right release", "", "pf1 lr0 lc0 rc2 rr0 lr2", "flag 1, open 0, chord 0"},
		{"flag and chord in one", "", "lr0 rc1 lc0 lr0 rr0 lc2 lr2", "open 0, flag 1, chord 0, open 2"},
		{"middle chord", "", "pf1 lr0 mc0 mr0", "flag 1, open 0, chord 0"},
		{"shift chord", "", "pf1 lr0 sc0 lr0 lc2 lr2", "flag 1, open 0, chord 0, open 2"},
		{"a chord without the flag is wasted", "", "lr0 mc0 mr0", "open 0, chord 0"},
		{"no chord from a plain click", "", "pf1 lr0 lc0 lr0", "flag 1, open 0, open 0"},
		{"super click", "SuperClick: on", "pf1 lr0 lc0 lr0", "flag 1, open 0, chord 0"},
		{"off the board", "", "lc-1 lr-1 lc4 lr4 rc-1 rr-1 rc-1 lc0 lr-1", "open -1, open -1, flag -1"},
		{"nothing after a loss", "", "lr1 lr0", "open 1"},
	} {
		text := "Width: 4\nHeight: 2\nMines: 1\n" + test.header + "\nBoard:\n0*00\n0000\n"
		for event := range strings.FieldsSeq(test.events) {
			var column int
			fmt.Sscan(event[2:], &column)
			text += fmt.Sprintf("-0.5 %s (%d 0)\n", event[:2], 16*column+15)
		}
		if got := kindsOf(read(t, text)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestModes(t *testing.T) {
	for code, want := range map[int]string{0: "classic", 1: "known board", 3: "density", 4: "safe opening", 6: "no guessing", 9: "lucky", 99: "unknown"} {
		data := []byte(sampleEVF(3))
		data[9] = byte(code)
		d := read(t, string(data))
		uniform := slices.Contains([]int{0, 3, 4}, code)
		if d.Replay.Mode != want || d.Replay.Uniform != uniform || convert(t, d, notation.RAWVF).Replay.Uniform != uniform {
			t.Errorf("mode %d is %+v", code, d.Replay)
		}
	}
}

func TestLlamaSweeperReplays(t *testing.T) {
	for mode, want := range map[string]string{
		"Classic": "classic true", "Classic NG": "no guessing false", "Eff Boards": "efficiency false", "Cheat (hinted)": "hinted false",
	} {
		d := read(t, "RawVF_Version: Rev6.2\nWidth: 3\nHeight: 2\nSquareSize: 64\nMode: "+mode+"\nBoard:\n00*\n000\nEvents:\n0.000 lr 1 1 (32 32)\n")
		if got := fmt.Sprint(d.Replay.Mode, " ", d.Replay.Uniform); got != want || d.Position.String() != "3x2x1\n01H\n01H\n" {
			t.Errorf("mode %s is %s, in %s", mode, got, describe(d))
		}
	}
}

func TestTheEVFClockStartsWhenACellOpens(t *testing.T) {
	const stated, held = 450, 80
	data := be(1, 3, 0x80, 0, 1, 1) + be(2, 0) + be(1, 16) + be(2, 0, 1) + be(3, stated) + strings.Repeat("\x00", 8+1) +
		be(1, 4) + be(3, 0) + be(2, 8, 8) + be(1, 5) + be(3, 0) + be(2, 8, 8) + // a flag, before the game
		be(1, 4) + be(3, 30) + be(2, 8, 8) + be(1, 5) + be(3, 30) + be(2, 8, 8) +
		be(1, 2) + be(3, 40) + be(2, 8, 8) + be(1, 3) + be(3, held) + be(2, 8, 8) + "\xff"
	d := read(t, data)
	if got := fmt.Sprint(actionsOf(d), ", ", d.Replay.Duration); got != "flag 0,0 at -80ms; unflag 0,0 at -50ms; open 0,0 at 0s, 450ms" {
		t.Errorf("got %s", got)
	}
}

func TestAFileOfMostlyZerosIsNoReplay(t *testing.T) {
	icon := "\x00\x00\x01\x00\x01" + strings.Repeat("\x00", 25) + "\x20\x01" + strings.Repeat("\x00", 200)
	if d, err := notation.Read(strings.NewReader(icon)); err == nil {
		t.Errorf("it is read as %s", describe(d))
	}
}
