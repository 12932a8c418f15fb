package play

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"strings"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/paint"
)

// lateGuess is an expert game, more than half cleared, in which no cell is proved safe.
//
//go:embed testdata/late-guess.mine
var lateGuess string

func (u user) pngOf(picture image.Image) []byte {
	u.t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		u.t.Fatal(err)
	}
	return file.Bytes()
}

// addFile returns a script that adds a file to the DataTransfer named data.
func addFile(name string, content []byte) string {
	return fmt.Sprintf(`data.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q))`,
		base64.StdEncoding.EncodeToString(content), name)
}

func (u user) pastePicture(picture image.Image) {
	u.t.Helper()
	u.pasteData(addFile("image.png", u.pngOf(picture)))
}

func (u user) drop(name string, content []byte) {
	u.t.Helper()
	pagetest.Eval[bool](u.tab, `{
		const data = new DataTransfer();
		`+addFile(name, content)+`;
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true}))
	}`)
	u.settle()
}

func fromAPictureToTheBestMove(u user) {
	position := fromFile(u.t, lateGuess).Document.Position
	u.pastePicture(paint.Classic.Board(position, 16, nil))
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

	u.pastePicture(image.NewGray(image.Rect(0, 0, 300, 200)))
	u.sees("#notice", "board")
	u.wasRefused("400")
	u.sees("#editor-advice h3", best)
}

// The board is of no standard size, and something covers two of its cells.
func correctAPicture(u user) {
	const rows = "001HHHH\n001HHHH\n112HHHH\nHHHHHHH\nHHHHHHH\nHHHHHHH\n"
	blots := map[engine.Cell]paint.Mark{{X: 2, Y: 2}: paint.Blot, {X: 5, Y: 4}: paint.Blot}
	picture := paint.Classic.Board(fromFile(u.t, "7x6x7\n"+rows).Document.Position, 24, blots)
	u.load(u.writeFile("game.png", string(u.pngOf(picture))))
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

func dropAJPEG(u user) {
	position := fromFile(u.t, "9x9x10\n001FHHHHH\n0012HHHHH\n1101HHHHH\nH101HHHHH\nH212HHHHH\n"+strings.Repeat("HHHHHHHHH\n", 4)).Document.Position
	var file bytes.Buffer
	if err := jpeg.Encode(&file, paint.Light.Board(position, 22.5, nil), &jpeg.Options{Quality: 80}); err != nil {
		u.t.Fatal(err)
	}
	u.drop("game.jpg", file.Bytes())
	u.holds("#text", position.String())
	u.sees("#editor-advice h3", ": safe")
	u.tab.MustShow("#picture-image", "#editor td.move", "#editor-advice h3")
}
