package solver

import (
	_ "embed"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// shippedModel is the value of the model option that names the model inside the binary.
const shippedModel = "shipped"

//go:embed shipped.model
var shippedFile []byte

var shipped = sync.OnceValues(func() (*guess.Model, error) { return guess.DecodeModel(shippedFile) })

// loadModel returns the model that the option names, or nil for none.
func loadModel(name string) (*guess.Model, error) {
	switch name {
	case "":
		return nil, nil
	case shippedModel:
		return shipped()
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the model: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, model.MaxFileSize))
	if err != nil {
		return nil, fmt.Errorf("cannot read the model: %w", err)
	}
	m, err := guess.DecodeModel(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}
