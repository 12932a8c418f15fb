package watch

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
)

// printShow writes a replay as text: for each game its moves, its last board and its result.
func printShow(stdout io.Writer, show *replay.Show) error {
	w := bufio.NewWriter(stdout)
	fmt.Fprintf(w, "%s: %s\n", show.Title, show.Caption)
	if len(show.Games) > 1 {
		fmt.Fprintln(w, show.Difference())
	}
	for _, g := range show.Games {
		if len(show.Games) > 1 {
			fmt.Fprintf(w, "\n%s:\n", g.Player)
		}
		printMoves(w, g)
		printLastBoard(w, g)
		fmt.Fprintf(w, "\n%s. %s\n", g.Outcome(), g.Summary())
	}
	return w.Flush()
}

// cellWidth is the length of the longest cell name on a board, or of the heading over them.
func cellWidth(size engine.Size) int {
	return max(len("Cell"), len(engine.Cell{X: size.Width - 1, Y: size.Height - 1}.String()))
}

func printMoves(w io.Writer, g *replay.Game) {
	numberWidth, nameWidth := max(len("Move"), len(strconv.Itoa(g.End()))), cellWidth(g.Size())
	winsWidth, costWidth := len("Wins"), len("Cost")
	for i := range g.Verdicts {
		winsWidth = max(winsWidth, utf8.RuneCountInString(g.Verdicts[i].Wins()))
		costWidth = max(costWidth, utf8.RuneCountInString(g.Verdicts[i].Loss()))
	}
	row := func(number, action, cell, kind, safety, wins, cost, reason string) {
		fmt.Fprintf(w, "%*s  ", numberWidth, number)
		if g.OwnFlags {
			fmt.Fprintf(w, "%-6s  ", action)
		}
		fmt.Fprintf(w, "%-*s  %-7s  %6s  ", nameWidth, cell, kind, safety)
		if g.Rollouts > 0 {
			fmt.Fprintf(w, "%*s  %-*s  ", winsWidth, wins, costWidth, cost)
		}
		fmt.Fprintln(w, reason)
	}
	fmt.Fprintln(w)
	row("Move", "Action", "Cell", "Kind", "Safe", "Wins", "Cost", "Reason")
	for i := range g.Verdicts {
		v := &g.Verdicts[i]
		safety := ""
		if len(v.Revealed) > 0 {
			safety = v.Chance(v.Safety)
		}
		row(strconv.Itoa(i+1), v.Action.Kind.String(), v.Action.Cell.String(), string(v.Kind), safety, v.Wins(), v.Loss(), v.Reason)
	}
	for _, note := range g.StakesNotes() {
		fmt.Fprintln(w, note)
	}
}

var plainFaces = map[replay.Face]byte{'0': '.', replay.Hidden: '#', replay.Flag: 'F', replay.WrongFlag: 'x', replay.Mine: '*', replay.Exploded: 'X'}

func printLastBoard(w *bufio.Writer, g *replay.Game) {
	size := g.Size()
	gutter := len(strconv.Itoa(size.Height - 1))
	fmt.Fprintf(w, "\n%*s 0", gutter, "")
	for x := 5; x < size.Width; x += 5 {
		fmt.Fprintf(w, "%10d", x)
	}
	for c := range size.All() {
		if c.X == 0 {
			fmt.Fprintf(w, "\n%*d", gutter, c.Y)
		}
		face := g.Face(g.End(), c)
		if plain, ok := plainFaces[face]; ok {
			face = replay.Face(plain)
		}
		w.WriteByte(' ')
		w.WriteByte(byte(face))
	}
	fmt.Fprintln(w)
	flags := "F a proved mine"
	if g.OwnFlags {
		flags = "F a flag, x a wrong flag"
	}
	if g.State != engine.Won {
		fmt.Fprintf(w, "(# hidden, %s, * another mine, X the mine that was hit)\n", flags)
	}
}
