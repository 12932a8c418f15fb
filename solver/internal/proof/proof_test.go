package proof

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle"
)

var ample = Limit{Numbers: 1000, Work: 1 << 20}

func numbersOf(position *engine.Position) (numbers []engine.Cell) {
	for c := range position.Size.All() {
		if position.At(c).IsOpen() {
			numbers = append(numbers, c)
		}
	}
	return numbers
}

// checkMinimal fails unless the numbers are enough, and each of them is needed.
func checkMinimal(t *testing.T, position *engine.Position, proof Proof, enough func(oracle.Layouts) bool) {
	t.Helper()
	if !enough(oracle.Fitting(position, proof.Numbers, false)) {
		t.Fatalf("%+v is not enough in\n%v", proof, position)
	}
	for i, c := range proof.Numbers {
		if enough(oracle.Fitting(position, slices.Delete(slices.Clone(proof.Numbers), i, i+1), false)) {
			t.Fatalf("%+v does not need %v in\n%v", proof, c, position)
		}
		if len(proof.Numbers) <= mostNamed && !strings.Contains(proof.Reason, " at "+c.String()) {
			t.Fatalf("%+v does not name %v", proof, c)
		}
	}
}

func TestProofsAgreeWithBruteForce(t *testing.T) {
	r, long := rand.New(rand.NewPCG(5, 1)), 0
	for range 1500 {
		position := oracle.Random(r, 11)
		all, prover := oracle.Fitting(position, numbersOf(position), false), New(position)
		for c := range position.Size.All() {
			if position.At(c) != engine.Hidden {
				continue
			}
			for risk, mine := range []bool{false, true} {
				proved := func(l oracle.Layouts) bool { return l.Risk(c) == float64(risk) }
				proof, outcome := prover.Prove(c, mine, ample)
				holds, _ := prover.Holds(c, mine, ample)
				if outcome == Unsettled || (outcome == Refuted) != proved(all) || holds != proved(all) {
					t.Fatalf("%v as mine=%v: outcome %v, holds %v, risk %v in\n%v", c, mine, outcome, holds, all.Risk(c), position)
				}
				if outcome == Refuted {
					checkMinimal(t, position, proof, proved)
					long += len(proof.Numbers) / 4
				}
			}
		}
	}
	if long < 100 {
		t.Errorf("only %d proofs were long enough to test the search", long)
	}
}

func TestConflictsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 2))
	for range 2000 {
		position := oracle.Random(r, 11)
		oracle.Spoil(r, position)
		none := func(l oracle.Layouts) bool { return len(l.Masks) == 0 }
		conflict, _, outcome := New(position).Conflict(ample.Work)
		if outcome == Unsettled || (outcome == Refuted) != none(oracle.Fitting(position, numbersOf(position), false)) {
			t.Fatalf("outcome %v in\n%v", outcome, position)
		}
		if outcome == Refuted {
			checkMinimal(t, position, conflict, none)
		}
	}
}

// scattered opens a share of the safe cells of a random board, which ties all its numbers into one web.
func scattered(r *rand.Rand, side int, density, opened float64) (*engine.Position, *engine.Layout) {
	layout := &engine.Layout{Size: engine.Size{Width: side, Height: side}, Mined: make([]bool, side*side)}
	for i := range layout.Mined {
		layout.Mined[i] = r.Float64() < density
	}
	position := &engine.Position{Size: layout.Size, Squares: make([]engine.Square, side*side)}
	for c := range layout.Size.All() {
		if position.Set(c, engine.Hidden); !layout.IsMine(c) && r.Float64() < opened {
			position.Set(c, engine.Square(layout.Number(c)))
		}
	}
	return position, layout
}

// A web is too large for brute force, but makes the search learn. What it proves must be true of the real
// layout, and must follow from the named numbers alone.
func TestProofsInAWebAreSound(t *testing.T) {
	position, layout := scattered(rand.New(rand.NewPCG(5, 3)), 24, 0.35, 0.55)
	prover, longest := New(position), 0
	if _, _, outcome := prover.Conflict(ample.Work); outcome != Possible {
		t.Fatalf("a real position has outcome %v", outcome)
	}
	for c := range position.Size.All() {
		if position.At(c) != engine.Hidden {
			continue
		}
		limit := Limit{Numbers: 100, Work: 1 << 16}
		if _, outcome := prover.Prove(c, !layout.IsMine(c), limit); outcome == Refuted {
			t.Fatalf("proved a falsehood at %v", c)
		}
		proof, outcome := prover.Prove(c, layout.IsMine(c), limit)
		if outcome != Refuted {
			continue
		}
		longest = max(longest, len(proof.Numbers))
		prover.reset()
		prover.addVariable(c)
		for _, number := range proof.Numbers {
			prover.addConstraint(number)
		}
		prover.search.work = ample.Work
		if _, outcome := prover.search.refute(prover.allConstraints(), claim(target, !layout.IsMine(c))); outcome != Refuted {
			t.Fatalf("%+v does not prove %v", proof, c)
		}
	}
	if longest < 10 {
		t.Errorf("the longest proof has only %d numbers", longest)
	}
}

func TestWording(t *testing.T) {
	for _, c := range []struct {
		rows string
		cell engine.Cell
		mine bool
		want string
	}{
		{"F1H", engine.Cell{X: 2}, false, "The 1 at 1,0 already touches 1 flag."},
		{"H2H", engine.Cell{X: 2}, true, "The 2 at 1,0 has only 2 hidden neighbours."},
		{"1H1H", engine.Cell{X: 3}, false, "The 1 at 2,0 already has its mine, at 1,0, as shown by the 1 at 0,0."},
		{"H1H", engine.Cell{X: 0}, false, ""},
		{"HHH 11H", engine.Cell{X: 2}, false, "The 1 at 1,1 needs 1 mine, and the 1 at 0,1 puts 1 in the cells that they share, so its other neighbours are safe."},
		{"HHH 121", engine.Cell{X: 2}, true, "The 2 at 1,1 needs 2 mines, and the 1 at 0,1 allows only 1 in the cells that they share, so its other hidden neighbours are mines."},
	} {
		rows := strings.Fields(c.rows)
		position := &engine.Position{Size: engine.Size{Width: len(rows[0]), Height: len(rows)}}
		for _, r := range strings.Join(rows, "") {
			position.Squares = append(position.Squares, engine.Square(strings.IndexRune("FH012345678", r))+engine.Flagged)
		}
		if proof, _ := New(position).Prove(c.cell, c.mine, ample); proof.Reason != c.want {
			t.Errorf("%s at %v: %q, want %q", c.rows, c.cell, proof.Reason, c.want)
		}
	}
}
