package session

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

// FuzzCommands sends one command a line. A refused one must change nothing, and the game must stay fit to save.
func FuzzCommands(f *testing.F) {
	f.Add(`{"action":"open","cell":[0,0]}` + "\n" + `{"action":"solve","revision":1}` + "\n" + `{"action":"undo"}`)
	f.Add(`{"action":"flag","cell":[1,1]}` + "\n" + `{"action":"chord","cell":[0,0]}` + "\n" + `{"action":"resume"}`)
	f.Add(`{"action":"new","board":"3x3x8","first_click":"none"}` + "\n" + `{"action":"solve"}`)
	f.Add(`{"action":"new","no_guess":true}` + "\n" + `{"action":"solve","new_run":true}` + "\n" + `{"action":"undo"}`)
	f.Fuzz(func(t *testing.T, commands string) {
		s := start(t, seeded(engine.Beginner, 1)).session
		for command := range strings.Lines(commands) {
			before := saved(t, s.current)
			_, err := s.postGame(t.Context(), Request{Body: []byte(command)})
			after := saved(t, s.current)
			if err != nil && after != before {
				t.Fatalf("%s was refused (%v), yet changed the game", command, err)
			}
			if err := new(engine.Game).Restore([]byte(after)); err != nil {
				t.Fatalf("after %s: %v", command, err)
			}
		}
	})
}
