package train

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// examplesOf returns the one-ply stage's examples of some groups that the formula played.
func examplesOf(t *testing.T, groups []group) (*guess.Stage, []*example) {
	stage, _ := guess.NewStage(features.OnePly, nil, features.Names(features.OnePly))
	tr := trainer{Plan: Plan{Workers: 2}}
	examples, err := tr.describe(t.Context(), groups, func(s *scene, g *group) example { return s.labelled(g, stage, nil) })
	if err != nil {
		t.Fatal(err)
	}
	return stage, examples
}

var someGroups = sync.OnceValue(func() []group {
	c := newCollector(nil)
	for game := range uint64(100) {
		c.play(firstSeed, game)
	}
	return c.groups
})

func TestTheGradientMatchesFiniteDifferences(t *testing.T) {
	stage, examples := examplesOf(t, someGroups())
	stream := random.New(firstSeed, 1)
	net, s := randomNetwork(len(stage.Inputs), []int{64, 32}, &stream), newScaler(examples)
	for i := range net.Output {
		net.Output[i] = float32(stream.Float64() - 0.5)
	}
	b := newBackprop(net, s, valueErrors)
	b.sum(examples)
	loss := func() (sum float64) {
		folded := s.fold(net)
		for _, e := range examples {
			_, own := judge(e, func(r *row) float32 { return r.base + folded.Apply(r.inputs) })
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

func TestFittingFindsAPlantedRuleAndGoesOnFromIt(t *testing.T) {
	stage, examples := examplesOf(t, someGroups())
	stream := random.New(firstSeed, 2)
	for _, e := range examples {
		for i := range e.rows {
			r := &e.rows[i]
			r.label = e.scale * (r.base + 0.1*max(r.inputs[0], r.inputs[1]+0.2))
			r.target = r.label
		}
	}
	f := fitting{loss: valueErrors, widths: []int{32}, epochs: 200, batch: 64, afresh: pace{rate: 0.01}}
	if err := f.fit(t.Context(), stage, nil, examples, &stream); err != nil {
		t.Fatal(err)
	}
	if e := evaluate(stage.Network, examples); e.explained < 0.9 || e.gain <= 0 {
		t.Errorf("got %+v", e)
	}
	// At a rate of zero, a fit that goes on from a network must give it back, however the inputs are scaled.
	again := *stage
	f.epochs = 1
	if err := f.fit(t.Context(), &again, stage, examples[:20], &stream); err != nil {
		t.Fatal(err)
	}
	for _, e := range examples {
		if got, want := again.Apply(e.rows[0].inputs), stage.Apply(e.rows[0].inputs); math.Abs(float64(got-want)) > 1e-4 {
			t.Fatalf("the network gives %v, and gave %v", got, want)
		}
	}
}

func TestTheStaticStageLearnsItsTeachersChoices(t *testing.T) {
	start, _ := guess.DecodeModel(startModel)
	stage, _ := guess.NewStage(features.Static, nil, features.Names(features.Static))
	tr, stream := trainer{Plan: Plan{Workers: 2}}, random.New(firstSeed, 3)
	examples, _ := tr.describe(t.Context(), someGroups(), func(s *scene, g *group) example {
		return s.shortlisted(g, stage, start[features.OnePly])
	})
	f := fitting{loss: choiceErrors, widths: []int{32}, epochs: 100, batch: 32, afresh: pace{rate: 0.01}}
	if err := f.fit(t.Context(), stage, nil, examples, &stream); err != nil {
		t.Fatal(err)
	}
	agreed := 0
	for _, e := range examples {
		score := func(r row) float32 { return r.safety * (r.base + stage.Apply(r.inputs)) }
		choice := slices.MaxFunc(e.rows, func(a, b row) int { return cmp.Compare(score(a), score(b)) })
		if !slices.ContainsFunc(e.rows, func(r row) bool { return r.target > choice.target }) {
			agreed++
		}
	}
	if 4*agreed < 3*len(examples) {
		t.Errorf("it agrees in %d of %d positions", agreed, len(examples))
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
		if _, examples := examplesOf(t, groups); err != nil || h.Version != version || len(groups) == 0 || len(examples) != len(groups) {
			t.Fatalf("version %d gave %+v, %d groups, %v", version, h, len(groups), err)
		}
		if g := groups[0]; !(g.Siblings[0].Value > 0 && g.Siblings[0].Value <= 1) || (g.Rollouts == 1) != (version == 1) {
			t.Errorf("version %d gave %+v", version, g)
		}
	}
}
