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
	Link       string      `json:"link"`     // the position as "analysis=CODE", which any address can carry
	Warnings   []string    `json:"warnings"` // the messages alone, in place of the analysis's own key
	Impossible *reasonView `json:"impossible,omitzero"`
}

type reasonView struct {
	Reason  string        `json:"reason"`
	Numbers []engine.Cell `json:"numbers,omitempty"` // the open cells that the reason rests on
}

// analyze answers for the position in the request. It does not look at the game: hints come this way too.
func (s *Session) analyze(ctx context.Context, r Request) (any, error) {
	query := r.Query
	options, err := analysisOptions(query)
	if err != nil {
		return nil, err
	}
	document, err := s.readPosition(r.Body, query)
	if err != nil {
		return nil, err
	}
	if !query.Has("ignore_flags") {
		options.IgnoreFlags = document.IgnoreFlags
	}
	view, err := s.thinker.analyze(ctx, document.Position, options)
	if err != nil {
		return nil, err
	}
	view.Warnings = slices.Insert(view.Warnings, 0, document.Warnings...)
	view.Link, err = link(document.Position)
	return view, err
}

// link writes a position as the parameter of an analysis link.
func link(p *engine.Position) (string, error) {
	var text strings.Builder
	_, err := notation.Write(&text, &notation.Document{Position: p}, notation.AnalysisLink)
	_, parameter, _ := strings.Cut(strings.TrimSpace(text.String()), "?")
	return parameter, err
}

// readPosition reads the body of a request for an analysis, in the way that its query asks.
func (s *Session) readPosition(body []byte, query url.Values) (*notation.Document, error) {
	var with []notation.Option
	if query.Has("read_as") {
		reading, err := notation.ParseReading(query.Get("read_as"))
		if err != nil {
			return nil, err
		}
		with = append(with, reading)
	}
	document, err := s.read(body, with...)
	if errors.Is(err, notation.ErrNoMineTotal) && query.Has("mines") {
		document, err = s.readWithTotal(body, query.Get("mines"), with)
	}
	if err != nil || !query.Has("start") {
		return document, err
	}
	start, err := engine.ParseCell(query.Get("start"))
	document.Position.FirstClick = &start
	return document, err
}

func (s *Session) readWithTotal(body []byte, total string, with []notation.Option) (*notation.Document, error) {
	mines, err := strconv.Atoi(total)
	if err != nil {
		return nil, fmt.Errorf("the position needs a mine total, and %.20q is not a number", total)
	}
	document, err := s.read(body, append(with, notation.WithMines(mines))...)
	if err != nil {
		return nil, err
	}
	document.Warnings = append(document.Warnings, fmt.Sprintf("the text gives no mine total, so %d is assumed", mines))
	return document, nil
}

func analysisOptions(query url.Values) (options solver.AnalysisOptions, err error) {
	if query.Has("first_click") {
		options.Rule, err = engine.ParseRule(query.Get("first_click"))
		if err != nil {
			return options, err
		}
	}
	if query.Has("rollouts") {
		options.Rollouts, err = strconv.Atoi(query.Get("rollouts"))
		if err != nil {
			return options, errors.New("rollouts must be a whole number")
		}
	}
	for key, option := range map[string]*bool{"ignore_flags": &options.IgnoreFlags, "odds_only": &options.OddsOnly} {
		if !query.Has(key) {
			continue
		}
		if *option, err = strconv.ParseBool(query.Get(key)); err != nil {
			return options, fmt.Errorf("%s must be true or false", key)
		}
	}
	return options, nil
}

func describeImpossible(p *engine.Position, rule engine.Rule, e *solver.ImpossibleError) *analysisView {
	v := &analysisView{
		Analysis:   wire.Analysis{Position: wire.NewPosition(p, rule), Exact: true, Layouts: new("0")},
		Impossible: &reasonView{e.Reason, e.Numbers},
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
