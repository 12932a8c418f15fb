package train

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const batchVersion = 1

// batchHeader starts a checkpoint file, which is a gob stream of the header and then the groups. It says all that
// the groups depend on.
type batchHeader struct {
	Version      int
	Seed         uint64
	First, Games int
	Player       uint32 // the checksum of the model that played, or 0 for the formula
}

func (h batchHeader) path(folder string) string {
	return filepath.Join(folder, fmt.Sprintf("%d-%08x-%09d-%d.rollouts", h.Seed, h.Player, h.First, h.Games))
}

// ensure plays a batch and saves it, unless it is there already. The file appears whole or not at all.
func (h batchHeader) ensure(ctx context.Context, folder string, r *roller) error {
	path := h.path(folder)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, ctx.Err())
	}
	r.groups = r.groups[:0]
	for game := h.First; game < h.First+h.Games; game++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.play(h.Seed, uint64(game))
	}
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	encoder := gob.NewEncoder(buffered)
	if err := errors.Join(encoder.Encode(h), encoder.Encode(r.groups), buffered.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func (h batchHeader) read(folder string) (groups []group, err error) {
	file, err := os.Open(h.path(folder))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var found batchHeader
	decoder := gob.NewDecoder(bufio.NewReader(file))
	if err = decoder.Decode(&found); err == nil && found != h {
		err = errors.New("it is of another batch or version")
	}
	if err == nil {
		err = decoder.Decode(&groups)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): delete it, and it will be made again", file.Name(), err)
	}
	return groups, nil
}
