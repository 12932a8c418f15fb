package results

import (
	"bytes"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
)

var sampleHeader = Header{
	Settings: Settings{Board: "9x9x10", FirstClick: engine.Opening, Start: &engine.Cell{X: 2, Y: 3}, Solver: "greedy", Seed: 7},
	Games:    30, Shard: Shard{1, 2}, Build: "v1.0.0",
}

// writeGames adds games in blocks of four, each of which cost a second.
func writeGames(t testing.TB, w *Writer, games []Game) {
	t.Helper()
	for block := range slices.Chunk(games, 4) {
		for _, g := range block {
			if err := w.Add(g); err != nil {
				t.Fatal(err)
			}
		}
		w.Spend(Timing{Wall: time.Second, CPU: 2 * time.Second})
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
	}
}

func sampleFile(t testing.TB) []byte {
	t.Helper()
	var file bytes.Buffer
	w, err := NewWriter(&file, sampleHeader)
	if err != nil {
		t.Fatal(err)
	}
	writeGames(t, w, madeUpGames(sampleHeader.Span()))
	return file.Bytes()
}

// readGames reads until an error, which is io.EOF for a sound and finished file.
func readGames(file []byte) (r *Reader, games []Game, err error) {
	r, err = NewReader(bytes.NewReader(file))
	for err == nil {
		var g Game
		g, err = r.Next()
		if err == nil {
			games = append(games, g)
		}
	}
	return r, games, err
}

// untimed returns games as a run file keeps them.
func untimed(games []Game) []Game {
	for i := range games {
		games[i].Time = 0
	}
	return games
}

func TestFrozenRunFile(t *testing.T) {
	frozen, err := os.ReadFile("testdata/version1.run")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(sampleFile(t), frozen) {
		t.Error("the writer no longer gives the bytes of version 1")
	}
	want, wantTiming := madeUpGames(15, 15), Timing{Wall: 4 * time.Second, CPU: 8 * time.Second}
	for _, g := range want {
		wantTiming.Add(g)
	}
	r, got, err := readGames(frozen)
	if err != io.EOF || !slices.Equal(got, untimed(want)) {
		t.Fatalf("read %v, %v; want %v", got, err, want)
	}
	if !reflect.DeepEqual(r.Header(), sampleHeader) || r.Timing() != wantTiming {
		t.Errorf("read %+v and %+v", r.Header(), r.Timing())
	}
	if got := Summarize(Settings{}, tallyOf(got), Timing{}).Signature; got != "e72aacad21dec080" {
		t.Errorf("the signature is now %s", got)
	}
}

// refereedGames are games of an outside player: some have blunders, and one is forfeited if the header allows it.
func refereedGames(header Header) []Game {
	games := untimed(madeUpGames(header.Span()))
	for i := range games {
		g := &games[i]
		g.Refereed = true
		if i%5 == 1 || i == 2 {
			g.Blunders, g.LostByBlunder = uint32(i), !g.Won()
		}
		if header.Forfeit && i == 3 {
			g.Outcome = Forfeited
		}
	}
	return games
}

func refereedFile(t *testing.T, header Header) []byte {
	t.Helper()
	var file bytes.Buffer
	w, err := NewWriter(&file, header)
	if err != nil {
		t.Fatal(err)
	}
	writeGames(t, w, refereedGames(header))
	return file.Bytes()
}

func TestFrozenRunFileWithClicks(t *testing.T) {
	header := Header{Settings: sampleHeader.Settings, Games: 4, Shard: Shard{0, 1}, Clicks: true}
	want := []Game{
		{Index: 0, Outcome: Won, Clicks: 200, BBBV: 150}, {Index: 1, Outcome: LostEarly},
		{Index: 2, Outcome: Won, Clicks: 8, BBBV: 8}, {Index: 3, Outcome: Won, Clicks: 4, BBBV: 5},
	}
	var file bytes.Buffer
	w, err := NewWriter(&file, header)
	if err != nil {
		t.Fatal(err)
	}
	writeGames(t, w, want)
	frozen, err := os.ReadFile("testdata/version3-clicks.run")
	if err != nil || !bytes.Equal(file.Bytes(), frozen) {
		t.Errorf("the writer no longer gives the frozen bytes: %v", err)
	}
	_, got, err := readGames(frozen)
	if err != io.EOF || !slices.Equal(got, want) {
		t.Fatalf("read %v, %v; want %v", got, err, want)
	}
	// The efficiencies are 0.75, 1 and 1.25, whose standard error is 0.25/√3.
	if e := Summarize(header.Settings, tallyOf(got), Timing{}).Efficiency; e.Mean != 1 || e.CI95[1] < 1.620 || e.CI95[1] > 1.622 {
		t.Errorf("the efficiency is %+v", e)
	}
	if e := Summarize(header.Settings, tallyOf(append(got, Game{Index: 4, Outcome: Won})), Timing{}).Efficiency; e != nil {
		t.Errorf("with a won game whose clicks are unknown, the efficiency is %+v", e)
	}
}

func TestFrozenRefereedRunFiles(t *testing.T) {
	labelled := sampleHeader
	labelled.Label, labelled.Forfeit, labelled.NoGuess = "v2 «tuned»", true, "repaired"
	levelled := labelled
	levelled.NoGuessLevel, levelled.SolverFiles = "two-numbers", map[string]string{"bot.py": "0123456789abcdef"}
	for name, header := range map[string]Header{"version1-notes.run": sampleHeader, "version2.run": labelled, "version3.run": levelled} {
		frozen, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(refereedFile(t, header), frozen) {
			t.Errorf("the writer no longer gives the bytes of %s", name)
		}
		r, got, err := readGames(frozen)
		if err != io.EOF || !slices.Equal(got, refereedGames(header)) || !reflect.DeepEqual(r.Header(), header) {
			t.Fatalf("%s: read %+v and %v, then %v", name, r.Header(), got, err)
		}
		s := Summarize(header.Settings, tallyOf(got), r.Timing())
		lost := s.Losses.Early + s.Losses.Middle + s.Losses.Forced + s.Losses.Endgame
		if s.Blunders.Guesses != 1+2+6+11 || (s.Forfeits == 1) != header.Forfeit || s.Wins+lost+s.Forfeits != 15 || s.Seconds != 4 {
			t.Errorf("%s: got %+v with %+v", name, s, s.Blunders)
		}
	}
}

func TestOnlyNewSettingsNeedANewVersion(t *testing.T) {
	for want, settings := range map[string][]Settings{
		magic(1): {{}},
		magic(2): {{Label: "x"}, {Forfeit: true}, {NoGuess: "uniform"}},
		magic(3): {{NoGuess: "uniform", NoGuessLevel: "one-number"}},
	} {
		for _, s := range settings {
			s.Board = "9x9x10"
			if file := refereedFile(t, Header{Settings: s, Games: 5}); !bytes.HasPrefix(file, []byte(want)) {
				t.Errorf("%+v gives %.13q", s, file)
			}
		}
	}
	w, _ := NewWriter(io.Discard, sampleHeader)
	if w.Add(Game{Index: 15, Outcome: Forfeited}) == nil {
		t.Error("a file of version 1 took a forfeit")
	}
}

func TestEveryCutKeepsTheBlunders(t *testing.T) {
	whole, want := refereedFile(t, sampleHeader), refereedGames(sampleHeader)
	for length := range len(whole) {
		r, kept, _ := readGames(whole[:length])
		if r == nil {
			continue
		}
		file := bytes.NewBuffer(slices.Clone(whole[:r.Offset()]))
		writeGames(t, Continue(file, r), want[len(kept):])
		if _, got, err := readGames(file.Bytes()); err != io.EOF || !slices.Equal(got, want) {
			t.Fatalf("cut to %d bytes, it continues to %v, %v", length, got, err)
		}
	}
}

func TestEveryCutContinuesToTheSameFile(t *testing.T) {
	whole := sampleFile(t)
	for length := range len(whole) {
		r, games, err := readGames(whole[:length])
		if !errors.Is(err, ErrUnfinished) {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
		if r == nil {
			continue
		}
		file := bytes.NewBuffer(slices.Clone(whole[:r.Offset()]))
		writeGames(t, Continue(file, r), madeUpGames(sampleHeader.Span())[len(games):])
		if !bytes.Equal(file.Bytes(), whole) {
			t.Fatalf("cut to %d bytes, it continues to another file", length)
		}
	}
}

func TestEveryFlippedBitIsReported(t *testing.T) {
	whole, want := sampleFile(t), untimed(madeUpGames(sampleHeader.Span()))
	for bit := range 8 * len(whole) {
		file := slices.Clone(whole)
		file[bit/8] ^= 1 << (bit % 8)
		_, games, err := readGames(file)
		if err == io.EOF || errors.Is(err, ErrUnfinished) || bit/8 >= magicLength && !errors.Is(err, ErrDamaged) {
			t.Fatalf("with bit %d flipped: %v", bit, err)
		}
		if !slices.Equal(games, want[:len(games)]) {
			t.Fatalf("with bit %d flipped, it returned a wrong game", bit)
		}
	}
}

func TestUnreadableFilesSayWhy(t *testing.T) {
	whole := string(sampleFile(t))
	r, _ := NewReader(strings.NewReader(whole))
	header := r.Offset()
	if _, err := r.Next(); err != nil {
		t.Fatal(err)
	}
	for want, file := range map[string]string{
		"not a run file":      `{"games": 10000}`,
		`format version "4"`:  strings.Replace(whole, "run 1", "run 4", 1),
		"copied as text":      strings.ReplaceAll(whole, "\n", "\r\n"),
		"more than the run's": whole + whole,
		"out of order":        whole[:header] + whole[r.Offset():],
		"in its header":       string(appendFrame([]byte(magic(1)), []byte(`{"board":"huge"}`))),
	} {
		if _, _, err := readGames([]byte(file)); !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLongRunIsCompactAndNeedsNoFlush(t *testing.T) {
	header := sampleHeader
	header.Games, header.Shard = 200_000, Shard{}
	var file bytes.Buffer
	w, _ := NewWriter(&file, header)
	want := madeUpGames(header.Span())
	for _, g := range want {
		if err := w.Add(g); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	if _, got, err := readGames(file.Bytes()); err != io.EOF || !slices.Equal(got, untimed(want)) {
		t.Errorf("read %d games, then %v", len(got), err)
	}
	if file.Len() > 9*len(want) {
		t.Errorf("%d games take %d bytes", len(want), file.Len())
	}
	if w.Add(Game{Index: header.Games}) == nil || w.Add(want[0]) == nil {
		t.Error("the writer took a game that is not the next")
	}
}

// FuzzReader also frames its input, since no fuzzer gets past a checksum.
func FuzzReader(f *testing.F) {
	f.Add([]byte(`{"board":"3x3x1","games":1,"shard":"0/1"}`), appendGame(appendBlockHead(nil, 0, Timing{}), Game{}, false))
	f.Add(sampleFile(f), []byte{})
	f.Fuzz(func(t *testing.T, header, block []byte) {
		for _, file := range [][]byte{header, appendFrame(appendFrame([]byte(magic(2)), header), block)} {
			r, games, err := readGames(file)
			if r == nil {
				continue
			}
			if _, count := r.Header().Span(); (err == io.EOF) && count != tallyOf(games).Games() {
				t.Errorf("a finished file of %d games gave %d", count, len(games))
			}
		}
	})
}
