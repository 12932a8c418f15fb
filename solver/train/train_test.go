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

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

func someExamples(games uint64) (examples []*example) {
	c := newCollector(nil)
	for game := range games {
		c.play(firstSeed, game)
	}
	all := describe(c.groups)
	for i := range all {
		examples = append(examples, &all[i])
	}
	return examples
}

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	examples, stream := someExamples(30), random.New(firstSeed, 1)
	stage, _ := guess.NewStage(features.OnePly, nil, features.Names(features.OnePly))
	net, s := randomNetwork(len(stage.Inputs), []int{64, 32}, &stream), newScaler(stage, examples)
	for i := range net.Output {
		net.Output[i] = float32(stream.Float64() - 0.5)
	}
	b := newBackprop(net, s)
	b.sum(examples)
	loss := func() (sum float64) {
		stage.Network = s.fold(net)
		for _, e := range examples {
			_, own := judge(stage, e)
			sum += float64(e.weight) * own
		}
		return sum / (2 * outputScale)
	}
	for i, array := range net.Parameters() {
		// Step along the gradient of one array: the loss should rise by the gradient's length times the step's.
		const step = 0.001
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
	examples, stream := someExamples(50), random.New(firstSeed, 2)
	for _, e := range examples {
		for i := range e.rows {
			x := &e.rows[i].features
			e.rows[i].value = e.scale * (x.Formula() + 0.1*max(x[0], x[1]+0.2))
			e.rows[i].target = e.rows[i].value
		}
	}
	for len(examples) < 2000 {
		examples = append(examples, examples...)
	}
	m, err := fitting{widths: []int{32}, epochs: 10, batch: 128, rate: 0.01}.fit(t.Context(), features.OnePly, features.Names(features.OnePly), examples, &stream)
	if err != nil {
		t.Fatal(err)
	}
	if e := evaluate(m, formulaStage(), examples); e.explained < 0.9 || e.gain <= 0 {
		t.Errorf("got %+v", e)
	}
}

func TestARunGoesOnFromItsRollouts(t *testing.T) {
	if testing.Short() {
		t.Skip("plays hundreds of games")
	}
	plan := Plan{Seed: firstSeed, Rounds: []int{leastGames}, Widths: []int{32}, Epochs: 1, Folder: t.TempDir(), Start: startModel}
	plan.Also, _ = filepath.Glob("testdata/*.rollouts")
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

func TestSavedRolloutsStillOpen(t *testing.T) {
	for version, name := range map[int]string{1: "1000000-00000000-000000000-3.rollouts", 2: "1000000-00000001-000000000-3-v2.rollouts"} {
		h, groups, err := readBatch(filepath.Join("testdata", name))
		if err != nil || h.Version != version || len(groups) == 0 || len(describe(groups)) != len(groups) {
			t.Fatalf("version %d gave %+v, %d groups, %v", version, h, len(groups), err)
		}
		if g := groups[0]; !(g.Siblings[0].Value > 0 && g.Siblings[0].Value <= 1) || (g.Rollouts == 1) != (version == 1) {
			t.Errorf("version %d gave %+v", version, g)
		}
	}
}
