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

// replayFormats are the kinds of file that watch writes.
var replayFormats = [...]struct {
	flag      string
	mostCells int
	render    func(io.Writer, *replay.Show) error
}{{"html", watch.MostCells, watch.Write}, {"svg", picture.MostCells, picture.Write}}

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

// beginExports opens the files before any game is played, so that a bad path fails at once. It has an entry for each of
// the replayFormats, which is nil if that was not asked for.
func (f *watchFlags) beginExports(e *cli.Env) (files [len(replayFormats)]*cli.Output, err error) {
	for i, format := range replayFormats {
		if flag := f.flags.Lookup(format.flag); flag.Changed && err == nil {
			files[i], err = e.Create(flag.Value.String(), *f.force)
		}
	}
	return files, err
}
