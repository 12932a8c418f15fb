package notation_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func ExampleRead() {
	d, err := notation.Read(strings.NewReader("Where next?\n\n  4 x 3 x 2\n  0 1 f h\n  0 1 2 h\n  0 0 1 h\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Format)
	fmt.Print(d.Position)
	// Output:
	// mine
	// 4x3x2
	// 01FH
	// 012H
	// 001H
}

func ExampleWrite() {
	d, err := notation.Read(strings.NewReader("4x3x2 0,0 001000000001"))
	if err != nil {
		log.Fatal(err)
	}
	lost, err := notation.Write(os.Stdout, d, notation.BoardLink)
	fmt.Println(lost, err)
	// Output:
	// ?b=43&m=408
	// [the first click] <nil>
}

func ExampleReadList() {
	list, err := notation.ReadList(strings.NewReader("3x3x1 0,0 000000001\n3x3x2 2,2 110000000\n"))
	if err != nil {
		log.Fatal(err)
	}
	for i := range list.Len() {
		start, _ := list.Start(i)
		fmt.Println(start, list.Layout(i, nil).Mines())
	}
	// Output:
	// 0,0 [2,2]
	// 2,2 [0,0 1,0]
}

func ExampleWithMines() {
	const rows = ".1*x\n.12x\n..1x"
	_, err := notation.Read(strings.NewReader(rows))
	fmt.Println(err)
	d, err := notation.Read(strings.NewReader(rows), notation.WithMines(2))
	fmt.Println(d.Position.Size, err)
	// Output:
	// the position does not give its mine total
	// 4x3x2 <nil>
}

func ExampleScan() {
	err := notation.Scan(strings.NewReader("?b=43&m=408\n?b=33&m=10\n"), func(d *notation.Document) error {
		fmt.Println(d.Layout.Size, "has a 3BV of", d.Layout.BBBV())
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 4x3x2 has a 3BV of 3
	// 3x3x1 has a 3BV of 8
}

func ExampleReplay() {
	d, err := notation.Read(strings.NewReader(`
		Width: 3
		Height: 1
		Mines: 1
		Board:
		0*0
		Events:
		0.00 lr (8 8)
		1.25 lr (40 8)`))
	if err != nil {
		log.Fatal(err)
	}
	game, err := d.NewGame(engine.Safe)
	if err != nil {
		log.Fatal(err)
	}
	for _, action := range d.Game.Actions() {
		game.Do(action)
		fmt.Println(action.Time, action.Kind, action.Cell, game.State())
	}
	// Output:
	// 0s open 0,0 playing
	// 1.25s open 2,0 won
}
