package engine_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

// A new method or field of View must be added here, by someone who has made sure that it gives nothing away.
func TestViewOffersOnlyWhatAPlayerSees(t *testing.T) {
	view := reflect.TypeFor[engine.View]()
	for field := range view.Fields() {
		if field.IsExported() || field.Anonymous {
			t.Errorf("field %s can be reached", field.Name)
		}
	}
	var methods []string
	for method := range reflect.PointerTo(view).Methods() {
		methods = append(methods, fmt.Sprint(method.Name, slices.Collect(method.Type.Outs())))
	}
	want := "[At[engine.Square] Do[[]engine.Opened] FirstClick[engine.Cell bool] IsFlagged[bool] NoGuess[bool] OpenCount[int] " +
		"Position[*engine.Position] Reveal[[]engine.Opened] Rule[engine.Rule] Size[engine.Size] State[engine.State] " +
		"String[string] Targets[[]engine.Cell]]"
	if fmt.Sprint(methods) != want {
		t.Errorf("the methods are %v", methods)
	}
}

// everything gathers all that can be got from a view by calls and printing, and what lies beyond the end
// of the slice that Reveal returns.
func everything(v engine.View, move engine.Cell) string {
	opened := v.Reveal(move)
	text := fmt.Sprint(opened[:cap(opened)], v.Position(), v.Size(), v.Rule(), v.State(), v.OpenCount())
	for c := range size(9, 9, 0).All() {
		text += fmt.Sprint(v.At(cell(c.X-1, c.Y-1)))
	}
	return text + fmt.Sprintf("%v %+[1]v %[1]s %[1]x", v)
}

func TestUnseenMinesDoNotShowThroughAView(t *testing.T) {
	a := load(t, drawn(t, "..*.* ..*.. ..*.."))
	b := load(t, drawn(t, "..*.. ..*.. ..**."))
	a.Flag(cell(4, 0))
	for _, move := range []engine.Cell{cell(-1, 0), cell(0, 0), cell(0, 0), cell(2, 0), cell(4, 0)} {
		if seenA, seenB := everything(a.View(), move), everything(b.View(), move); seenA != seenB {
			t.Errorf("after %v:\n%s\n%s", move, seenA, seenB)
		}
	}
}

// fmt treats a verb that does not suit a value by printing what the value points to.
func TestNoVerbPrintsTheGame(t *testing.T) {
	v := deal(t, engine.Beginner, engine.Safe, 1, 0, cell(0, 0)).View()
	for verb := range strings.FieldsSeq("b c d e f g o p q s t U v +v #v x X") {
		for _, value := range []any{v, &v, []engine.View{v}, struct{ hidden engine.View }{v}} {
			if text := fmt.Sprintf("%"+verb, value); len(text) > 120 {
				t.Errorf("%%%s of %T prints %.100s...", verb, value, text)
			}
		}
	}
}

func TestAnEarlierPlayOfTheBoardDoesNotShow(t *testing.T) {
	layout := drawn(t, "..*.... ..*....")
	g := load(t, layout)
	g.Reveal(cell(6, 0))
	if err := g.Load(layout, engine.None); err != nil {
		t.Fatal(err)
	}
	if got, want := everything(g.View(), cell(1, 0)), everything(load(t, layout).View(), cell(1, 0)); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestAPlayerCannotHarmTheGame(t *testing.T) {
	g := load(t, drawn(t, "..*.. ..*.."))
	g.Flag(cell(0, 0))
	opened := g.View().Reveal(cell(0, 0))
	clear(opened[:cap(opened)])
	clear(g.View().Position().Squares)
	g.View().Reveal(cell(4, 0))
	checkSummary(t, g, "[02H20 02H20] won open 8 flags 0 moves [0,0 4,0]")
}
