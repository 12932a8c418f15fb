package commands

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// A puzzle is what a stuck player might send: a game with flags that may be wrong, and perhaps without its total, or
// only a part of it.
type puzzle struct {
	game     engine.Game
	position *engine.Position
	origin   engine.Cell // the place on the board of the position's top left cell
}

func (p *puzzle) isMine(c engine.Cell) bool {
	return p.game.Layout().IsMine(engine.Cell{X: p.origin.X + c.X, Y: p.origin.Y + c.Y})
}

// dealPuzzle opens some safe cells of a game, and flags hidden cells with little regard for the mines.
func dealPuzzle(t *testing.T, index uint64) *puzzle {
	r, p := rand.New(rand.NewPCG(index, 18)), new(puzzle)
	size := engine.Size{Width: 5 + r.IntN(8), Height: 5 + r.IntN(6)}
	size.Mines = size.Cells() * (10 + r.IntN(20)) / 100
	if err := p.game.Deal(size, engine.Safe, 1_000_000, index); err != nil {
		t.Fatal(err)
	}
	p.game.Reveal(size.Cell(r.IntN(size.Cells())))
	layout, effort := p.game.Layout(), r.Float64()
	for c := range size.All() {
		if !layout.IsMine(c) && r.Float64() < effort {
			p.game.Reveal(c)
		}
	}
	for c := range size.All() {
		if p.game.At(c) == engine.Hidden && (r.IntN(5) == 0 || layout.IsMine(c) && r.IntN(2) == 0) {
			p.game.Flag(c)
		}
	}
	p.position = p.game.Position()
	p.position.TotalUnknown = index%3 > 0
	if index%3 == 2 {
		p.crop(r)
	}
	return p
}

// crop cuts up to two lines off each side. A side that loses none is sometimes left open too, since a picture need not
// show that the board ends.
func (p *puzzle) crop(r *rand.Rand) {
	whole, lost := p.position, map[engine.Edges]int{}
	part := &engine.Position{TotalUnknown: true}
	for _, side := range []engine.Edges{engine.Top, engine.Bottom, engine.Left, engine.Right} {
		if lost[side] = r.IntN(3); lost[side] > 0 || r.IntN(2) == 0 {
			part.OpenEdges |= side
		}
	}
	p.origin = engine.Cell{X: lost[engine.Left], Y: lost[engine.Top]}
	part.Size.Width, part.Size.Height = whole.Size.Width-p.origin.X-lost[engine.Right], whole.Size.Height-p.origin.Y-lost[engine.Bottom]
	for c := range part.Size.All() {
		part.Squares = append(part.Squares, whole.At(engine.Cell{X: p.origin.X + c.X, Y: p.origin.Y + c.Y}))
	}
	p.position = part
}

// claims is what an answer in JSON says is certain.
type claims struct {
	Safe, Mines []engine.Cell
	Flags       struct{ Wrong []engine.Cell }
	Risk        [][]*float64 `json:"mine_probability"`
	Best        *wire.Advice
	Link        string
}

// calledSafe lists each cell as often as the answer calls it safe.
func (a claims) calledSafe() []engine.Cell {
	safe := append(a.Safe, a.Flags.Wrong...)
	for y, row := range a.Risk {
		for x, risk := range row {
			if risk != nil && *risk == 0 {
				safe = append(safe, engine.Cell{X: x, Y: y})
			}
		}
	}
	if a.Best != nil && (a.Best.Kind != solver.Guessed || *a.Best.Safety == 1) {
		safe = append(safe, a.Best.Cell())
	}
	return safe
}

var (
	safeInText = regexp.MustCompile(`(?m)^(?:Safe|Wrong flags) \(\d+\):((?:\s+\d+,\d+)+)|^Best move: (\d+,\d+), safe`)
	pageData   = regexp.MustCompile(`\{"board":.*`)
)

// SAPPER_SLOW=1 tries ten times as many games.
func TestNoCellThatIsCalledSafeIsAMine(t *testing.T) {
	games := uint64(60)
	if os.Getenv("SAPPER_SLOW") != "" {
		games *= 10
	}
	greedy, _ := solver.Parse("greedy")
	server, err := session.New(t.Context(), session.Config{Size: engine.Beginner, Solver: greedy})
	if err != nil {
		t.Fatal(err)
	}
	post := func(route string, body []byte) []byte {
		reply := server.Answer(t.Context(), session.Request{Route: "POST /api/" + route, Query: url.Values{"first_click": {"none"}}, Body: body})
		if reply.Status != 200 {
			t.Fatalf("/api/%s refuses %s with %s", route, body, reply.Body)
		}
		return reply.Body
	}
	checked := map[string]int{}
	for index := range games {
		p := dealPuzzle(t, index)
		check := func(source string, cells []engine.Cell, mines bool) {
			for _, c := range cells {
				if checked[source]++; p.isMine(c) != mines {
					t.Fatalf("game %d: %s is wrong about %v, with the edges %v open, in\n%v", index, source, c, p.position.OpenEdges, p.position)
				}
			}
		}
		checkJSON := func(source, data string) (answer claims) {
			if err := json.NewDecoder(strings.NewReader(data)).Decode(&answer); err != nil || answer.Risk == nil {
				t.Fatalf("game %d: %s answers %.200q for\n%v", index, source, data, p.position)
			}
			check(source, answer.calledSafe(), false)
			check(source, answer.Mines, true)
			return answer
		}
		analyze := func(input, args string) string {
			return clitest.Try(t, input, "analyze - --solver greedy "+args).Stdout
		}

		text, edges := p.position.String(), " --open-edges "+p.position.OpenEdges.String()
		line, _ := json.Marshal(wire.NewPosition(p.position, engine.None))
		checkJSON("--json", analyze(text, "--json"+edges))
		checkJSON("--ignore-flags", analyze(text, "--json --ignore-flags"+edges))
		checkJSON("--html", pageData.FindString(analyze(text, "--html -"+edges)))
		checkJSON("--lines", analyze(string(line), "--lines"))
		checkJSON("a file of one line", analyze(string(line), "--json"))
		link := checkJSON("/api/analyze", string(post("analyze", line))).Link
		checkJSON("the page's link", analyze("https://example.org/?"+link, "--json"))
		for _, found := range safeInText.FindAllStringSubmatch(analyze(text, edges), -1) {
			for name := range strings.FieldsSeq(found[1] + found[2]) {
				c, _ := engine.ParseCell(name)
				check("the text", []engine.Cell{c}, false)
			}
		}

		// The play page's solver takes a step in the game itself, among the player's flags.
		if p.position.TotalKnown() && p.game.State() == engine.Playing {
			saved, _ := p.game.Save()
			post("load", saved)
			var after struct {
				State string
				Last  struct{ Kind solver.Kind }
			}
			answer := post("game", []byte(`{"action": "solve"}`))
			if json.Unmarshal(answer, &after) != nil || after.Last.Kind == solver.Certain && after.State == "lost" {
				t.Fatalf("game %d: the solver's step gives %s", index, answer)
			}
			checked["the solver's step"]++
		}
	}
	for source, count := range checked {
		if len(checked) != 9 || count < int(games)/10 {
			t.Errorf("only %d claims of %s were checked, among %d sources", count, source, len(checked))
		}
	}
	t.Log(checked)
}
