package watch

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/clicks"
)

// showData is what the scripts read; game.js describes it for them. Cells are given by their index.
type showData struct {
	Width      int        `json:"width"`
	Height     int        `json:"height"`
	Games      []gameData `json:"games"`
	Stops      []int      `json:"stops"`
	Parting    int        `json:"parting"` // -1 for none
	Difference string     `json:"difference"`
	Warnings   []string   `json:"warnings"`
	Rollouts   int        `json:"rollouts"`
	Fewest     *gameData  `json:"fewest,omitempty"` // the fewest clicks that clear the board
}

type gameData struct {
	Player   string      `json:"player"`
	Faces    string      `json:"faces"`   // each cell's face once it has changed
	Changes  []int       `json:"changes"` // the frame at which it does, or -1
	Flags    [][3]int    `json:"flags"`   // the flags before that: a cell, its first frame, and the first without it
	OwnFlags bool        `json:"ownFlags"`
	Steps    []int       `json:"steps"` // the frame at each step
	Frames   []frameData `json:"frames"`
	Guesses  []guessData `json:"guesses"`

	Figures  []figures.Row `json:"figures"`
	Remarks  []remarkData  `json:"remarks"`
	Comments string        `json:"comments"` // the lines by which a position of this game says how it was dealt
}

type guessData struct {
	Frame  int    `json:"frame"`
	Safety string `json:"safety"`
}

// remarkData says where a click or some time went.
type remarkData struct {
	Frame int    `json:"frame"`
	Kind  string `json:"kind"`  // "waste", "unused" or "pause"
	Label string `json:"label"` // for a link
	Text  string `json:"text"`
}

// winData is a chance of winning, or a cost, with its 95% interval.
type winData struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Text  string  `json:"text"`
}

func newWinData(e *solver.Estimate) *winData {
	if e == nil {
		return nil
	}
	return &winData{e.Value, e.Low, e.High, e.String()}
}

type frameData struct {
	Cell     int        `json:"cell"`              // the one clicked; -1 at the end, or if that is off the board
	Kind     string     `json:"kind"`              // of the verdict, or the result
	Chorded  []int      `json:"chorded,omitempty"` // the cells that a chord is about to open
	Seconds  *float64   `json:"seconds,omitempty"`
	Headline string     `json:"headline,omitempty"`
	Reason   string     `json:"reason"`
	Survival *float64   `json:"survival,omitempty"` // left out while it stays the same
	Win      *winData   `json:"win,omitempty"`      // the position's chance
	Cost     *winData   `json:"cost,omitempty"`     // how much of that the move gives up
	Stakes   string     `json:"stakes,omitempty"`
	Numbers  []int      `json:"numbers,omitempty"`
	Rivals   [][]string `json:"rivals,omitempty"` // rows of cell, safety, progress, score and chance of winning

	// Odds lists the cells whose code differs from the last frame that has odds, as pairs of the distance from
	// the cell before and the new code. The code of Elsewhere comes first. Nil means that there are no odds.
	Odds     []int `json:"odds,omitempty"`
	Estimate bool  `json:"estimate,omitempty"`
}

// The codes of a risk. Any other is 3 + the risk in thousandths.
const (
	blankCode = iota
	safeCode
	mineCode
	firstRiskCode
)

func riskCode(risk float64) int {
	switch risk {
	case replay.Blank:
		return blankCode
	case 0:
		return safeCode
	case 1:
		return mineCode
	}
	return firstRiskCode + int(math.Round(1000*risk))
}

func newShowData(show *replay.Show) (*showData, error) {
	size := show.Games[0].Size()
	data := &showData{
		Width: size.Width, Height: size.Height, Stops: append([]int{}, show.Stops()...),
		Parting: orNone(show.Parting), Difference: show.Difference(),
		Warnings: append([]string{}, show.Warnings...), Rollouts: show.Games[0].Rollouts,
	}
	for side, g := range show.Games {
		game, measured := newGameData(g), figures.Of(g.Game)
		if len(show.Games) == 1 && g.Game.Given() == 0 && !g.Game.MinesInView() && size.Cells() <= mostCellsForFewest {
			var err error
			if data.Fewest, err = newFewestData(g.Layout, &measured); err != nil {
				return nil, err
			}
		}
		game.Figures, game.Remarks, game.Comments = measured.Rows(), newRemarks(g, measured), dealComments(g)
		for step := range show.Last() + 1 {
			game.Steps = append(game.Steps, show.Frame(step, side))
		}
		if err := addOdds(game.Frames, g); err != nil {
			return nil, err
		}
		data.Games = append(data.Games, game)
	}
	return data, nil
}

// mostCellsForFewest keeps the search for the fewest clicks from holding up the page.
const mostCellsForFewest = 50 * 50

// newFewestData describes the fewest clicks that clear a layout, and adds their number to a game's figures.
func newFewestData(layout *engine.Layout, measured *figures.Figures) (*gameData, error) {
	game := clicks.Play(layout, measured.AddFewest(layout))
	name := "The fewest clicks"
	if !measured.FewestExact {
		name += " that were found"
	}
	g, err := replay.Describe(context.Background(), replay.Record{Game: game, Player: name}, solver.Spec{}, nil)
	if err != nil {
		return nil, err
	}
	return new(newGameData(g)), nil
}

// newRemarks lists a game's wasted clicks, the flags that it never used, and its longest pauses.
func newRemarks(g *replay.Game, measured figures.Figures) []remarkData {
	remarks := []remarkData{}
	add := func(frame int, kind, label, text string) {
		remarks = append(remarks, remarkData{frame, kind, cmp.Or(label, g.Verdicts[frame].Action.Kind.String()), text})
	}
	for _, waste := range measured.Waste {
		add(waste.Action, "waste", "", "This click was wasted: "+waste.Why+".")
	}
	for _, action := range measured.UnusedFlags {
		add(action, "unused", "", "No chord ever used this flag.")
	}
	for _, pause := range measured.Pauses {
		seconds := fmt.Sprintf("%.2f s", pause.Seconds)
		add(pause.Action, "pause", seconds, "It came after one of the longest pauses, "+seconds+".")
	}
	return remarks
}

// dealComments returns the comments of a .mine file that say how a game's board was dealt.
func dealComments(g *replay.Game) (comments string) {
	if g.Game.NoGuess() {
		comments = "# no-guess\n"
	}
	if click, known := g.Game.FirstClick(); known {
		comments += fmt.Sprintf("# first click %v %v\n", g.Rule, click)
	}
	return comments
}

func orNone(frame int) int {
	if frame == replay.Never {
		return -1
	}
	return frame
}

func newGameData(g *replay.Game) gameData {
	data := gameData{Player: g.Player, OwnFlags: g.OwnFlags, Flags: [][3]int{}, Guesses: []guessData{}}
	for _, frame := range g.Guesses() {
		data.Guesses = append(data.Guesses, guessData{frame, g.Verdicts[frame].Chance(g.Verdicts[frame].Safety)})
	}
	var faces []byte
	for c := range g.Size().All() {
		frame, face := g.Change(c)
		faces, data.Changes = append(faces, byte(face)), append(data.Changes, orNone(frame))
		for _, span := range g.PassingFlags(c) {
			data.Flags = append(data.Flags, [3]int{g.Size().Index(c), span.From, span.Until})
		}
	}
	data.Faces = string(faces)
	for i := range g.Verdicts {
		data.Frames = append(data.Frames, newMoveData(g.Size(), &g.Verdicts[i]))
	}
	data.Frames = append(data.Frames, frameData{Cell: -1, Kind: g.Result(), Headline: g.Outcome(), Reason: g.Summary()})
	if g.Rollouts > 0 && g.State != engine.Playing {
		result := 0.0
		if g.State == engine.Won {
			result = 1
		}
		data.Frames[g.End()].Win = newWinData(&solver.Estimate{Value: result, Low: result, High: result})
	}
	for frame := range data.Frames {
		if frame == 0 || g.Survival(frame) != g.Survival(frame-1) {
			data.Frames[frame].Survival = new(g.Survival(frame))
		}
	}
	return data
}

func newMoveData(size engine.Size, v *replay.Verdict) frameData {
	data := frameData{Cell: -1, Kind: string(v.Kind), Reason: v.Reason, Win: newWinData(v.LeaderEstimate), Stakes: v.Stakes()}
	if size.Contains(v.Action.Cell) {
		data.Cell = size.Index(v.Action.Cell)
	}
	if v.Kind != solver.Certain || v.Action.Kind != engine.Open { // the script words the others, which are nearly all
		data.Headline = v.Headline()
	}
	if v.Action.Timed {
		data.Seconds = new(v.Action.Time.Seconds())
	}
	if v.Cost != nil && v.Cost.Value > 0 {
		data.Cost = newWinData(v.Cost)
	}
	if v.Action.Kind == engine.Chord {
		for _, c := range v.Revealed {
			data.Chorded = append(data.Chorded, size.Index(c))
		}
	}
	for _, c := range v.Numbers {
		data.Numbers = append(data.Numbers, size.Index(c))
	}
	for _, rival := range v.Rivals {
		progress, score, wins := replay.RivalFigures(rival)
		if wins != "" { // the panel has no room for both
			score = ""
		}
		data.Rivals = append(data.Rivals, []string{strconv.Itoa(size.Index(rival.Cell)), v.Chance(rival.Safety), progress, score, wins})
	}
	return data
}

// addOdds gives odds to every frame if the budget allows, and otherwise to as many guesses as it does.
func addOdds(frames []frameData, g *replay.Game) error {
	budget := replay.OddsBudget / g.Size().Cells()
	everyFrame := g.End() <= budget
	codes := slices.Repeat([]int{blankCode}, g.Size().Cells())
	for frame := 0; frame < g.End() && budget > 0; frame++ {
		if !everyFrame && !g.Verdicts[frame].Risky() {
			continue
		}
		odds, err := g.Odds(frame)
		if err != nil {
			return err
		}
		budget--
		if odds != nil {
			frames[frame].Odds, frames[frame].Estimate = updateCodes(codes, odds), !odds.Exact
		}
	}
	return nil
}

// updateCodes brings codes up to date, and returns the changes in the form of frameData.Odds.
func updateCodes(codes []int, odds *replay.Odds) []int {
	changes, last := []int{riskCode(odds.Elsewhere)}, 0
	for i, risk := range odds.Risk {
		if code := riskCode(risk); code != codes[i] {
			changes = append(changes, i-last, code)
			codes[i], last = code, i
		}
	}
	return changes
}
