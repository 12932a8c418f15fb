package train

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
	"github.com/sapper/sapper/solver/internal/odds"
)

// If a redeal is uniform, the hidden mines still follow the odds after it. So the next guess is a mine as often
// as the odds say.
func TestARedealKeepsTheOddsTrue(t *testing.T) {
	var w world
	var r redeal
	var o odds.Odds
	var surprise, variance float64
	stream, redeals := random.New(firstSeed, 0), 0
	for range 20000 {
		w.deal(engine.Size{Width: 7, Height: 6, Mines: 11}, engine.Safe, engine.Cell{}, &stream)
		for spared := false; w.advance(&o); {
			cells := w.board.AppendUnknown(nil)
			if mines := w.minesIn(cells); mines != w.board.Mines || w.board.Broken {
				t.Fatalf("%d mines are hidden, not %d", mines, w.board.Mines)
			}
			cell := int(cells[stream.Below(min(4, len(cells)))])
			if risk := o.Risk(cell); spared {
				surprise, variance = surprise+float64(w.minesIn([]int32{int32(cell)}))-risk, variance+risk*(1-risk)
			}
			if w.mined[cell] {
				r.spare(&w, &o, cell, &stream)
				spared, redeals = true, redeals+1
			}
			w.open(cell)
		}
	}
	if z := surprise / math.Sqrt(variance); redeals < 5000 || math.Abs(z) > 3 {
		t.Errorf("after %d redeals, mines come %.1f standard errors too often", redeals, z)
	}
}

func someExamples(games uint64) (examples []*example) {
	r := newRoller(nil)
	for game := range games {
		r.play(firstSeed, game)
	}
	all := describe(r.groups)
	calm(all)
	for i := range all {
		examples = append(examples, &all[i])
	}
	return examples
}

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	examples, stream := someExamples(30), random.New(firstSeed, 1)
	net, s := randomNetwork(guess.FeatureCount, []int{64, 32}, &stream), newScaler(guess.Sequel, examples)
	for i := range net.Output {
		net.Output[i] = float32(stream.Float64() - 0.5)
	}
	b := newBackprop(net, s)
	b.sum(examples)
	loss := func() (sum float64) {
		m := s.fold(net)
		for _, e := range examples {
			_, own := judge(guess.Sequel, m, e)
			sum += float64(e.weight) * own
		}
		return sum / (2 * outputScale)
	}
	for i, array := range net.Parameters() {
		// Step along the gradient of one array: the loss should rise by the gradient's length times the step's.
		const step = 0.004
		gradient := b.gradient.Parameters()[i]
		length := math.Sqrt(float64(model.Dot(gradient, gradient)))
		move := func(by float64) float64 {
			for j := range array {
				array[j] += float32(by/length) * gradient[j]
			}
			return loss()
		}
		if slope := (move(step) - move(-2*step)) / (2 * step); !(math.Abs(slope/length-1) < 0.05) {
			t.Errorf("array %d: the loss has slope %v, and the gradient length %v", i, slope, length)
		}
		move(step)
	}
}

func TestFittingFindsAPlantedRule(t *testing.T) {
	examples, stream := someExamples(80), random.New(firstSeed, 2)
	for _, e := range examples {
		for i := range e.rows {
			x := &e.rows[i].features
			e.rows[i].value = e.scale * (guess.Lookahead.Base(x) + 0.1*max(x[0], x[1]+0.2))
		}
	}
	for len(examples) < 2000 {
		examples = append(examples, examples...)
	}
	m, err := fitting{widths: []int{32}, epochs: 10, batch: 128, rate: 0.01}.fit(t.Context(), guess.Lookahead, examples, &stream)
	if err != nil {
		t.Fatal(err)
	}
	if e := evaluate(guess.Lookahead, m, examples); e.explained < 0.9 || e.gain <= 0 {
		t.Errorf("got %+v", e)
	}
}

func TestARunGoesOnFromItsRollouts(t *testing.T) {
	if testing.Short() {
		t.Skip("plays thousands of games")
	}
	plan := Plan{Seed: firstSeed, Rounds: []int{leastGames}, Widths: []int{32}, Epochs: 1, Folder: t.TempDir()}
	ctx, cancel := context.WithCancel(t.Context())
	plan.Progress = func(string) { cancel() }
	if _, err := Run(ctx, plan); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted run gave %v", err)
	}
	first, err := Run(t.Context(), plan)
	if _, decodeErr := guess.DecodeModel(first); err != nil || decodeErr != nil {
		t.Fatal(err, decodeErr)
	}
	plan.Workers = 3
	if again, err := Run(t.Context(), plan); err != nil || !bytes.Equal(again, first) {
		t.Errorf("a second run gave another model, or %v", err)
	}
	saved, _ := filepath.Glob(filepath.Join(plan.Folder, "*"))
	data, err := os.ReadFile(saved[0])
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2] ^= 1
	if err := os.WriteFile(saved[0], data, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Run(t.Context(), plan); err == nil || !strings.Contains(err.Error(), "is damaged") {
		t.Errorf("a damaged batch gave %v", err)
	}
}

func TestVersion1RolloutsStillOpen(t *testing.T) {
	groups, err := batchHeader{Version: 1, Seed: firstSeed, Games: 3}.read("testdata")
	if err != nil || len(groups) == 0 || len(describe(groups)) != len(groups) {
		t.Fatalf("got %d groups, %v", len(groups), err)
	}
	if s := groups[0].Siblings[0]; !(s.Value > 0 && s.Value <= 1) || s.Luck == (guess.Luck{}) {
		t.Errorf("got %+v", s)
	}
}
