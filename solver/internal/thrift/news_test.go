package thrift

import (
	"math"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/infer"
)

func TestNewsGivesTheChanceThatACellCanBeChordedOnceOpen(t *testing.T) {
	var p practice
	var after infer.State
	uncertain := 0
	for index := range 10 {
		for p.start(engine.Size{Width: 10, Height: 10, Mines: 21}, 1_000_000, index); p.advance(); {
			shortlist := p.planner.shortlist()
			m := shortlist[0].move
			if len(shortlist) > 1 && !m.chord && p.state.Board.Tiles[m.cell].Unknown() != 0 {
				var want float64
				for number := range 9 {
					chance, possible := after.SupposeNumber(&p.state, m.cell, number)
					if possible && after.Finish() && isReady(after.Board.Tiles[m.cell]) {
						want += chance
					}
				}
				p.planner.drawGraph(shortlist)
				if got := p.planner.nodeOf(m.cell)[tellsItself+turnsReady]; math.Abs(float64(got)-want) > 2*rareOutcome {
					t.Fatalf("the chance at %v is %v, not %v, in\n%v", p.state.Board.Cell(m.cell), got, want, p.game.Position())
				}
				if 0.1 < want && want < 0.9 {
					uncertain++
				}
			}
			p.planner.play(p.game.View(), m)
		}
	}
	if uncertain < 10 {
		t.Errorf("only %d cells were in doubt", uncertain)
	}
}
