package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// snapshotVersion is the version of the form below, which browsers keep from one release to the next.
const snapshotVersion = 1

// snapshot is the stored form of a session.
type snapshot struct {
	Version  int          `json:"version"`
	Revision int          `json:"revision"`
	Dealer   dealer       `json:"dealer"`
	Games    []storedGame `json:"games"` // the current game, and then those set aside
}

// storedGame is the stored form of a history.
type storedGame struct {
	Start json.RawMessage `json:"start"` // a saved game
	Steps []step          `json:"steps"`
	Last  *lastMove       `json:"last,omitzero"`

	NoGuess *noGuessDeal `json:"no_guess,omitzero"`
}

// Snapshot returns the session's games, with their mines and all that can be undone, as JSON for [Restore].
// The static site keeps it in the browser, since it has no server to hold them.
func (s *Session) Snapshot() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stored := snapshot{Version: snapshotVersion, Revision: s.revision, Dealer: s.dealer}
	for _, h := range slices.Concat([]*history{s.current}, s.setAside) {
		stored.Games = append(stored.Games, storedGame{Start: h.start, Steps: h.steps, Last: h.last, NoGuess: h.noGuess})
	}
	return json.Marshal(stored)
}

// Restore returns the session of a snapshot, which takes its advice from the given solver.
func Restore(data []byte, spec solver.Spec) (*Session, error) {
	var stored snapshot
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > snapshotVersion:
		return nil, fmt.Errorf("they are of version %d, and this release reads version %d", stored.Version, snapshotVersion)
	case err != nil:
		return nil, err
	case len(stored.Games) == 0:
		return nil, errors.New("there is no game among them")
	}
	var games []*history
	for _, g := range stored.Games {
		h := &history{game: new(engine.Game), start: g.Start, steps: g.Steps, last: g.Last, noGuess: g.NoGuess}
		if err := h.replay(); err != nil {
			return nil, err
		}
		games = append(games, h)
	}
	return &Session{
		thinker: newThinker(spec), current: games[0], setAside: games[1:], revision: stored.Revision, dealer: stored.Dealer,
	}, nil
}

// actionList is stored as one string, such as "open:3,1 flag:4,1", which is short and quick to read.
type actionList []notation.Action

func (list actionList) MarshalText() ([]byte, error) {
	words := make([]string, len(list))
	for i, action := range list {
		words[i] = action.Kind.String() + ":" + action.Cell.String()
	}
	return []byte(strings.Join(words, " ")), nil
}

func (list *actionList) UnmarshalText(text []byte) error {
	for word := range strings.FieldsSeq(string(text)) {
		name, place, _ := strings.Cut(word, ":")
		kind, known := clickKinds[name]
		cell, err := engine.ParseCell(place)
		if !known || err != nil {
			return fmt.Errorf("%.40q is not an action", word)
		}
		*list = append(*list, notation.Action{Kind: kind, Cell: cell})
	}
	return nil
}
