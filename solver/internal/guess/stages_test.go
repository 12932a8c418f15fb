package guess

import (
	"os"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/oracle/stuck"
)

func modelOfVersion1(t *testing.T) *Model {
	data, err := os.ReadFile("../model/testdata/version1.model")
	if err != nil {
		t.Fatal(err)
	}
	m, err := DecodeModel(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// The static stage is allowed only one candidate here, so the safeguards have much to do.
func TestTheSafestCellAndTheFormulasChoiceAreAlwaysScored(t *testing.T) {
	checkSafeguards(t, 0)
	checkSafeguards(t, 0.08)
}

func checkSafeguards(t *testing.T, slack float64) {
	learned := Chooser{Settings: Settings{
		Dead: true, Influence: true, Model: modelOfVersion1(t), Candidates: 1, Margin: 0.3, Shortlist: 32, Safeguards: true, Slack: slack,
	}}
	formula := Chooser{Settings: Settings{Dead: true, Influence: true, Candidates: FormulaCandidates, Margin: FormulaMargin}}
	d, added := features.Describer{Dead: true}, 0
	for s := range stuck.Positions(engine.Size{Width: 16, Height: 12, Mines: 50}, 60) {
		b, o := &s.Board, &s.Odds
		scored, favourites := learned.Rank(b, o), formula.Rank(b, o)
		if len(favourites) == 0 {
			continue
		}
		added += len(scored) - 1
		if slices.Max(learned.formulas)+float32(slack) < favourites[0].Score {
			t.Fatalf("the formula likes %v more than every candidate in\n%v", b.Cell(favourites[0].Cell), s.Game.Position())
		}
		least := 1.0
		for _, c := range scored {
			if !c.Dead {
				least = min(least, o.Risk(c.Cell))
			}
		}
		d.Attach(b, o)
		for cell := range b.UnknownCells {
			if o.Risk(cell) > least-1e-6 {
				continue
			}
			if verdict, ok := d.Formula(cell); ok && !verdict.Dead {
				t.Fatalf("%v is live and safer than every candidate in\n%v", b.Cell(cell), s.Game.Position())
			}
		}
	}
	if added < 100 {
		t.Errorf("the safeguards added only %d candidates", added)
	}
}

func TestANarrowSearchBeatsTheRankingAndClaimsNoMoreThanItWins(t *testing.T) {
	c := Chooser{Settings: Settings{Dead: true, Candidates: 12, Margin: 0.3, Layouts: 1, Narrow: 1000, Work: 1e9}}
	var searched, searchLoses, rankingLoses int
	for s := range stuck.Positions(engine.Size{Width: 7, Height: 6, Mines: 11}, 700) {
		if s.Board.Unknowns > 12 {
			continue
		}
		d := c.Choose(&s.Board, &s.Odds)
		if d.Why != Searched {
			continue
		}
		layouts := s.Layouts()
		best, wins := layouts.Wins(), layouts.WinsAfter(s.Board.Cell(d.Cell))
		if d.WinChance > float64(wins)/float64(len(layouts.Masks)) {
			t.Fatalf("it claims %v, but wins %d of %d in\n%v", d.WinChance, wins, len(layouts.Masks), s.Game.Position())
		}
		searched++
		searchLoses += best - wins
		rankingLoses += best - layouts.WinsAfter(s.Board.Cell(d.Candidates[0].Cell))
	}
	if searched < 100 || 4*searchLoses >= rankingLoses {
		t.Errorf("in %d positions, the search lost %d layouts and the ranking %d", searched, searchLoses, rankingLoses)
	}
}

// latticePosition has a number on every other cell of its top rows. They tie those rows into one component, which is too
// wide to look ahead in.
func latticePosition() *engine.Position {
	size := engine.Size{Width: 21, Height: 11}
	position := &engine.Position{Size: size, Squares: slices.Repeat([]engine.Square{engine.Hidden}, size.Cells())}
	isNumber := func(c engine.Cell) bool { return c.X%2 == 0 && c.Y%2 == 0 && c.Y <= 4 }
	isMine := func(c engine.Cell) bool { return !isNumber(c) && (c.X+2*c.Y)%5 < 2 }
	for c := range position.Size.All() {
		if isMine(c) {
			position.Size.Mines++
		}
		if isNumber(c) {
			var number engine.Square
			for around := range position.Size.Neighbours(c) {
				if isMine(around) {
					number++
				}
			}
			position.Set(c, number)
		}
	}
	return position
}

func TestACellThatCannotBeLookedAheadFromIsStillACandidate(t *testing.T) {
	var b deduce.Board
	var o odds.Odds
	b.Load(latticePosition(), true)
	o.Solve(&b)
	for _, m := range []*Model{nil, modelOfVersion1(t)} {
		c := Chooser{Settings: Settings{Dead: true, Model: m, Candidates: 32, Margin: 0.5, Safeguards: true}}
		ranked := c.Rank(&b, &o)
		if len(ranked) <= len(c.tangled) || !slices.Contains(c.tangled, ranked[0].Cell) || o.Risk(ranked[0].Cell) > o.InteriorRisk/2 {
			t.Errorf("the candidates are %+v, and the tangled cells %v", ranked, c.tangled)
		}
	}
}

// Rank returns the candidates that Choose would weigh if no earlier step applied, best first.
func (c *Chooser) Rank(b *deduce.Board, o *odds.Odds) []Candidate {
	c.attach(b, o)
	if !o.Exact {
		return nil
	}
	return c.rank()
}

func TestANearTieGoesToTheFirstCell(t *testing.T) {
	ranked := []Candidate{{Cell: 9, Score: 0.70003}, {Cell: 4, Score: 0.70001}, {Cell: 7, Score: 0.7}, {Cell: 1, Score: 0.699}}
	breakNearTie(ranked)
	want := []Candidate{{Cell: 4, Score: 0.70003}, {Cell: 9, Score: 0.70001}, {Cell: 7, Score: 0.7}, {Cell: 1, Score: 0.699}}
	if !slices.Equal(ranked, want) {
		t.Errorf("got %v", ranked)
	}
}
