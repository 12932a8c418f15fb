package heatmap

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

const (
	lineWidth     = 100 // the widest that prose is set
	fewReasons    = 6   // reasons given unasked for safe cells, and again for mines
	conflictSides = 21  // rows and columns drawn around a conflict
)

// printout is a report being written for a screen.
type printout struct {
	Report
	Screen
	out strings.Builder
}

// Text returns the report for a terminal or a pipe.
func (r Report) Text(screen Screen) string {
	t := &printout{Report: r, Screen: screen}
	t.heading()
	t.board()
	t.advice()
	t.candidates()
	t.lists()
	t.reasons()
	return t.out.String()
}

// Conflict draws the numbers of an impossible position that contradict each other, if it names any.
func Conflict(position *engine.Position, impossible *solver.ImpossibleError, screen Screen) string {
	if len(impossible.Numbers) == 0 {
		return ""
	}
	var out strings.Builder
	g := newGrid(screen, position, impossible.Numbers[len(impossible.Numbers)/2], conflictSides)
	g.mark(conflictMark, impossible.Numbers...)
	g.draw(&out)
	return out.String()
}

var escapes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// words matches the pieces of prose that no line break may part, such as an estimate with its margin.
var words = regexp.MustCompile(`\S+( ±\d\S*)?`)

// flow writes items as lines that fit the screen, indenting all but the first.
func (t *printout) flow(items []string, gap, indent string) {
	width, used := lineWidth, 0
	if t.Columns > 0 {
		width = min(t.Columns, lineWidth)
	}
	for i, item := range items {
		length := utf8.RuneCountInString(item)
		if t.Colour {
			length = utf8.RuneCountInString(escapes.ReplaceAllString(item, ""))
		}
		lead := gap
		switch {
		case i == 0:
			lead = ""
		case used+len(gap)+length > width:
			t.out.WriteByte('\n')
			lead, used = indent, 0
		}
		t.out.WriteString(lead + item)
		used += len(lead) + length
	}
	t.out.WriteByte('\n')
}

// say writes a paragraph after a label in bold.
func (t *printout) say(label, prose string) {
	t.flow(append([]string{t.paint(bold, label)}, words.FindAllString(prose, -1)...), " ", "  ")
}

func (t *printout) heading() {
	count, odds := t.layouts()+" layouts, ", "exact odds"
	if t.Layouts == "1" {
		count = "1 layout, "
	} else if !t.Position.TotalKnown() {
		count = ""
	}
	if !t.Exact {
		odds = "ESTIMATED odds"
	}
	t.say(t.setting()+":", count+odds)
	t.out.WriteByte('\n')
}

func (t *printout) board() {
	var centre engine.Cell
	if len(t.Asked) > 0 {
		centre = t.Asked[0]
	} else if t.Best != nil {
		centre = t.Best.Cell
	}
	g := newGrid(t.Screen, t.Position, centre, maxDrawn)
	g.odds = &t.Report
	if t.FlagsIgnored {
		g.position = t.Position.WithoutFlags()
	}
	g.mark(deadMark, t.Dead...)
	g.mark(fiftyFiftyMark, slices.Concat(t.FiftyFifties...)...)
	g.flagsInDoubt(t.WrongFlags, t.UnprovedFlags)
	if t.Best != nil {
		g.mark(bestMark, t.Best.Cell)
	}
	g.draw(&t.out)
	t.out.WriteByte('\n')
	t.flow(g.legend(), "   ", "")
	t.out.WriteByte('\n')
}

func (t *printout) advice() {
	for _, note := range t.notes() {
		t.say("Note:", note)
	}
	if t.cleared() {
		t.say("Cleared:", t.clearedNotice())
	}
	if t.Best == nil {
		return
	}
	t.say(fmt.Sprintf("Best move: %v, %s.", t.Best.Cell, t.safety()), t.Best.Reason)
	if t.Best.Optimal {
		t.say("Chance of winning: "+percent.Decimals(t.Best.WinProbability, 2)+".", "That is exact, with best play, and this move is optimal.")
	} else if e := t.Best.WinEstimate; e != nil && e.Rollouts > 0 {
		t.say("Chance of winning: about "+e.String()+".", "That is an estimate from "+rolloutsBehind(e)+".")
	}
}

func (t *printout) candidates() {
	rows := t.candidateTable()
	if len(rows) < 3 {
		return
	}
	headings, rest, _ := strings.Cut(text.RightColumns(rows), "\n")
	t.out.WriteString("\n" + t.paint(faint, headings) + "\n" + rest)
	t.out.WriteByte('\n')
	t.flow(strings.Fields(t.tableNote()), " ", "")
}

func names(cells []engine.Cell, between string) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return strings.Join(names, between)
}

func (t *printout) lists() {
	mines := t.newMines()
	if len(t.Safe)+len(mines)+len(t.UnprovedFlags)+len(t.Dead)+len(t.FiftyFifties) > 0 {
		t.out.WriteByte('\n')
	}
	var groups []string
	for _, group := range t.FiftyFifties {
		groups = append(groups, names(group, "/"))
	}
	list := func(label string, count int, items string) {
		if count > 0 {
			t.say(fmt.Sprintf("%s (%d):", label, count), items)
		}
	}
	list("Safe", len(t.Safe), names(t.Safe, " "))
	list("Mines", len(mines), names(mines, " "))
	list("Wrong flags", len(t.WrongFlags), names(t.WrongFlags, " "))
	list("Unproved flags", len(t.UnprovedFlags), names(t.UnprovedFlags, " "))
	list("Forced 50/50s", len(t.FiftyFifties), strings.Join(groups, " "))
	list("Dead", len(t.Dead), names(t.Dead, " "))
}

func (t *printout) reasons() {
	mines := t.newMines()
	if len(t.Asked)+len(t.Safe)+len(mines)+len(t.UnprovedFlags) > 0 {
		t.out.WriteByte('\n')
	}
	for _, c := range t.Asked {
		t.explain(c)
	}
	if len(t.Asked) > 0 {
		return
	}
	unflagged := slices.DeleteFunc(slices.Clone(t.Safe), func(c engine.Cell) bool { return len(t.WrongFlags) > 0 && t.Position.At(c) == engine.Flagged })
	rest := t.explainFew(t.WrongFlags, "Wrong flag") + t.explainFew(unflagged, "Safe") + t.explainFew(mines, "Mine")
	for i, c := range t.UnprovedFlags {
		if i == fewReasons {
			rest += len(t.UnprovedFlags) - i
			break
		}
		t.flow(strings.Fields(t.doubt(c)), " ", "  ")
	}
	if rest > 0 {
		t.flow(strings.Fields(fmt.Sprintf("For the other %d, add --why X,Y, --json or --html FILE.", rest)), " ", "")
	}
}

// doubt returns the warning on a flag, or "" if there is none.
func (t *printout) doubt(c engine.Cell) string {
	for _, warning := range t.Warnings {
		if warning.Cell != nil && *warning.Cell == c {
			return warning.Message
		}
	}
	return ""
}

// explainFew gives the first few distinct reasons, each with the cells that share it, and counts the cells left.
func (t *printout) explainFew(cells []engine.Cell, label string) (rest int) {
	var reasons []string
	sharing := map[string][]engine.Cell{}
	rest = len(cells)
	for _, c := range cells[:min(len(cells), 10*fewReasons)] {
		proof, _ := t.Proof(c)
		if sharing[proof.Reason] == nil {
			if len(reasons) == fewReasons {
				continue
			}
			reasons = append(reasons, proof.Reason)
		}
		sharing[proof.Reason] = append(sharing[proof.Reason], c)
		rest--
	}
	for _, reason := range reasons {
		t.say(label, names(sharing[reason], " ")+": "+reason)
	}
	return rest
}

func (t *printout) explain(c engine.Cell) {
	proof, proved := t.Proof(c)
	var prose string
	switch square := t.Position.At(c); {
	case proved && proof.Mine:
		prose = "is a mine. " + proof.Reason
	case proved:
		prose = "is safe. " + proof.Reason
	case square.IsOpen():
		prose = "is open."
	case square == engine.Flagged && t.FlagsTrusted:
		prose = "is flagged, and trusted as a mine."
	case t.protected():
		prose = "is safe as the first click."
	case t.unreliable(c):
		prose = "has no reliable odds."
	case t.Exact && t.Rule == engine.XP:
		prose = "holds a mine " + percent.Decimals(t.risk(c), 2) + " of the time."
	case t.Exact:
		prose = "holds a mine in " + percent.Decimals(t.risk(c), 2) + " of the layouts."
	default:
		prose = "holds a mine an estimated " + percent.Format(t.risk(c)) + " of the time."
	}
	if t.untouched() {
		prose += " Its chance of an opening is " + percent.Decimals(t.Opening[t.Position.Size.Index(c)], 2) + "."
	}
	if slices.Contains(t.Dead, c) {
		prose += " It is dead: it can show only one number."
	}
	t.say(c.String(), prose+" "+t.doubt(c)+" "+t.winsSentence(c))
}
