package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Edges is a set of the four sides of a position. Its text form is "none", "all" or a list such as "top,left", and
// its JSON form is a list of those words.
type Edges uint8

// The sides of a position. Join them with |.
const (
	Top Edges = 1 << iota
	Bottom
	Left
	Right

	AllEdges = Top | Bottom | Left | Right
)

// edgeNames follows the order of the bits.
var edgeNames = []string{"top", "bottom", "left", "right"}

// ParseEdges reads "all", "none", or some of "top,bottom,left,right", in any order and letter case.
func ParseEdges(text string) (Edges, error) {
	var edges Edges
	for word := range strings.SplitSeq(text, ",") {
		switch name := strings.ToLower(strings.TrimSpace(word)); {
		case slices.Contains(edgeNames, name):
			edges |= 1 << slices.Index(edgeNames, name)
		case name == "all":
			edges = AllEdges
		case name != "none" || word != text:
			return 0, fmt.Errorf("%.40q is not an edge: give all, none, or some of %s", word, strings.Join(edgeNames, ","))
		}
	}
	return edges, nil
}

// Has reports whether the set holds all of the given sides.
func (e Edges) Has(sides Edges) bool { return e&sides == sides }

// Names lists the sides in the set. It is empty, and not nil, if there are none.
func (e Edges) Names() []string {
	names := []string{}
	for i, name := range edgeNames {
		if e.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// String returns what [ParseEdges] reads.
func (e Edges) String() string {
	switch e {
	case 0:
		return "none"
	case AllEdges:
		return "all"
	}
	return strings.Join(e.Names(), ",")
}

// MarshalJSON writes a list of words.
func (e Edges) MarshalJSON() ([]byte, error) { return json.Marshal(e.Names()) }

// UnmarshalJSON reads a list of words.
func (e *Edges) UnmarshalJSON(data []byte) (err error) {
	var names []string
	const longest = 1000
	if len(data) > longest || json.Unmarshal(data, &names) != nil {
		return fmt.Errorf(`%.40q is not a list of edges, such as ["top", "left"]`, data)
	}
	*e = 0
	if len(names) > 0 {
		*e, err = ParseEdges(strings.Join(names, ","))
	}
	return err
}
