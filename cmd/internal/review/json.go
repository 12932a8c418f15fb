package review

import (
	"bytes"
	"errors"
	"time"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/results"
)

type gameJSON struct {
	File    string      `json:"file"`
	Player  string      `json:"player,omitzero"`
	Date    time.Time   `json:"date,omitzero"`
	Board   engine.Size `json:"board"`
	Uniform bool        `json:"uniform"`
	figures.Figures
	gradesJSON
	Warnings []string `json:"warnings"`
	wire.Game
}

type gradesJSON struct {
	Certain      int     `json:"certain"`
	Guesses      int     `json:"guesses"`
	Blunders     int     `json:"blunders"`
	ExpectedHits float64 `json:"expected_hits"`
	Luck         float64 `json:"luck"`
}

func newGradesJSON(t replay.Tally) gradesJSON {
	return gradesJSON{t.Certain, t.Guesses, t.Blunders, t.ExpectedHits, t.Luck()}
}

type failureJSON struct {
	File  string `json:"file"`
	Error string `json:"error"`
}

type summaryJSON struct {
	Games          int `json:"games"`
	Wins           int `json:"wins"`
	Losses         int `json:"losses"`
	LostToBlunders int `json:"lost_to_blunders"`
	LostToLuck     int `json:"lost_to_luck"`
	gradesJSON
}

func newSummaryJSON(t totals) summaryJSON {
	return summaryJSON{t.Games, t.Wins, t.Losses, t.LostToBlunders, t.lostToLuck(), newGradesJSON(t.Tally)}
}

type boardJSON struct {
	Board   engine.Size `json:"board"`
	Uniform bool        `json:"uniform"`
	summaryJSON
	WinRate         float64            `json:"win_rate"`
	CI95            results.Interval   `json:"ci95"`
	BlundersPerGame float64            `json:"blunders_per_game"`
	Best            map[string]float64 `json:"best"`
	Mean            map[string]float64 `json:"mean"`
}

func newBoardJSON(b *board) boardJSON {
	written := boardJSON{
		Board: b.size, Uniform: b.uniform, summaryJSON: newSummaryJSON(b.totals), BlundersPerGame: b.blundersPerGame(),
		Best: map[string]float64{}, Mean: map[string]float64{},
	}
	written.WinRate, written.CI95 = b.winRate()
	for i, m := range b.measured {
		if m.games > 0 {
			written.Best[measures[i].key], written.Mean[measures[i].key] = m.best, m.mean()
		}
	}
	return written
}

// jsonReport prints one JSON object a piece at a time, so that it need not hold the games.
type jsonReport struct {
	e      *cli.Env
	solver string
	begun  bool
}

func (r *jsonReport) game(g *game) error {
	separator := ","
	if !r.begun {
		separator, r.begun = gamesOpen, true
	}
	return r.print(separator, gameJSON{
		File: g.path, Player: g.player, Date: g.date, Board: g.judged.Size(), Uniform: g.uniform(),
		Figures: g.figures, gradesJSON: newGradesJSON(g.judged.Tally()), Warnings: replay.Warnings(g.document), Game: g.judged.JSON(),
	})
}

const gamesOpen = `{"games":[`

func (r *jsonReport) finish(s *season, failures []failureJSON) error {
	if !r.begun {
		r.e.Printf("%s", gamesOpen)
	}
	boards := []boardJSON{}
	for _, b := range s.boards() {
		boards = append(boards, newBoardJSON(b))
	}
	defer r.e.Printf("}\n")
	return errors.Join(
		r.print(`],"solver":`, r.solver), r.print(`,"errors":`, failures), r.print(`,"warnings":`, r.e.Warnings()),
		r.print(`,"summary":`, newSummaryJSON(s.totals)), r.print(`,"boards":`, boards),
	)
}

// print writes a value after some text, and no line end.
func (r *jsonReport) print(before string, value any) error {
	text := bytes.NewBufferString(before)
	if err := cli.WriteJSON(text, value); err != nil {
		return err
	}
	_, err := r.e.Stdout.Write(bytes.TrimSpace(text.Bytes()))
	return err
}
