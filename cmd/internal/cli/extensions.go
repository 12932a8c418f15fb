package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine/notation"
)

var formatsByExtension = map[string]notation.Format{
	".txt": notation.Mine, ".abf": notation.MBF, ".ptt": notation.BoardLink, ".boards": notation.BoardList,
	".json": notation.Save,
}

// FormatNamedBy returns the format that the name of an output asks for, or "" if it asks for none. A format that cannot
// be written is an error.
func FormatNamedBy(path string) (notation.Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if inner := strings.ToLower(filepath.Ext(strings.TrimSuffix(path, filepath.Ext(path)))); extension == ".txt" && formatOf(inner) != "" {
		extension = inner // board.hex.txt
	}
	if slices.Contains([]string{".avf", ".rmv", ".evf", ".evfs", ".mvf"}, extension) {
		return "", Usagef("%s replays can be read, but not written: write a .rawvf one", extension)
	}
	return formatOf(extension), nil
}

// formatOf returns the format that an extension stands for, or "".
func formatOf(extension string) notation.Format {
	if named := notation.Format(strings.TrimPrefix(extension, ".")); slices.Contains(notation.Writable(), named) {
		return named
	}
	return formatsByExtension[extension]
}
