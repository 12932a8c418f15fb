package plot

import (
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
)

// element is a parsed SVG element with the text directly inside it.
type element struct {
	name, text string
	attr       map[string]string
}

// parse fails the test unless svg is well-formed XML with only finite numbers in it.
func parse(t *testing.T, svg string) (elements []*element) {
	t.Helper()
	if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") || strings.Contains(svg, "%!") {
		t.Fatalf("a bad number in:\n%s", svg)
	}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return elements
		} else if err != nil {
			t.Fatalf("%v in:\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attr: map[string]string{}}
			for _, a := range token.Attr {
				e.attr[a.Name.Local] = a.Value
			}
			elements = append(elements, e)
		case xml.CharData:
			elements[len(elements)-1].text += strings.TrimSpace(string(token))
		}
	}
}

func named(elements []*element, name string) []*element {
	return slices.DeleteFunc(slices.Clone(elements), func(e *element) bool { return e.name != name })
}

// everyChart draws the same points, with text in every place that takes any, on each kind of chart.
func everyChart(text string, points ...Point) []string {
	h, axis := Heading{Title: text, Notes: []string{text}}, Axis{Title: text, Unit: text}
	var rows []Row
	var tiles []Tile
	for i := range points {
		p := &points[i]
		p.Label = text
		rows = append(rows, Row{text, text, p.Y, p.Low, p.High, i})
		tiles = append(tiles, Tile{i, 0, p.Y, text, text})
	}
	series, marks := []Series{{text, points}}, []Mark{{0, text}}
	return []string{
		Lines{h, axis, axis, series, marks}.SVG(),
		Scatter{h, Axis{Log: true}, axis, series, nil}.SVG(),
		Intervals{h, axis, rows, marks}.SVG(),
		Heat{h, len(points), 1, tiles, axis}.SVG(),
	}
}

func TestTextStaysText(t *testing.T) {
	for _, svg := range everyChart("<script>\"&\x1b\xff", Point{X: 1, Y: 2}, Point{X: 2, Y: 3}) {
		elements := parse(t, svg)
		if len(named(elements, "script")) > 0 {
			t.Errorf("text became an element:\n%s", svg)
		}
		if got := named(elements, "text")[0].text; got != "<script>\"&\ufffd\ufffd" {
			t.Errorf("the title reads %q", got)
		}
	}
}

func TestAwkwardDataStillDraws(t *testing.T) {
	for _, points := range [][]Point{
		nil,
		{{}},
		{{X: 5, Y: 1, Low: 1, High: 1}, {X: 5, Y: 1, Low: 1, High: 1}},
		{{X: 1, Y: math.NaN()}, {X: math.Inf(1)}, {X: -1, Y: 2}},
		{{X: 1e-9, Y: 1e-12}, {X: 1e15, Y: 1e18}},
	} {
		for _, svg := range everyChart("a", points...) {
			parse(t, svg)
		}
	}
}

func TestTicks(t *testing.T) {
	for want, axis := range map[string]Axis{
		"0% 20% 40% 60% 80% 100%": {Min: 0, Max: 100, Unit: "%"},
		"-0.2 -0.1 0 0.1 0.2 0.3": {Min: -0.21, Max: 0.3},
		"1 2 3":                   {Min: 1, Max: 3, Whole: true},
		"0 500k 1M 1.5M 2M":       {Min: 0, Max: 2e6},
		"0.01 0.1 1 10":           {Min: 0.004, Max: 30, Log: true},
		"0.5 1 2 5 10":            {Min: 0.4, Max: 12, Log: true},
	} {
		var labels []string
		for _, tick := range axis.fit(extent{}, 0, 0, 1).ticks(5) {
			labels = append(labels, axis.label(tick))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%+v: ticks %s, want %s", axis, got, want)
		}
	}
}

func TestLogAxisSpacesRatiosEvenly(t *testing.T) {
	s := Axis{Log: true, Min: 0.1, Max: 100}.fit(extent{}, 0, 0, 300)
	for value, want := range map[float64]float64{0.01: 0, 0.1: 0, 1: 100, 10: 200, 100: 300} {
		if got := s.pixel(value); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v is at pixel %v, want %v", value, got, want)
		}
	}
}

func TestLabelsOfCrowdedPointsDoNotCoincide(t *testing.T) {
	crowd := slices.Repeat([]Point{{X: 1, Y: 40, Low: 39, High: 41, Label: "solver"}}, 4)
	places := map[string]bool{}
	for _, e := range named(parse(t, Scatter{Series: []Series{{Points: crowd}}}.SVG()), "text") {
		if e.text == "solver" {
			places[e.attr["x"]+","+e.attr["y"]] = true
		}
	}
	if len(places) != len(crowd) {
		t.Errorf("%d labels stand in %d places", len(crowd), len(places))
	}
}

func TestHeatSpansTheRampAndOutlinesTheBest(t *testing.T) {
	svg := Heat{Columns: 2, Rows: 1, Tiles: []Tile{{X: 0, Value: 3}, {X: 1, Value: 7}}}.SVG()
	rects := named(parse(t, svg), "rect")[1:]
	if rects[0].attr["fill"] != shade(0) || rects[1].attr["fill"] != shade(1) || rects[2].attr["class"] != "best" {
		t.Errorf("unexpected tiles:\n%s", svg)
	}
}
