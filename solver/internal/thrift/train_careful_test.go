package thrift

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

var boards = flag.Int("boards", 0, "learn from this many boards, and write careful.weights")

// TestTrainCareful makes the shipped careful network, from the shipped quick one:
//
//	GOMEMLIMIT=5GiB go test ./solver/internal/thrift -run TrainCareful -v -timeout 1h -boards 90000
func TestTrainCareful(t *testing.T) {
	if *boards == 0 {
		t.Skip("it runs only with -boards")
	}
	// Small boards give lessons fastest, since their branches soon meet again.
	sizes := []engine.Size{{Width: 10, Height: 10, Mines: 21}, {Width: 12, Height: 10, Mines: 25}, {Width: 12, Height: 12, Mines: 30}}
	var source teacher
	var lessons []*lesson
	for board := range *boards {
		lessons = append(lessons, source.lessons(sizes[board%len(sizes)], 1_000_000, board)...)
	}
	t.Logf("%d lessons", len(lessons))

	const epochs, batchSize, firstRate = 3, 256, 0.015
	stream := random.New(1_000_000, 0)
	l, left := newLearner(&stream), epochs*len(lessons)
	for epoch := range epochs {
		var total float64
		random.Shuffle(&stream, lessons)
		for batch := range slices.Chunk(lessons, batchSize) {
			for _, e := range batch {
				loss, _ := l.judge(e)
				total += loss
				l.addSlope(e)
			}
			l.step(firstRate * float32(left) / float32(epochs*len(lessons)))
			left -= len(batch)
		}
		t.Logf("epoch %d: loss %.4f", epoch+1, total/float64(len(lessons)))
	}

	l.network[depth+1] = rowOf(l.network[depth+1], rating)
	var data []byte
	for _, weight := range slices.Concat(l.network[:]...) {
		data = append(data, byte(int8(math.Round(float64(weight/weightStep)))))
	}
	if err := os.WriteFile("careful.weights", data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestSlopesMatchTheChangeInLoss(t *testing.T) {
	lessons := new(teacher).lessons(engine.Intermediate, 1_000_000, 0)
	e, stream := lessons[len(lessons)/2], random.New(1_000_000, 0)
	l := newLearner(&stream)
	l.judge(e)
	l.addSlope(e)
	for i, slope := range l.slope {
		steepest := slices.Index(slope, slices.Max(slope))
		weight := &l.network[i][steepest]
		lossAt := func(shift float32) float64 {
			defer func(was float32) { *weight = was }(*weight)
			*weight += shift
			orderLoss, fateLoss := l.judge(e)
			return orderLoss + fateLoss
		}
		const shift = 0.0005
		if want := (lossAt(shift) - lossAt(-shift)) / (2 * shift); !(math.Abs(float64(slope[steepest])/want-1) < 0.05) {
			t.Errorf("matrix %d: the slope is %v, but the loss changes by %v", i, slope[steepest], want)
		}
	}
}

func TestTheFavouriteMoveIsPlayedOutAsTheGameWent(t *testing.T) {
	var source teacher
	lessons := source.lessons(engine.Intermediate, 1_000_000, 1)
	if len(lessons) == 0 {
		t.Fatal("the board gave no lesson")
	}
	for i, l := range lessons {
		if want := source.main.game.Clicks(); l.clicks[0] != want {
			t.Errorf("lesson %d counts %d clicks, but the game took %d", i, l.clicks[0], want)
		}
	}
}
