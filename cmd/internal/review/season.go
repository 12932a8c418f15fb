package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
)

// measures are the figures of which a season gives the best and the mean. Only won games count for them, since a game
// that is lost after two clicks can have any speed.
var measures = [...]struct {
	key, name, unit string
	lowIsBest       bool
	of              func(*figures.Figures) *float64 // nil if the game does not give it
}{
	{"seconds", "Time", " s", true, func(f *figures.Figures) *float64 { return f.Seconds }},
	{"bbbv_per_second", "3BV/s", "", false, func(f *figures.Figures) *float64 { return f.BBBVPerSecond }},
	{"ioe", "IOE", "", false, func(f *figures.Figures) *float64 { return &f.IOE }},
	{"throughput", "Throughput", "", false, func(f *figures.Figures) *float64 { return &f.Throughput }},
	{"correctness", "Correctness", "", false, func(f *figures.Figures) *float64 { return &f.Correctness }},
}

// totals sums up one game or many, in a fixed amount of memory.
type totals struct {
	replay.Tally
	measured    [len(measures)]measured
	first, last time.Time // of the games that have a date
}

// measured sums up one of the measures.
type measured struct {
	games     int
	sum, best float64
}

func (m measured) mean() float64 { return m.sum / float64(m.games) }

func totalsOf(g *game) totals {
	t := totals{Tally: g.judged.Tally(), first: g.date, last: g.date}
	for i, measure := range measures {
		if value := measure.of(&g.figures); value != nil && t.Wins > 0 {
			t.measured[i] = measured{1, *value, *value}
		}
	}
	return t
}

func (t *totals) merge(other totals) {
	t.Merge(other.Tally)
	for i, more := range other.measured {
		m := &t.measured[i]
		if more.games > 0 && (m.games == 0 || (more.best < m.best) == measures[i].lowIsBest) {
			m.best = more.best
		}
		m.games, m.sum = m.games+more.games, m.sum+more.sum
	}
	if t.first.IsZero() || !other.first.IsZero() && other.first.Before(t.first) {
		t.first = other.first
	}
	if other.last.After(t.last) {
		t.last = other.last
	}
}

// dates gives the day or days of the games, or nothing if none has a date.
func (t totals) dates() string {
	switch first, last := t.first.Format(time.DateOnly), t.last.Format(time.DateOnly); {
	case t.first.IsZero():
		return ""
	case first == last:
		return first
	default:
		return first + " to " + last
	}
}

// winRate counts a game that was given up as not won.
func (t totals) winRate() (float64, results.Interval) {
	return float64(t.Wins) / float64(t.Games), results.Wilson(uint64(t.Wins), uint64(t.Games))
}

func (t totals) blundersPerGame() float64 { return float64(t.Blunders) / float64(t.Games) }

// lostToLuck counts the games that were lost on a risk which had to be taken.
func (t totals) lostToLuck() int { return t.Losses - t.LostToBlunders }

// boardKind is what games must share to be summed up together. A no-guess board is far easier than an even deal.
type boardKind struct {
	size    engine.Size
	uniform bool
}

func (k boardKind) String() string {
	if k.uniform {
		return phrase.BoardLabel(k.size.String())
	}
	return phrase.BoardLabel(k.size.String()) + ", not an even deal"
}

// board is the games of a season on one kind of board.
type board struct {
	boardKind
	totals
	each []totals // of every game, if the season keeps its history
}

// season sums up all the games of a review.
type season struct {
	totals
	keepsHistory bool // which only the plots need
	byKind       map[boardKind]*board
	players      []string // the first few names
}

func (s *season) add(g *game) {
	kind, t := boardKind{g.judged.Size(), g.uniform()}, totalsOf(g)
	if s.byKind[kind] == nil {
		s.byKind[kind] = &board{boardKind: kind}
	}
	b := s.byKind[kind]
	if name := g.player; name != "" && len(s.players) <= mostPlayers && !slices.Contains(s.players, name) {
		s.players = append(s.players, name)
	}
	s.merge(t)
	b.merge(t)
	if s.keepsHistory {
		b.each = append(b.each, t)
	}
}

// mostPlayers is how many players a season names.
const mostPlayers = 3

func (s *season) namePlayers() string {
	if len(s.players) > mostPlayers {
		return strings.Join(s.players[:mostPlayers], ", ") + " and others"
	}
	return strings.Join(s.players, ", ")
}

// boards lists the kinds of board, the most played first.
func (s *season) boards() []*board {
	return slices.SortedFunc(maps.Values(s.byKind), func(a, b *board) int {
		return cmp.Or(b.Games-a.Games, cmp.Compare(a.String(), b.String()))
	})
}
