package session

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/analysisjson"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// analysisView is a position as it was read, and either its analysis or why it has none.
type analysisView struct {
	Board      engine.Size `json:"board"`
	Rows       []string    `json:"rows"`
	Link       string      `json:"link"` // the position as "analysis=CODE", which any address can carry
	Warnings   []string    `json:"warnings,omitempty"`
	Impossible *reasonView `json:"impossible,omitzero"`

	Exact      bool            `json:"exact"`
	Unfinished bool            `json:"unfinished,omitzero"`
	Layouts    *string         `json:"layouts"`
	Risk       [][]*float64    `json:"mine_probability,omitempty"`
	Opening    [][]float64     `json:"opening_probability,omitempty"` // only for an untouched board
	Best       *adviceView     `json:"best"`
	Candidates []candidateView `json:"candidates,omitempty"`

	WhyNoRollouts string `json:"why_no_rollouts,omitzero"`
}

type candidateView struct {
	analysisjson.Candidate
	WinText string `json:"win_text,omitzero"` // the estimate, rounded as a reason quotes it
}

type reasonView struct {
	Reason  string        `json:"reason"`
	Numbers []engine.Cell `json:"numbers,omitempty"` // the open cells that the reason rests on
}

type adviceView struct {
	*analysisjson.Best
	Numbers []engine.Cell `json:"numbers,omitempty"` // the open cells that prove the move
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
	view.Warnings = append(document.Warnings, view.Warnings...)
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

func describeImpossible(p *engine.Position, e *solver.ImpossibleError) *analysisView {
	v := &analysisView{Board: p.Size, Rows: rows(p), Impossible: &reasonView{e.Reason, e.Numbers}, Exact: true, Layouts: new("0")}
	if e.WrongFlag {
		v.Warnings = []string{"a flag is wrong: the position is possible if the flags are not trusted"}
	}
	return v
}

func describe(p *engine.Position, a *solver.Analysis) *analysisView {
	v := &analysisView{Board: p.Size, Rows: rows(p), Exact: a.Exact, Layouts: analysisjson.Layouts(a), Risk: analysisjson.RiskRows(a)}
	for _, warning := range a.Warnings {
		v.Warnings = append(v.Warnings, warning.Message)
	}
	v.Opening = slices.Collect(slices.Chunk(a.Opening, p.Size.Width))
	v.WhyNoRollouts = a.WhyNoRollouts
	for i, c := range analysisjson.NewCandidates(a.Candidates) {
		v.Candidates = append(v.Candidates, candidateView{Candidate: c})
		if c.WinEstimate != nil {
			v.Candidates[i].WinText = a.Candidates[i].WinEstimate.String()
		}
	}
	if a.Best != nil {
		proof, _ := a.Proof(a.Best.Cell)
		v.Best = &adviceView{analysisjson.NewBest(a.Best), proof.Numbers}
	}
	return v
}
