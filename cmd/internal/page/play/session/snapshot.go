package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// snapshotVersion is the version of the form below, which browsers keep from one release to the next.
const snapshotVersion = 2

// snapshot is the stored form of a session.
type snapshot struct {
	Version  int          `json:"version"`
	Revision int          `json:"revision"`
	Dealer   dealer       `json:"dealer"`
	Games    []storedGame `json:"games"` // the current game, and then those set aside
}

// storedGame is the stored form of a history.
type storedGame struct {
	history
	Game json.RawMessage `json:"game"` // a saved game
	gameOfVersion1
}

// Snapshot returns the session's games, with their mines and all that can be undone, as JSON for [Restore].
// The static site keeps it in the browser, since it has no server to hold them.
func (s *Session) Snapshot() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stored := snapshot{Version: snapshotVersion, Revision: s.revision, Dealer: s.dealer}
	for _, h := range slices.Concat([]*history{s.current}, s.setAside) {
		saved, err := h.game.Save()
		if err != nil {
			return nil, err
		}
		stored.Games = append(stored.Games, storedGame{history: *h, Game: saved})
	}
	return json.Marshal(stored)
}

// Restore returns the session of a snapshot, which takes its advice from the given solver.
func Restore(data []byte, spec solver.Spec) (*Session, error) {
	var stored snapshot
	err := json.Unmarshal(data, &stored)
	switch {
	case stored.Version > snapshotVersion:
		return nil, fmt.Errorf("they are of version %d, and this release reads versions up to %d", stored.Version, snapshotVersion)
	case err != nil:
		return nil, err
	case len(stored.Games) == 0:
		return nil, errors.New("there is no game among them")
	}
	var games []*history
	for _, g := range stored.Games {
		h, err := g.restore(stored.Version)
		if err != nil {
			return nil, err
		}
		games = append(games, h)
	}
	return &Session{
		thinker: newThinker(spec), current: games[0], setAside: games[1:], revision: stored.Revision, dealer: stored.Dealer,
	}, nil
}

func (g storedGame) restore(version int) (*history, error) {
	h := &g.history
	h.game = new(engine.Game)
	if version == 1 {
		return h, g.replayOn(h)
	}
	if slices.ContainsFunc(h.Runs, func(r run) bool { return r.From < 0 }) {
		return nil, errors.New("a run of the solver starts before its game does")
	}
	if h.Undealt != nil {
		if err := new(engine.Game).Restore(h.Undealt); err != nil {
			return nil, err
		}
	}
	return h, h.game.Restore(g.Game)
}
