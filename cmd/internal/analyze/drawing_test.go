package analyze

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/paint"
)

func TestAnalyzeDrawsItsAnswerOnThePicture(t *testing.T) {
	const position, pitch = "6x5x5\n001HHH\n001HHH\n111HHH\nHHHHHH\nHHHHHH\n", 24
	d, err := notation.Read(strings.NewReader(position))
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	picture := paint.Classic.Board(d.Position, pitch, nil)
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	report, _ := analyzed(t, file.String(), "")
	proved := map[engine.Cell]bool{}
	for _, key := range []string{"safe", "mines"} {
		for _, c := range report[key].([]any) {
			proved[engine.Cell{X: int(c.([]any)[0].(float64)), Y: int(c.([]any)[1].(float64))}] = true
		}
	}
	if len(proved) == 0 || report["total_known"] != false {
		t.Fatalf("the analysis is %v, want proved cells and no total", report)
	}

	drawn, err := png.Decode(strings.NewReader(clitest.Try(t, file.String(), "analyze - --png -").Stdout))
	if err != nil {
		t.Fatal(err)
	}
	for c := range d.Position.Size.All() {
		x, y := (paint.Margin+c.X)*pitch+pitch/2, (paint.Margin+c.Y)*pitch+pitch/2
		if isMarked := drawn.At(x, y) != picture.At(x, y); isMarked != proved[c] {
			t.Errorf("cell %v is proved: %v, but is marked: %v", c, proved[c], isMarked)
		}
	}
	if end := clitest.Try(t, position, "analyze - --png -"); end.Stdout != "" || !strings.Contains(end.Stderr, "no picture") {
		t.Errorf("a text gives %+v", end)
	}
}
