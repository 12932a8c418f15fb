package rollout

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// scene is a position with its odds.
type scene struct {
	board deduce.Board
	odds  odds.Odds
}

func (s *scene) load(position *engine.Position) bool {
	s.board.Load(position, true)
	return infer.All(&s.board, &s.odds).Possible
}

func (s *scene) start(size engine.Size) {
	s.board.Reset(size)
	s.board.MarkSafe(s.board.Index(engine.Cell{}))
	s.odds.Solve(&s.board)
}

// If a second deal is uniform, the hidden mines still follow the odds after it. So the next guess is a mine as often
// as the odds say.
func TestARedealKeepsTheOddsTrue(t *testing.T) {
	var s scene
	var w World
	var o odds.Odds
	var surprise, variance float64
	stream, redeals := random.New(1_000_000, 0), 0
	s.start(engine.Size{Width: 7, Height: 6, Mines: 11})
	for range 20000 {
		w.Draw(&s.board, &s.odds, &stream)
		for spared := false; w.Advance(&o); {
			cells := w.Board.AppendUnknown(nil)
			if mines := w.minesIn(cells); mines != w.Board.Mines || w.Board.Broken {
				t.Fatalf("%d mines are hidden, not %d", mines, w.Board.Mines)
			}
			cell := int(cells[stream.Below(min(4, len(cells)))])
			if risk := o.Risk(cell); spared {
				surprise, variance = surprise+float64(count(w.mined[cell]))-risk, variance+risk*(1-risk)
			}
			if w.mined[cell] {
				spared, redeals = true, redeals+1
			}
			w.Guess(&o, cell)
		}
	}
	if z := surprise / math.Sqrt(variance); redeals < 5000 || math.Abs(z) > 3 {
		t.Errorf("after %d redeals, mines come %.1f standard errors too often", redeals, z)
	}
}

// trueRate plays every layout with a mortal player, and returns the share that it wins after opening a cell.
func trueRate(s *scene, chooser *guess.Chooser, first int) float64 {
	layouts, cells := s.odds.List(nil, nil)
	var o odds.Odds
	wins := 0
	for _, layout := range layouts {
		w := World{mined: make([]bool, len(s.board.Tiles))}
		w.Board.CopyFrom(&s.board)
		for bit, cell := range cells {
			w.mined[cell] = layout>>bit&1 == 1
		}
		for cell := first; !w.mined[cell]; cell = chooser.Choose(&w.Board, &o).Cell {
			if w.open(cell); !w.Advance(&o) {
				wins++
				break
			}
		}
	}
	return float64(wins) / float64(len(layouts))
}

func TestIntervalsCoverTheTrueRate(t *testing.T) {
	var s scene
	var p Player
	p.Chooser.Settings = guess.Settings{Forced: true, Layouts: 4, Work: 1e6}
	r := rand.New(rand.NewPCG(5, 5))
	var tried, covered, leadsCovered int
	var errors, squares float64
	for tried < 600 {
		if !s.load(oracle.Random(r, 16)) || s.odds.Layouts().Float64() < 30 || s.odds.Layouts().Float64() > 400 {
			continue
		}
		unknown := s.board.AppendUnknown(nil)
		cells := []int{int(unknown[0]), int(unknown[len(unknown)/2])}
		var tally Tally
		p.Begin(&s.board, &s.odds)
		tally.run(&p, cells, 200)
		want, other := trueRate(&s, &p.Chooser, cells[0]), trueRate(&s, &p.Chooser, cells[1])
		win, lead := tally.Win(0), tally.Lead(0, 1)
		tried, errors, squares = tried+1, errors+win.Value-want, squares+(win.Value-want)*(win.Value-want)
		covered += count(win.Low <= want && want <= win.High)
		leadsCovered += count(lead.Low <= want-other && want-other <= lead.High)
	}
	t.Logf("of %d intervals, %d cover the rate and %d the lead", tried, covered, leadsCovered)
	for _, hits := range []int{covered, leadsCovered} {
		if share := float64(hits) / float64(tried); share < 0.93 || share > 0.985 {
			t.Errorf("%.1f%% of the intervals cover the truth", 100*share)
		}
	}
	if z := errors / math.Sqrt(squares); math.Abs(z) > 3 {
		t.Errorf("the estimates are %.1f standard errors too high", z)
	}
}

func TestRolloutsDependOnThePositionAlone(t *testing.T) {
	var s, other scene
	s.start(engine.Intermediate)
	other.start(engine.Beginner)
	play := func(p *Player, s *scene) Estimate {
		var tally Tally
		p.Chooser.Settings = Quick(nil)
		p.Begin(&s.board, &s.odds)
		tally.run(p, []int{s.board.Index(engine.Cell{}), s.board.Index(engine.Cell{X: 4, Y: 4})}, 50)
		return tally.Win(1)
	}
	var fresh, used Player
	play(&used, &other)
	if got, want := play(&used, &s), play(&fresh, &s); got != want || want.Value < 0.5 || want.Value > 0.8 {
		t.Errorf("a used player gave %v, and a fresh one %v", got, want)
	}
}

func TestARaceOverrulesAWrongScore(t *testing.T) {
	var s scene
	r := NewRacer(nil, 4000)
	random, raced := rand.New(rand.NewPCG(6, 6)), 0
	for raced < 20 {
		if !s.load(oracle.Random(random, 14)) || len(s.board.Proved) > 0 || s.board.Unknowns < 2 || s.odds.Layouts().Float64() > 200 {
			continue
		}
		unknown := s.board.AppendUnknown(nil)
		worse, better := int(unknown[0]), int(unknown[len(unknown)-1])
		if trueRate(&s, &r.Chooser, better) < 1.3*trueRate(&s, &r.Chooser, worse) {
			continue
		}
		raced++
		candidates := []guess.Candidate{{Cell: worse, Score: 0.803}, {Cell: better, Score: 0.8}, {Cell: noCell, Score: 0.4}}
		r.Race(&s.board, &s.odds, candidates, nil)
		if got := []int{candidates[0].Cell, candidates[1].Cell, candidates[2].Cell}; !slices.Equal(got, []int{better, worse, noCell}) {
			t.Errorf("the order is %v, but %d is much better than %d", got, better, worse)
		}
	}
}

// With a search that covers the whole of a small position, a rollout's mean is the value of best play.
func TestRolloutsUnderXPFollowTheTrueOdds(t *testing.T) {
	var s scene
	var p Player
	p.Chooser.Settings = guess.Settings{Layouts: 1000, Work: 1e9}
	r := rand.New(rand.NewPCG(6, 6))
	for tried := 0; tried < 40; {
		position, click := oracle.RandomGame(r, 8)
		s.board.Load(position, true)
		s.board.SetRule(engine.XP, click)
		if infer.All(&s.board, &s.odds); !s.odds.IsUneven() || len(s.board.Proved) > 0 {
			continue
		}
		tried++
		cell, layouts := int(s.board.AppendUnknown(nil)[1]), oracle.List(position).UnderXP(click)
		want := float64(layouts.WinsAfter(s.board.Cell(cell))) / float64(len(layouts.Masks))
		var tally Tally
		p.Begin(&s.board, &s.odds)
		tally.run(&p, []int{cell}, 2000)
		if win := tally.Win(0); math.Abs(win.Value-want) > win.High-win.Low+1e-9 {
			t.Errorf("from %v, %v wins %+v, want %v, in\n%v", click, s.board.Cell(cell), win, want, position)
		}
	}
}

// Games that meet share their ending. That must change no result, so each is also played alone.
func TestGamesThatMeetGetTheResultsThatTheyWouldAlone(t *testing.T) {
	var s scene
	var together, alone, hasty Player
	s.start(engine.Intermediate)
	var world World
	stream := random.New(1_000_000, 7)
	for world.Draw(&s.board, &s.odds, &stream); !world.Advance(&s.odds) || world.Board.Unknowns < 100 || world.Board.Unknowns > 230; {
		s.start(engine.Intermediate)
		world.Draw(&s.board, &s.odds, &stream)
	}
	unknown := world.Board.AppendUnknown(nil)
	slices.SortStableFunc(unknown, func(a, b int32) int { return cmp.Compare(s.odds.Risk(int(a)), s.odds.Risk(int(b))) })
	cells := []int{int(unknown[0]), int(unknown[1]), int(unknown[2])}
	hasty.LeadsOnly = true
	for _, p := range []*Player{&together, &alone, &hasty} {
		p.Begin(&world.Board, &s.odds)
	}
	const layouts = 400
	results, own, lead, met := make([]float64, 3), make([]float64, 1), 0.0, 0
	for index := range layouts {
		together.Play(index, cells, results)
		met += count(len(together.games[0].shares)+len(together.games[1].shares)+len(together.games[2].shares) > 3)
		for i := range cells {
			// Games that met after a redeal may differ in their proved mines, and so in a later redeal. Those are left out.
			if alone.Play(index, cells[i:i+1], own); len(together.games[0].moved)+len(together.games[1].moved)+len(together.games[2].moved) == 0 &&
				math.Abs(own[0]-results[i]) > 1e-9 {
				t.Fatalf("layout %d, cell %d: %v together, and %v alone", index, i, results[i], own[0])
			}
		}
		lead += (results[0] - results[1]) / layouts
		hasty.Play(index, cells, results)
		lead -= (results[0] - results[1]) / layouts
	}
	if met < layouts/4 || hasty.endings.met <= hasty.endings.played || math.Abs(lead) > 0.002 {
		t.Errorf("games met on %d layouts; sharing %+v changed a lead by %v", met, hasty.endings, lead)
	}
}

// run plays the next layouts of the position that p was begun on, from the same cells each time.
func (t *Tally) run(p *Player, cells []int, layouts int) {
	results := make([]float64, len(cells))
	for range layouts {
		p.Play(t.Layouts, cells, results)
		t.Add(results)
	}
}
