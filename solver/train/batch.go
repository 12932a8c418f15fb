package train

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const batchVersion = 1

// batchHeader starts a checkpoint file, which is a gzipped gob stream of the header and then the groups. It says
// all that the groups depend on.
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
	packed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	encoder := gob.NewEncoder(packed)
	if err := errors.Join(encoder.Encode(h), encoder.Encode(r.groups), packed.Close(), file.Close()); err != nil {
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
	if groups, err = h.decode(file); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): delete it, and it will be made again", file.Name(), err)
	}
	return groups, nil
}

func (h batchHeader) decode(file io.Reader) (groups []group, err error) {
	packed, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(packed) // to its end, where the checksum is
	if err != nil {
		return nil, err
	}
	var found batchHeader
	decoder := gob.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&found); err != nil || found != h {
		return nil, errors.New("it is of another batch or version")
	}
	err = decoder.Decode(&groups)
	return groups, err
}
