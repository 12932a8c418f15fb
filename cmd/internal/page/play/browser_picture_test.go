package play

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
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

// giveTotal says that the picture shows a whole board, with so many mines.
func (u user) giveTotal(mines string) {
	u.t.Helper()
	if u.tab.Count("#whole-board[hidden]") == 0 {
		u.click("#whole-board")
	}
	u.fill("#editor-mines", mines)
}

func fromAPictureToTheBestMove(u user) {
	position := fromFile(u.t, lateGuess).Document.Position
	u.pastePicture(paint.Classic.Board(position, 16, nil))
	u.holds("#editor-mines", "")
	u.sees("#editor-advice", "mine total")
	u.giveTotal("99")
	u.holds("#text", position.String())
	u.counts("#editor td.move, #picture:not([hidden])", 2)
	best := u.tab.Text("#editor-advice h3")
	if !strings.HasPrefix(best, "Guess") {
		u.t.Errorf("the advice is %q, want a guess", best)
	}
	u.tab.Screenshots(u.place() + "-picture")

	u.tab.Wait(`location.hash !== ""`)
	link := pagetest.Eval[string](u.tab, "location.href")
	answered, err := png.Decode(strings.NewReader(u.download("#save-picture")))
	if err != nil || answered.Bounds().Dx() < 30*16 {
		u.t.Fatalf("the saved picture is not the board's (error: %v)", err)
	}
	u.tab.AllowClipboard()
	u.click("#copy-picture")
	if kind := pagetest.Eval[string](u.tab, "navigator.clipboard.read().then(([item]) => item.types[0])"); kind != "image/png" {
		u.t.Errorf("the clipboard holds %q", kind)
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

// Something covers two of the board's hidden cells.
func answerAQuestion(u user) {
	const rows = "001HHHH\n001HHHH\n112HHHH\nHHHHHHH\nHHHHHHH\nHHHHHHH\n"
	blots := map[engine.Cell]paint.Mark{{X: 1, Y: 4}: paint.Blot, {X: 5, Y: 4}: paint.Blot}
	picture := paint.Classic.Board(fromFile(u.t, "7x6x7\n"+rows).Document.Position, 24, blots)
	u.load(u.writeFile("game.png", string(u.pngOf(picture))))
	u.giveTotal("7")
	for range 2 {
		u.sees("#editor-advice h3", "What are the 2 marked cells?")
		u.counts(editorCell(1, 4)+".doubtful, "+editorCell(5, 4)+".doubtful, #picture-marks i, .question img", 5)
		u.counts("#editor td.odds, #editor td.move, #copy-link:enabled, #save-picture:enabled", 0)
		u.reload()
	}
	u.tab.Screenshots(u.place() + "-question")

	u.click(`#brushes [value="H"]`)
	u.click(editorCell(1, 4))
	u.sees("#editor-advice h3", "What is cell 5,4?")
	u.click("#editor-undo")
	u.click(`.question [value="H"]`)
	u.holds("#text", "7x6x7\n"+rows)
	u.counts("td.doubtful", 0)
	u.counts("#editor td.move, #save-picture:enabled", 2)
}

func dropAJPEG(u user) {
	position := fromFile(u.t, "9x9x10\n001FHHHHH\n0012HHHHH\n1101HHHHH\nH101HHHHH\nH212HHHHH\n"+strings.Repeat("HHHHHHHHH\n", 4)).Document.Position
	var file bytes.Buffer
	if err := jpeg.Encode(&file, paint.Light.Board(position, 22.5, nil), &jpeg.Options{Quality: 80}); err != nil {
		u.t.Fatal(err)
	}
	u.drop("game.jpg", file.Bytes())
	u.giveTotal("10")
	u.holds("#text", position.String())
	u.sees("#editor-advice h3", ": safe")
	u.tab.MustShow("#picture-image", "#editor td.move", "#editor-advice h3")
}

// BenchmarkPhoneScreenshotOnSite times a screenshot of a phone's size in Chromium, from the choice of its file to the
// position in the editor.
func BenchmarkPhoneScreenshotOnSite(b *testing.B) {
	document, err := notation.Read(strings.NewReader(lateGuess))
	if err != nil {
		b.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, 1170, 2532))
	board := paint.Light.Board(document.Position, 34, nil)
	draw.Draw(screen, screen.Bounds(), image.White, image.Point{}, draw.Src)
	draw.Draw(screen, board.Bounds().Add(image.Pt(0, 900)), board, image.Point{}, draw.Src)
	encoders := map[string]func(io.Writer, image.Image) error{
		"png": png.Encode, "jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 85}) },
	}
	host := httptest.NewServer(http.FileServerFS(os.DirFS(siteFolder(b))))
	defer host.Close()
	for format, encode := range encoders {
		b.Run(format, func(b *testing.B) {
			var file bytes.Buffer
			path := filepath.Join(b.TempDir(), "phone."+format)
			if err := errors.Join(encode(&file, screen), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
				b.Fatal(err)
			}
			tab := pagetest.Open(b, host.URL)
			for b.Loop() {
				b.StopTimer()
				tab.Navigate(host.URL) // as on a first visit, with nothing warmed up
				tab.Wait(`document.body.ariaBusy === "false"`)
				pagetest.Eval[string](tab, `document.querySelector("#text").value = ""`)
				b.StartTimer()
				tab.Upload("#file", path)
				tab.Wait(`document.querySelector("#text").value.startsWith("30x16") && !document.querySelector("#file").value`)
			}
		})
	}
}
