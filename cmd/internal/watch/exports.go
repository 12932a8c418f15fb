package watch

import (
	"io"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/page/watch"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/picture"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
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
			return cli.Usagef("--%s takes boards of up to %s, and %v has %s: use the terminal, --plain or --json",
				format.flag, text.Counted(format.mostCells, "cell"), size, text.Grouped(size.Cells()))
		}
	}
	return nil
}

// replayExport is a file that --html or --svg asks for.
type replayExport struct {
	*cli.Output
	replayFormat
}

type replayExports []replayExport

// beginExports opens the files before any game is played, so that a bad path fails at once.
func (f *watchFlags) beginExports(e *cli.Env) (exports replayExports, err error) {
	for _, format := range replayFormats {
		if flag := f.flags.Lookup(format.flag); flag.Changed {
			file, err := e.Create(flag.Value.String(), *f.force)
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
		if err := x.Fill(func(w io.Writer) error { return x.render(w, show) }); err != nil {
			return err
		}
	}
	return nil
}
