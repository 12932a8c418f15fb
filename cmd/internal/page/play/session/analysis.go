package session

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// analysisView is a position as it was read, and either its analysis or why it has none.
type analysisView struct {
	wire.Analysis
	Link       string         `json:"link"`              // the position as "analysis=CODE&…", which any address can carry
	Warnings   []string       `json:"warnings"`          // the messages alone, in place of the analysis's own key
	Caveats    []string       `json:"caveats,omitempty"` // those of them that are about the reading, which the link carries
	Impossible *reasonView    `json:"impossible,omitzero"`
	Cheapest   *engine.Action `json:"cheapest,omitzero"`
}

type reasonView struct {
	Reason  string        `json:"reason"`
	Numbers []engine.Cell `json:"numbers,omitempty"` // the open cells that the reason rests on
}

// analyze answers for the position in the request. It does not look at the game: hints come this way too.
func (s *Session) analyze(ctx context.Context, r Request) (any, error) {
	document, err := s.readPosition(r.Body, r.Query)
	if err != nil {
		return nil, err
	}
	options, cheapest := solver.AnalysisOptions{Rule: ruleOf(document), NoGuess: document.NoGuess}, false
	err = errors.Join(
		override(r.Query, "first_click", &options.Rule, engine.ParseRule),
		override(r.Query, "rollouts", &options.Rollouts, parseCount),
		override(r.Query, "odds_only", &options.OddsOnly, parseSwitch),
		override(r.Query, "cheapest", &cheapest, parseSwitch),
		override(r.Query, "trust_flags", &document.TrustFlags, parseSwitch),
		override(r.Query, "ignore_flags", &document.IgnoreFlags, parseSwitch),
	)
	if err != nil {
		return nil, err
	}
	options.IgnoreFlags, options.CheckFlags = document.IgnoreFlags, !document.IgnoreFlags && !document.TrustFlags

	view, err := s.thinker.analyze(ctx, document.Position, options)
	if err == nil && cheapest {
		err = s.thinker.borrow(ctx, func(context.Context, *solver.Solver) error {
			if action, found := solver.CheapestClick(document.Position); found {
				view.Cheapest = &action
			}
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	view.TrustFlags, view.NoGuess = document.TrustFlags && !document.IgnoreFlags, document.NoGuess
	view.Caveats, view.Warnings = document.Warnings, slices.Insert(view.Warnings, 0, document.Warnings...)
	link, err := writePosition(document, options.Rule, notation.AnalysisLink)
	_, view.Link, _ = strings.Cut(strings.TrimSpace(link), "?")
	return view, err
}

// ruleOf returns the first-click rule under which a document's position is analysed. Mines that are already laid move
// for no click.
func ruleOf(d *notation.Document) engine.Rule {
	switch {
	case d.Layout != nil && !slices.ContainsFunc(d.Position.Squares, engine.Square.IsOpen):
		return engine.None
	case d.Rule != nil:
		return *d.Rule
	}
	return engine.Safe
}

// writePosition writes a document's position with all that qualifies it, and nothing of its mines.
func writePosition(d *notation.Document, rule engine.Rule, format notation.Format) (string, error) {
	shown := &notation.Document{Position: d.Position, NoGuess: d.NoGuess, TrustFlags: d.TrustFlags, IgnoreFlags: d.IgnoreFlags, Caveats: d.Warnings}
	if rule != engine.Safe {
		shown.Rule = &rule
	}
	var text strings.Builder
	_, err := notation.Write(&text, shown, format)
	return text.String(), err
}

// readPosition reads the body of a request for an analysis, in the way that its query asks.
func (s *Session) readPosition(body []byte, query url.Values) (*notation.Document, error) {
	var reading notation.Option
	var start engine.Cell
	var edges engine.Edges
	var mines int
	err := errors.Join(
		override(query, "read_as", &reading, notation.ParseReading),
		override(query, "start", &start, engine.ParseCell),
		override(query, "open_edges", &edges, engine.ParseEdges),
		override(query, "mines", &mines, parseCount),
	)
	if err != nil {
		return nil, err
	}
	var with []notation.Option
	if reading != nil {
		with = append(with, reading)
	}
	if query.Has("open_edges") {
		with = append(with, notation.WithOpenEdges(edges))
	}
	document, err := s.read(body, with...)
	_, ambiguous := errors.AsType[*notation.AmbiguousError](err)
	if query.Has("mines") && (ambiguous || err == nil && document.Position.TotalUnknown) {
		document, err = s.read(body, append(with, notation.WithMines(mines))...)
	}
	if err == nil && query.Has("start") {
		document.Position.FirstClick = &start
	}
	return document, err
}

// override sets a value from a query's parameter, if the query has it.
func override[T any](query url.Values, key string, value *T, parse func(string) (T, error)) (err error) {
	if !query.Has(key) {
		return nil
	}
	if *value, err = parse(query.Get(key)); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("it must be true or false")
	}
	return on, nil
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil {
		return 0, errors.New("it must be a whole number")
	}
	return count, nil
}

func describeImpossible(p *engine.Position, rule engine.Rule, e *solver.ImpossibleError) *analysisView {
	v := &analysisView{
		Analysis: wire.Analysis{Position: wire.NewPosition(p, rule), Exact: true, Layouts: new("0")},
		Warnings: []string{}, Impossible: &reasonView{e.Reason, e.Numbers},
	}
	if e.WrongFlag {
		v.Warnings = []string{"a flag is wrong: the position is possible if the flags are not trusted"}
	}
	return v
}

func describe(a *solver.Analysis) *analysisView {
	v := &analysisView{Analysis: *wire.NewAnalysis(a), Warnings: []string{}}
	for _, warning := range a.Warnings {
		v.Warnings = append(v.Warnings, warning.Message)
	}
	return v
}
