package picture

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/replay"
)

// The pace of the animation. Times are in milliseconds.
const (
	mostScenes = 130 // besides the pauses; a longer game takes several moves at a time
	mostPauses = 12  // the first guesses and the last
	playTime   = 12_000
	moveTime   = 250 // at most
	firstTime  = 700
	pauseTime  = 2000
	burstTime  = 1000 // for a guess within burstSteps of the last, when the eye is already there
	burstSteps = 5
	endTime    = 4000
)

// scene is a step that the animation shows.
type scene struct {
	step  int
	start int  // in milliseconds
	pause bool // it stays up to be read
}

// script is the scenes in order. The last is the end of the show.
type script struct {
	scenes   []scene
	duration int
	skips    bool // some guesses have no pause
}

func newScript(show *replay.Show) (s script) {
	stops := show.Stops()
	pauses := map[int]int{0: firstTime, show.Last(): endTime}
	for i, step := range stops {
		if i < mostPauses-1 || i == len(stops)-1 || step == show.Parting {
			pauses[step] = pauseTime
			if i > 0 && step-stops[i-1] <= burstSteps && step != show.Parting {
				pauses[step] = burstTime
			}
		} else {
			s.skips = true
		}
	}
	stride := show.Last()/mostScenes + 1
	quick := min(moveTime, playTime*stride/max(1, show.Last()))
	for step := range show.Last() + 1 {
		if length, pause := pauses[step]; pause || step%stride == 0 {
			s.scenes = append(s.scenes, scene{step, s.duration, pause})
			s.duration += max(length, quick)
		}
	}
	return s
}

// sceneOf returns the first scene that shows a game at or past a frame.
func (p *picture) sceneOf(side, frame int) int {
	scenes := p.script.scenes
	return sort.Search(len(scenes), func(i int) bool { return p.show.Frame(scenes[i].step, side) >= frame })
}

// animate writes an element that gives its parent's attribute a value in each scene.
func (p *picture) animate(attribute string, value func(scene) string) {
	var values, times []string
	for _, s := range p.script.scenes {
		if v := value(s); len(values) == 0 || v != values[len(values)-1] {
			share := strconv.FormatFloat(float64(s.start)/float64(p.script.duration), 'f', 4, 64)
			values, times = append(values, v), append(times, strings.TrimPrefix(share, "0"))
		}
	}
	times[0] = "0"
	p.printf(`<animate attributeName="%s" values="%s" keyTimes="%s" dur="%dms" calcMode="discrete" repeatCount="indefinite"/>`,
		attribute, strings.Join(values, ";"), strings.Join(times, ";"), p.script.duration)
}

// during writes markup that shows from one scene until just before another.
func (p *picture) during(from, until int, markup string) {
	scenes, class := p.script.scenes, "passing"
	if until == len(scenes) {
		class = "lasting"
	}
	if from >= until || markup == "" {
		return
	}
	fmt.Fprintf(p, `<g class="%s">%s`, class, markup)
	p.animate("opacity", func(s scene) string {
		if s.step >= scenes[from].step && s.step <= scenes[until-1].step {
			return "1"
		}
		return "0"
	})
	p.printf("</g>\n")
}

// runs writes the markup of each scene, once for every run of scenes that share it.
func (p *picture) runs(markup func(scene) string) {
	from, shown := 0, ""
	for i, s := range p.script.scenes {
		if next := markup(s); next != shown {
			p.during(from, i, shown)
			from, shown = i, next
		}
	}
	p.during(from, len(p.script.scenes), shown)
}
