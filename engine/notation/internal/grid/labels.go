package grid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine/notation/internal/document"
)

// Labels that are numbers could be cells, as far as their symbols go, so a grid that seems to have them is read both
// with and without. The rules of the game then choose: no board shows three numbers that count along a whole edge,
// since the highest is in a corner, where it has too few hidden neighbours.

// labelValue returns the number that a label stands for, or -1. Letters count from 1, as a spreadsheet's columns do.
func labelValue(label string) (n int) {
	if !isLetters(label) {
		if n, err := strconv.Atoi(label); err == nil {
			return n
		}
		return -1
	}
	for _, c := range strings.ToUpper(label) {
		if c < 'A' || c > 'Z' || len(label) > 3 {
			return -1
		}
		n = 26*n + int(c-'A') + 1
	}
	return n
}

func isLetters(label string) bool { return strings.IndexFunc(label, unicode.IsLetter) == 0 }

// follows reports whether one label comes next after another. Numbers may show only their last digit.
func follows(label, previous string) bool {
	n, before := labelValue(label), labelValue(previous)
	return before >= 0 && n >= 0 && isLetters(label) == isLetters(previous) && (n == before+1 || before == 9 && label == "0")
}

// counts reports whether labels count up. Two are enough only from the start of the count.
func counts(labels []string) bool {
	for i := 1; i < len(labels); i++ {
		if !follows(labels[i], labels[i-1]) {
			return false
		}
	}
	return len(labels) > 2 || len(labels) == 2 && labelValue(labels[0]) <= 1
}

// columnLabels returns the labels of a row that numbers the columns, perhaps after a word for the corner, or nil.
func (r *reader) columnLabels(w row) []string {
	const longest = 100_000 // enough for the widest board
	if len(w.Text) > longest || r.array.Contains(w.Number) {
		return nil
	}
	labels := strings.FieldsFunc(w.inner, func(c rune) bool { return isSeparator(c) && c != '\\' })
	if len(labels) == 1 {
		labels = strings.Split(labels[0], "")
	}
	if counts(labels) {
		return labels
	} else if len(labels) > 0 && !r.isKnown(r.symbolOf(labels[0])) && len(labels) > 3 && counts(labels[1:]) {
		return labels[1:]
	}
	return nil
}

func (r *reader) isColumnLabels(w row) bool { return r.columnLabels(w) != nil }

// hasTens reports whether some rows start with labels of two digits, whose tens stand on a line above their units.
func (r *reader) hasTens(rows []row) bool {
	if len(rows) < 2 || len(r.columnLabels(rows[1])) < 10 {
		return false
	}
	tens := strings.Join(strings.Fields(rows[0].Text), "")
	return strings.Trim(tens, "0123456789") == "" && slices.IsSorted([]byte(tens)) && (len(tens) >= 10 || rows[0].indent() > rows[1].indent())
}

// rowLabel matches a margin, a label, and what parts it from the cells.
var rowLabel = regexp.MustCompile(`^[ |"]*(\d{1,5}|[A-Za-z]{1,2})"?( *\||[:)]? *[,;\t]|[:)]| |$)`)

func matchLabel(w row) []string { return rowLabel.FindStringSubmatch(w.inner[:min(len(w.inner), 100)]) }

// withoutRowLabels cuts the labels off the longest run of rows whose first words count up or down, and again off their
// ends if they stand there too. It returns nil if there is no such run.
func (r *reader) withoutRowLabels(rows []row, bars string) []row {
	var labels []string
	var places []int // of the rows that have them
	for i, w := range rows {
		isList := r.array.Contains(w.Number) || strings.HasPrefix(w.head(), "[")
		if match := matchLabel(w); match != nil && !isList && !totalLine.MatchString(w.head()) {
			labels, places = append(labels, match[1]), append(places, i)
		} else if !r.isVoid(w) && !drawing.MatchString(w.Text) { // which ends a run
			labels, places = append(labels, ""), append(places, i)
		}
	}
	from, to := longestCount(labels)
	if from == to {
		return nil
	}
	labels, places, rows = labels[from:to], places[from:to], slices.Clone(rows)
	texts, onBothSides := make([]string, len(labels)), true
	for i, label := range labels {
		w := rows[places[i]]
		match := matchLabel(w)
		switch texts[i] = w.inner[len(match[0]):]; {
		case strings.Contains(match[2], "|") && w.framed:
			texts[i] = "|" + texts[i] + "|"
		case strings.Contains(match[2], "|") && bars == document.BarsFrame && strings.HasSuffix(strings.TrimSpace(texts[i]), "|"):
			texts[i] = " |" + texts[i] // the label stood beyond this bar, so the last may not be a frame either
		case !strings.ContainsAny(match[2], ",;\t"):
			texts[i] = strings.Repeat(" ", len(match[0])) + texts[i] // the columns stay where they were
		}
		words := strings.FieldsFunc(texts[i], isSeparator)
		onBothSides = onBothSides && len(words) > 1 && words[len(words)-1] == label
	}
	for i, text := range texts {
		if onBothSides {
			text = strings.TrimRight(text[:strings.LastIndex(text, labels[i])], ` "`)
			text = text[:len(text)-1] + strings.TrimRight(text[len(text)-1:], ",;\t")
		}
		rows[places[i]] = r.split(line{Number: rows[places[i]].Number, Text: text}, bars)
		rows[places[i]].labelled = true
	}
	return rows
}

// longestCount returns the bounds of the longest run of labels that count up or down.
func longestCount(labels []string) (from, to int) {
	for _, isDown := range []bool{false, true} {
		for start, end := 0, 1; end <= len(labels); end++ {
			// A 9 above a 0 is more likely the mine total than the end of a count that has only just begun.
			if end < len(labels) && (labels[start] != "9" || labels[end] != "0" || end > start+1) &&
				(!isDown && follows(labels[end], labels[end-1]) || isDown && follows(labels[end-1], labels[end])) {
				continue
			}
			if least := min(labelValue(labels[start]), labelValue(labels[end-1])); end-start > max(to-from, 1) && (end-start > 2 || least <= 1) {
				from, to = start, end
			}
			start = end
		}
	}
	return from, to
}
