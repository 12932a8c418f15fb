package play

import (
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

// A scene is one visit to the page. It must go alike on the server and on the static site.
type scene struct {
	name   string
	config session.Config
	play   func(user)
}

func scenes(t *testing.T) []scene {
	small, expert := smallBoard(t), seeded(engine.Expert, 1)
	large := seeded(engine.Size{Width: 100, Height: 100, Mines: 1700}, 1)
	large.Rule = engine.Opening
	// With many more mines than this, the search would be seen to be hopeless, and end before a scene could look at it.
	tooRare := seeded(engine.Size{Width: 30, Height: 16, Mines: 160}, 1)
	tooRare.Rule, tooRare.NoGuess, tooRare.NoGuessKind = engine.Opening, true, noguess.Uniform
	xp := seeded(engine.Size{Width: 9, Height: 9, Mines: 30}, 1)
	xp.Rule = engine.XP
	return []scene{
		{"winAndLose", small, winAndLose},
		{"hintOddsAndSolver", small, hintOddsAndSolver},
		{"saveLoadAndReload", small, saveLoadAndReload},
		{"keyboard", small, keyboard},
		{"keyboardStaysOnTheBoard", small, keyboardStaysOnTheBoard},
		{"hastyClicks", small, hastyClicks},
		{"overtakenTab", small, overtakenTab},
		{"twoTabsFollowEachOther", small, twoTabsFollowEachOther},
		{"onAPhone", fromFile(t, lateGuess), onAPhone},
		{"focusSurvivesARedraw", small, focusSurvivesARedraw},
		{"dealTwiceAndGoBack", small, dealTwiceAndGoBack},
		{"loadALostGame", small, loadALostGame},
		{"noGuessBoard", small, noGuessBoard},
		{"stopInTheMiddleOfAStep", tooRare, stopInTheMiddleOfAStep},
		{"newGames", expert, newGames},
		{"undoOneRunOfTheSolver", expert, undoOneRunOfTheSolver},
		{"reasonsStayInView", expert, reasonsStayInView},
		{"stopOnALargeBoard", large, stopOnALargeBoard},
		{"editor", small, editor},
		{"pasteAndDrop", small, pasteAndDrop},
		{"typeAndTakeBack", small, typeAndTakeBack},
		{"pasteInheritsNothing", small, pasteInheritsNothing},
		{"wrongFlagIsShown", small, wrongFlagIsShown},
		{"strayPasteHasAWayBack", small, strayPasteHasAWayBack},
		{"openAnEdge", small, openAnEdge},
		{"practiseFromALink", small, practiseFromALink},
		{"clockAndFigures", small, clockAndFigures},
		{"cheapestClicks", fromFile(t, chordAhead), cheapestClicks},
		{"slowDealOffersTheQuickerKind", tooRare, slowDealOffersTheQuickerKind},
		{"reloadOutrunsTheAddress", small, reloadOutrunsTheAddress},
		{"pasteReplacesTheText", small, pasteReplacesTheText},
		{"settleAReading", small, settleAReading},
		{"shareALink", small, shareALink},
		{"untouchedBoardFollowsItsRule", expert, untouchedBoardFollowsItsRule},
		{"editorKeepsTheGamesRule", xp, editorKeepsTheGamesRule},
		{"hugeCount", small, hugeCount},
		{"estimatesAreLabelled", small, estimatesAreLabelled},
		{"typeASize", expert, typeASize},
		{"fromAPictureToTheBestMove", small, fromAPictureToTheBestMove},
		{"answerAQuestion", small, answerAQuestion},
		{"dropAJPEG", small, dropAJPEG},
		{"hintIsRefined", fromFile(t, lateGuess), hintIsRefined},
		{"loseByTheHint", fromFile(t, hintLoses), loseByTheHint},
		{"looks", fromFile(t, lateGuess), looks},
		{"touch", small, touch},
	}
}

// The scenes share one browser, which is slow to start.
func TestBrowserOnServer(t *testing.T) {
	tab := pagetest.Open(t, "about:blank")
	for _, scene := range scenes(t) {
		tab.Run(scene.name, func(t *testing.T) { scene.play(visitServer(t, tab, scene.config)) })
	}
}

// Firefox takes the main path, on the server and on the static site: it plays, comes back, and reads a screenshot.
func TestMainPathInFirefox(t *testing.T) {
	tab := pagetest.OpenFirefox(t, "about:blank")
	mainPath := func(u user) {
		hintOddsAndSolver(u)
		u.visit(u.url)
		u.sees("#state", "Won")
		dropAJPEG(u)
	}
	mainPath(visitServer(t, tab, smallBoard(t)))
	mainPath(visitSite(t, tab, siteFolder(t), smallBoard(t)))
}

// looks shows an expert game at each stage, in every window.
func looks(u user) {
	u.press("o")
	u.press("h")
	u.sees("#game-advice h3", "Guess")
	u.counts("td.move", 1)
	u.tab.Screenshots(u.place() + "-hint")
	u.click("#show-editor")
	u.counts("#editor td.move", 1)
	u.tab.Screenshots(u.place() + "-editor")
	u.click("#show-game")
	var game engine.Game
	if err := game.Restore([]byte(u.save())); err != nil {
		u.t.Fatal(err)
	}
	mine := game.Layout().Mines()[engine.Expert.Mines-1]
	u.click(cell(mine.X, mine.Y))
	u.counts("td.exploded", 1)
	for _, window := range []pagetest.Window{pagetest.Medium, pagetest.Narrow} {
		u.tab.Resize(window)
		u.tab.MustShow("#game-advice h3", "#game-advice h3 + p")
	}
	u.tab.Screenshots(u.place() + "-lost")
}
