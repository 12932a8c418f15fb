package analysis

import (
	"math"

	"github.com/sapper/sapper/engine"
)

// The most memory that each kind of work was seen to take, with the garbage that it leaves.
const (
	bytesPerEdge   = 400 // for each unit of the limit on the odds
	bytesPerLayout = 400 // for each layout that the search for best play starts from
	// sideCounts is how many counts of changed boards are kept beside the position's own: one for dead cells and
	// progress, and two for 50/50s.
	sideCounts = 3
)

func (s *Survey) scaled(limit int) int { return max(1, int(float64(limit)*s.effort)) }

// fitting returns how many things of some size fit in the survey's memory, once some bytes of it are spent.
func (s *Survey) fitting(bytesEach, spent int64) int {
	if s.Memory == 0 {
		return math.MaxInt
	}
	return int(min(math.MaxInt32, max(1, (s.Memory-spent)/bytesEach)))
}

// edgeLimit returns the limit on the position's own count, which may take two thirds of the memory.
func (s *Survey) edgeLimit() int {
	bytesEach := int64(bytesPerEdge)
	if s.Rule == engine.XP { // weighing the layouts takes a second count as large
		bytesEach *= 2
	}
	return min(s.scaled(oddsLimit), s.fitting(bytesEach, s.Memory/3))
}

// sideLimit returns the limit on each count of a changed board. These share half of what the position's own count left.
func (s *Survey) sideLimit() int {
	return min(s.edgeLimit(), s.fitting(2*sideCounts*bytesPerEdge, s.Odds.Bytes()))
}

// layoutLimit returns the most layouts that the other half can hold for a search.
func (s *Survey) layoutLimit() int { return s.fitting(2*bytesPerLayout, s.Odds.Bytes()) }
