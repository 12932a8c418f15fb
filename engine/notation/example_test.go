package notation_test

import (
	"fmt"
	"log"
	"os"
	"strings"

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
