package solver

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/rollout"
)

// publicFile returns a test file that is not part of the project.
func publicFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../shared", name))
	if err != nil {
		t.Skipf("the public test files are not beside the checkout: %v", err)
	}
	return data
}

// stuckPosition reads a position in which a guess is needed, and works out its odds.
func stuckPosition(t *testing.T, text []byte) (*deduce.Board, *odds.Odds) {
	t.Helper()
	document, err := notation.Read(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	b, o := new(deduce.Board), new(odds.Odds)
	b.Load(document.Position, true)
	o.Solve(b)
	return b, o
}

func chooserOf(t testing.TB, name string) *guess.Chooser {
	t.Helper()
	spec, err := Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return &spec.New().chooser
}

// Each case is a position in which rollouts found a better guess than a model's.
func TestDeepMendsMostMissedGuesses(t *testing.T) {
	const layouts = 2000
	lines := slices.Collect(bytes.Lines(publicFile(t, "cases/missed-guesses.jsonl")))
	deep := chooserOf(t, "deep")
	var judge rollout.Player
	judge.Chooser.Settings = rollout.Quick(deep.Model)
	same, asGood := 0, 0
	for _, line := range lines {
		var c struct {
			Board  string
			Rows   []string
			Better [2]int
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		b, o := stuckPosition(t, []byte(c.Board+"\n"+strings.Join(c.Rows, "\n")))
		played, better := deep.Choose(b, o).Cell, b.Index(engine.Cell{X: c.Better[0], Y: c.Better[1]})
		if played == better {
			same++
			continue
		}
		tally, results := rollout.Tally{}, make([]float64, 2)
		judge.Begin(b, o)
		for layout := range layouts {
			judge.Play(unracedLayouts+layout, []int{played, better}, results)
			tally.Add(results)
		}
		lead := tally.Lead(0, 1)
		t.Logf("deep plays %v, which leads %v by %v", b.Cell(played), c.Better, lead)
		if lead.High >= 0 {
			asGood++
		}
	}
	t.Logf("of %d cases, deep plays the better cell in %d, and one as good in %d", len(lines), same, asGood)
	if 4*(same+asGood) < 3*len(lines) {
		t.Error("that is less than three quarters")
	}
}

// The frontier here is too tangled to look ahead in. Its best cells are 93% safe, and the corners away from it 65%.
func TestASafeCellOfAWideFrontierIsNotPassedOver(t *testing.T) {
	b, o := stuckPosition(t, publicFile(t, "data/positions/probability/wide-frontier.mine"))
	for _, name := range []string{"lookahead", "best"} {
		if got := b.Cell(chooserOf(t, name).Choose(b, o).Cell); got != (engine.Cell{X: 20, Y: 3}) {
			t.Errorf("%s plays %v", name, got)
		}
	}
}
