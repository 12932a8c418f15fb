package train

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// fitting says how to fit.
type fitting struct {
	loss   loss
	widths []int
	epochs int
	batch  int  // the most examples in a step
	afresh pace // for a new network
	again  pace // for one that has been fitted before
}

// pace holds the settings of AdamW.
type pace struct {
	rate  float32 // the learning rate, which falls to zero
	decay float32 // of the weights
}

// fit gives a stage its network. It goes on from the network of an earlier stage, which may be nil, if that has the same
// inputs and widths.
func (f fitting) fit(ctx context.Context, stage, earlier *guess.Stage, examples []*example, stream *random.Stream) error {
	s := newScaler(examples)
	net, pace := randomNetwork(len(s.mean), f.widths, stream), f.afresh
	hasWidth := func(l model.Layer, width int) bool { return len(l.Biases) == width }
	if earlier != nil && slices.Equal(earlier.Inputs, stage.Inputs) && slices.EqualFunc(earlier.Layers, f.widths, hasWidth) {
		net, pace = s.unfold(earlier.Network), f.again
	}
	f.batch = min(f.batch, len(examples))
	halves := [2]*backprop{newBackprop(net, s, f.loss), newBackprop(net, s, f.loss)}
	optimiser := adam{mean: model.New(len(s.mean), f.widths), square: model.New(len(s.mean), f.widths)}
	steps, step := f.epochs*(len(examples)/f.batch), 0
	for range f.epochs {
		random.Shuffle(stream, examples)
		for rest := examples; len(rest) >= f.batch; rest = rest[f.batch:] {
			if err := ctx.Err(); err != nil {
				return err
			}
			// Always two halves, so that the sum has the same bits on any machine.
			var both sync.WaitGroup
			both.Go(func() { halves[0].sum(rest[:f.batch/2]) })
			halves[1].sum(rest[f.batch/2 : f.batch])
			both.Wait()
			const warmUp = 100
			rate := pace.rate * float32(steps-step) / float32(steps) * min(1, float32(step)/warmUp)
			optimiser.step(net, halves[0].gradient, halves[1].gradient, rate, pace.decay)
			step++
		}
	}
	stage.Network = s.fold(net)
	s.coarsen(stage.Network)
	return nil
}

// randomNetwork starts with no correction, and hidden units that keep the variance of their inputs.
func randomNetwork(inputs int, widths []int, stream *random.Stream) *model.Network {
	m := model.New(inputs, widths)
	for _, l := range m.Layers {
		reach := math.Sqrt(3 * float64(len(l.Biases)) / float64(len(l.Weights)))
		for i := range l.Weights {
			l.Weights[i] = float32(2 * reach * (float64(stream.Float64()) - 0.5))
		}
	}
	return m
}

// adam holds running means of each parameter's gradient and of its square.
type adam struct{ mean, square *model.Network }

func (a *adam) step(net, gradient, more *model.Network, rate, decay float32) {
	const meanSpeed, squareSpeed, tiny = 0.1, 0.01, 1e-12
	means, squares, gradients, mores := a.mean.Parameters(), a.square.Parameters(), gradient.Parameters(), more.Parameters()
	for i, weights := range net.Parameters() {
		mean, square := means[i], squares[i]
		for j := range weights {
			g := gradients[i][j] + mores[i][j] + tiny // which keeps an idle unit's means out of the slow subnormals
			mean[j] += float32(meanSpeed * (g - mean[j]))
			square[j] += float32(squareSpeed * (float32(g*g) - square[j]))
			change := mean[j] / float32(math.Sqrt(float64(square[j]))+1e-6)
			weights[j] -= float32(rate * (change + float32(decay*weights[j])))
		}
	}
}
