package engine

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Cell is a column and a row, counted from 0 at the top left. Its text form is "X,Y" and its JSON form [x, y].
type Cell struct{ X, Y int }

// ParseCell reads "X,Y". Spaces and surrounding brackets are allowed.
func ParseCell(text string) (Cell, error) {
	column, row, _ := strings.Cut(strings.Trim(text, " \t()[]"), ",")
	x, errX := strconv.Atoi(strings.TrimSpace(column))
	y, errY := strconv.Atoi(strings.TrimSpace(row))
	if errX != nil || errY != nil {
		return Cell{}, fmt.Errorf("%.40q is not a cell: write X,Y, such as 0,0", text)
	}
	return Cell{x, y}, nil
}

// String returns "X,Y".
func (c Cell) String() string { return strconv.Itoa(c.X) + "," + strconv.Itoa(c.Y) }

// MarshalJSON writes [x, y].
func (c Cell) MarshalJSON() ([]byte, error) { return []byte("[" + c.String() + "]"), nil }

// UnmarshalJSON reads [x, y]. A whole number may be written as 2.0, as programs that work in floats write it.
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair [3]*float64 // the third shows a list that is too long, and an array takes no more than it has room for
	whole := func(n *float64) bool { return n != nil && *n == math.Trunc(*n) && math.Abs(*n) <= math.MaxInt32 }
	if err := json.Unmarshal(data, &pair); err != nil || !whole(pair[0]) || !whole(pair[1]) || pair[2] != nil {
		return fmt.Errorf("%.40q is not a cell: write [x, y]", data)
	}
	*c = Cell{int(*pair[0]), int(*pair[1])}
	return nil
}
