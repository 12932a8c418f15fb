package play

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

// The pictures were drawn by the painter that tests the screenshot reader, engine/notation/internal/paint.
var (
	// lateGuess is an expert game, more than half cleared, in which no cell is proved safe.
	//
	//go:embed testdata/late-guess.mine
	lateGuess string
	//go:embed testdata/late-guess.png
	lateGuessPicture []byte
	// blottedPicture shows a board of no standard size, with cells 2,2 and 5,4 covered.
	//
	//go:embed testdata/blotted.png
	blottedPicture string
)

func (u user) pastePicture(file []byte) {
	u.t.Helper()
	u.pasteData(fmt.Sprintf(`data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], "image.png"))`,
		base64.StdEncoding.EncodeToString(file)))
}

func fromAPictureToTheBestMove(u user) {
	position := fromFile(u.t, lateGuess).Document.Position
	u.pastePicture(lateGuessPicture)
	u.holds("#text", position.String())
	u.sees("#editor-advice", "assumed to be 99")
	u.counts("#editor td.move, #picture:not([hidden]), #doubts[hidden]", 3)
	best := u.tab.Text("#editor-advice h3")
	if !strings.HasPrefix(best, "Guess") {
		u.t.Errorf("the advice is %q, want a guess", best)
	}
	u.tab.Screenshots(u.place() + "-picture")

	u.tab.Wait(`location.hash !== ""`)
	link := pagetest.Eval[string](u.tab, "location.href")
	u.fill("#editor-mines", "98")
	if advice := u.tab.Text("#editor-advice"); strings.Contains(advice, "assumed") {
		u.t.Errorf("after the total is given, the advice is %q", advice)
	}
	u.click("#clear")
	u.counts("#picture[hidden]", 1)
	u.visit(link)
	u.sees("#editor-advice h3", best)

	var blank bytes.Buffer
	if err := png.Encode(&blank, image.NewGray(image.Rect(0, 0, 300, 200))); err != nil {
		u.t.Fatal(err)
	}
	u.pastePicture(blank.Bytes())
	u.sees("#notice", "board")
	u.wasRefused("400")
	u.sees("#editor-advice h3", best)
}

func correctAPicture(u user) {
	const rows = "001HHHH\n001HHHH\n112HHHH\nHHHHHHH\nHHHHHHH\nHHHHHHH\n"
	u.load(u.writeFile("game.png", blottedPicture))
	for range 2 {
		u.sees("#editor-advice", "How many mines?")
		u.counts("#editor-mines:focus, "+editorCell(2, 2)+".doubtful, "+editorCell(5, 4)+".doubtful", 3)
		u.counts("#picture-marks i, #doubtful-cells button", 4)
		u.counts("#editor td.odds", 0)
		u.reload()
	}
	u.fill("#editor-mines", "7")
	u.sees("#editor-advice", "2 marked cells may be misread")
	u.tab.Screenshots(u.place() + "-doubts")

	u.click("#doubtful-cells button")
	u.press("2")
	u.sees("#editor-advice", "Cell 5,4 may be misread")
	u.click("#doubtful-cells button")
	u.press("hu")
	u.counts("td.doubtful", 1)
	u.click("#doubts-checked")
	u.counts("td.doubtful, #doubts:not([hidden])", 0)
	u.click(`#brushes [value="H"]`)
	u.click(editorCell(5, 4))
	u.holds("#text", "7x6x7\n"+rows)
}
