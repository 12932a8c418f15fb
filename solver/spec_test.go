package solver_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func TestParseReadsWhatPeopleType(t *testing.T) {
	for text, want := range map[string]string{
		" Greedy ":                             "greedy",
		"best":                                 "learned",
		"lookahead:":                           "lookahead",
		"lookahead:endgame=5k":                 "lookahead:endgame=5000",
		"lookahead:endgame=off":                "lookahead:endgame=0",
		"LOOKAHEAD: Endgame = 5,000, dead=No,": "lookahead:dead=off,endgame=5000",
		"best:forced=on,model=OFF":             "learned:model=off",
		"deep:margin=.05":                      "deep:margin=0.05",
	} {
		if spec, err := solver.Parse(text); err != nil || spec.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, spec, err, want)
		}
	}
	if got := (solver.Spec{}).String(); got != "learned" {
		t.Errorf("the zero Spec is %s", got)
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "choose from naive",
		"gredy":                      "did you mean greedy",
		"greedy:endgame=5":           "no options",
		"lookahead:endgam=5":         "did you mean endgame",
		"lookahead:endgame":          "needs a value",
		"lookahead:endgame=-1":       "from 0 to",
		"lookahead:endgame=1e12":     "from 0 to",
		"lookahead:dead=perhaps":     "on or off",
		"lookahead:margin=NaN":       "from 0 to 1",
		"learned:model=no-such":      "cannot read the model",
		"learned:model=internal":     "cannot read the model",
		"learned:model=spec_test.go": "not a Sapper model",
	} {
		if _, err := solver.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gave %v, want %q", text, err, want)
		}
	}
}

func movesOf(t *testing.T, name string) (moves []engine.Cell) {
	s := newSolver(t, name)
	var game engine.Game
	for index := range uint64(200) {
		play(t, s, &game, engine.Size{Width: 12, Height: 10, Mines: 26}, engine.Opening, trainingSeed, index)
		moves = append(moves, game.Moves()...)
	}
	return moves
}

func TestEveryOptionChangesThePlay(t *testing.T) {
	infos := solver.Catalog()
	for _, o := range infos[slices.IndexFunc(infos, func(i solver.Info) bool { return i.Name == "learned" })].Options {
		usual, value := "learned:endgame=40,candidates=6", "off"
		switch o.Name {
		case "margin", "gap":
			value = "0"
		case "rollouts":
			value = "300"
		case "sealed": // most sealed regions are forced 50/50s
			usual += ",forced=off"
		}
		if slices.Equal(movesOf(t, usual+","+o.Name+"="+value), movesOf(t, usual)) {
			t.Errorf("%s=%s changed no move", o.Name, value)
		}
	}
}

func TestAModelFilePlaysAsTheShippedOneDoes(t *testing.T) {
	data, err := os.ReadFile("shipped.model")
	path := filepath.Join(t.TempDir(), "My Copy.model")
	if err != nil || os.WriteFile(path, data, 0o600) != nil {
		t.Fatal("cannot copy the model: ", err)
	}
	if !slices.Equal(movesOf(t, "learned:model="+path), movesOf(t, "learned")) {
		t.Error("the moves differ")
	}
}

func FuzzParse(f *testing.F) {
	for _, info := range solver.Catalog() {
		f.Add(info.Name)
		for _, o := range info.Options {
			f.Add(info.Name + ":" + o.Name + "=" + o.Default)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "/") {
			t.Skip("names a file outside the package")
		}
		if spec, err := solver.Parse(text); err == nil {
			if again, err := solver.Parse(spec.String()); err != nil || again.String() != spec.String() {
				t.Errorf("%q reads as %v, and that as %v, %v", text, spec, again, err)
			}
		}
	})
}
