package solver

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/suggest"
	"github.com/sapper/sapper/solver/internal/rollout"
	"github.com/sapper/sapper/solver/internal/thrift"
)

// Spec names a built-in solver and its options. The zero Spec is "best".
type Spec struct {
	kind   *builtin
	config config
}

// Parse reads NAME or NAME:key=value,key=value, in any letter case. It reads the model file, if one is named.
func Parse(text string) (Spec, error) {
	name, options, _ := strings.Cut(text, ":")
	kind, err := findBuiltin(strings.TrimSpace(name))
	if err != nil {
		return Spec{}, err
	}
	s := Spec{kind, kind.config}
	for _, setting := range splitOptions(options) {
		if err := s.set(setting); err != nil {
			return Spec{}, err
		}
	}
	s.config.Model, err = loadModel(s.config.modelFile)
	if err != nil {
		return Spec{}, err
	}
	return s, nil
}

func findBuiltin(name string) (*builtin, error) {
	if strings.EqualFold(name, alias) {
		return best, nil
	}
	var names []string
	for _, kind := range builtins {
		if strings.EqualFold(name, kind.name) {
			return kind, nil
		}
		names = append(names, kind.name)
	}
	return nil, fmt.Errorf("%.40q is not a solver: %s", name, suggest.Hint(name, append(names, alias)))
}

var thousands = regexp.MustCompile(`^\d{3}\s*$`)

// splitOptions splits at commas, but not at those of a count such as 10,000.
func splitOptions(text string) (settings []string) {
	for part := range strings.SplitSeq(text, ",") {
		if len(settings) > 0 && thousands.MatchString(part) {
			settings[len(settings)-1] += "," + part
		} else if strings.TrimSpace(part) != "" {
			settings = append(settings, part)
		}
	}
	return settings
}

func (s *Spec) set(setting string) error {
	key, value, _ := strings.Cut(setting, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	if len(s.kind.options) == 0 {
		return fmt.Errorf("solver %s has no options", s.kind.name)
	}
	var names []string
	for _, o := range s.kind.options {
		names = append(names, o.name)
	}
	i := slices.Index(names, strings.ToLower(key))
	if i < 0 {
		return fmt.Errorf("%.40q is not an option of %s: %s", key, s.kind.name, suggest.Hint(key, names))
	}
	o := &s.kind.options[i]
	if value == "" {
		return fmt.Errorf("option %s needs a value, as in %s=%s", o.name, o.name, o.get(&s.kind.config))
	}
	if err := o.set(&s.config, value); err != nil {
		return fmt.Errorf("option %s cannot be %.40q: %w", o.name, value, err)
	}
	return nil
}

// String returns the text that Parse reads back, with aliases resolved and default options left out.
func (s Spec) String() string {
	if s.kind == nil {
		return best.name
	}
	text, separator := s.kind.name, ":"
	for _, o := range s.kind.options {
		if value := o.get(&s.config); value != o.get(&s.kind.config) {
			text, separator = text+separator+o.name+"="+value, ","
		}
	}
	return text
}

// New returns a solver with scratch memory of its own. The zero Spec loads its model here, and if that fails, every
// call to the solver returns the error.
func (s Spec) New() *Solver {
	var err error
	if s.kind == nil {
		s, err = Parse(alias)
	}
	solver := &Solver{naive: s.config.naive, err: err}
	solver.chooser.Settings, solver.cache.Small = s.config.Settings, s.config.Candidates == 0
	if s.config.thrifty {
		solver.planner = new(thrift.Planner)
	}
	if s.config.rollouts > 0 {
		solver.chooser.Racer = rollout.NewRacer(s.config.Model, s.config.rollouts)
	}
	return solver
}
