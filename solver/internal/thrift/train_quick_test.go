package thrift

import (
	"encoding/binary"
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/model"
)

var rounds = flag.Int("rounds", 0, "train for this many rounds, and write quick.weights")

// bestRated returns the index of the first description that a network rates highest.
func bestRated(n *model.Network, descriptions []description) (best int) {
	var highest float32
	for i := range descriptions {
		if rating := n.Apply(descriptions[i][:]); i == 0 || rating > highest {
			best, highest = i, rating
		}
	}
	return best
}

// trainer learns by policy gradient. It draws each move with a chance that grows with its rating, plays one board
// several times, and makes the moves of the games with the fewest clicks likelier.
type trainer struct {
	practice
	network *model.Network
	stream  random.Stream
	chances []float32
}

// sample draws a move, and adds to slope how each parameter would raise the logarithm of its chance.
func (t *trainer) sample(descriptions []description, slope *model.Network) (picked int) {
	t.chances = t.chances[:0]
	for i := range descriptions {
		t.chances = append(t.chances, t.network.Apply(descriptions[i][:]))
	}
	highest, total := slices.Max(t.chances), float32(0)
	for i, rating := range t.chances {
		t.chances[i] = float32(math.Exp(float64(rating - highest)))
		total += t.chances[i]
	}
	left := float32(t.stream.Float64()) * total
	for picked < len(t.chances)-1 && left >= t.chances[picked] {
		left, picked = left-t.chances[picked], picked+1
	}
	for i, chance := range t.chances {
		pull := -chance / total
		if i == picked {
			pull++
		}
		if pull > 0.003 || pull < -0.003 { // the others would change next to nothing
			t.addSlope(slope, descriptions[i][:], pull)
		}
	}
	return picked
}

// addSlope adds the slope of the network's rating of some inputs, times a factor.
func (t *trainer) addSlope(slope *model.Network, inputs []float32, factor float32) {
	var unitMemory, backMemory [model.MaxWidth]float32
	units := t.network.Layers[0].Apply(inputs, unitMemory[:])
	back, layer := backMemory[:len(units)], &slope.Layers[0]
	for j, unit := range units {
		if unit > 0 {
			slope.Output[j] += factor * unit
			back[j] = factor * t.network.Output[j]
			layer.Biases[j] += back[j]
		}
	}
	for i, input := range inputs {
		if input != 0 {
			slope.Direct[i] += factor * input
			model.AddProduct(layer.Weights[i*len(back):][:len(back)], inputs[i:i+1], back)
		}
	}
}

// round plays some boards, and returns the direction in which the clicks fall.
func (t *trainer) round(number int) *model.Network {
	const boards, tries = 12, 4
	// Small boards teach the same shapes as large ones, with less noise from the rest of the game.
	sizes := []engine.Size{{Width: 10, Height: 10, Mines: 20}, {Width: 12, Height: 10, Mines: 24}, {Width: 12, Height: 12, Mines: 29}, {Width: 14, Height: 14, Mines: 40}}
	direction := newQuickNetwork()
	for board := number * boards; board < (number+1)*boards; board++ {
		var slopes [tries]*model.Network
		var clicks [tries]float32
		var mean float32
		for try := range tries {
			slopes[try] = newQuickNetwork()
			t.planner.pick = func(d []description) int { return t.sample(d, slopes[try]) }
			clicks[try] = float32(t.play(sizes[board%len(sizes)], 1_000_000, board))
			mean += clicks[try] / tries
		}
		for try, slope := range slopes {
			sums := direction.Parameters()
			for i, array := range slope.Parameters() {
				for j, value := range array {
					sums[i][j] += (mean - clicks[try]) * value
				}
			}
		}
	}
	return direction
}

// TestTrainQuick makes the shipped quick network:
//
//	go test ./solver/internal/thrift -run TrainQuick -v -timeout 1h -rounds 12000
func TestTrainQuick(t *testing.T) {
	if *rounds == 0 {
		t.Skip("it runs only with -rounds")
	}
	n := newQuickNetwork()
	learner := trainer{network: n, stream: random.New(1_000_000, 0)}
	for _, array := range [][]float32{n.Layers[0].Weights, n.Layers[0].Biases, n.Output} {
		for i := range array {
			array[i] = float32(learner.stream.Float64()-0.5) / 3
		}
	}
	// It starts out liking the moves that the plan favours.
	n.Direct[worthUnshared], n.Direct[flagsUnshared], n.Direct[chordPlanned] = 4, -4, 3
	var o optimiser
	for round := range *rounds {
		o.step(n, learner.round(round), 0.003*min(float64(round+1)/100, 1-float64(round)/float64(*rounds)))
		if (round+1)%max(1000, *rounds/4) == 0 {
			learner.planner.pick = func(d []description) int { return bestRated(n, d) }
			t.Logf("round %d: efficiency %.4f", round+1, learner.efficiency(500))
		}
	}
	data, err := binary.Append(nil, binary.LittleEndian, slices.Concat(n.Parameters()...))
	if err == nil {
		err = os.WriteFile("quick.weights", data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}
