package solver_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

func ExampleSolver_Analyze() {
	position, err := engine.NewPosition(engine.Size{Width: 4, Height: 4, Mines: 4})
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := solver.Spec{}.New().Analyze(context.Background(), position, solver.AnalysisOptions{Rule: engine.Safe})
	if err != nil {
		log.Fatal(err)
	}
	best := analysis.Best
	fmt.Printf("start at %v and win %.4f; optimal: %v\n", best.Cell, best.WinProbability, best.Optimal)
	// Output: start at 1,0 and win 0.7040; optimal: true
}

func ExampleAnalysis_Proof() {
	document, err := notation.Read(strings.NewReader("3x3x3\nHHH\nHHH\n121"))
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := solver.Spec{}.New().Analyze(context.Background(), document.Position, solver.AnalysisOptions{OddsOnly: true})
	if err != nil {
		log.Fatal(err)
	}
	proof, _ := analysis.Proof(analysis.Mines[0])
	fmt.Println("safe:", analysis.Safe, "mines:", analysis.Mines)
	fmt.Println("the first mine rests on", proof.Numbers)
	// Output:
	// safe: [1,1] mines: [0,1 2,1]
	// the first mine rests on [1,2 2,2]
}

func ExampleImpossibleError() {
	document, err := notation.Read(strings.NewReader("3x3x3\nHHH\nHHH\n14H"))
	if err != nil {
		log.Fatal(err)
	}
	_, err = solver.Spec{}.New().Analyze(context.Background(), document.Position, solver.AnalysisOptions{})
	if impossible, ok := errors.AsType[*solver.ImpossibleError](err); ok {
		fmt.Println(impossible.Reason)
	}
	// Output: the 1 at 0,2 and the 4 at 1,2 cannot both be right
}

func ExampleReferee() {
	layout, err := engine.NewLayout(3, 3, []engine.Cell{{X: 0, Y: 0}, {X: 0, Y: 1}})
	if err != nil {
		log.Fatal(err)
	}
	var game engine.Game
	if err := game.Load(layout, engine.Safe); err != nil {
		log.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 2, Y: 2})
	game.Flag(engine.Cell{X: 0, Y: 1})
	game.Reveal(engine.Cell{X: 0, Y: 2})

	var referee solver.Referee
	for verdict, err := range referee.Follow(context.Background(), game.Rewound(0).View(), game.Actions()) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(verdict.Action, verdict.Kind, verdict.Safety)
	}
	// Output:
	// open 2,2 first 1
	// flag 0,1 flag 1
	// open 0,2 certain 1
}
