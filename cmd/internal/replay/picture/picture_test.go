package picture_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/picture"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
)

func draw(t *testing.T, games ...*replay.Game) []byte {
	t.Helper()
	var svg bytes.Buffer
	if err := picture.Write(&svg, replay.NewShow("a test", games...)); err != nil {
		t.Fatal(err)
	}
	return svg.Bytes()
}

func TestANameStaysText(t *testing.T) {
	g := replaytest.Clicked(t, replaytest.Toss, "")
	g.Player = "</title><script>&\x01\xff"
	var svg struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(draw(t, g, g), &svg); err != nil {
		t.Fatal(err)
	}
	if want := "</title><script>&�� against </title><script>&��: a test"; svg.Title != want {
		t.Errorf("the title is %q, want %q", svg.Title, want)
	}
}

func TestALongGameMakesASmallPicture(t *testing.T) {
	if size := len(draw(t, replaytest.Won(t, "greedy", engine.Expert))); size > 120_000 {
		t.Errorf("expert takes %d bytes", size)
	}
}

// A browser steps through the animation, and reports each change of the caption or of the covered cells.
func TestAnimationPlaysTheGame(t *testing.T) {
	svg := draw(t, replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon))
	tab := pagetest.OpenHTML(t, fmt.Appendf(nil, `<!doctype html><meta charset="utf-8">%s`, svg))
	got := pagetest.Eval[[]string](tab, `{
		const svg = document.querySelector("svg"), seen = new Set();
		svg.pauseAnimations();
		const visible = (selector) => [...svg.querySelectorAll(selector)].filter((e) => getComputedStyle(e.parentNode).opacity === "1");
		for (let time = 0; time < 12; time += 0.1) {
			svg.setCurrentTime(time);
			const covered = visible(".passing > .t").map((path) => path.getAttribute("d")).join("").split("z").length - 1;
			seen.add(covered + " covered: " + visible(":is(.passing, .lasting) > text").map((text) => text.textContent).join(", "));
		}
		[...seen]
	}`)
	want := []string{
		"10 covered: First click at 0,0, Survival 100%",
		"4 covered: Opening cells proved safe, Survival 100%",
		"3 covered: Opening cells proved safe, Survival 100%",
		"2 covered: Forced 50/50 at 3,1: 50.0% safe, Survival 100%",
		"0 covered: Won in 4 moves, Survival 50.0%",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFlagsAndChordsAreDrawn(t *testing.T) {
	svg := draw(t, replaytest.Clicked(t, replaytest.Toss, "0,0 F4,0 F4,0 F3,1 C2,0"))
	for markup, want := range map[string]int{`class="chord"`: 1, `class="wrong"`: 1, `<use href="#F" x="117" y="13"/>`: 1} {
		if got := strings.Count(string(svg), markup); got != want {
			t.Errorf("the picture has %d of %s, want %d", got, markup, want)
		}
	}
}
