package solver

import "github.com/sapper/sapper/solver/internal/guess"

// Info describes a built-in solver.
type Info struct {
	Name    string   `json:"name"`
	Summary string   `json:"summary"`
	AliasOf string   `json:"alias_of,omitempty"`
	Options []Option `json:"options"`
}

// Option describes one option of a solver.
type Option struct {
	Name    string `json:"name"`
	Default string `json:"default"`
	Summary string `json:"summary"`
}

// Catalog lists the built-in solvers, weakest first, and then the alias "best".
func Catalog() []Info {
	var infos []Info
	for _, kind := range builtins {
		info := Info{Name: kind.name, Summary: kind.summary, Options: []Option{}}
		for _, o := range kind.options {
			info.Options = append(info.Options, Option{o.name, o.get(&kind.config), o.summary})
		}
		infos = append(infos, info)
	}
	return append(infos, Info{
		Name: alias, Summary: best.name + ", the strongest solver that is still fast", AliasOf: best.name, Options: []Option{},
	})
}

// builtin is a named solver.
type builtin struct {
	name, summary string
	config        config
	options       []option
}

// config is all that sets one solver apart from another.
type config struct {
	guess.Settings
	naive     bool
	thrifty   bool   // it flags and chords to save clicks
	rollouts  int    // the most that one race plays; 0 for no races
	modelFile string // or shippedModel, or "" for no model
}

const alias = "best"

var (
	builtins = []*builtin{naive, greedy, lookahead, learned, efficient, deep}
	best     = learned

	naive = &builtin{
		name: "naive", summary: "one-number rules, then a random guess: the floor", config: config{naive: true},
	}
	greedy    = &builtin{name: "greedy", summary: "every certain move, then the safest cell by exact odds"}
	lookahead = &builtin{
		name: "lookahead", summary: "adds forced guesses, one guess of lookahead and the exact endgame",
		config:  config{Settings: budget(1000, 0, 300_000, guess.FormulaCandidates, guess.FormulaMargin, 0)},
		options: searchOptions,
	}
	learned = &builtin{
		name: "learned", summary: "ranks guesses with a model trained by self-play",
		config:  config{Settings: budget(700, 7000, 700_000, 14, 0.3, 0.04), modelFile: shippedModel},
		options: learnedOptions,
	}
	efficient = &builtin{
		name: "efficient", summary: "guesses as learned does, and flags and chords to save clicks",
		config:  config{Settings: learned.config.Settings, modelFile: shippedModel, thrifty: true},
		options: learnedOptions,
	}
	deep = &builtin{
		name: "deep", summary: "learned with larger searches, and races by rollouts: the strongest, and slow",
		config:  config{Settings: budget(3000, 60_000, 10_000_000, 24, 0.4, 0.07), rollouts: 12_000, modelFile: shippedModel},
		options: learnedOptions,
	}
)

// budget returns settings with every heuristic on.
func budget(layouts, narrow, work, candidates int, margin, gap float64) guess.Settings {
	return guess.Settings{
		Forced: true, Sealed: true, Dead: true, Influence: true,
		Layouts: layouts, Narrow: narrow, Work: work, Candidates: candidates, Margin: margin, Shortlist: 32, Gap: gap,
		Safeguards: true, Slack: 0.08,
	}
}
