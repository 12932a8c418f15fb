package cli

import (
	"fmt"

	"github.com/sapper/sapper/cmd/internal/memory"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/sim"
)

// The bytes that a cell takes at the peak, rounded up from measurements on boards of a million cells.
const (
	BytesToPlay   = 128 // for each solver on each worker, or for an analysis
	BytesToReplay = 640 // for each game that is explained move by move
)

// smallNeed is no more than any command may take anyway, so it is never refused.
const smallNeed = 32 << 20

// copiesThatFit returns how many times memory can hold some bytes for each cell of a board, up to want. It is an
// error if not even one fits.
func copiesThatFit(size engine.Size, bytesPerCell, want int) (int, error) {
	need := int64(size.Cells()) * int64(bytesPerCell)
	if need*int64(want) <= smallNeed {
		return want, nil
	}
	available := memory.Available()
	if need > max(available, smallNeed) {
		return 0, fmt.Errorf("board %v needs about %s MB of memory, and only %s MB is available",
			size, text.Grouped(uint64(need/1e6)), text.Grouped(uint64(available/1e6)))
	}
	return int(min(int64(want), max(available, smallNeed)/need)), nil
}

// CheckMemory fails if memory cannot hold some bytes for each cell of a board.
func CheckMemory(size engine.Size, bytesPerCell int) error {
	_, err := copiesThatFit(size, bytesPerCell, 1)
	return err
}

// MemoryForCounting returns the bytes that each of some analyses of a board may spend on counts and searches. It leaves
// a quarter of the memory spare, since the Go runtime takes it in large steps and gives garbage back late.
func MemoryForCounting(size engine.Size, analyses int) int64 {
	const least = 8 << 20 // enough for any ordinary position
	each := memory.Available() / 4 * 3 / int64(analyses)
	return max(least, each-int64(size.Cells())*BytesToPlay)
}

// FitWorkers leaves a job only as many workers as memory can hold. That changes no result.
func (e *Env) FitWorkers(job *sim.Job) error {
	if len(job.Entrants) == 0 {
		return nil
	}
	want := int(min(uint64(job.Workers), job.Games))
	fit, err := copiesThatFit(largestBoard(job.Boards), BytesToPlay*len(job.Entrants), want)
	if err == nil && fit < want {
		e.Warnf("playing on %s, not %d: there is memory for no more", text.Counted(fit, "worker"), want)
		job.Workers = fit
	}
	return err
}

func largestBoard(boards sim.Boards) (largest engine.Size) {
	if boards.List == nil {
		return boards.Size
	}
	for i := range boards.List.Len() {
		if size := boards.List.Size(i); size.Cells() > largest.Cells() {
			largest = size
		}
	}
	return largest
}
