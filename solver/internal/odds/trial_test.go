package odds

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// checkTrial holds a trial of one cell to solving afresh for each number. Errors in risks count in proportion to
// the chance of the number.
func checkTrial(t *testing.T, trial *Trial, s *solved, p *engine.Position, cell int, tolerance float64) {
	t.Helper()
	tile, before := s.board.Tiles[cell], slices.Clone(s.board.Tiles)
	if tile.Unknown() == 0 || s.Risk(cell) == 1 {
		return
	}
	var after [Outcomes]solved
	var chances [Outcomes]float64
	total := 0.0
	for n := range min(Outcomes, tile.Unknown().Len()+1) {
		after[n].board.CopyFrom(&s.board)
		if after[n].board.Show(cell, tile.Flags()+n); after[n].Solve(&after[n].board) {
			chances[n] = after[n].Layouts().over(s.Layouts())
			total += chances[n]
		}
	}
	c := s.board.Cell(cell)
	if ok := trial.Open(&s.Odds, cell); ok != (total > 0) || !slices.Equal(before, s.board.Tiles) {
		t.Fatalf("the trial of %v gave %v, or changed the board, in\n%v", c, ok, p)
	} else if !ok {
		return
	}
	for n, chance := range chances {
		chance /= total
		if !(math.Abs(float64(trial.Chances[n])-chance) <= tolerance) {
			t.Fatalf("%v sees %d mines with chance %v, want %v, in\n%v", c, n, trial.Chances[n], chance, p)
		}
		if chance == 0 {
			continue
		}
		check := func(other int, got float32) {
			if want := after[n].risk(s.board.Cell(other)); !(math.Abs(float64(got)-want)*chance <= tolerance) {
				t.Fatalf("once %v sees %d mines, %v has risk %v, want %v, in\n%v", c, n, s.board.Cell(other), got, want, p)
			}
		}
		for i := range trial.Boxes() {
			for _, other := range trial.Cells(&trial.Boxes()[i]) {
				check(int(other), trial.Risks[i][n])
			}
		}
		inside := 0
		for other := range s.board.UnknownCells {
			if other != cell && s.BoxOf(other) < 0 && !slices.Contains(trial.cells, int32(other)) {
				check(other, trial.InteriorRisk[n])
				inside++
			}
		}
		if inside != trial.Interior {
			t.Fatalf("opening %v leaves %d cells inside, want %d, in\n%v", c, trial.Interior, inside, p)
		}
	}
}

func TestTrialsAgreeWithSolvingAgain(t *testing.T) {
	var trial Trial
	eachSmall(t, 600, func(s *solved, p *engine.Position, _ oracle.Layouts) {
		for cell := range s.board.UnknownCells {
			checkTrial(t, &trial, s, p, cell, 1e-5)
		}
	})
	var s solved
	for size, tolerance := range map[engine.Size]float64{{Width: 10, Height: 10, Mines: 20}: 1e-5, engine.Expert: 0.02} {
		r := rand.New(rand.NewPCG(12, uint64(size.Mines)))
		for range 10 {
			p, _ := oracle.Scatter(r, size, func(c engine.Cell) bool { return c.X < 10 && r.IntN(12) == 0 })
			s.solve(p)
			for cell := range s.board.UnknownCells {
				if s.board.Cell(cell).X < 12 && r.IntN(8) == 0 {
					checkTrial(t, &trial, &s, p, cell, tolerance)
				}
			}
		}
	}
}

func TestStepsGiveTheSameBitsOnEveryPlatform(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 1))
	for range 300 {
		var steps []step
		ends, forward := make([]int32, 1+r.IntN(20)), make([]Lanes, 30)
		for box := range ends {
			for range 1 + r.IntN(9) {
				from := r.Int32N(29)
				steps = append(steps, step{from, from + 1 + r.Int32N(29-from), r.Float32(), r.Float32()})
			}
			ends[box] = int32(len(steps))
		}
		for i := range 5 * Outcomes {
			forward[i/Outcomes][i%Outcomes] = r.Float32()
		}
		plain, risks, plainRisks := slices.Clone(forward), make([]Lanes, len(ends)), make([]Lanes, len(ends))
		runSteps(steps, ends, forward, risks)
		if runStepsPortable(steps, ends, plain, plainRisks); !slices.Equal(forward, plain) || !slices.Equal(risks, plainRisks) {
			t.Fatalf("steps %v give risks %v, want %v", steps, risks, plainRisks)
		}
	}
}
