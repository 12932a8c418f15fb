package engine_test

import (
	"fmt"
	"log"

	"github.com/sapper/sapper/engine"
)

func ExampleGame_Deal() {
	var game engine.Game
	if err := game.Deal(engine.Size{Width: 8, Height: 4, Mines: 5}, engine.Opening, 1, 0); err != nil {
		log.Fatal(err)
	}
	opened := game.Reveal(engine.Cell{X: 0, Y: 0})
	fmt.Println(len(opened), "cells opened")
	fmt.Print(game.Position())
	// Output:
	// 12 cells opened
	// 8x4x5
	// 0001HHHH
	// 0112HHHH
	// 02HHHHHH
	// 02HHHHHH
}

func ExampleGame_Chord() {
	layout, err := engine.NewLayout(3, 3, []engine.Cell{{X: 0, Y: 0}})
	if err != nil {
		log.Fatal(err)
	}
	var game engine.Game
	if err := game.Load(layout, engine.Safe); err != nil {
		log.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 1, Y: 1})
	game.Flag(engine.Cell{X: 0, Y: 0})
	game.Chord(engine.Cell{X: 1, Y: 1})
	fmt.Print(game.Position())
	fmt.Println(game.State())
	// Output:
	// 3x3x1
	// F10
	// 110
	// 000
	// won
}

func ExampleGame_Save() {
	var game, later engine.Game
	if err := game.Deal(engine.Beginner, engine.Safe, 1, 0); err != nil {
		log.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 4, Y: 4})
	data, err := game.Save()
	if err != nil {
		log.Fatal(err)
	}
	if err := later.Restore(data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Size(), later.State(), later.Moves())
	// Output: 9x9x10 playing [4,4]
}

// A player is handed a view, and learns of the board only by revealing cells.
func ExampleView() {
	layout, err := engine.NewLayout(4, 1, []engine.Cell{{X: 2, Y: 0}})
	if err != nil {
		log.Fatal(err)
	}
	var game engine.Game
	if err := game.Load(layout, engine.Safe); err != nil {
		log.Fatal(err)
	}
	view := game.View()
	for _, c := range []engine.Cell{{X: 0, Y: 0}, {X: 3, Y: 0}} {
		for _, opened := range view.Reveal(c) {
			fmt.Println(opened.Cell, "shows", opened.Number)
		}
	}
	fmt.Println(view.State())
	// Output:
	// 0,0 shows 0
	// 1,0 shows 1
	// 3,0 shows 1
	// won
}

func ExampleSize_CheckStart() {
	size, err := engine.ParseSize("4x4x10")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(size.CheckStart(engine.Opening, engine.Cell{X: 0, Y: 0}))
	fmt.Println(size.CheckStart(engine.Opening, engine.Cell{X: 1, Y: 1}))
	// Output:
	// <nil>
	// board 4x4x10 has too many mines: at most 7 fit around an opening at 1,1
}
