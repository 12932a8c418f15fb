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
		if g, err = r.Next(); err == nil {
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
		if err == io.EOF || errors.Is(err, ErrUnfinished) || bit/8 >= len(magic) && !errors.Is(err, ErrDamaged) {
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
		`format version "2"`:  strings.Replace(whole, "run 1", "run 2", 1),
		"copied as text":      strings.ReplaceAll(whole, "\n", "\r\n"),
		"more than the run's": whole + whole,
		"out of order":        whole[:header] + whole[r.Offset():],
		"in its header":       string(appendFrame([]byte(magic), []byte(`{"board":"huge"}`))),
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
	f.Add([]byte(`{"board":"3x3x1","games":1,"shard":"0/1"}`), appendGame(appendBlockHead(nil, 0, Timing{}), Game{}))
	f.Add(sampleFile(f), []byte{})
	f.Fuzz(func(t *testing.T, header, block []byte) {
		for _, file := range [][]byte{header, appendFrame(appendFrame([]byte(magic), header), block)} {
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
