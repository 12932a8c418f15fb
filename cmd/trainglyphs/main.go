// Command trainglyphs trains the network that reads the glyphs of a screenshot, on cells that it paints itself.
//
//	go run ./cmd/trainglyphs --out internal/glyph/weights.bin FONT...
//
// The same fonts and flags give the same file. docs/screenshots.md names the fonts of the released network.
package main

import (
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/paint"
)

func main() {
	log.SetFlags(0)
	out := pflag.String("out", "weights.bin", "the file to write")
	count := pflag.Int("examples", 500_000, "how many cells to paint")
	epochs := pflag.Int("epochs", 7, "how many times to go through them")
	pflag.Parse()

	typefaces := slices.Clone(paint.GoFonts())
	for _, path := range slices.Sorted(slices.Values(pflag.Args())) {
		file, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		typeface, err := paint.ParseFont(file)
		if err != nil {
			log.Fatalf("%s: %v", path, err)
		}
		typefaces = append(typefaces, typeface)
	}

	dice := paint.Dice{Rand: rand.New(rand.NewPCG(1_000_000, 0))}
	examples, heldOut := paintExamples(dice, typefaces, *count), paintExamples(dice, typefaces, *count/40)
	network := train(dice.Rand, examples, *epochs)
	right, surelyWrong := score(network, heldOut)
	log.Printf("of %d cells that it was not trained on, the network tells %d rightly, and is sure of a wrong class in %d",
		len(heldOut), right, surelyWrong)
	if err := os.WriteFile(*out, network.Bytes(), 0o644); err != nil {
		log.Fatal(err)
	}
}
