package engine

import (
	"encoding/json"
	"fmt"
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

// UnmarshalJSON reads [x, y].
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair []int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 {
		return fmt.Errorf("%.40q is not a cell: write [x, y]", data)
	}
	*c = Cell{pair[0], pair[1]}
	return nil
}
