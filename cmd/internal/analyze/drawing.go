package analyze

import (
	"image/png"
	"io"

	"github.com/sapper/sapper/cmd/internal/annotate"
	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// createDrawing returns the file of --png, or nil if none is wanted. It comes before the analysis, so that a bad path
// wastes no work.
func (a *analyzer) createDrawing(e *cli.Env) (*cli.Output, error) {
	switch {
	case !a.flags.Changed("png"):
		return nil, nil
	case a.screenshot == nil:
		return nil, cli.Usagef("--png draws on the picture that was read, and this file is no picture; --html draws any position")
	}
	return e.Create(*a.png, *a.force)
}

func (a *analyzer) draw(file *cli.Output, analysis *solver.Analysis) error {
	drawn := annotate.Draw(a.screenshot.Image, a.screenshot.Grid, analysis.Position, annotate.AnswerOf(wire.NewAnalysis(analysis)))
	return file.Fill(func(w io.Writer) error { return png.Encode(w, drawn) })
}
