package sweep

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/sim"
)

// maxSweepPoints limits the mine counts of a sweep, and the cells of a heat map.
const maxSweepPoints = 10_000

// groupedDigits matches a comma that can only be part of a number, as in 1,000.
var groupedDigits = regexp.MustCompile(`,0\d\d`)

// parseMineCounts reads a list of counts and ranges, and returns the counts in order, each once.
func parseMineCounts(typed string) (counts []int, _ error) {
	if groupedDigits.MatchString(typed) {
		return nil, fmt.Errorf("%.40q seems to group thousands, but commas separate counts here: write 1000 or 1_000", typed)
	}
	for item := range strings.SplitSeq(typed, ",") {
		from, to, step, err := parseMineRange(item)
		if err != nil {
			return nil, err
		}
		if len(counts)+(to-from)/step >= maxSweepPoints {
			return nil, fmt.Errorf("a sweep has at most %s points: take larger steps", text.Grouped(maxSweepPoints))
		}
		for count := from; count <= to; count += step {
			counts = append(counts, count)
		}
	}
	slices.Sort(counts)
	return slices.Compact(counts), nil
}

// parseMineRange reads COUNT, FROM:TO or FROM:TO:STEP. A dash or two dots may stand for a colon.
func parseMineRange(typed string) (from, to, step int, _ error) {
	var n []int
	for part := range strings.SplitSeq(strings.NewReplacer("..", ":", "-", ":", "–", ":").Replace(typed), ":") {
		mines, err := count.Parse(part)
		switch {
		case err != nil || len(n) == 3:
			return 0, 0, 0, fmt.Errorf("%.40q is not a mine count or range: write 99, 60:120 or 60:120:10", typed)
		case mines > engine.MaxCells:
			return 0, 0, 0, fmt.Errorf("no board holds %s mines", text.Grouped(mines))
		}
		n = append(n, int(mines))
	}
	from, to, step = n[0], n[min(1, len(n)-1)], 1
	if len(n) == 3 {
		step = n[2]
	}
	if to < from || step == 0 {
		return 0, 0, 0, fmt.Errorf("the range %.40q does not count upward: write FROM:TO:STEP, such as 60:120:10", typed)
	}
	return from, to, step, nil
}

// stops returns the boards of each point that is to be played, all checked.
func (f *sweepFlags) stops(e *cli.Env) (stops []sim.Boards, err error) {
	if *f.by == byBoard {
		return f.boardStops(e)
	}
	for _, flag := range rowFlags {
		e.WarnOfRepeats(flag)
	}
	base, err := f.Boards(e)
	if err != nil {
		return nil, err
	}
	if *f.by == byMines {
		stops = mineStops(base, *f.mines)
	} else {
		stops, err = startStops(base, f.mirrors())
	}
	if err != nil {
		return nil, err
	}
	for _, stop := range stops {
		if err := stop.Check(); err != nil {
			return nil, cli.Usage(err)
		}
	}
	return stops, nil
}

// rowFlags are the flags of which every use counts in a sweep by board, and only the last in any other.
var rowFlags = []string{"board", "difficulty", "first-click"}

// boardStops returns the rows of a table by board: every board that was named, under each rule that was named.
func (f *sweepFlags) boardStops(e *cli.Env) (stops []sim.Boards, _ error) {
	sizes, rules := e.Uses("board", "difficulty"), e.Uses("first-click")
	if sizes == nil {
		sizes = []string{"beginner", "intermediate", "expert"}
	}
	if rules == nil {
		rules = []string{f.Rule().String()}
	}
	for _, ruleName := range rules {
		rule, _ := engine.ParseRule(ruleName) // the flags have refused any bad value
		for _, sizeName := range sizes {
			size, err := engine.ParseSize(sizeName)
			if err != nil {
				size = cli.Difficulties[strings.ToLower(strings.TrimSpace(sizeName))]
			}
			stop, err := f.Dealt(e, size, rule)
			if err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(stops, func(other sim.Boards) bool { return other.Size == size && other.Rule == rule }) {
				stops = append(stops, stop)
			}
		}
	}
	return stops, nil
}

// mineStops defaults to about a dozen even steps up to 30% of the cells, and the board's own count.
func mineStops(base sim.Boards, counts []int) (stops []sim.Boards) {
	chosen := counts != nil
	if !chosen {
		most := base.Size.Cells() * 3 / 10
		step := max(1, (most+6)/12)
		counts = []int{base.Size.Mines}
		for count := step; count <= most; count += step {
			counts = append(counts, count)
		}
		slices.Sort(counts)
	}
	for _, base.Size.Mines = range slices.Compact(counts) {
		if chosen || base.Check() == nil {
			stops = append(stops, base)
		}
	}
	return stops
}

func startStops(base sim.Boards, mirrors bool) (stops []sim.Boards, _ error) {
	if base.Size.Cells() > maxSweepPoints {
		return nil, cli.Usagef("board %v is too large for --by start: the limit is %s cells", base.Size, text.Grouped(maxSweepPoints))
	}
	for c := range base.Size.All() {
		if !mirrors || base.Size.Canonical(c) == c {
			base.Start = &c
			stops = append(stops, base)
		}
	}
	return stops, nil
}

// mirrors reports whether mirror images share a run. The xp rule favours one corner, so under it they differ.
func (f *sweepFlags) mirrors() bool { return !*f.everyCell && f.Rule() != engine.XP }

// fillMirrors gives each cell that was not played the point of its mirror image.
func (r *sweepReport) fillMirrors() {
	played := map[engine.Cell]sweepPoint{}
	for _, p := range r.Points {
		played[*p.Start] = p
	}
	r.Points = nil
	for c := range r.size.All() {
		if p, ok := played[r.size.Canonical(c)]; ok {
			if *p.Start != c {
				p.Start, p.MirrorOf = &c, p.Start
			}
			r.Points = append(r.Points, p)
		}
	}
}
