package grid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Labels that are numbers could be cells, as far as their symbols go. But no game shows 0 1 2 or 1 2 3 along a whole
// edge: the last is in a corner, where it has too few hidden neighbours for its number. So an edge that counts is
// always labels.

// labelValue returns the number that a label stands for. Letters count from 1, as a spreadsheet's columns do.
func labelValue(label string) (n int, ok bool) {
	if n, err := strconv.Atoi(label); err == nil {
		return n, n >= 0
	}
	for _, c := range strings.ToUpper(label) {
		if c < 'A' || c > 'Z' {
			return 0, false
		}
		n = 26*n + int(c-'A') + 1
	}
	return n, label != "" && len(label) <= 3
}

// counts reports whether labels count up from 0, 1 or A. Numbers may show only their last digit.
func counts(labels []string) bool {
	start, _ := labelValue(labels[0])
	for i, label := range labels {
		n, ok := labelValue(label)
		if !ok || start > 1 || isLetters(label) != isLetters(labels[0]) || n != start+i && n != (start+i)%10 {
			return false
		}
	}
	return true
}

func isLetters(label string) bool { return strings.IndexFunc(label, unicode.IsLetter) == 0 }

// maxLabelLine is the length of a line that labels the most columns that a board can have.
const maxLabelLine = 100_000

// isColumnLabels reports whether a row numbers the columns, perhaps after a word for the corner.
func (r *reader) isColumnLabels(w row) bool {
	if len(w.Text) > maxLabelLine || !strings.ContainsAny(w.Text, "1Aa") {
		return false
	}
	labels := strings.FieldsFunc(unframe(w.Text), func(c rune) bool { return isSeparator(c) && c != '\\' })
	if len(labels) == 1 {
		labels = strings.Split(labels[0], "")
	}
	if len(labels) < 2 {
		return false
	}
	if !counts(labels) {
		labels = labels[1:]
	}
	if !counts(labels) || len(labels) < 3 && !(len(labels) == 2 && isLetters(labels[0])) {
		return false
	}
	// Blank cells after the numbers, if they are hidden cells, leave the last number clear of the corner. It can then
	// be as high as 4.
	mayBeClear := !r.marksHidden && strings.ContainsRune(strings.TrimLeft(w.cells, string(blank)), blank)
	return len(labels) > 5 || labels[len(labels)-1] == "5" || !r.isPure(w) || !mayBeClear
}

// isHiddenMark reports whether a symbol stands for a hidden cell and never for an open one.
func (r *reader) isHiddenMark(symbol rune) bool {
	usual := r.usesOf(symbol).usual
	return len(usual) > 0 && usual[0] == hidden && !slices.Contains(usual, zero)
}

// rowLabel matches a margin, a label, and what parts it from the cells.
var rowLabel = regexp.MustCompile(`^([ \t|│┃║"]*)(\d{1,5}|[A-Za-z]{1,2})"?( *[|│┃║]|[:)]? *[,;\t]|[:)]| )`)

// unlabelled returns a row without its first word, and that word, if it could be a label.
func (r *reader) unlabelled(w row) (rest row, label string) {
	match := rowLabel.FindStringSubmatch(w.Text[:min(len(w.Text), 100)])
	if match == nil {
		return w, ""
	}
	text := w.Text[len(match[0]):]
	if strings.ContainsAny(match[3], "|"+verticalBars) {
		text = "|" + text
	} else {
		text = strings.Repeat(" ", len(match[0])) + text // the columns stay where they were
	}
	return r.resplit(w, text), match[2]
}

// resplit returns a row with other text.
func (r *reader) resplit(w row, text string) row {
	again := r.split(Line{w.Number, text})
	again.underRule, again.gapAbove = w.underRule, w.gapAbove
	return again
}

// cutLabels returns a grid's rows without the labels on any side of them.
func (r *reader) cutLabels(rows []row) []row {
	labelled := false
	r.marksHidden = !r.isHiddenMark(blank) && strings.ContainsFunc(joinCells(rows), r.isHiddenMark)
	// The labels may have a blank row above them, or a line with their tens.
	if top := slices.IndexFunc(rows[:min(len(rows)-1, 2)], r.isColumnLabels); top == 0 || top == 1 && isAboveLabels(rows[0]) {
		r.warnf("line %d is read as the labels of the columns", rows[top].Number)
		rows, labelled = rows[top+1:], true
	}
	if last := len(rows) - 1; last > 0 && r.isColumnLabels(rows[last]) {
		r.warnf("line %d is read as the labels of the columns", rows[last].Number)
		rows, labelled = rows[:last], true
	}
	return r.cutRowLabels(rows, labelled)
}

func isAboveLabels(w row) bool {
	return w.isFiller() || strings.Trim(w.cells, "0123456789 ") == "" && slices.IsSorted([]byte(w.cells))
}

// cutRowLabels takes off labels that count up or down, on the left and again on the right. Two rows are too few to
// tell by, unless the columns have labels.
func (r *reader) cutRowLabels(rows []row, columnsLabelled bool) []row {
	var cut []row
	var labels []string
	for _, w := range rows {
		rest, label := r.unlabelled(w)
		if label != "" {
			cut, labels = append(cut, rest), append(labels, label)
		} else if !w.isFiller() {
			return rows
		}
	}
	if len(labels) < 2 || len(labels) == 2 && !columnsLabelled && !isLetters(labels[0]) {
		return rows
	}
	backwards := slices.Clone(labels)
	slices.Reverse(backwards)
	if !counts(labels) && !counts(backwards) {
		return rows
	}
	r.warnf("the first column is read as the labels of the rows")
	narrower := slices.Clone(cut)
	for i, w := range cut {
		text, found := strings.CutSuffix(strings.TrimRight(w.Text, " |"+verticalBars), labels[i])
		if !found || len(text) == len(strings.TrimRightFunc(text, isSeparator)) {
			return cut
		}
		text = strings.TrimRight(text, " ")
		if strings.ContainsAny(text[max(len(text)-1, 0):], ",;\t") {
			text = text[:len(text)-1]
		}
		narrower[i] = r.resplit(w, text)
	}
	return narrower
}
