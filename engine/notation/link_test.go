package notation_test

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func TestNoBoardOfAFileIsDroppedSilently(t *testing.T) {
	const link, address, hex = "?b=43&m=408\n", "https://example.org/#/editor", "04 03 00 02 02 00 03 02\n"
	for _, text := range []string{
		link + "?b43&m=408\n" + link, link + "b=&m=408", link + "?b=43&m408", link + "?b=43m=408", link + "?analysi=aeadaaacc2SclSclS",
		address + link + address + "\n" + link, link + "9008000g100028gh0\n" + link, link + hex,
		generatedID + "\n9x9;0,1,m49998cc38828532721618", hex + "O4 03 00 02 02 00 03 02\n" + hex,
	} {
		checkRefused(t, text, "line 2: ")
	}
	checkRefused(t, "?b43&m=408\n"+link, "line 1: ")
	if all, err := readAll("?b=43&m=408 or ?b=33&m=10\n# ?b43\n" + generatedID); err != nil || len(all) != 3 {
		t.Errorf("got %d boards, and error %v", len(all), err)
	}
}

func TestAFileOfSeveralBoardsGivesThemAllOrAnError(t *testing.T) {
	const mine, list, id, hex, rows = "3x1x1\nhhm\n", "3x1x1 0,0 100\n", "3x1:0,0,u2\n", "03 01 00 01 02 00\n", "..*\n*..\n"
	for _, text := range []string{id + list, list + id, hex + list, mine + list, list + mine, rows + list, id + mine, mine + id, mine + hex, rows + id, rows + mine, mine + "\n" + rows} {
		if all, err := readAll(text); err == nil || !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("%q gives %d boards, and error %v", text, len(all), err)
		}
	}
	const several = mine + "# no-guess\n\nNext (2x2x1):\nmh\nhh\n1.000000\n" + mine
	if list := readList(t, several); list.Len() != 3 || list.Size(1).Height != 2 || !needsNoGuess(t, list, 0) || needsNoGuess(t, list, 1) {
		t.Errorf("got %d boards", list.Len())
	}
	if _, err := notation.Read(strings.NewReader(several)); err != notation.ErrSeveralGames {
		t.Errorf("got error %v", err)
	}
}

func TestIsLink(t *testing.T) {
	for text, want := range map[string]bool{
		"?b=43&m=408": true, "https://minesweeper.online/game/1": true, generatedID: true, "9x9n10#123": true,
		"?w=2&h=1&mines=1&board=1x": true, "game.avf": false, "boards/9x9x10.list": false, `C:\b=.mine`: false,
	} {
		if notation.IsLink(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func needsNoGuess(t *testing.T, list *notation.List, board int) bool {
	t.Helper()
	var game engine.Game
	if err := list.Load(board, &game, engine.Safe, nil); err != nil {
		t.Fatal(err)
	}
	return game.NoGuess()
}
