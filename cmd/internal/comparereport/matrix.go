package comparereport

import "github.com/sapper/sapper/results"

// mostRunsWithFigures is the widest matrix whose cells have room for a number. A wider one shows only signs.
const mostRunsWithFigures = 16

// matrix is the page's table of every pair, with the runs in order of rank along both sides.
type matrix struct {
	Compact bool
	Rows    []matrixRow
}

type matrixRow struct {
	Letter, Name string
	Cells        []matrixCell
}

// matrixCell says how the row's run did against the column's.
type matrixCell struct {
	Class string // ahead, behind, level, or self
	Text  string
	Hint  string // shown under the pointer
}

func (r *Report) matrix() *matrix {
	if !r.isRanked() {
		return nil
	}
	m := &matrix{Compact: len(r.Runs) > mostRunsWithFigures}
	order := r.shownOrder()
	for _, run := range order {
		row := matrixRow{Letter: letter(run), Name: r.name(run)}
		for _, other := range order {
			row.Cells = append(row.Cells, r.matrixCell(run, other, m.Compact))
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

func (r *Report) matrixCell(run, other int, compact bool) matrixCell {
	if run == other {
		return matrixCell{Class: "self"}
	}
	p := r.pair(run, other)
	cell := matrixCell{Hint: letter(run) + " less " + letter(other) + ": " + describeLead(leadOf(run, p, plain), "") + "; " + p.shortVerdict()}
	switch winner, _ := p.winner(p.Verdict); {
	case p.Verdict == results.Undecided:
		cell.Class, cell.Text = "level", "·"
	case winner == run:
		cell.Class, cell.Text = "ahead", "+"
	default:
		cell.Class, cell.Text = "behind", "−"
	}
	if !compact {
		cell.Text = signedPoints(r.Runs[run].WinRate - r.Runs[other].WinRate)
	}
	return cell
}
