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

// WorkersThatFit returns as many of some workers as memory can hold, if each takes some bytes for each cell of a board.
func (e *Env) WorkersThatFit(workers int, size engine.Size, bytesPerCell int) (int, error) {
	fit, err := copiesThatFit(size, bytesPerCell, workers)
	if err == nil && fit < workers {
		e.Warnf("playing on %s, not %d: there is memory for no more", text.Counted(fit, "worker"), workers)
	}
	return fit, err
}

// FitWorkers leaves a job only as many workers as memory can hold. That changes no result.
func (e *Env) FitWorkers(job *sim.Job) (err error) {
	size := job.Boards.Size
	if list := job.Boards.List; list != nil {
		size = Games{list, 0, list.Len()}.Largest()
	}
	job.Workers, err = e.WorkersThatFit(int(min(uint64(job.Workers), job.Games)), size, BytesToPlay*len(job.Entrants))
	return err
}
