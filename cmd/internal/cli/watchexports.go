package cli

import (
	"io"

	"github.com/sapper/sapper/cmd/internal/page/watch"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/picture"
	"github.com/sapper/sapper/engine"
)

// replayFormat is a kind of file that watch writes.
type replayFormat struct {
	flag      string
	mostCells int
	render    func(io.Writer, *replay.Show) error
}

var replayFormats = []replayFormat{{"html", watch.MostCells, watch.Write}, {"svg", picture.MostCells, picture.Write}}

// checkExports refuses a board that is too large for a file that was asked for.
func (f *watchFlags) checkExports(size engine.Size) error {
	for _, format := range replayFormats {
		if f.flags.Changed(format.flag) && size.Cells() > format.mostCells {
			return usagef("--%s takes boards of up to %s, and %v has %s: use the terminal, --plain or --json",
				format.flag, counted(uint64(format.mostCells), "cell"), size, grouped(uint64(size.Cells())))
		}
	}
	return nil
}

// replayExport is a file that --html or --svg asks for.
type replayExport struct {
	*output
	replayFormat
}

type replayExports []replayExport

// beginExports opens the files before any game is played, so that a bad path fails at once.
func (f *watchFlags) beginExports(e *env) (exports replayExports, err error) {
	for _, format := range replayFormats {
		if flag := f.flags.Lookup(format.flag); flag.Changed {
			file, err := e.create(flag.Value.String(), *f.force)
			if err != nil {
				return exports, err
			}
			exports = append(exports, replayExport{file, format})
		}
	}
	return exports, nil
}

func (exports replayExports) write(show *replay.Show) error {
	for _, x := range exports {
		if err := x.render(x.output, show); err != nil {
			return fileError(x.name, err)
		}
		if err := x.commit(); err != nil {
			return err
		}
	}
	return nil
}

func (exports replayExports) discard() {
	for _, x := range exports {
		x.discard()
	}
}
