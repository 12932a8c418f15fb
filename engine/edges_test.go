package engine

import (
	"encoding/json"
	"testing"
)

func TestEdgesSurviveTextAndJSON(t *testing.T) {
	for edges := range AllEdges + 1 {
		if read, err := ParseEdges(edges.String()); read != edges || err != nil {
			t.Errorf("%v is read as %v, %v", edges, read, err)
		}
		data, _ := json.Marshal(edges)
		read := ^edges
		if err := json.Unmarshal(data, &read); read != edges || err != nil {
			t.Errorf("%s is read as %v, %v", data, read, err)
		}
	}
	if edges, err := ParseEdges(" Right, TOP"); edges != Top|Right || err != nil {
		t.Errorf("got %v, %v", edges, err)
	}
	for _, text := range []string{"", "up", "top,", "none,left"} {
		if _, err := ParseEdges(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestAPositionWithoutATotalWritesNone(t *testing.T) {
	for _, p := range []Position{{TotalUnknown: true}, {OpenEdges: Left}} {
		p.Size, p.Squares = Size{2, 2, 1}, []Square{1, Hidden, Flagged, 1}
		if p.TotalKnown() || p.String() != "2x2\n1H\nF1\n" {
			t.Errorf("%#v is written as %q", p, &p)
		}
	}
}
